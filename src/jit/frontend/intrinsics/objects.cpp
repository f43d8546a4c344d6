// Conversions, new objects, questions about own keys and prototypes, and the test for a protocol.
#include "builtins/protocol/protocol.h"
#include "jit/frontend/bigints.h"
#include "jit/frontend/computed_keys.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "jit/frontend/type_tests.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

bool has_proxy_among_prototypes(Object* object) {
  while (object != nullptr && !proxy_kinds.contains(object->kind()))
    object = object->shape()->prototype();
  return object != nullptr;
}

bool assume_no_primitive_has(Builder& builder, PropertyKey key) {
  for (Intrinsic prototype :
       {Intrinsic::StringPrototype, Intrinsic::NumberPrototype, Intrinsic::BooleanPrototype,
        Intrinsic::SymbolPrototype, Intrinsic::BigIntPrototype}) {
    Lookup* lookup = watch_lookup(builder.runtime, intrinsic(builder.runtime, prototype), key);
    if (lookup == nullptr || lookup->is_found()) return false;
    builder.compilation.assume(lookup);
  }
  return true;
}

}  // namespace

// A value that has the type already is its own result.
void expand_conversion(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* value = call.argument(0);
  if (call.id() == BuiltinId::Boolean) return call.produce(writer.truthy(value));
  Node* number = call.id() == BuiltinId::Number ? bigint_as_number(call.builder, value) : nullptr;
  if (number != nullptr) return call.produce(number);
  Position is_other =
      writer.branch(call.id() == BuiltinId::Number
                        ? writer.has_tag(value, Tag::Number)
                        : writer.has_kind(value, call.id() == BuiltinId::String ? CellKind::String
                                                                                : object_kinds));
  call.produce(value);
  writer.position = is_other;
}

void expand_create(const IntrinsicCall& call) {
  Node* parent = call.argument(0);
  auto* prototype = constant_as<Object>(parent);
  // Becoming a prototype would change its shape under the graph that is being built.
  bool is_known =
      prototype != nullptr ? prototype->shape()->is_watched() : parent->is_constant(Value::null());
  if (call.count() != 1 || !is_known) return;
  call.produce(
      call.writer.allocate_object(Object::create(call.builder.runtime, prototype)->shape()));
}

void expand_get_prototype_of(const IntrinsicCall& call) {
  Node* object = call.writer.require_kind(call.argument(0), object_kinds, call.guess);
  call.forbid(call.writer.has_kind(object, proxy_kinds), DeoptReason::WrongType);
  call.produce(load_prototype(call.builder, object));
}

void expand_has_own(const IntrinsicCall& call) {
  bool is_method = call.id() == BuiltinId::ObjectHasOwnProperty;
  Node* object = is_method ? call.site.this_value : call.argument(0);
  access_by_computed_key(call.builder,
                         {.access = Access::HasOwn, .base = object, .receiver = object},
                         call.argument(is_method ? 0 : 1), /*may_be_inherited=*/true);
}

void expand_is_prototype_of(const IntrinsicCall& call) {
  auto* prototype = constant_as<Object>(call.site.this_value);
  if (prototype == nullptr || !call.builder.has(Feature::TypeTests) ||
      has_proxy_among_prototypes(prototype))
    return;
  if (Node* result = test_inherits_from(call.builder, call.argument(0), prototype))
    call.produce(result);
}

void expand_protocol_test(const IntrinsicCall& call) {
  Builder& builder = call.builder;
  Writer& writer = call.writer;
  if (!builder.has(Feature::TypeTests)) return;
  builtins::Protocol* protocol = builtins::Protocol::tested_by(call.function);
  Object* implementor = protocol->only_implementor();
  // Primitives have no ancestry, so the class test must not miss any that would pass.
  if (implementor != nullptr && assume_no_primitive_has(builder, protocol->marker())) {
    if (Node* result = test_inherits_from(builder, call.argument(0), implementor)) {
      builder.compilation.assume(protocol->watch_implementors(builder.runtime));
      return call.produce(result);
    }
  }
  // Whatever passes inherits the marker, whose value is the marker itself.
  Label generic;
  Otherwise otherwise = call.guess != Guess::None ? Otherwise(call.guess) : generic;
  Node* value = writer.tagged(call.argument(0));
  writer.require(writer.has_tag(value, Tag::Cell), DeoptReason::WrongType, otherwise);
  Node* entry =
      writer.add(Op::TableEntry, {value}, selector_for(builder.runtime, protocol->marker()));
  // `other` and own entries have one of these bits; `missing` and a reference have neither.
  Node* is_unusual = writer.add(Op::Int32AnyBits, {entry, writer.int32(MethodTable::other | 1)});
  writer.forbid(is_unusual, DeoptReason::OpenHierarchy, otherwise);
  call.produce(writer.compare(Comparison::Equal, entry, writer.reference(protocol->marker())));
  writer.bind(generic);
}

}  // namespace hunch::internal::jit
