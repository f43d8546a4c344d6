// Objects that C code holds by handles, which stay safe to use after the object has ended.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace hunch::internal::node_api {

// A handle is the address of a slot, with the slot's generation in the bits that no address uses.
// Slots are used again, but never freed.
template <typename T, typename Handle>
class Registry {
 public:
  // The object is made as `T(handle, arguments...)`.
  template <typename... Arguments>
  static T& create(Arguments&&... arguments) {
    Slot* slot = take_slot();
    uintptr_t bits = reinterpret_cast<uintptr_t>(slot) | ++slot->generation << address_bits;
    slot->object.emplace(reinterpret_cast<Handle>(bits), std::forward<Arguments>(arguments)...);
    slot->handle.store(bits, std::memory_order_release);
    return *slot->object;
  }

  // Null if the handle is null, or its object has ended.
  static T* find(Handle handle) {
    Slot* slot = slot_of(handle);
    if (slot == nullptr || slot->handle.load(std::memory_order_acquire) !=
                               reinterpret_cast<uintptr_t>(handle)) [[unlikely]] {
      return nullptr;
    }
    return &*slot->object;
  }

  static void destroy(Handle handle) {
    Slot* slot = slot_of(handle);
    slot->handle.store(0, std::memory_order_relaxed);
    slot->object.reset();
    if (slot->generation == last_generation) return;
    std::lock_guard lock(pool().mutex);
    pool().free_slots.push_back(slot);
  }

 private:
  static constexpr int address_bits = 48;
  static constexpr uintptr_t last_generation = UINTPTR_MAX >> address_bits;

  struct Slot {
    std::optional<T> object;
    std::atomic<uintptr_t> handle = 0;
    uintptr_t generation = 0;
  };
  struct Pool {
    std::mutex mutex;
    std::deque<Slot> slots;
    std::vector<Slot*> free_slots;
  };

  static Slot* slot_of(Handle handle) {
    constexpr uintptr_t address_mask = (uintptr_t{1} << address_bits) - 1;
    return reinterpret_cast<Slot*>(reinterpret_cast<uintptr_t>(handle) & address_mask);
  }

  // It is never destroyed, since a host's own static objects may hold handles.
  static Pool& pool() {
    static Pool& only = *new Pool;
    return only;
  }

  static Slot* take_slot() {
    auto& [mutex, slots, free_slots] = pool();
    std::lock_guard lock(mutex);
    if (free_slots.empty()) return &slots.emplace_back();
    Slot* slot = free_slots.back();
    free_slots.pop_back();
    return slot;
  }
};

}  // namespace hunch::internal::node_api
