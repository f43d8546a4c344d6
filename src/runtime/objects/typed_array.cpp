// The memory behind array buffers, and keeping their views current.
#include "runtime/objects/typed_array.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/charged.h"
#include "runtime/errors.h"
#include "runtime/long_work.h"
#include "runtime/objects/borrowed_buffer.h"
#include "runtime/objects/element_types.h"
#include "runtime/objects/weak_cells.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal {

namespace {

// No address space is set aside for a resizable buffer, so it may name a maximum that it will never
// be allowed to reach.
constexpr uint64_t largest_max_length = uint64_t{1} << 40;

// What a buffer's new bytes are. Only a new buffer may leave them to its maker.
enum class Fill : uint8_t { Zeros, Later };

Exception throw_allocation_failed(Runtime& runtime, uint64_t byte_length) {
  return throw_range_error(runtime, "Array buffer allocation failed: no room for {} bytes",
                           byte_length);
}

}  // namespace

// Has a buffer's bytes. They are null once it is detached, and only then.
class BufferStorage : public ManagedCell {
 public:
  explicit BufferStorage(std::optional<uint64_t> maximum)
      : ManagedCell(CellKind::Internal), max_length(maximum) {}

  // A short buffer of a fixed length has its bytes in the same cell, and needs no destructor.
  static constexpr size_t longest_inside = 512;
  static BufferStorage* with_bytes_inside(Runtime& runtime, size_t length) {
    auto* storage =
        make_sized<BufferStorage>(runtime, sizeof(BufferStorage) + length, std::nullopt);
    storage->bytes = reinterpret_cast<uint8_t*>(storage + 1);
    storage->byte_length = length;
    storage->flags_ = 1;
    return storage;
  }
  bool has_bytes_inside() const { return flags_ != 0; }

  void trace(Tracer& tracer) {
    tracer.visit(unchanged);
    tracer.visit(lender);
    tracer.visit(first_view_);
    tracer.visit(other_views_);
  }

  // Nothing changes if it fails.
  Result<void> set_length(Runtime& runtime, uint64_t length, Fill fill = Fill::Zeros) {
    size_t added = length - std::min<uint64_t>(length, byte_length);
    if (length > ArrayBuffer::max_byte_length || !runtime.heap.try_add_external(added)) {
      return throw_allocation_failed(runtime, length);
    }
    size_t size = std::max<size_t>(length, 1);
    // `calloc` need not touch fresh pages, so it wins when most of the bytes are new.
    bool starts_afresh =
        fill == Fill::Zeros && (bytes == nullptr || added > byte_length || lender != nullptr);
    auto* moved =
        static_cast<uint8_t*>(starts_afresh ? std::calloc(size, 1) : std::realloc(bytes, size));
    bool is_copied = starts_afresh && bytes != nullptr;
    if (moved == nullptr ||
        (is_copied && !try_touch_pages(runtime.limits(), moved, length - added))) {
      std::free(moved);
      runtime.heap.remove_external(added);
      TRY(runtime.poll_for_stop());
      return throw_allocation_failed(runtime, length);
    }
    if (!starts_afresh && fill == Fill::Zeros) {
      std::memset(moved + length - added, 0, added);
    } else if (is_copied) {
      std::memcpy(moved, bytes, length - added);
      let_go_of(bytes);
    }
    if (length < byte_length) runtime.heap.remove_external(byte_length - length);
    bytes = moved;
    byte_length = length;
    return {};
  }

  void free_bytes() {
    if (has_bytes_inside()) {
      bytes = nullptr;
      byte_length = 0;
      return;
    }
    let_go_of(std::exchange(bytes, nullptr));
    Heap::of(this).remove_external(std::exchange(byte_length, 0));
  }

  void add_view(Runtime& runtime, BufferView* view) {
    if (first_view_ == nullptr) return first_view_.set(this, view);
    other_views_.set(this, WeakList::append(runtime, other_views_, view));
  }

  void update_views() {
    if (first_view_ != nullptr) first_view_->follow_buffer();
    for (CellRef<Cell> view : WeakList::cells(other_views_)) {
      static_cast<BufferView*>(view.get(this))->follow_buffer();
    }
  }

  size_t weak_view_count() const { return WeakList::cells(other_views_).size(); }

  Result<void> require_unpinned(Runtime& runtime) const {
    if (pin_count == 0) return {};
    return throw_type_error(runtime, "The buffer is in use by a host function");
  }

  uint32_t pin_count = 0;
  uint8_t* bytes = nullptr;
  size_t byte_length = 0;
  const std::optional<uint64_t> max_length;
  Field<Assumption*> unchanged;
  Field<Cell*> lender;  // null unless the bytes are borrowed

 private:
  void let_go_of(uint8_t* old_bytes) {
    if (lender == nullptr) Heap::of(this).free_gradually(old_bytes, byte_length);
    lender.set_without_barrier(nullptr);
  }

  // Most buffers have one view, which lives as long as they do. Holding it strongly saves a list.
  Field<BufferView*> first_view_;
  Field<WeakList*> other_views_;
};

namespace {

class OutsideStorage : public BufferStorage {
 public:
  explicit OutsideStorage(std::optional<uint64_t> maximum) : BufferStorage(maximum) {
    Heap::of(this).add_external(malloc_overhead);
  }
  ~OutsideStorage() {
    free_bytes();
    Heap::of(this).remove_external(malloc_overhead);
  }

 private:
  static constexpr size_t malloc_overhead = malloc_footprint(1);
};

ArrayBuffer* wrap_storage(Runtime& runtime, BufferStorage* storage, Object* prototype,
                          CellKind kind) {
  if (prototype == nullptr) {
    prototype =
        intrinsic(runtime, kind == CellKind::ArrayBuffer ? Intrinsic::ArrayBufferPrototype
                                                         : Intrinsic::SharedArrayBufferPrototype);
  }
  Shape* shape = Shape::root(runtime, prototype, kind, sizeof(ArrayBuffer));
  return make_object<ArrayBuffer>(runtime, shape, storage);
}

Result<ArrayBuffer*> create_buffer(Runtime& runtime, uint64_t byte_length,
                                   std::optional<uint64_t> max_length, Object* prototype,
                                   CellKind kind, Fill fill) {
  if (!max_length && byte_length <= BufferStorage::longest_inside)
    return wrap_storage(runtime, BufferStorage::with_bytes_inside(runtime, byte_length), prototype,
                        kind);
  if (max_length > largest_max_length) return throw_allocation_failed(runtime, *max_length);
  // This comes first: a pointer to the new storage would keep the cell before it from collection,
  // as if it pointed to that one's end, and that is often the storage of the last buffer.
  if (!runtime.heap.make_room_for(byte_length))
    return throw_allocation_failed(runtime, byte_length);
  auto* storage = make<OutsideStorage>(runtime, max_length);
  TRY(storage->set_length(runtime, byte_length, fill));
  return wrap_storage(runtime, storage, prototype, kind);
}

}  // namespace

Result<ArrayBuffer*> ArrayBuffer::create(Runtime& runtime, uint64_t byte_length,
                                         std::optional<uint64_t> max_length, Object* prototype,
                                         CellKind kind) {
  return create_buffer(runtime, byte_length, max_length, prototype, kind, Fill::Zeros);
}

Result<ArrayBuffer*> create_borrowed_buffer(Runtime& runtime, std::span<uint8_t> bytes,
                                            Cell* lender) {
  if (bytes.empty()) return ArrayBuffer::create(runtime, 0);
  auto* storage = make<OutsideStorage>(runtime, std::nullopt);
  if (bytes.size() > ArrayBuffer::max_byte_length || !runtime.heap.try_add_external(bytes.size())) {
    return throw_allocation_failed(runtime, bytes.size());
  }
  storage->bytes = bytes.data();
  storage->byte_length = bytes.size();
  storage->lender.set(storage, lender);
  return wrap_storage(runtime, storage, nullptr, CellKind::ArrayBuffer);
}

Result<ArrayBuffer*> create_buffer_copy(Runtime& runtime, std::span<const uint8_t> bytes) {
  ArrayBuffer* buffer =
      TRY(create_buffer(runtime, bytes.size(), {}, nullptr, CellKind::ArrayBuffer, Fill::Later));
  if (!bytes.empty()) std::memcpy(buffer->data(), bytes.data(), bytes.size());
  return buffer;
}

uint8_t* ArrayBuffer::data() const { return storage_->bytes; }

size_t ArrayBuffer::byte_length() const { return storage_->byte_length; }

bool ArrayBuffer::is_detached() const { return storage_->bytes == nullptr; }

std::optional<uint64_t> ArrayBuffer::max_length() const { return storage_->max_length; }

uint32_t& ArrayBuffer::pin_count() { return storage_->pin_count; }

void ArrayBuffer::detach() {
  HUNCH_ASSERT(!is_shared());
  storage_->free_bytes();
  storage_->update_views();
  if (Assumption* unchanged = storage_->unchanged) {
    storage_->unchanged.set_without_barrier(nullptr);
    unchanged->break_because("the buffer was detached");
  }
}

Result<void> ArrayBuffer::resize(Runtime& runtime, size_t byte_length) {
  HUNCH_ASSERT(!is_detached() && byte_length <= max_length());
  TRY(storage_->require_unpinned(runtime));
  TRY(storage_->set_length(runtime, byte_length));
  storage_->update_views();
  runtime.heap.note_weak_visits(storage_->weak_view_count());
  return {};
}

Result<ArrayBuffer*> ArrayBuffer::transfer(Runtime& runtime, uint64_t byte_length,
                                           std::optional<uint64_t> max_length) {
  HUNCH_ASSERT(!is_detached());
  TRY(storage_->require_unpinned(runtime));
  if (storage_->has_bytes_inside()) {
    ArrayBuffer* copy = TRY(create(runtime, byte_length, max_length));
    std::memcpy(copy->data(), data(), std::min<uint64_t>(byte_length, storage_->byte_length));
    detach();
    return copy;
  }
  auto* storage = make<OutsideStorage>(runtime, max_length);
  ArrayBuffer* heir = wrap_storage(runtime, storage, nullptr, CellKind::ArrayBuffer);
  TRY(storage_->set_length(runtime, byte_length));
  std::swap(storage->bytes, storage_->bytes);
  std::swap(storage->byte_length, storage_->byte_length);
  detach();
  return heir;
}

Assumption* ArrayBuffer::watch_unchanged() {
  if (is_detached() || max_length()) return nullptr;
  if (storage_->unchanged == nullptr) {
    storage_->unchanged.set(
        storage_, Assumption::create(Runtime::of(this), Assumption::Kind::BufferUnchanged, this));
  }
  return storage_->unchanged;
}

BufferView::BufferView(Shape* shape, ArrayBuffer* buffer, size_t byte_offset,
                       std::optional<size_t> length)
    : Object(shape),
      buffer_(buffer),
      byte_offset_(byte_offset),
      declared_length_(length.value_or(tracking)) {
  // The collector must not take `data_` for a cell. A host may lend bytes that are in the heap too.
  if (heap_base_of(buffer->data()) == heap_base_of(this)) tracing_ = Tracing::Client;
  follow_buffer();
}

[[gnu::flatten]] BufferView* BufferView::create(Runtime& runtime, CellKind kind, Object* prototype,
                                                ArrayBuffer* buffer, size_t byte_offset,
                                                std::optional<size_t> length) {
  Shape* shape = Shape::root(runtime, prototype, kind, sizeof(BufferView));
  BufferView* view = nullptr;
  if (kind == CellKind::DataView) {
    view = make_object<DataView>(runtime, shape, buffer, byte_offset, length);
  } else {
    view = make_object<TypedArray>(runtime, shape, buffer, byte_offset, length);
  }
  buffer->storage_->add_view(runtime, view);
  return view;
}

void BufferView::trace(Tracer& tracer) {
  tracer.visit(shape());
  tracer.visit(slots_);
  tracer.visit(elements_);
  tracer.visit(buffer_);
}

void BufferView::follow_buffer() {
  data_ = nullptr;
  length_ = 0;
  if (buffer_->is_detached() || byte_offset_ > buffer_->byte_length()) return;
  int shift = is<DataView>(this) ? 0 : std::countr_zero(element_size_of(kind()));
  size_t available = (buffer_->byte_length() - byte_offset_) >> shift;
  size_t length = tracks_buffer_length() ? available : declared_length_;
  if (length > available) return;
  data_ = buffer_->data() + byte_offset_;
  length_ = length;
}

[[gnu::flatten]] Result<TypedArray*> TypedArray::create(Runtime& runtime, CellKind kind,
                                                        uint64_t length, Object* prototype) {
  if (length > ArrayBuffer::max_byte_length / element_size_of(kind)) {
    return throw_range_error(runtime, "Invalid typed array length: {}", length);
  }
  if (prototype == nullptr) prototype = intrinsic(runtime, typed_array_prototype_of(kind));
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(runtime, length * element_size_of(kind)));
  return as<TypedArray>(BufferView::create(runtime, kind, prototype, buffer, 0, length));
}

bool TypedArray::has_fixed_length() const {
  return !tracks_buffer_length() && (!buffer()->max_length() || buffer()->is_shared());
}

Value TypedArray::at(size_t index) {
  HUNCH_ASSERT(index < length());
  return decode_element(Runtime::of(this), kind(), load_element(kind(), address_of(index)));
}

void TypedArray::set_at(size_t index, Value numeric) {
  HUNCH_ASSERT(index < length());
  store_element(kind(), address_of(index), encode_element(kind(), numeric));
}

Result<void> TypedArray::convert_and_set(Runtime& runtime, double index, Value value) {
  Value numeric = TRY(to_element_numeric(runtime, kind(), value));
  if (!std::signbit(index) && index < static_cast<double>(length()) && index == std::trunc(index)) {
    set_at(static_cast<size_t>(index), numeric);
  }
  return {};
}

}  // namespace hunch::internal
