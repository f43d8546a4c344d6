// The named properties of a shape, in the order of insertion and with a hash index.
#pragma once

#include "runtime/objects/hashing.h"
#include "runtime/objects/shape.h"
#include "runtime/runtime.h"

namespace hunch::internal {

// Entries are followed by twice as many buckets, unless there are few enough to search in order. It
// is traced as words, so that adding to a large table makes the collector scan little of it again.
class PropertyTable : public Cell {
 public:
  explicit PropertyTable(uint32_t capacity)
      : Cell(CellKind::PropertyTable, Tracing::Words, capacity) {}
  // With those of the entries that are not deleted, and room for `capacity` in all.
  static PropertyTable* create(Runtime& runtime, std::span<const PropertyEntry> entries,
                               uint32_t capacity);

  uint32_t capacity() const { return header_word_; }
  uint32_t size() const { return static_cast<uint32_t>(size_); }  // with the deleted entries
  std::span<PropertyEntry> entries() { return {data(), size()}; }

  // Null if there is none.
  PropertyEntry* find(const Cell* name) {
    if (!has_buckets(capacity())) {
      for (PropertyEntry& entry : entries()) {
        if (entry.name == name) return &entry;
      }
      return nullptr;
    }
    for (uint32_t index = first_bucket(name); buckets()[index] != 0; index = next_bucket(index)) {
      PropertyEntry* entry = entry_in(index);
      if (entry->name == name) return entry;
    }
    return nullptr;
  }
  // There is room, and the key is not in the table.
  void append(const PropertyEntry& entry);

  // For a private shape: the first of the slots that deleted properties left, or zero. Each of
  // those slots holds the location of the next, as an int32.
  uint64_t first_free_slot = 0;

 private:
  // Set in every bucket that is in use, so that two buckets never look like a pointer.
  static constexpr uint32_t in_use = 1u << 31;

  static bool has_buckets(uint32_t capacity) { return capacity > 8; }
  PropertyEntry* data() { return reinterpret_cast<PropertyEntry*>(this + 1); }
  uint32_t* buckets() { return reinterpret_cast<uint32_t*>(data() + capacity()); }
  PropertyEntry* entry_in(uint32_t bucket) { return data() + (buckets()[bucket] & ~in_use); }
  uint32_t bucket_mask() const { return capacity() * 2 - 1; }
  uint32_t first_bucket(const Cell* name) const {
    return scatter(CellRef<Cell>(name).bits()) & bucket_mask();
  }
  uint32_t next_bucket(uint32_t index) const { return (index + 1) & bucket_mask(); }

  uint64_t size_ = 0;
};

}  // namespace hunch::internal
