#include "jit/frontend/iteration.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/iteration.h"
#include "runtime/realm.h"
#include "runtime/watch/usual.h"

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

// Null unless the record finds a function that is assumed not to change.
Callable* constant_method(Runtime& runtime, const AccessRecord& record) {
  if (record.action != Action::LoadInherited) return nullptr;
  Lookup* lookup = record.lookup.get(&runtime);
  return lookup->state() == BindingState::Constant ? lookup->value().as_if<Callable>() : nullptr;
}

void step_over_dense_array(Builder& builder, Node* iterator, Node* next, ArrayIterator::Mode mode,
                           Otherwise otherwise) {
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
  require(
      writer.same(writer.load(iterator, field::iterator_mode, Type::Int32), writer.int32(mode)));
  Node* array = writer.load(iterator, field::iterator_target);
  require(writer.has_kind(array, CellKind::Array));
  forbid(writer.has_any_flag(array, Object::Sparse));
  Node* index = writer.load(iterator, field::iterator_index, Type::Number);
  require(writer.has_tag(index, Tag::Int32));
  index = writer.add(Op::UnboxInt32, {index});
  Node* elements = writer.load(array, field::elements);

  Position at_end = writer.branch(
      writer.compare(Comparison::Below, index, writer.load(elements, field::elements_length)));
  Node* value = index;
  if (mode != ArrayIterator::Keys) {
    value = writer.load(elements, field::element(), Type::Value | Type::Hole, index);
    forbid(writer.is_hole(value));
  }
  writer.store(iterator, field::iterator_index, writer.add(Op::Int32Add, {index, writer.int32(1)}));
  if (mode == ArrayIterator::Entries) {
    produce_array(builder, std::array{index, value});
  } else {
    builder.produce(value);
  }

  writer.position = at_end;
  writer.store(iterator, field::iterator_target, writer.undefined());
  builder.produce(writer.hole());
}

Result<Value> advance_iterator(Runtime& runtime, SteppedIterator* iterator) {
  return iterator->methods->advance(runtime, iterator);
}
Value advance_to_pair(Runtime& runtime, SteppedIterator* iterator) {
  return iterator->methods->advance(runtime, iterator).value();
}
Value second_of_pair(SteppedIterator* iterator) { return iterator->methods->second(iterator); }

// The calls run no script, so the loop keeps what it knows of the heap. A pair is made in the
// graph, where a pattern that takes it apart does away with it.
void step_directly(Builder& builder, Node* iterator, Node* next, uint16_t bit,
                   Otherwise otherwise) {
  constexpr HeapSet position = set_of(AbstractHeap::InternalField);
  constexpr HeapSet reads = position | set_of(AbstractHeap::CollectionEntries);
  Writer& writer = builder.writer;
  Node* actual = writer.call_helper(HELPER(TypeSlot::bit_for_iterator, computes), {iterator, next});
  writer.require(writer.compare(Comparison::Equal, actual, writer.int32(bit)),
                 DeoptReason::WrongType, otherwise);
  if (bit == TypeSlot::SteppedItems) {
    constexpr Effects advances = {may_throw.traits, reads, position};
    return builder.produce_call(HELPER(advance_iterator, advances), {iterator},
                                Type::Value | Type::Hole);
  }
  // That test may have seen a caller's realm, since compiled code sets it only for what allocates.
  Node* realm = writer.load(next, field::function_realm, Type::Internal);
  writer.require(writer.same(realm, writer.constant(builder.code->realm)), DeoptReason::WrongType,
                 otherwise);
  // Only maps and sets have pairs, and they neither allocate nor throw.
  constexpr Effects advances = {Required, reads, position};
  constexpr Effects looks = {Pure, reads};
  Node* first =
      writer.call_helper(HELPER(advance_to_pair, advances), {iterator}, Type::Value | Type::Hole);
  Position at_end = writer.branch(writer.is_hole(first), false);
  produce_array(builder, std::array{writer.alias(first, Type::Value),
                                    writer.call_helper(HELPER(second_of_pair, looks), {iterator})});
  writer.position = at_end;
  builder.produce(writer.hole());
}

void step_as_seen(Builder& builder, Node* iterator, Node* next, uint16_t seen) {
  Label generic;
  Otherwise otherwise =
      std::has_single_bit(seen) ? builder.guess_or(Guess::UsualIterator, generic) : generic;
  if ((seen & TypeSlot::DenseArrayValues) != 0) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Values, otherwise);
  } else if (seen == TypeSlot::DenseArrayKeys) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Keys, otherwise);
  } else if (seen == TypeSlot::DenseArrayEntries) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Entries, otherwise);
  } else if (seen == TypeSlot::SteppedItems || seen == TypeSlot::SteppedPairs) {
    step_directly(builder, iterator, next, seen, otherwise);
  } else {
    return;
  }
  builder.writer.bind(generic);
}

}  // namespace

Node* allocate_array_iterator(Builder& builder, Node* object, ArrayIterator::Mode mode) {
  Writer& writer = builder.writer;
  Node* iterator = writer.allocate_object(array_iterator_shape(builder.runtime));
  writer.initialize(iterator, field::iterator_target, object);
  writer.initialize(iterator, field::iterator_index, writer.int32(0));
  writer.initialize(iterator, field::iterator_mode, writer.int32(mode));
  return iterator;
}

void build_get_iterator(Builder& builder) {
  Runtime& runtime = builder.runtime;
  Node* iterable = builder.tagged_operand(1);
  AccessRecord record = plan_load(builder, iterable, runtime.symbols.iterator);
  Callable* method = builder.has(Feature::Intrinsics) ? constant_method(runtime, record) : nullptr;
  Shape* shape = record.shape.get(&runtime);
  if (method == intrinsic(runtime, Intrinsic::ArrayValues) &&
      shape->object_kind() == CellKind::Array) {
    require_plan(builder, iterable, record);
    return builder.produce(allocate_array_iterator(builder, iterable, ArrayIterator::Values));
  }
  if (method != nullptr && method->entry == return_this && !shape->is_primitive()) {
    require_plan(builder, iterable, record);
    return builder.produce(iterable);
  }
  builder.produce_call(HELPER(generic::get_iterator, may_run_script),
                       {builder.code_argument(), builder.slot_argument(), iterable}, Type::Object);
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
  if (builder.try_speculating(seen != 0) && builder.has(Feature::Intrinsics))
    step_as_seen(builder, iterator, next, seen);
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
