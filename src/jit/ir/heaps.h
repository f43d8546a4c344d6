// Mutable memory, divided into at most 64 abstract heaps. Accesses to different heaps never
// overlap.
#pragma once

#include <cstdint>

namespace hunch::internal::jit {

using HeapSet = uint64_t;

enum class AbstractHeap : uint8_t {
  Immutable,  // never written once it is initialized
  SlotsPointer,
  ElementsPointer,
  ElementsLength,
  Element,
  ObjectFlags,
  BufferBounds,
  BufferData,
  InternalField,
  CollectionEntries,
  Hierarchy,  // ancestries and method tables
  Cache,      // the collector may empty it, so no two loads from it are the same
  // Each of these begins a family, which is divided by a hash.
  FirstShape = 12,
  FirstScopeSlot = 20,
  FirstProperty = 32,
  AnyProperty = 64,  // all of that family
};

constexpr HeapSet set_of(AbstractHeap heap) {
  if (heap == AbstractHeap::AnyProperty)
    return ~HeapSet{0} << static_cast<int>(AbstractHeap::FirstProperty);
  return heap == AbstractHeap::Immutable ? 0 : HeapSet{1} << static_cast<int>(heap);
}

inline constexpr HeapSet no_heaps = 0;
inline constexpr HeapSet all_heaps = ~HeapSet{1};
inline constexpr HeapSet shape_heaps = HeapSet{0xff} << static_cast<int>(AbstractHeap::FirstShape);
inline constexpr HeapSet element_heaps = set_of(AbstractHeap::ElementsPointer) |
                                         set_of(AbstractHeap::ElementsLength) |
                                         set_of(AbstractHeap::Element);
inline constexpr HeapSet hierarchy_heaps = shape_heaps | set_of(AbstractHeap::Hierarchy);

constexpr AbstractHeap heap_in_family(AbstractHeap first, uint32_t size, uint32_t hash) {
  return AbstractHeap(static_cast<uint32_t>(first) + hash % size);
}
// The headers of the objects that have this shape, named by its `CellRef`.
constexpr AbstractHeap shape_heap(uint32_t shape) {
  return heap_in_family(AbstractHeap::FirstShape, 8, shape * 0x9e3779b1 >> 16);
}
constexpr AbstractHeap scope_slot_heap(uint32_t slot) {
  return heap_in_family(AbstractHeap::FirstScopeSlot, 12, slot);
}
// The properties with this key, named by its `CellRef`.
constexpr AbstractHeap property_heap(uint32_t key) {
  return heap_in_family(AbstractHeap::FirstProperty, 32, key * 0x9e3779b1 >> 16);
}

}  // namespace hunch::internal::jit
