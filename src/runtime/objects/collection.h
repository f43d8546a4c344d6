// Maps and sets: one hash table, which keeps its entries in the order of insertion.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

class OrderedTable;

// Keys are compared by SameValueZero. Nothing here runs script, but hashing a rope may collect.
class Collection : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::Map, CellKind::Set};
  using Object::Object;

  // A null prototype means the current realm's.
  static Collection* create(Runtime& runtime, CellKind kind, Object* prototype = nullptr);
  // The key as it is stored: a whole number is an int32, there is one NaN, and no negative zero.
  static Value canonical_key(Value key) {
    return key.is_double() ? Value::number(key.as_double() + 0.0) : key;
  }

  uint32_t size() const;
  // The hole if the key is absent. The value of a set's entry is its key.
  Value find(Value key) const;
  bool contains(Value key) const { return !find(key).is_hole(); }
  // A set ignores the value.
  Result<void> insert(Runtime& runtime, Value key, Value value = {});
  bool remove(Runtime& runtime, Value key);
  // Makes room for about so many entries, if memory allows. `trim` gives back what was too much.
  void reserve(Runtime& runtime, uint32_t count);
  void trim(Runtime& runtime);
  void clear() { table_.set_without_barrier(nullptr); }
  // With the current realm's prototype.
  Result<Collection*> copy(Runtime& runtime) const;

  // A position that stays meaningful however the collection changes. It holds no reference, and the
  // collection does not know of it: it remembers the serial number of the last entry that it
  // passed, and searches for that if entries have moved.
  class Cursor {
   public:
    // The key of the next entry, or the hole at the end.
    Value advance(const Collection* collection);
    // Writes the keys, or else the values, of all entries that are left, and returns how many.
    // There is room for the whole size.
    uint32_t read_rest(const Collection* collection, bool wants_values, Value* room) const;
    // Of the entry just passed, if the collection has not changed since.
    Value value(const Collection* collection) const;

    static constexpr int32_t next_index_offset = 0;
    static constexpr int32_t last_serial_offset = 8;

   private:
    size_t find_next_index(OrderedTable* table) const;

    size_t next_index_ = 0;
    uint64_t last_serial_ = 0;
  };

  // For compiled code, which steps through the table. The table's header word is its capacity, and
  // its flags are the size of an entry. A bucket for each entry comes first, and then the entries.
  // An entry starts with its key.
  static constexpr int32_t table_offset = 16;
  static constexpr int32_t used_offset = 16;
  static constexpr int32_t buckets_offset = 32;
  static constexpr int32_t bucket_size = 4;
  static constexpr int32_t serial_offset = 16;
  static constexpr int32_t value_offset = 24;

 private:
  bool try_rehash(Runtime& runtime, OrderedTable* source, uint32_t capacity);

  Field<OrderedTable*> table_;  // null until something is inserted
  // With the top bit set, the collector never takes a serial number for a pointer.
  uint64_t next_serial_ = uint64_t{1} << 63;
};

}  // namespace hunch::internal
