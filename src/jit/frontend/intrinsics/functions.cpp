// `call` and `apply`, which become the call that they make; `bind`; and the engine's own helpers.
#include "jit/frontend/allocation.h"
#include "jit/frontend/calls.h"
#include "jit/frontend/generators.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "jit/frontend/lists.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

// The operands of a call that a built-in makes in turn.
struct Forwarded {
  Node* callee;
  Node* this_value;
};

// What is not callable is left to the built-in, which has its own words for that.
void forward(const IntrinsicCall& call, Forwarded target, std::vector<Node*> arguments,
             double share = 1) {
  CallOperands site = call.site;
  site.callee = call.writer.require_kind(target.callee, callable_kinds, call.guess);
  site.this_value = target.this_value;
  site.arguments = std::move(arguments);
  site.share *= share;
  // That is the documented way to have a function compiled on its own.
  if (call.id() == BuiltinId::ReflectApply) site.may_inline = false;
  jit::call(call.builder, std::move(site));
}

void forward_list(const IntrinsicCall& call, Forwarded target, Node* list) {
  for_each_length(call.builder, list, call.site.list_lengths,
                  [&](std::vector<Node*> arguments, double share) {
                    forward(call, target, std::move(arguments), share);
                  });
}

std::vector<Node*> all_but_first(const IntrinsicCall& call) {
  return {call.site.arguments.begin() + (call.count() > 0), call.site.arguments.end()};
}

}  // namespace

void expand_call(const IntrinsicCall& call) {
  forward(call, {call.site.this_value, call.argument(0)}, all_but_first(call));
}

void expand_apply(const IntrinsicCall& call) {
  Forwarded target = {call.site.this_value, call.argument(0)};
  if (call.count() < 2) return forward(call, target, {});
  forward_list(call, target, call.argument(1));
}

// Only for a script's function. A built-in that is called directly would show in a stack trace,
// where one that is called through `Reflect.apply` does not.
void expand_reflect_apply(const IntrinsicCall& call) {
  Node* callee = call.argument(0);
  if (callee->is_constant() && constant_as<Function>(callee) == nullptr) return;
  callee = call.writer.require_kind(callee, Function::kinds, call.guess);
  forward_list(call, {callee, call.argument(1)}, call.argument(2));
}

// For a function whose `length` and `name` are untouched, as `BoundFunction::create` does it.
void expand_bind(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Runtime& runtime = call.builder.runtime;
  std::vector<Node*> leading = all_but_first(call);
  size_t size = ValueArray::values_offset + leading.size() * sizeof(Value);
  if (!fits_inline(size)) return;
  Node* target = writer.tagged(call.site.this_value);
  Shape* untouched = Function::initial_shape(runtime, call.builder.code->realm, false, false);
  require_shapes(writer, target, {&untouched, 1}, call.guess);
  auto* constant = constant_as<Function>(target);
  FunctionCode* code = constant != nullptr ? constant->code : call.builder.knowledge(target).code;
  bool constructs = code != nullptr && code->constructor_kind != ConstructorKind::None;

  auto fixed = [](size_t offset) { return field::value(offset, AbstractHeap::Immutable); };
  Node* arguments =
      writer.allocate(Cell::header_bits(leading.size(), CellKind::ValueArray, 0, Tracing::Words),
                      size, Type::Internal);
  for (size_t i = 0; i < leading.size(); i++)
    writer.initialize(arguments, fixed(ValueArray::values_offset + i * sizeof(Value)), leading[i]);
  Node* bound =
      writer.allocate_object(Shape::lazy_root(runtime, untouched->prototype(),
                                              CellKind::BoundFunction, sizeof(BoundFunction)),
                             constructs ? Object::IsConstructor : 0);
  if (code == nullptr) {
    writer.store(bound, field::flags,
                 writer.add(Op::Int32And, {writer.load(target, field::flags),
                                           writer.int32(Object::IsConstructor)}));
  }
  writer.initialize(bound, field::function_entry,
                    writer.address(reinterpret_cast<const void*>(BoundFunction::usual_entry)));
  writer.initialize(bound, fixed(offsetof(BoundFunction, target)), target);
  writer.initialize(bound, fixed(offsetof(BoundFunction, bound_this)), call.argument(0));
  writer.initialize(bound, fixed(offsetof(BoundFunction, bound_arguments)), arguments);
  leading.insert(leading.begin(), {target, call.argument(0)});
  call.builder.knowledge(bound).bound = std::move(leading);
  call.produce(bound);
}

void expand_finish_generator(const IntrinsicCall& call) {
  finish_generator(call.writer, call.writer.tagged(call.argument(0)));
  call.produce(call.writer.undefined());
}

void expand_blackhole(const IntrinsicCall& call) {
  call.writer.add(Op::Blackhole, {call.argument(0)});
  call.produce(call.writer.undefined());
}

void expand_opaque(const IntrinsicCall& call) {
  Node* value = call.argument(0);
  call.produce(call.writer.add(
      call.writer.make(Op::Opaque, {value->representation, Type::Value}, {&value, 1})));
}

}  // namespace hunch::internal::jit
