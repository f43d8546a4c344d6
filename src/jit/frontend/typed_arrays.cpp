#include "jit/frontend/typed_arrays.h"

#include "jit/frontend/bigints.h"
#include "jit/frontend/conversions.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {
namespace {

// Leaves any other value as it is.
Node* boolean_as_number(Writer& writer, Node* value) {
  Label done;
  writer.jump_unless(writer.has_tag(value, Tag::Boolean), done, value);
  writer.jump(
      done, writer.add(Op::BooleanToInt32, {writer.add(Op::UnboxBoolean, {writer.tagged(value)})}));
  return writer.bind(done);
}

}  // namespace

bool is_accessed_in_place(const Builder& builder, CellKind kind) {
  return is_common_kind(kind) || (is_bigint_kind(kind) && builder.has(Feature::ShortBigInts));
}

void access_typed_array(Builder& builder, Node* array, CellKind kind, Node* index, Node* value,
                        uint32_t seen) {
  Writer& writer = builder.writer;
  if (value != nullptr && (seen & KeyedSlot::StoredBoolean) != 0)
    value = boolean_as_number(writer, value);
  if (value != nullptr)
    value =
        to_element(builder, value, kind, (seen & KeyedSlot::StoredDouble) != 0, Guess::Feedback);
  ViewStorage storage = storage_of(builder, array);
  Label outside;
  writer.require(writer.compare(Comparison::Below, index, storage.length), DeoptReason::OutOfBounds,
                 (seen & KeyedSlot::OutOfBounds) != 0 ? outside : Otherwise(Guess::Feedback));
  Node* result = access_bytes(builder, storage, kind,
                              {0, memory_type_of(kind), AbstractHeap::BufferData}, index, value);
  if (result != nullptr && kind == CellKind::Uint32Array) {
    result = (seen & KeyedSlot::WideResult) != 0
                 ? writer.add(Op::Uint32ToFloat64, {result})
                 : writer.add_checked(Op::Uint32ToInt32Checked, Guess::Feedback, {result});
  }
  builder.produce(result);

  writer.bind(outside);
  writer.mark_cold();
  builder.produce(writer.undefined());
}

ViewStorage storage_of(Builder& builder, Node* view) {
  Writer& writer = builder.writer;
  auto* constant = constant_as<TypedArray>(view);
  if (constant != nullptr && builder.compilation.assume(constant->buffer()->watch_unchanged())) {
    return {view, writer.address(constant->data()),
            writer.int32(static_cast<int32_t>(constant->length()))};
  }
  return {view, writer.load(view, field::view_data), writer.load(view, field::view_length)};
}

void require_in_bounds(Writer& writer, Node* view, Otherwise otherwise) {
  writer.forbid(writer.compare(Comparison::Equal, writer.load(view, field::view_data_low_half),
                               writer.int32(0)),
                DeoptReason::OutOfBounds, otherwise);
}

MemoryType memory_type_of(CellKind kind) {
  if (is_bigint_kind(kind)) return MemoryType::Word;
  HUNCH_ASSERT(is_common_kind(kind));
  return with_element_type(kind, []<typename Element>(Element) {
    if (is_float_element<Element>)
      return sizeof(Element) == 4 ? MemoryType::Float32 : MemoryType::Float64;
    if (sizeof(Element) == 1)
      return std::is_signed_v<Element> ? MemoryType::Int8 : MemoryType::Uint8;
    if (sizeof(Element) == 2)
      return std::is_signed_v<Element> ? MemoryType::Int16 : MemoryType::Uint16;
    return MemoryType::Int32;
  });
}

Node* to_element(Builder& builder, Node* value, CellKind kind, bool may_be_double, Guess guess) {
  if (is_bigint_kind(kind)) return low_bits_of_bigint(builder, value, guess);
  Writer& writer = builder.writer;
  uint16_t seen = TypeSlot::Int32 | (may_be_double ? TypeSlot::Double : 0);
  if (is_float_kind(kind)) return to_float64(writer, value, seen, guess);
  if (kind != CellKind::Uint8ClampedArray) return truncate(writer, value, seen, guess);
  if (may_be_double || value->representation == Representation::Float64) {
    Node* number =
        writer.add(Op::Float64Minimum, {writer.expect_number(value, guess), writer.float64(255)});
    number = writer.add(Op::Float64Maximum, {number, writer.float64(0)});
    return writer.add(Op::TruncateFloat64,
                      {writer.add(Op::Float64Round, {number}, Rounding::HalfEven)});
  }
  value = writer.expect_int32(value, guess);
  Node* zero = writer.int32(0);
  Node* most = writer.int32(255);
  value = writer.select(writer.compare(Comparison::Less, value, zero), zero, value);
  return writer.select(writer.compare(Comparison::Less, most, value), most, value);
}

Node* access_bytes(Builder& builder, const ViewStorage& storage, CellKind kind, MemoryAccess access,
                   Node* index, Node* value) {
  Writer& writer = builder.writer;
  Node* result = nullptr;
  if (value != nullptr) {
    writer.store(storage.data, access, value, index);
  } else {
    result = writer.load(storage.data, access, {}, index);
    if (result->representation == Representation::Float64)
      builder.compilation.graph.has_raw_doubles = true;
  }
  if (!storage.view->is_constant()) writer.add(Op::KeepAlive, {storage.view});
  if (result == nullptr || !is_bigint_kind(kind)) return result;
  return bigint_from_bits(builder, result, 64, kind == CellKind::BigInt64Array);
}

}  // namespace hunch::internal::jit
