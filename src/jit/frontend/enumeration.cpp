#include "jit/frontend/enumeration.h"

#include "jit/ir/fields.h"
#include "runtime/language/for_in.h"

namespace hunch::internal::jit {
namespace {

using language::Enumerator;

constexpr MemoryAccess position = {Cell::header_word_offset, MemoryType::Int32,
                                   AbstractHeap::InternalField};

// A number, or the `CellRef` of a pointer.
Node* load_low_half(Writer& writer, Node* enumerator, int32_t offset) {
  return writer.load(enumerator, {offset, MemoryType::Int32, AbstractHeap::Immutable});
}

void require_shape(Writer& writer, Node* value, Node* shape, Label& otherwise) {
  writer.jump_unless(writer.has_tag(value, Tag::Cell), otherwise);
  writer.jump_unless(writer.compare(Comparison::Equal, writer.add(Op::ShapeOf, {value}), shape),
                     otherwise);
}

}  // namespace

void step_enumerator(Builder& builder, Node* enumerator, const Helper& in_full) {
  constexpr AbstractHeap fixed = AbstractHeap::Immutable;
  Writer& writer = builder.writer;
  Label done;
  Label changed;
  Label has_key;
  Node* index = writer.load(enumerator, position);
  Node* count = load_low_half(writer, enumerator, offsetof(Enumerator, key_count));
  writer.jump_unless(writer.compare(Comparison::Below, index, count), done);
  Node* object =
      writer.load(enumerator, field::value(offsetof(Enumerator, object), fixed), Type::Object);
  require_shape(writer, object, load_low_half(writer, enumerator, offsetof(Enumerator, shape)),
                changed);
  writer.store(enumerator, position, writer.add(Op::Int32Add, {index, writer.int32(1)}));
  Node* keys =
      writer.load(enumerator, field::value(offsetof(Enumerator, keys), fixed), Type::Internal);
  writer.jump(has_key, writer.load(keys, field::value(ValueArray::values_offset, fixed),
                                   Type::String, index));

  writer.bind(changed);
  writer.mark_cold();
  Node* found = builder.add_throwing(
      writer.make_helper_call(in_full, {&enumerator, 1}, Type::String | Type::Hole));
  writer.jump_if(writer.is_hole(found), done);
  writer.jump(has_key, writer.alias(found, Type::String));

  Node* key = writer.bind(has_key);
  Knowledge& known = builder.knowledge(key);
  known.enumerator = enumerator;
  known.key_index =
      writer.add(Op::Int32Subtract, {writer.load(enumerator, position), writer.int32(1)});
  builder.produce(key);
  writer.bind(done);
  builder.produce(writer.hole());
}

void load_enumerated(Builder& builder, Node* object, Node* key) {
  Writer& writer = builder.writer;
  const Knowledge& known = builder.knowledge(key);
  if (known.enumerator == nullptr) return;
  Label other;
  object = writer.tagged(object);
  require_shape(writer, object,
                load_low_half(writer, known.enumerator, offsetof(Enumerator, slots_shape)), other);
  Node* inline_slots = load_low_half(writer, known.enumerator, offsetof(Enumerator, inline_slots));
  Position is_outside =
      writer.branch(writer.compare(Comparison::Below, known.key_index, inline_slots));
  builder.produce(writer.load(object, field::value(sizeof(Object), AbstractHeap::AnyProperty),
                              Type::Value, known.key_index));
  writer.position = is_outside;
  Node* index = writer.add(Op::Int32Subtract, {known.key_index, inline_slots});
  builder.produce(writer.load(writer.load(object, field::slots),
                              field::value(ValueArray::values_offset, AbstractHeap::AnyProperty),
                              Type::Value, index));
  writer.bind(other);
}

void test_enumerated(Builder& builder, Node* object, Node* key) {
  Writer& writer = builder.writer;
  Node* enumerator = builder.knowledge(key).enumerator;
  if (enumerator == nullptr) return;
  Label other;
  require_shape(writer, writer.tagged(object),
                load_low_half(writer, enumerator, offsetof(Enumerator, shape)), other);
  builder.produce(writer.boolean(true));
  writer.bind(other);
}

}  // namespace hunch::internal::jit
