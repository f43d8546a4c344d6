// A list and a hash table that do not keep their cells alive.
#pragma once

#include <span>

#include "runtime/runtime.h"

namespace hunch::internal {

// A collection closes the gaps that it leaves, so none may happen while the list is being read.
class WeakList : public ManagedCell {
 public:
  explicit WeakList(uint32_t capacity) : ManagedCell(CellKind::Internal) {
    header_word_ = capacity;
    flags_ = latest_condemnation();
  }

  // Returns the list, or a larger one to use in its place. Null is an empty list.
  [[nodiscard]] static WeakList* append(Runtime& runtime, WeakList* list, const Cell* cell);
  static std::span<const CellRef<Cell>> cells(WeakList* list);

  void trace(Tracer& tracer) { tracer.request_late_weak_pass(this); }
  void drop_dead_references(Tracer& tracer);

 private:
  uint32_t capacity() const { return header_word_; }
  CellRef<Cell>* data() { return reinterpret_cast<CellRef<Cell>*>(this + 1); }
  // The flags hold this, as it was when the list last had no condemned cell.
  uint8_t latest_condemnation() const { return Heap::of(this).condemnation_count(); }
  void drop_condemned();

  uint32_t size_ = 0;
  uint32_t old_size_ = 0;  // these have survived a collection, so a young one need not look at them
};

// Only a full collection removes entries, and none may happen while `entries` is being read.
class WeakTable : public ManagedCell {
 public:
  // The entry's cell must keep the cell in its key alive, if there is one.
  struct Key {
    CellRef<Cell> cell;
    uint32_t detail;
    bool operator==(const Key&) const = default;
  };
  struct Entry {
    Key key;
    CellRef<Cell> cell;  // null if the entry is empty
  };

  explicit WeakTable(uint32_t capacity) : ManagedCell(CellKind::Internal) {
    header_word_ = capacity;
  }

  // Adds or replaces. Returns the table, or a larger one to use in its place. Null is an empty
  // table.
  [[nodiscard]] static WeakTable* put(Runtime& runtime, WeakTable* table, Key key,
                                      const Cell* cell);
  template <typename T>
  static T* find(WeakTable* table, Key key) {
    return table != nullptr ? static_cast<T*>(table->entry_for(key).cell.get(table)) : nullptr;
  }
  static std::span<const Entry> entries(WeakTable* table);
  // A collection looks through a table in one step, so a crowded one gets no entry that is
  // optional.
  bool is_crowded() const { return size_ >= 10'000; }

  void trace(Tracer& tracer);
  void drop_dead_references(Tracer& tracer);

 private:
  uint32_t capacity() const { return header_word_; }
  Entry* data() { return reinterpret_cast<Entry*>(this + 1); }
  Entry& entry_for(Key key);
  void insert(Entry entry);

  uint32_t size_ = 0;
};

}  // namespace hunch::internal
