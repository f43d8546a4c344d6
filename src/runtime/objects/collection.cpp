// The hash table of maps and sets.
#include "runtime/objects/collection.h"

#include <algorithm>
#include <cstring>

#include "runtime/errors.h"
#include "runtime/objects/hashing.h"
#include "runtime/realm.h"
#include "runtime/values/bigint.h"
#include "runtime/values/operators.h"

namespace hunch::internal {

namespace {

constexpr uint32_t min_capacity = 4;
constexpr uint32_t max_size = 1u << 25;

// The complement of an entry's index, or zero for none. The collector traces the table as words,
// and a word whose upper half is a link cannot look like a pointer into the heap.
using Link = uint32_t;

struct Entry {
  Value key;  // the hole once it is removed
  uint32_t hash;
  Link next;  // in the same bucket
  uint64_t serial;
  Value value;  // a set's entries end before this
};

// A key, ready to be looked up.
struct HashedKey {
  // Most keys are equal only to the same bits, and nothing needs to be called for them.
  static bool is_simple(Value key) { return key.is_int32() || key.is_object(); }
  static HashedKey of_simple(Value key) {
    uint32_t bits = static_cast<uint32_t>(key.bits());
    return {key, scatter_groups(key.is_int32() ? bits : bits / sizeof(Object))};
  }
  [[gnu::always_inline]] static HashedKey of(Value key) {
    if (key.is_string()) return {key, key.as_string()->hash()};
    key = Collection::canonical_key(key);
    if (is_simple(key)) return of_simple(key);
    if (key.is_bigint()) return {key, key.as<BigInt>()->hash()};
    // Many doubles differ only in their highest bits, which `scatter` would lose.
    return {key, scatter(key.bits() ^ (key.bits() >> 32))};
  }

  [[gnu::always_inline]] bool matches(const Entry& entry) const {
    if (entry.key == value) return true;
    if (entry.hash != hash) return false;
    return value.is_string() && entry.key.is_string()
               ? value.as_string()->equals(entry.key.as_string())
               : strictly_equal(entry.key, value);
  }

  Value value;
  uint32_t hash;
};

}  // namespace

// As many buckets as there is room for entries, and then the entries. Removing one leaves a gap,
// which the next rehash closes. Serial numbers rise from entry to entry, gaps included.
class OrderedTable : public Cell {
 public:
  OrderedTable(uint32_t capacity, bool has_values)
      : Cell(CellKind::Internal, Tracing::Words, capacity, entry_size_for(has_values)) {}

  static OrderedTable* try_create(Runtime& runtime, uint32_t capacity, bool has_values) {
    size_t bytes = sizeof(OrderedTable) + capacity * (sizeof(Link) + entry_size_for(has_values));
    void* memory = bytes <= Heap::largest_inline_size ? runtime.heap.allocate(bytes)
                                                      : runtime.heap.try_allocate(bytes);
    return memory != nullptr ? new (memory) OrderedTable(capacity, has_values) : nullptr;
  }

  uint32_t capacity() const { return header_word_; }
  bool has_values() const { return entry_size() == sizeof(Entry); }
  Entry& entry(size_t index) {
    auto* entries = reinterpret_cast<char*>(buckets() + capacity());
    return *reinterpret_cast<Entry*>(entries + index * entry_size());
  }
  Value value_of(const Entry& found) const { return has_values() ? found.value : found.key; }

  // The link that leads to the key's entry, or else the zero that ends its bucket.
  [[gnu::always_inline]] Link& link_to(HashedKey key) {
    Link* link = &bucket_for(key.hash);
    while (*link != 0 && !key.matches(entry(~*link))) link = &entry(~*link).next;
    return *link;
  }

  // These two return the hole if the key is absent.
  Value find_simple(HashedKey key) {
    for (Link link = bucket_for(key.hash); link != 0; link = entry(~link).next) {
      if (entry(~link).key == key.value) return value_of(entry(~link));
    }
    return Value::hole();
  }
  [[gnu::noinline]] Value find_any(Value key) {
    Link link = link_to(HashedKey::of(key));
    return link != 0 ? value_of(entry(~link)) : Value::hole();
  }

  // The caller sees to the barrier.
  Entry& append(Value key, uint32_t hash, uint64_t serial, Value value) {
    Entry& added = entry(used);
    added.key = key;
    added.hash = hash;
    added.next = std::exchange(bucket_for(hash), ~static_cast<Link>(used));
    added.serial = serial;
    if (has_values()) added.value = value;
    used++;
    size++;
    return added;
  }

  void remove(Link& link) {
    Entry& removed = entry(~link);
    link = removed.next;
    removed.key = Value::hole();
    if (has_values()) removed.value = Value();
    size--;
    while (first_used < used && entry(first_used).key.is_hole()) first_used++;
  }

  // This table is new, or is the source itself.
  void take_entries(OrderedTable* source) {
    size_t start = source->first_used;
    size_t end = source->used;
    if (source == this) std::fill_n(buckets(), capacity(), 0);
    first_used = used = size = 0;
    for (size_t index = start; index < end; index++) {
      Entry& kept = source->entry(index);
      if (!kept.key.is_hole()) append(kept.key, kept.hash, kept.serial, source->value_of(kept));
    }
    if (source != this) return;
    std::memset(static_cast<void*>(&entry(used)), 0, (end - used) * entry_size());
    write_barrier(this);
  }

  size_t first_index_after(uint64_t serial) {
    size_t low = first_used;
    size_t high = used;
    while (low < high) {
      size_t middle = low + (high - low) / 2;
      if (entry(middle).serial <= serial) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  size_t size = 0;
  size_t used = 0;  // entries and gaps
  // Only gaps come before it. So a queue or a cache finds its oldest entry at once.
  size_t first_used = 0;

 private:
  static uint8_t entry_size_for(bool has_values) {
    return has_values ? sizeof(Entry) : offsetof(Entry, value);
  }
  size_t entry_size() const { return flags_; }
  Link* buckets() { return reinterpret_cast<Link*>(this + 1); }
  Link& bucket_for(uint32_t hash) { return buckets()[hash & (capacity() - 1)]; }
};

static_assert(Collection::used_offset == offsetof(OrderedTable, used) &&
              Collection::buckets_offset == sizeof(OrderedTable) &&
              Collection::bucket_size == sizeof(Link) &&
              Collection::serial_offset == offsetof(Entry, serial) &&
              Collection::value_offset == offsetof(Entry, value));

Collection* Collection::create(Runtime& runtime, CellKind kind, Object* prototype) {
  if (prototype == nullptr) {
    prototype = intrinsic(
        runtime, kind == CellKind::Map ? Intrinsic::MapPrototype : Intrinsic::SetPrototype);
  }
  return make_object<Collection>(runtime,
                                 Shape::root(runtime, prototype, kind, sizeof(Collection)));
}

uint32_t Collection::size() const {
  static_assert(offsetof(Collection, table_) == table_offset);
  return table_ != nullptr ? table_->size : 0;
}

Value Collection::find(Value key) const {
  if (table_ == nullptr) return Value::hole();
  return HashedKey::is_simple(key) ? table_->find_simple(HashedKey::of_simple(key))
                                   : table_->find_any(key);
}

bool Collection::try_rehash(Runtime& runtime, OrderedTable* source, uint32_t capacity) {
  OrderedTable* table = table_;
  if (table == nullptr || table->capacity() != capacity) {
    table = OrderedTable::try_create(runtime, capacity, kind() == CellKind::Map);
    if (table == nullptr) return false;
  }
  if (source != nullptr) table->take_entries(source);
  table_.set(this, table);
  return true;
}

Result<void> Collection::insert(Runtime& runtime, Value key, Value value) {
  HashedKey hashed = HashedKey::of(key);
  if (Link link = table_ != nullptr ? table_->link_to(hashed) : 0) {
    if (!table_->has_values()) return {};
    Value& slot = table_->entry(~link).value;
    slot = value;
    write_barrier(table_, &slot);
    return {};
  }
  if (HUNCH_UNLIKELY(size() == max_size)) {
    return throw_range_error(runtime, "A Map or a Set cannot grow beyond {} entries", max_size);
  }
  if (HUNCH_UNLIKELY(table_ == nullptr || table_->used == table_->capacity())) {
    // A third of the size is left free at least, which pays for the next rehash.
    uint32_t capacity = std::max(std::bit_ceil(size() + size() / 3 + 1), min_capacity);
    if (!try_rehash(runtime, table_, capacity)) return runtime.throw_out_of_memory();
  }
  Entry& added = table_->append(hashed.value, hashed.hash, next_serial_++, value);
  if (hashed.value.is_cell()) write_barrier(table_, &added.key);
  if (value.is_cell() && table_->has_values()) write_barrier(table_, &added.value);
  return {};
}

bool Collection::remove(Runtime& runtime, Value key) {
  if (table_ == nullptr) return false;
  Link& link = table_->link_to(HashedKey::of(key));
  if (link == 0) return false;
  table_->remove(link);
  // If memory is short, it just stays large.
  uint32_t capacity = table_->capacity();
  if (capacity > 4 * min_capacity && size() == capacity / 8)
    try_rehash(runtime, table_, capacity / 4);
  return true;
}

void Collection::reserve(Runtime& runtime, uint32_t count) {
  if (table_ != nullptr || count <= min_capacity) return;
  try_rehash(runtime, nullptr, std::bit_ceil(std::min(count, max_size)));
}

void Collection::trim(Runtime& runtime) {
  uint32_t enough = std::max(std::bit_ceil(size()), 4 * min_capacity);
  if (table_ != nullptr && table_->capacity() > 2 * enough) try_rehash(runtime, table_, enough);
}

Result<Collection*> Collection::copy(Runtime& runtime) const {
  Collection* twin = create(runtime, kind());
  twin->next_serial_ = next_serial_;
  if (size() != 0 && !twin->try_rehash(runtime, table_, table_->capacity())) {
    return runtime.throw_out_of_memory();
  }
  return twin;
}

[[gnu::always_inline]] inline size_t Collection::Cursor::find_next_index(
    OrderedTable* table) const {
  if (next_index_ == 0) return table->first_used;
  bool is_in_place =
      next_index_ <= table->used && table->entry(next_index_ - 1).serial == last_serial_;
  return HUNCH_LIKELY(is_in_place) ? next_index_ : table->first_index_after(last_serial_);
}

uint32_t Collection::Cursor::read_rest(const Collection* collection, bool wants_values,
                                       Value* room) const {
  OrderedTable* table = collection->table_;
  if (table == nullptr) return 0;
  Value* next = room;
  for (size_t index = find_next_index(table), end = table->used; index < end; index++) {
    const Entry& entry = table->entry(index);
    if (!entry.key.is_hole()) *next++ = wants_values ? table->value_of(entry) : entry.key;
  }
  return next - room;
}

Value Collection::Cursor::advance(const Collection* collection) {
  static_assert(offsetof(Cursor, next_index_) == next_index_offset &&
                offsetof(Cursor, last_serial_) == last_serial_offset);
  OrderedTable* table = collection->table_;
  if (table == nullptr) return Value::hole();
  for (size_t index = find_next_index(table); index < table->used; index++) {
    const Entry& entry = table->entry(index);
    if (entry.key.is_hole()) continue;
    next_index_ = index + 1;
    last_serial_ = entry.serial;
    return entry.key;
  }
  return Value::hole();
}

Value Collection::Cursor::value(const Collection* collection) const {
  OrderedTable* table = collection->table_;
  return table->value_of(table->entry(next_index_ - 1));
}

}  // namespace hunch::internal
