// The hash table of weak maps and sets. It keeps a value alive only while its key is.
#pragma once

#include <span>

#include "runtime/runtime.h"
#include "runtime/values/value_array.h"

namespace hunch::internal {

// Open addressing, by the key's address. It notes which entries were written since the last
// collection, so that a young collection need not scan a large, old table.
class EphemeronTable : public ManagedCell {
 public:
  // The hole if the key is absent. For all three, null is an empty table.
  static Value find(EphemeronTable* table, const Cell* key);
  static bool remove(EphemeronTable* table, const Cell* key);
  // `home` is the owner's field, in which a table of another size may take this one's place: here,
  // or at any poll.
  static Result<void> put(Runtime& runtime, Cell* owner, Field<EphemeronTable*>& home,
                          const Cell* key, Value value);
  // Appends each key and then its value.
  static Result<void> list(Runtime& runtime, EphemeronTable* table, ValueList& items);
  // For `Interrupt::SparseTables`: a collection cannot make the smaller tables itself.
  static Result<void> shrink_sparse_ones(Runtime& runtime);

  ~EphemeronTable();
  void trace(Tracer& tracer);
  void drop_dead_references(Tracer& tracer);

 private:
  static constexpr uint32_t min_capacity = 8;
  // What a collection takes to list the values whose keys it has not reached yet. It cannot be
  // refused then, so a table is charged for it beforehand.
  static constexpr size_t collector_bytes_per_entry = 20;
  // Unused entries are zeros. A removed one has no key, and the hole for its value.
  struct Entry {
    const Cell* key;
    Value value;

    bool is_unused() const { return value.bits() == 0; }
  };

  EphemeronTable(uint32_t capacity, Cell* owner, Field<EphemeronTable*>& home);
  static Result<void> rehash(Runtime& runtime, Cell* owner, Field<EphemeronTable*>& home);

  static size_t capacity_for(const EphemeronTable* table);
  static size_t bytes_for(size_t capacity);
  static size_t room_for(size_t capacity);

  uint32_t capacity() const { return header_word_; }
  bool is_sparse() const { return size_ < capacity() / 64; }
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), capacity()}; }
  static size_t log_capacity_for(size_t capacity) { return capacity / 4; }
  std::span<uint32_t> write_log();

  // The key's entry, or else the one in which to put it.
  Entry& entry_for(const Cell* key);
  void log_write(const Entry& entry);
  void store(const Cell* key, Value value);
  void erase(Entry& entry);
  bool is_log_full() const { return write_count_ == log_capacity_for(capacity()); }
  bool may_all_be_young() const { return has_overflowed_ || is_log_full(); }
  Result<void> take_entries_of(Runtime& runtime, EphemeronTable* table);
  void take_log_of(EphemeronTable* table);
  void shrink_soon_if_sparse();
  template <typename Function>
  void for_each_entry(Tracer& tracer, Function function);
  template <typename Function>
  void for_each_logged_entry(uint32_t first_write, Function function);
  template <typename Function>
  void for_each_entry_at_risk(Tracer& tracer, Function function);

  Cell* const owner_;
  Field<EphemeronTable*>& home_;
  uint32_t size_ = 0;
  uint32_t old_size_ = 0;  // when a collection last looked
  uint32_t used_ = 0;      // with removed entries
  // Once the log is full, any entry may have been written.
  uint32_t write_count_ = 0;
  // A young collection traces the table again in each slice that follows a write. It takes each
  // write once, or its lists would hold the entries many times over.
  uint32_t traced_count_ = 0;
  bool has_overflowed_ = false;  // it has taken a full log, which then began again
};

}  // namespace hunch::internal
