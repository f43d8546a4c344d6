#include "jit/frontend/iteration.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/iteration.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

// How the key is found on the value, if that has a known shape or the site has only ever seen one.
AccessRecord plan_load(Builder& builder, Node* value, PropertyKey key) {
  const PropertySlot& feedback = builder.slot<PropertySlot>();
  if (!builder.try_speculating(feedback.flags != 0)) return {};
  Shape* shape = builder.writer.known_shape(value);
  if (ShapeList seen = feedback.shapes(); shape == nullptr && seen.size() == 1) shape = seen[0];
  if (shape == nullptr) return {};
  return plan_access(builder.runtime, builder.code->realm, shape, key, Access::Get);
}

void require_plan(Builder& builder, Node* value, const AccessRecord& record) {
  Shape* shape = record.shape.get(&builder.runtime);
  builder.compilation.assume(record.lookup.get(&builder.runtime));
  require_shapes(builder.writer, value, {&shape, 1}, Guess::Feedback);
}

bool finds_array_values(Runtime& runtime, const AccessRecord& record) {
  if (record.action != Action::LoadInherited) return false;
  Lookup* lookup = record.lookup.get(&runtime);
  return record.shape.get(&runtime)->object_kind() == CellKind::Array &&
         lookup->state() == BindingState::Constant &&
         lookup->value() == Value(intrinsic(runtime, Intrinsic::ArrayValues));
}

void step_over_dense_array(Builder& builder, Node* iterator, Node* next, Otherwise otherwise) {
  Writer& writer = builder.writer;
  auto require = [&](Node* condition) {
    writer.require(condition, DeoptReason::WrongType, otherwise);
  };
  auto forbid = [&](Node* condition) {
    writer.forbid(condition, DeoptReason::WrongType, otherwise);
  };
  require(
      writer.same(next, writer.constant(intrinsic(builder.runtime, Intrinsic::ArrayIteratorNext))));
  require(writer.has_kind(iterator, CellKind::ArrayIterator));
  require(writer.same(writer.load(iterator, field::iterator_mode, Type::Int32),
                      writer.int32(ArrayIterator::Values)));
  Node* array = writer.load(iterator, field::iterator_target);
  require(writer.has_kind(array, CellKind::Array));
  forbid(writer.has_any_flag(array, Object::Sparse));
  Node* index = writer.load(iterator, field::iterator_index, Type::Number);
  require(writer.has_tag(index, Tag::Int32));
  index = writer.add(Op::UnboxInt32, {index});
  Node* elements = writer.load(array, field::elements);

  Position at_end = writer.branch(
      writer.compare(Comparison::Below, index, writer.load(elements, field::elements_length)));
  Node* value = writer.load(elements, field::element(), Type::Value | Type::Hole, index);
  forbid(writer.is_hole(value));
  writer.store(iterator, field::iterator_index, writer.add(Op::Int32Add, {index, writer.int32(1)}));
  builder.produce(value);

  writer.position = at_end;
  writer.store(iterator, field::iterator_target, writer.undefined());
  builder.produce(writer.hole());
}

}  // namespace

void build_get_iterator(Builder& builder) {
  Writer& writer = builder.writer;
  Runtime& runtime = builder.runtime;
  Node* iterable = builder.tagged_operand(1);
  AccessRecord record = plan_load(builder, iterable, runtime.symbols.iterator);
  if (!builder.has(Feature::Intrinsics) || !finds_array_values(runtime, record)) {
    return builder.produce_call(HELPER(generic::get_iterator, may_run_script),
                                {builder.code_argument(), builder.slot_argument(), iterable},
                                Type::Object);
  }
  require_plan(builder, iterable, record);
  Node* iterator = writer.allocate_object(array_iterator_shape(runtime));
  writer.initialize(iterator, field::iterator_target, iterable);
  writer.initialize(iterator, field::iterator_index, writer.int32(0));
  writer.initialize(iterator, field::iterator_mode, writer.int32(ArrayIterator::Values));
  builder.produce(iterator);
}

// Either way is right for any iterator, so the test is needed only where both have been taken.
void build_iterator_test(Builder& builder) {
  uint16_t seen = builder.slot<TypeSlot>().bits;
  bool speculates = builder.try_speculating(seen != 0);
  if (speculates && (seen == TypeSlot::OtherIterator || (seen & TypeSlot::OtherIterator) == 0)) {
    return builder.produce(builder.writer.boolean(seen != TypeSlot::OtherIterator));
  }
  builder.produce(
      builder.writer.call_helper(HELPER(is_builtin_iterator, computes),
                                 {builder.tagged_operand(0), builder.tagged_operand(1)}));
}

void build_iterator_step(Builder& builder) {
  Node* iterator = builder.tagged_operand(1);
  Node* next = builder.tagged_operand(2);
  uint16_t seen = builder.slot<TypeSlot>().bits;
  if (builder.try_speculating(seen != 0) && (seen & TypeSlot::DenseArrayValues) != 0 &&
      builder.has(Feature::Intrinsics)) {
    Label generic;
    step_over_dense_array(builder, iterator, next,
                          seen == TypeSlot::DenseArrayValues
                              ? builder.guess_or(Guess::DenseIteration, generic)
                              : generic);
    builder.writer.bind(generic);
  }
  builder.produce_call(HELPER(iterator_step, may_run_script), {iterator, next},
                       Type::Value | Type::Hole);
}

void build_iterator_close(Builder& builder) {
  Node* iterator = builder.tagged_operand(0);
  AccessRecord record = plan_load(builder, iterator, builder.runtime.names.return_);
  if (record.action != Action::Missing) {
    return builder.produce_call(HELPER(generic::iterator_close, may_run_script),
                                {builder.code_argument(), builder.slot_argument(), iterator});
  }
  require_plan(builder, iterator, record);
  builder.produce();
}

}  // namespace hunch::internal::jit
