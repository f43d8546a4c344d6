#include "jit/frontend/type_tests.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/calls.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

namespace {

bool is_constant_value(const Lookup* lookup) {
  return lookup != nullptr && lookup->is_found() && (lookup->attributes() & IsAccessor) == 0 &&
         lookup->state() == BindingState::Constant;
}

// Carries on if it takes the generic form.
void test_instance_of(Builder& builder, Node* value, Object* constructor) {
  Runtime& runtime = builder.runtime;
  if (exotic_kinds.contains(constructor->kind())) return;
  Lookup* method = watch_lookup(runtime, constructor, runtime.symbols.has_instance);
  if (!is_constant_value(method) || !method->value().is_callable()) return;
  if (method->value() != Value(intrinsic(runtime, Intrinsic::FunctionHasInstance))) {
    builder.compilation.assume(method);
    return call(builder, {.callee = builder.writer.constant(method->value()),
                          .this_value = builder.writer.constant(constructor),
                          .arguments = {value}});
  }

  if (!is<Function>(constructor) && !is<NativeFunction>(constructor)) return;
  Lookup* prototype = watch_lookup(runtime, constructor, runtime.names.prototype);
  if (!is_constant_value(prototype) || !prototype->value().is_object()) return;
  Node* result = test_inherits_from(builder, value, prototype->value().as_object());
  if (result == nullptr) return;
  builder.compilation.assume(method);
  builder.compilation.assume(prototype);
  builder.produce(result);
}

}  // namespace

void build_instance_of(Builder& builder) {
  Writer& writer = builder.writer;
  Node* value = builder.operand(1);
  Node* constructor = builder.operand(2);
  const CallSlot& feedback = builder.slot<CallSlot>();
  if (builder.try_speculating(feedback.state != CallSlot::State::Empty) &&
      builder.has(Feature::TypeTests)) {
    if (feedback.state == CallSlot::State::OneCallable) {
      constructor = speculate_on_target(builder, constructor, feedback.state, feedback.target);
    }
    if ((feedback.flags & CallSlot::SawPrimitive) == 0 && builder.may_guess(Guess::OperandIsCell)) {
      writer.require(writer.has_tag(value, Tag::Cell), DeoptReason::WrongType,
                     Guess::OperandIsCell);
    }
    if (auto* object = constant_as<Object>(constructor)) test_instance_of(builder, value, object);
  }
  builder.produce_call(HELPER(generic::instance_of, may_run_script),
                       {writer.tagged(value), writer.tagged(constructor)}, Type::Boolean);
}

Node* test_inherits_from(Builder& builder, Node* value, Object* prototype) {
  Writer& writer = builder.writer;
  if (!value->type().may_be(Type::Object)) return writer.boolean(false);
  Shape* shape = writer.known_shape(value);
  if (shape != nullptr && !proxy_kinds.contains(shape->object_kind())) {
    Object* ancestor = shape->prototype();
    if (ancestor == nullptr ||
        builder.compilation.assume(watch_prototype_chain(builder.runtime, ancestor))) {
      while (ancestor != nullptr && ancestor != prototype)
        ancestor = ancestor->shape()->prototype();
      return writer.boolean(ancestor != nullptr);
    }
  }

  if (!builder.may_guess(Guess::NoProxies)) return nullptr;
  auto [depth, assumption] = watch_depth(builder.runtime, prototype);
  if (!builder.compilation.assume(assumption)) return nullptr;
  if (depth >= 1 && depth <= Shape::copied_ancestor_count) {
    Node* ancestor = writer.add_checked(Op::AncestorOf, Guess::NoProxies,
                                        {value, writer.int32(static_cast<int32_t>(depth))});
    return writer.compare(Comparison::Equal, ancestor, writer.reference(prototype));
  }
  Node* ancestry = writer.add_checked(Op::AncestryOf, Guess::NoProxies, {value});
  Node* entry = nullptr;
  if (depth < Ancestry::padded_count) {
    entry = writer.load(ancestry, field::ancestor(depth));
  } else {
    // A shorter ancestry is read at its first entry instead, which is no match: it has depth 0.
    Node* index = writer.int32(static_cast<int32_t>(depth));
    Node* is_inside =
        writer.compare(Comparison::Below, index, writer.load(ancestry, field::ancestry_count));
    entry = writer.load(ancestry, field::ancestor(0), {},
                        writer.select(is_inside, index, writer.int32(0)));
  }
  return writer.compare(Comparison::Equal, entry, writer.reference(prototype));
}

Node* load_prototype(Builder& builder, Node* object) {
  Writer& writer = builder.writer;
  auto* constant = constant_as<Object>(object);
  if (constant != nullptr && constant->shape()->is_watched() &&
      builder.compilation.assume(watch_prototype_chain(builder.runtime, constant))) {
    return writer.constant(Value::cell_or_null(constant->shape()->prototype()));
  }
  // A class that has no subclass yet is not watched.
  if (constant != nullptr && !constant->shape()->is_private() &&
      builder.may_guess(Guess::KnownShapes)) {
    Shape* shape = constant->shape();
    require_shapes(writer, object, {&shape, 1}, Guess::KnownShapes);
  }
  if (Shape* shape = writer.known_shape(object))
    return writer.constant(Value::cell_or_null(shape->prototype()));
  Node* bits =
      writer.load(writer.add(Op::ShapeOf, {writer.tagged(object)}), field::shape_prototype);
  Node* prototype = writer.decompress(bits, Type::Object | Type::Internal);
  Node* is_null = writer.compare(Comparison::Equal, bits, writer.int32(0));
  return writer.select(is_null, writer.constant(Value::null()), prototype,
                       Type::Object | Type::Null);
}

}  // namespace hunch::internal::jit
