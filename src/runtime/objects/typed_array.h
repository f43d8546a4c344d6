// Array buffers, and the typed arrays and data views over them.
#pragma once

#include <optional>

#include "runtime/objects/element_table.h"
#include "runtime/objects/object.h"
#include "runtime/realm.h"

namespace hunch::internal {

class Assumption;
class BufferStorage;
class BufferView;

class ArrayBuffer : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::ArrayBuffer, CellKind::SharedArrayBuffer};
  static constexpr size_t max_byte_length = INT32_MAX;  // so an index is always an int32

  ArrayBuffer(Shape* shape, BufferStorage* storage) : Object(shape), storage_(storage) {}

  // Zeros. A null prototype means the current realm's.
  static Result<ArrayBuffer*> create(Runtime& runtime, uint64_t byte_length,
                                     std::optional<uint64_t> max_length = {},
                                     Object* prototype = nullptr,
                                     CellKind kind = CellKind::ArrayBuffer);

  // They never move, but for `resize`. Most are outside the heap: see `keep_alive`.
  uint8_t* data() const;
  size_t byte_length() const;
  bool is_detached() const;
  bool is_shared() const { return kind() == CellKind::SharedArrayBuffer; }
  // Empty unless it is resizable.
  std::optional<uint64_t> max_length() const;
  // These bring every view up to date.
  void detach();
  Result<void> resize(Runtime& runtime, size_t byte_length);
  // Gives the bytes to a new buffer of the current realm, and detaches this one.
  Result<ArrayBuffer*> transfer(Runtime& runtime, uint64_t byte_length,
                                std::optional<uint64_t> max_length);

  // While this is not zero, `resize` and `transfer` throw. A pointer to it keeps the bytes alive.
  uint32_t& pin_count();

  // That it keeps its address and length. Null if it is resizable or detached.
  Assumption* watch_unchanged();

 private:
  friend class BufferView;

  BufferStorage* const storage_;
};

// A typed array or a data view. The buffer knows its views, weakly, and keeps their `data` and
// `length` current, so an access checks nothing but the index.
class BufferView : public Object {
 public:
  // The range is within the buffer. Without a length, the view follows that of a resizable buffer.
  static BufferView* create(Runtime& runtime, CellKind kind, Object* prototype, ArrayBuffer* buffer,
                            size_t byte_offset, std::optional<size_t> length);
  BufferView(Shape* shape, ArrayBuffer* buffer, size_t byte_offset, std::optional<size_t> length);

  ArrayBuffer* buffer() const { return buffer_; }
  uint8_t* data() const { return data_; }
  // In elements, or for a data view in bytes. Zero when detached or out of bounds.
  size_t length() const { return length_; }
  // As it was made, even when it is out of bounds.
  size_t byte_offset() const { return byte_offset_; }
  // Also true when detached.
  bool is_out_of_bounds() const { return data_ == nullptr; }
  bool tracks_buffer_length() const { return declared_length_ == tracking; }

  // Only if its data lie inside a cell, where no traced word may point.
  void trace(Tracer& tracer);

  static constexpr int32_t data_offset = 16;
  static constexpr int32_t length_offset = 24;

 private:
  friend class BufferStorage;
  static constexpr size_t tracking = SIZE_MAX;

  void follow_buffer();

  uint8_t* data_ = nullptr;
  size_t length_ = 0;
  ArrayBuffer* const buffer_;
  const size_t byte_offset_;
  const size_t declared_length_;
};

class DataView : public BufferView {
 public:
  static constexpr KindRange kinds = CellKind::DataView;
  using BufferView::BufferView;
};

// The intrinsics of the typed arrays are in the order of their kinds.
constexpr Intrinsic typed_array_constructor_of(CellKind kind) {
  int position = static_cast<int>(kind) - static_cast<int>(typed_array_kinds.first);
  return static_cast<Intrinsic>(static_cast<int>(Intrinsic::Int8ArrayConstructor) + 2 * position);
}
constexpr Intrinsic typed_array_prototype_of(CellKind kind) {
  return static_cast<Intrinsic>(static_cast<int>(typed_array_constructor_of(kind)) + 1);
}
static_assert(typed_array_prototype_of(typed_array_kinds.last) ==
              Intrinsic::BigUint64ArrayPrototype);

class TypedArray : public BufferView {
 public:
  static constexpr KindRange kinds = typed_array_kinds;
  using BufferView::BufferView;

  // Zeros, in a buffer of its own. A null prototype means the current realm's.
  static Result<TypedArray*> create(Runtime& runtime, CellKind kind, uint64_t length,
                                    Object* prototype = nullptr);

  bool holds_bigints() const { return is_bigint_kind(kind()); }
  size_t element_size() const { return element_size_of(kind()); }
  size_t byte_length() const { return length() * element_size(); }
  uint8_t* address_of(size_t index) const { return data() + index * element_size(); }
  bool has_fixed_length() const;  // IsTypedArrayFixedLength

  // The index is below `length`.
  Value at(size_t index);
  // The value is a number or a BigInt, as the kind requires.
  void set_at(size_t index, Value numeric);
  // TypedArraySetElement: converts, which may run script, and then stores if the index is valid.
  Result<void> convert_and_set(Runtime& runtime, double index, Value value);
};

}  // namespace hunch::internal
