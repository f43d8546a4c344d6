// Array buffers, and the typed arrays and data views over them.
#pragma once

#include <optional>

#include "runtime/objects/object.h"

namespace hunch::internal {

class Assumption;
class BufferStorage;

class ArrayBuffer : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::ArrayBuffer, CellKind::SharedArrayBuffer};
  static constexpr size_t max_byte_length = INT32_MAX;  // so an index is always an int32
  using Object::Object;

  // Zeros. A null prototype means the current realm's.
  static Result<ArrayBuffer*> create(Runtime& runtime, uint64_t byte_length,
                                     std::optional<uint64_t> max_length = {},
                                     Object* prototype = nullptr,
                                     CellKind kind = CellKind::ArrayBuffer);

  // Outside the heap: see `keep_alive`.
  uint8_t* data() const;
  size_t byte_length() const;
  bool is_detached() const;
  // These bring every view up to date.
  void detach();
  Result<void> resize(Runtime& runtime, size_t byte_length);

  // That it keeps its address and length. Null if it is resizable or detached.
  Assumption* watch_unchanged();

 private:
  Field<BufferStorage*> storage_;
};

// A typed array or a data view. The buffer knows its views, weakly, and keeps their `data` and
// `length` current, so an access checks nothing but the index.
class BufferView : public Object {
 public:
  using Object::Object;

  ArrayBuffer* buffer() const { return buffer_; }
  uint8_t* data() const { return data_; }
  // In elements, or for a data view in bytes. Zero when detached or out of bounds.
  size_t length() const { return length_; }

  static constexpr int32_t data_offset = 16;
  static constexpr int32_t length_offset = 24;

 protected:
  uint8_t* data_ = nullptr;
  size_t length_ = 0;
  Field<ArrayBuffer*> buffer_;
};

constexpr uint32_t element_size_of(CellKind kind) {
  constexpr uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 8, 8};
  return sizes[static_cast<int>(kind) - static_cast<int>(typed_array_kinds.first)];
}

class TypedArray : public BufferView {
 public:
  static constexpr KindRange kinds = typed_array_kinds;
  using BufferView::BufferView;

  bool holds_bigints() const { return kind() >= CellKind::BigInt64Array; }
  bool is_out_of_bounds() const;
  bool tracks_buffer_length() const;
  bool has_fixed_length() const;  // IsTypedArrayFixedLength

  // The index is below `length`.
  Value at(size_t index);
  // The value is a number or a BigInt, as the kind requires.
  void set_at(size_t index, Value numeric);
  // TypedArraySetElement: converts, which may run script, and then stores if the index is valid.
  Result<void> convert_and_set(Runtime& runtime, double index, Value value);
};

}  // namespace hunch::internal
