// `instanceof` and its relatives, in constant time: compare one entry of the value's ancestry.
#include "builtins/protocol/protocol.h"
#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

bool is_constant_value(const Lookup* lookup) {
  return lookup != nullptr && lookup->is_found() && (lookup->attributes() & IsAccessor) == 0 &&
         lookup->state() == BindingState::Constant;
}

}  // namespace

void Builder::build_instance_of() {
  Node* value = operand(1);
  Node* constructor = operand(2);
  const CallSlot& feedback = slot<CallSlot>();
  if (may_speculate(feedback.state != CallSlot::State::Empty) && has(Feature::TypeTests)) {
    if (feedback.state == CallSlot::State::OneCallable) {
      constructor = speculate_on_target(constructor, feedback.state, feedback.target);
    }
    if ((feedback.flags & CallSlot::SawPrimitive) == 0 && failures() == 0) {
      writer_.guard(writer_.has_tag(value, Tag::Cell), DeoptReason::WrongType);
    }
    auto* object = constant_as<Object>(constructor);
    if (object != nullptr && try_instance_of(value, object)) return;
  }
  produce_call(HELPER(generic::instance_of, may_run_script),
               {writer_.tagged(value), writer_.tagged(constructor)}, Type::Boolean);
}

bool Builder::try_instance_of(Node* value, Object* constructor) {
  if (exotic_kinds.contains(constructor->kind())) return false;
  Lookup* method = watch_lookup(runtime_, constructor, runtime_.symbols.has_instance);
  if (!is_constant_value(method) || !method->value().is_callable()) return false;
  if (method->value() != Value(intrinsic(runtime_, Intrinsic::FunctionHasInstance))) {
    compilation_.assume(method);
    call({.callee = writer_.constant(method->value()),
          .this_value = writer_.constant(constructor),
          .arguments = {value}});
    return true;
  }

  if (constructor->kind() < CellKind::NativeFunction) return false;
  Lookup* prototype = watch_lookup(runtime_, constructor, runtime_.names.prototype);
  if (!is_constant_value(prototype) || !prototype->value().is_object()) return false;
  Node* result = test_inherits_from(value, prototype->value().as_object());
  if (result == nullptr) return false;
  compilation_.assume(method);
  compilation_.assume(prototype);
  produce(result);
  return true;
}

Node* Builder::test_inherits_from(Node* value, Object* prototype) {
  if (!value->type.may_be(Type::Object)) return writer_.boolean(false);
  Shape* shape = writer_.known_shape(value);
  if (shape != nullptr && !proxy_kinds.contains(shape->object_kind())) {
    Object* ancestor = shape->prototype();
    if (ancestor == nullptr || compilation_.assume(watch_prototype_chain(runtime_, ancestor))) {
      while (ancestor != nullptr && ancestor != prototype)
        ancestor = ancestor->shape()->prototype();
      return writer_.boolean(ancestor != nullptr);
    }
  }

  // The one guard here fails on proxies, which a walk has to ask.
  if (failures() > 1) return nullptr;
  auto [depth, assumption] = watch_depth(runtime_, prototype);
  if (!compilation_.assume(assumption)) return nullptr;
  Node* ancestry = writer_.add(Op::AncestryOf, {value});
  Node* entry = nullptr;
  if (depth < Ancestry::padded_count) {
    entry = writer_.load(ancestry, field::ancestor(depth));
  } else {
    // A shorter ancestry is read at its first entry instead, which is no match: it has depth 0.
    Node* index = writer_.int32(static_cast<int32_t>(depth));
    Node* is_inside =
        writer_.compare(Comparison::Below, index, writer_.load(ancestry, field::ancestry_count));
    entry = writer_.load(ancestry, field::ancestor(0), {},
                         writer_.select(is_inside, index, writer_.int32(0)));
  }
  return writer_.compare(Comparison::Equal, entry, writer_.reference(prototype));
}

bool Builder::assume_no_primitive_has(PropertyKey key) {
  for (Intrinsic prototype :
       {Intrinsic::StringPrototype, Intrinsic::NumberPrototype, Intrinsic::BooleanPrototype,
        Intrinsic::SymbolPrototype, Intrinsic::BigIntPrototype}) {
    Lookup* lookup = watch_lookup(runtime_, intrinsic(runtime_, prototype), key);
    if (lookup == nullptr || lookup->is_found()) return false;
    compilation_.assume(lookup);
  }
  return true;
}

bool Builder::try_protocol_test(Node* value, builtins::Protocol* protocol, Label& generic) {
  if (!has(Feature::TypeTests) || failures() > 2) return false;
  Object* implementor = protocol->only_implementor();
  // Primitives have no ancestry, so the class test must not miss any that would pass.
  if (implementor != nullptr && assume_no_primitive_has(protocol->marker())) {
    if (Node* result = test_inherits_from(value, implementor)) {
      compilation_.assume(protocol->watch_implementors(runtime_));
      produce(result);
      return true;
    }
  }
  // Whatever passes inherits the marker, whose value is the marker itself.
  Label* fallback = failures() > 0 ? &generic : nullptr;
  value = writer_.tagged(value);
  require(writer_.has_tag(value, Tag::Cell), DeoptReason::WrongType, fallback);
  Node* entry = writer_.add(Op::TableEntry, {value}, selector_for(runtime_, protocol->marker()));
  // `other` and own entries have one of these bits; `missing` and a reference have neither.
  Node* is_unusual = writer_.add(Op::Int32AnyBits, {entry, writer_.int32(MethodTable::other | 1)});
  require(is_unusual, DeoptReason::OpenHierarchy, fallback, false);
  produce(writer_.compare(Comparison::Equal, entry, writer_.reference(protocol->marker())));
  return true;
}

Node* Builder::load_prototype(Node* object) {
  auto* constant = constant_as<Object>(object);
  if (constant != nullptr && constant->shape()->is_watched() &&
      compilation_.assume(watch_prototype_chain(runtime_, constant))) {
    return writer_.constant(Value::cell_or_null(constant->shape()->prototype()));
  }
  if (Shape* shape = writer_.known_shape(object)) {
    return writer_.constant(Value::cell_or_null(shape->prototype()));
  }
  Node* bits =
      writer_.load(writer_.add(Op::ShapeOf, {writer_.tagged(object)}), field::shape_prototype);
  Node* prototype = writer_.add(Op::Decompress, {bits});
  Node* is_null = writer_.compare(Comparison::Equal, bits, writer_.int32(0));
  Node* result = writer_.select(is_null, writer_.constant(Value::null()), prototype);
  if (result->op == Op::Select) result->type = Type::Object | Type::Null;
  return result;
}

}  // namespace hunch::internal::jit
