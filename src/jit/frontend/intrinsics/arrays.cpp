// The array constructor, its iterators, and the methods that touch one element.
#include "jit/frontend/allocation.h"
#include "jit/frontend/conversions.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "jit/frontend/iteration.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"
#include "runtime/watch/usual.h"

namespace hunch::internal::jit {

namespace {

// The receiver as an array that is free to grow and shrink. Null, having added nothing, if its
// shape is neither known nor to be guessed.
Node* resizable_receiver(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  // Computing the argument may have run script since the method was looked up.
  Shape* shape = writer.known_shape(call.site.this_value);
  if (shape == nullptr && call.guess == Guess::PlainArray)
    shape = call.builder.code->realm->array_shape;
  if (shape == nullptr || shape->object_kind() != CellKind::Array ||
      !assume_no_inherited_elements(call.builder, shape)) {
    return nullptr;
  }
  Node* array = writer.tagged(call.site.this_value);
  require_shapes(writer, array, {&shape, 1}, call.guess);
  call.forbid(writer.has_any_flag(
                  array, Object::FrozenElements | Object::SealedElements | Object::GuardedElements),
              DeoptReason::UnusualElements);
  return array;
}

void produce_holes_if_int32(const IntrinsicCall& call, Node* length) {
  Writer& writer = call.writer;
  Label other;
  writer.jump_unless(writer.has_tag(length, Tag::Int32), other);
  if (writer.is_reachable())
    produce_holes(call.builder, writer.add(Op::UnboxInt32, {writer.tagged(length)}));
  writer.jump(other);
  writer.bind(other);
}

bool make_room(Object* array, uint32_t length) { return array->try_reserve_elements(length); }

void push_several(const IntrinsicCall& call, Node* array) {
  Writer& writer = call.writer;
  Node* elements = writer.load(array, field::elements);
  Node* length = writer.load(elements, field::elements_length);
  Node* longer =
      writer.add(Op::Int32Add, {length, writer.int32(static_cast<int32_t>(call.count()))});
  Label has_room;
  writer.jump_if(writer.compare(Comparison::BelowEqual, longer,
                                writer.load(elements, field::elements_capacity)),
                 has_room);
  writer.mark_cold();
  Effects effects = {MayCollect | Required, element_heaps, element_heaps};
  writer.jump_if(writer.call_helper(HELPER(make_room, effects), {array, longer}), has_room);
  Position has_failed = std::exchange(writer.position, {});

  writer.bind(has_room);
  elements = writer.load(array, field::elements);
  for (uint32_t i = 0; i < call.count(); i++)
    writer.store(elements, field::element(i), call.argument(i), length);
  writer.store(elements, field::elements_length, longer);
  call.produce(longer);
  writer.position = has_failed;
}

}  // namespace

void expand_array_constructor(const IntrinsicCall& call) {
  if (call.site.new_target != nullptr && call.site.new_target != call.site.callee) return;
  if (call.count() != 1) return produce_array(call.builder, call.site.arguments);
  produce_holes_if_int32(call, call.argument(0));
}

void expand_species_create(const IntrinsicCall& call) {
  Builder& builder = call.builder;
  for (Usual which : {Usual::ArrayConstructor, Usual::ArraySpecies}) {
    if (!builder.compilation.assume(watch_usual(builder.runtime, which))) return;
  }
  Label other;
  call.writer.jump_unless(call.writer.has_shape(call.argument(0), builder.code->realm->array_shape),
                          other);
  produce_holes_if_int32(call, call.argument(1));
  call.writer.jump(other);
  call.writer.bind(other);
}

void expand_is_array(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Position is_other = writer.branch(writer.has_kind(call.argument(0), CellKind::Array));
  call.produce(writer.boolean(true));
  writer.position = is_other;
  call.forbid(writer.has_kind(call.argument(0), proxy_kinds), DeoptReason::WrongType);
  call.produce(writer.boolean(false));
}

void expand_array_iterator(const IntrinsicCall& call, ArrayIterator::Mode mode) {
  call.produce(allocate_array_iterator(call.builder, call.receiver(object_kinds), mode));
}

void expand_array_at(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* array = call.receiver(CellKind::Array);
  Node* index = expect_index(writer, call.argument(0), false, call.guess);
  Node* length = array_length(writer, array, call.guess);
  Node* from_end = writer.add(Op::Int32Add, {index, length});
  index = writer.select(writer.compare(Comparison::Less, index, writer.int32(0)), from_end, index);
  call.require(writer.compare(Comparison::Below, index, length), DeoptReason::OutOfBounds);
  call.produce(
      load_present_element(writer, writer.load(array, field::elements), index, call.guess));
}

void expand_push(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* array = call.count() != 0 ? resizable_receiver(call) : nullptr;
  if (array == nullptr) return;
  if (call.count() > 1) return push_several(call, array);
  Node* length = writer.load(writer.load(array, field::elements), field::elements_length);
  append_dense(writer, array, length, call.argument(0), call.guess);
  call.produce(writer.add(Op::Int32Add, {length, writer.int32(1)}));
}

void expand_pop(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* array = resizable_receiver(call);
  if (array == nullptr) return;
  Node* elements = writer.load(array, field::elements);
  Node* length = writer.load(elements, field::elements_length);
  Position has_elements = writer.branch(writer.compare(Comparison::Equal, length, writer.int32(0)));
  call.produce(writer.undefined());
  writer.position = has_elements;
  Node* last = writer.add(Op::Int32Subtract, {length, writer.int32(1)});
  Node* value = load_present_element(writer, elements, last, call.guess);
  writer.store(elements, field::element(), writer.hole(), last);
  writer.store(elements, field::elements_length, last);
  call.produce(value);
}

}  // namespace hunch::internal::jit
