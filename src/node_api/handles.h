// What a `napi_value` is, and the scopes that keep it alive.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/charged.h"
#include "heap/tracer.h"
#include "hunch/hunch.h"
#include "runtime/values/value.h"

namespace hunch::internal::node_api {

// A value that is no cell is its own handle. The handle of a cell is an index into this stack with
// a serial number, which its slot repeats. So one that has outlived its scope, or is of another
// stack, is told by one comparison, and at worst names some other living value.
class HandleStack {
 public:
  HandleStack(Limits& limits, uint64_t seed)
      : stamp_((seed << serial_shift & stamp_mask) | 1), charge_(limits) {}

  // The hole for a handle that is null or has expired.
  Value find(napi_value handle) const {
    Value plain = Value::from_bits(reinterpret_cast<uint64_t>(handle));
    if (!plain.is_cell()) return plain;
    const Slot* slot = slot_of(handle);
    return HUNCH_LIKELY(slot != nullptr) ? Value(slot->cell) : Value::hole();
  }
  // Null also for a value that is no cell.
  Cell* find_cell(napi_value handle) const {
    const Slot* slot = slot_of(handle);
    if (HUNCH_UNLIKELY(slot == nullptr)) return nullptr;
    // No handle matches an empty slot. Saying so spares the callers their tests.
    if (slot->cell == nullptr || !Value(slot->cell).is_cell()) __builtin_unreachable();
    return slot->cell;
  }
  template <typename T>
  T* find_as(napi_value handle) const {
    const Slot* slot = slot_of(handle);
    return HUNCH_LIKELY(slot != nullptr) ? as_if<T>(slot->cell) : nullptr;
  }

  bool is_full() const { return size_ == capacity_; }
  // Null if the stack can grow no more.
  napi_value add(Value value) {
    if (!value.is_cell()) return reinterpret_cast<napi_value>(value.bits());
    if (HUNCH_UNLIKELY(is_full())) return grow_and_add(value.as_cell());
    return fill(size_++, value.as_cell());
  }

  // Null if the stack can grow no more.
  void* open_scope(bool is_escapable);
  napi_status close_scope(const void* scope);
  napi_status escape(const void* scope, Value value, napi_value* result);

  // The scope of a callback, which hides the scopes outside it, and closes those left open inside.
  struct Mark {
    size_t size;
    size_t first_visible_scope;
  };
  Mark begin_callback() { return {size_, std::exchange(first_visible_scope_, scope_count_)}; }
  void end_callback(Mark mark) {
    truncate(mark.size);
    scope_count_ = std::exchange(first_visible_scope_, mark.first_visible_scope);
  }

  void trace(Tracer& tracer) const;
  void note_collection();

 private:
  // A handle's low bits are 01, so that it is not null and looks like a cell.
  static constexpr int index_shift = 2;
  static constexpr size_t max_size = size_t{1} << 27;
  static constexpr int serial_shift = 29;
  static constexpr uint64_t stamp_mask = ~Value::not_cell_mask;

  struct Slot {
    uint64_t handle;
    Cell* cell;
  };
  struct Scope {
    uintptr_t id;
    uint32_t first_slot;
    enum class Escape : uint8_t { Forbidden, Allowed, Done } escape;  // into the slot before
  };

  const Slot* slot_of(napi_value handle) const {
    auto bits = reinterpret_cast<uint64_t>(handle);
    size_t index = bits >> index_shift & (max_size - 1);
    return index < size_ && slots_[index].handle == bits ? &slots_[index] : nullptr;
  }
  napi_value fill(size_t index, Cell* cell) {
    stamp_ = (stamp_ + (uint64_t{1} << serial_shift)) & stamp_mask;
    uint64_t handle = stamp_ | index << index_shift;
    slots_[index] = {handle, cell};
    return reinterpret_cast<napi_value>(handle);
  }
  void truncate(size_t size) {
    size_ = size;
    old_size_ = std::min(old_size_, size);
  }
  void add_scopes();
  bool try_grow();
  napi_value grow_and_add(Cell* cell);
  void set_capacity(size_t capacity);

  std::unique_ptr<Slot[]> slots_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t old_size_ = 0;  // these have survived a collection, so a young one skips them
  uint64_t stamp_;
  size_t scope_count_ = 0;
  size_t first_visible_scope_ = 0;
  uintptr_t last_scope_id_ = stamp_;
  std::vector<Scope> scopes_;  // the first `scope_count_` are open
  Charge charge_;
};

}  // namespace hunch::internal::node_api
