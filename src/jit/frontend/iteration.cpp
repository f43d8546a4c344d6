#include "jit/frontend/iteration.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/calls.h"
#include "jit/frontend/cursors.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/properties.h"
#include "jit/frontend/typed_arrays.h"
#include "jit/ir/fields.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"
#include "runtime/objects/typed_array.h"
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

// Where an array iterator is.
struct Place {
  Node* target;
  Node* index;
};

Place place_of(Builder& builder, Node* iterator, Node* next, ArrayIterator::Mode mode,
               Otherwise otherwise) {
  Writer& writer = builder.writer;
  auto require = [&](Node* condition) {
    writer.require(condition, DeoptReason::WrongType, otherwise);
  };
  require(
      writer.same(next, writer.constant(intrinsic(builder.runtime, Intrinsic::ArrayIteratorNext))));
  require(writer.has_kind(iterator, CellKind::ArrayIterator));
  require(
      writer.same(writer.load(iterator, field::iterator_mode, Type::Int32), writer.int32(mode)));
  Node* target = writer.load(iterator, field::iterator_target);
  Node* index = writer.load(iterator, field::iterator_index, Type::Number);
  require(writer.has_tag(index, Tag::Int32));
  return {target, writer.add(Op::UnboxInt32, {index})};
}

void step_past(Writer& writer, Node* iterator, Node* index) {
  writer.store(iterator, field::iterator_index, writer.add(Op::Int32Add, {index, writer.int32(1)}));
}

void produce_end(Builder& builder, Node* iterator) {
  builder.writer.store(iterator, field::iterator_target, builder.writer.undefined());
  builder.produce(builder.writer.hole());
}

void step_over_dense_array(Builder& builder, Node* iterator, Node* next, ArrayIterator::Mode mode,
                           bool saw_holes, Otherwise otherwise) {
  Writer& writer = builder.writer;
  auto [array, index] = place_of(builder, iterator, next, mode, otherwise);
  writer.require_kind(array, CellKind::Array, otherwise);
  Shape* plain = builder.code->realm->array_shape;
  bool reads_holes = saw_holes && assume_no_inherited_elements(builder, plain);
  if (reads_holes) require_shapes(writer, array, {&plain, 1}, otherwise);
  Position at_end = writer.branch(
      writer.compare(Comparison::Below, index, array_length(writer, array, otherwise)));
  Node* value = index;
  Node* elements = writer.load(array, field::elements);
  if (reads_holes) {
    value = writer.load(elements, field::element(), Type::Value | Type::Hole, index);
    value = writer.select(writer.is_hole(value), writer.undefined(), value, Type::Value);
  } else if (mode != ArrayIterator::Keys) {
    value = load_present_element(writer, elements, index, otherwise);
  }
  step_past(writer, iterator, index);
  if (mode == ArrayIterator::Entries) {
    produce_array(builder, std::array{index, value});
  } else {
    builder.produce(value);
  }
  writer.position = at_end;
  produce_end(builder, iterator);
}

void step_over_typed_array(Builder& builder, Node* iterator, Node* next, CellKind kind,
                           Otherwise otherwise) {
  Writer& writer = builder.writer;
  auto [array, index] = place_of(builder, iterator, next, ArrayIterator::Values, otherwise);
  writer.require_kind(array, kind, otherwise);
  ViewStorage storage = storage_of(builder, array);
  Position at_end = writer.branch(writer.compare(Comparison::Below, index, storage.length));
  Node* value = access_bytes(builder, storage, kind,
                             {0, memory_type_of(kind), AbstractHeap::BufferData}, index, nullptr);
  step_past(writer, iterator, index);
  builder.produce(kind == CellKind::Uint32Array ? writer.add(Op::Uint32ToFloat64, {value}) : value);
  writer.position = at_end;
  require_in_bounds(writer, array, otherwise);
  produce_end(builder, iterator);
}

Result<Value> advance_iterator(Runtime& runtime, SteppedIterator* iterator) {
  return iterator->methods->advance(runtime, iterator);
}
Value advance_to_pair(Runtime& runtime, SteppedIterator* iterator) {
  return iterator->methods->advance(runtime, iterator).value();
}
Value second_of_pair(SteppedIterator* iterator) { return iterator->methods->second(iterator); }

// False, having added nothing, unless `next` is known to be that of maps or of sets.
bool try_step_over_collection(Builder& builder, Node* iterator, Node* next, bool has_pairs,
                              Otherwise otherwise) {
  using builtins::IterationMode;
  Writer& writer = builder.writer;
  auto* function = constant_as<NativeFunction>(next);
  if (function == nullptr || function->realm != builder.code->realm) return false;
  bool is_map = function->id() == BuiltinId::MapIteratorNext;
  if (!is_map && function->id() != BuiltinId::SetIteratorNext) return false;
  writer.require_kind(iterator, is_map ? CellKind::MapIterator : CellKind::SetIterator, otherwise);
  Node* gives_pairs = has_mode(writer, iterator, IterationMode::Entries);
  writer.require(has_pairs ? gives_pairs : writer.negate(gives_pairs), DeoptReason::WrongType,
                 otherwise);

  Label at_end;
  Node* item = advance_cursor(writer, iterator, at_end);
  Node* value = is_map ? value_at_cursor(writer, iterator) : item;
  if (has_pairs) {
    produce_array(builder, std::array{item, value});
  } else {
    builder.produce(writer.select(has_mode(writer, iterator, IterationMode::Values), value, item));
  }
  writer.bind(at_end);
  builder.produce(writer.hole());
  return true;
}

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

void step_as_seen(Builder& builder, Node* iterator, Node* next, uint16_t bits) {
  constexpr int shift = TypeSlot::typed_array_shift;
  auto typed_kind = CellKind(static_cast<int>(typed_array_kinds.first) + (bits >> shift));
  bool saw_holes = (bits & TypeSlot::ArrayHoles) != 0;
  auto seen = static_cast<uint16_t>(bits & ((1 << shift) - 1) & ~TypeSlot::ArrayHoles);
  Label generic;
  Otherwise otherwise =
      std::has_single_bit(seen) ? builder.guess_or(Guess::UsualIterator, generic) : generic;
  if ((seen & TypeSlot::DenseArrayValues) != 0) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Values, saw_holes, otherwise);
  } else if (seen == TypeSlot::DenseArrayKeys) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Keys, false, otherwise);
  } else if (seen == TypeSlot::DenseArrayEntries) {
    step_over_dense_array(builder, iterator, next, ArrayIterator::Entries, false, otherwise);
  } else if (seen == TypeSlot::TypedArrayValues && typed_array_kinds.contains(typed_kind) &&
             is_common_kind(typed_kind)) {
    step_over_typed_array(builder, iterator, next, typed_kind, otherwise);
  } else if (seen == TypeSlot::SteppedItems || seen == TypeSlot::SteppedPairs) {
    if (!try_step_over_collection(builder, iterator, next, seen == TypeSlot::SteppedPairs,
                                  otherwise))
      step_directly(builder, iterator, next, seen, otherwise);
  } else {
    return;
  }
  builder.writer.bind(generic);
}

// Carries on for an iterable of another shape, unless that is guessed not to happen.
void call_iterator_methods(Builder& builder, Node* iterable, const PropertySlot& feedback) {
  constexpr size_t max_shapes = 3;
  Runtime& runtime = builder.runtime;
  Writer& writer = builder.writer;
  Shape* known = writer.known_shape(iterable);
  ShapeList shapes = known != nullptr ? ShapeList{known} : feedback.shapes();
  if (shapes.size() > max_shapes) return;
  std::vector<AccessRecord> records;
  for (Shape* shape : shapes) {
    AccessRecord record =
        plan_access(runtime, builder.code->realm, shape, runtime.symbols.iterator, Access::Get);
    if (constant_method(runtime, record) != nullptr) records.push_back(record);
  }
  if (records.empty()) return;
  Label other;
  Otherwise otherwise =
      records.size() == shapes.size() ? builder.guess_or(Guess::KnownShapes, other) : other;
  for (const AccessRecord& record : records) {
    Label next;
    Shape* shape = record.shape.get(&runtime);
    builder.compilation.assume(record.lookup.get(&runtime));
    require_shapes(writer, iterable, {&shape, 1}, &record == &records.back() ? otherwise : next);
    Callable* method = constant_method(runtime, record);
    if (method->entry == return_this) {
      builder.produce(iterable);
    } else {
      call(builder, {.callee = writer.constant(method), .this_value = iterable});
    }
    writer.bind(next);
  }
  writer.bind(other);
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
  Node* iterable = builder.tagged_operand(1);
  const PropertySlot& feedback = builder.slot<PropertySlot>();
  if (builder.try_speculating(feedback.flags != 0) && builder.has(Feature::Intrinsics))
    call_iterator_methods(builder, iterable, feedback);
  builder.produce_call(HELPER(generic::get_iterator, may_run_script),
                       {builder.code_argument(), builder.slot_argument(), iterable}, Type::Object);
}

void build_check_iterator(Builder& builder) {
  Position is_primitive =
      builder.writer.branch(builder.writer.has_kind(builder.operand(0), object_kinds));
  builder.produce();
  builder.writer.position = is_primitive;
  builder.writer.mark_cold();
  builder.always_throw(HELPER(throw_iterator_is_no_object, may_throw), {});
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
  bool skips = builder.instruction().op() == Bytecode::IteratorSkip;
  builder.produce_call(
      skips ? HELPER(iterator_skip, may_run_script) : HELPER(iterator_step, may_run_script),
      {iterator, next}, Type::Value | Type::Hole);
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
