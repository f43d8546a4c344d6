// The iterator protocol. Iterating over an array is spelled out, so that the iterator can be taken
// apart by escape analysis.
#include "runtime/iteration.h"

#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

// The shape, if the site has only ever seen one.
Shape* only_shape(const PropertySlot& feedback, Runtime& runtime) {
  return feedback.record_count() == 1 ? feedback.record(0).shape.get(&runtime) : nullptr;
}

}  // namespace

void Builder::build_get_iterator() {
  Node* iterable = tagged_operand(1);
  const PropertySlot& feedback = slot<PropertySlot>();
  if (may_speculate(feedback.flags != 0) && has(Feature::Intrinsics)) {
    Shape* shape = writer_.known_shape(iterable);
    if (shape == nullptr) shape = only_shape(feedback, runtime_);
    if (shape != nullptr && shape->object_kind() == CellKind::Array) {
      AccessRecord record =
          plan_access(runtime_, code_->realm, shape, runtime_.symbols.iterator, Access::Get);
      Lookup* lookup = record.lookup.get(&runtime_);
      if (record.action == Action::LoadInherited && lookup->state() == BindingState::Constant &&
          lookup->value() == Value(intrinsic(runtime_, Intrinsic::ArrayValues))) {
        compilation_.assume(lookup);
        guard_shapes(iterable, {&shape, 1}, nullptr);
        Node* iterator = writer_.allocate_object(array_iterator_shape(runtime_));
        writer_.initialize(iterator, field::iterator_target, iterable);
        writer_.initialize(iterator, field::iterator_index, writer_.int32(0));
        writer_.initialize(iterator, field::iterator_mode, writer_.int32(ArrayIterator::Values));
        return produce(iterator);
      }
    }
  }
  produce_call(HELPER(generic::get_iterator, may_run_script),
               {code_argument(), slot_argument(), iterable}, Type::Object);
}

// Either way is right for any iterator, so the test is needed only where both have been taken.
void Builder::build_iterator_test() {
  uint16_t seen = slot<TypeSlot>().bits;
  bool speculates = may_speculate(seen != 0);
  if (speculates && (seen == TypeSlot::OtherIterator || (seen & TypeSlot::OtherIterator) == 0)) {
    return produce(writer_.boolean(seen != TypeSlot::OtherIterator));
  }
  produce(writer_.call_helper(HELPER(is_builtin_iterator, computes),
                              {tagged_operand(0), tagged_operand(1)}));
}

void Builder::build_iterator_step() {
  Node* iterator = tagged_operand(1);
  Node* next = tagged_operand(2);
  uint16_t seen = slot<TypeSlot>().bits;
  if (may_speculate(seen != 0) && (seen & TypeSlot::DenseArrayValues) != 0 &&
      has(Feature::Intrinsics)) {
    Label generic;
    Label* fallback = seen == TypeSlot::DenseArrayValues && failures() == 0 ? nullptr : &generic;
    auto expect = [&](Node* condition, bool expected = true) {
      require(condition, DeoptReason::WrongType, fallback, expected);
    };
    expect(writer_.same(next, writer_.constant(intrinsic(runtime_, Intrinsic::ArrayIteratorNext))));
    expect(writer_.has_kind(iterator, CellKind::ArrayIterator));
    expect(writer_.same(writer_.load(iterator, field::iterator_mode, Type::Int32),
                        writer_.int32(ArrayIterator::Values)));
    Node* array = writer_.load(iterator, field::iterator_target);
    expect(writer_.has_kind(array, CellKind::Array));
    expect(writer_.has_any_flag(array, Object::Sparse), false);
    Node* index =
        expect_index(writer_.load(iterator, field::iterator_index, Type::Number), false, fallback);
    Node* elements = writer_.load(array, field::elements);

    Position at_end = writer_.branch(
        writer_.compare(Comparison::Below, index, writer_.load(elements, field::elements_length)));
    Node* value = writer_.load(elements, field::element(), Type::Value | Type::Hole, index);
    expect(writer_.same(value, writer_.hole()), false);
    writer_.store(iterator, field::iterator_index,
                  writer_.add(Op::Int32Add, {index, writer_.int32(1)}));
    produce(value);

    writer_.position = at_end;
    writer_.store(iterator, field::iterator_target, writer_.undefined());
    produce(writer_.hole());
    writer_.bind(generic);
  }
  produce_call(HELPER(iterator_step, may_run_script), {iterator, next}, Type::Value | Type::Hole);
}

void Builder::build_iterator_close() {
  Node* iterator = tagged_operand(0);
  const PropertySlot& feedback = slot<PropertySlot>();
  if (may_speculate(feedback.flags != 0)) {
    Shape* shape = writer_.known_shape(iterator);
    if (shape == nullptr) shape = only_shape(feedback, runtime_);
    if (shape != nullptr) {
      AccessRecord record =
          plan_access(runtime_, code_->realm, shape, runtime_.names.return_, Access::Get);
      if (record.action == Action::Missing) {
        compilation_.assume(record.lookup.get(&runtime_));
        guard_shapes(iterator, {&shape, 1}, nullptr);
        return produce();
      }
    }
  }
  produce_call(HELPER(generic::iterator_close, may_run_script),
               {code_argument(), slot_argument(), iterator});
}

}  // namespace hunch::internal::jit
