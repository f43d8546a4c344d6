// Looking up, growing and collecting a table of ephemerons.
#include "runtime/objects/ephemeron_table.h"

#include <algorithm>

#include "runtime/objects/hashing.h"

namespace hunch::internal {

EphemeronTable::EphemeronTable(uint32_t capacity) : ManagedCell(CellKind::Internal) {
  header_word_ = capacity;
  managed_class = &managed_class_of<EphemeronTable>;
  Heap::of(this).add_destructible(this);
  Heap::of(this).add_external(capacity * collector_bytes_per_entry);
}

EphemeronTable::~EphemeronTable() {
  Heap::of(this).remove_external(capacity() * collector_bytes_per_entry);
}

std::span<uint32_t> EphemeronTable::write_log() {
  return {reinterpret_cast<uint32_t*>(entries().data() + capacity()), log_capacity_for(capacity())};
}

EphemeronTable::Entry& EphemeronTable::entry_for(const Cell* key) {
  Entry* vacancy = nullptr;
  for (uint32_t index = scatter(CellRef<Cell>(key).bits());; index++) {
    Entry& entry = entries()[index & (capacity() - 1)];
    if (entry.key == key) return entry;
    if (entry.key == nullptr && vacancy == nullptr) vacancy = &entry;
    if (entry.key == nullptr && entry.is_unused()) return *vacancy;
  }
}

void EphemeronTable::log_write(const Entry& entry) {
  if (!is_log_full()) write_log()[write_count_++] = &entry - entries().data();
}

template <typename Function>
void EphemeronTable::for_each_entry(Tracer& tracer, Function function) {
  auto [begin, end] = tracer.piece_of(capacity());
  for (Entry& entry : entries().subspan(begin, end - begin)) {
    if (entry.key != nullptr) function(entry);
  }
}

template <typename Function>
void EphemeronTable::for_each_logged_entry(uint32_t first_write, Function function) {
  for (uint32_t index : write_log().first(write_count_).subspan(first_write)) {
    if (entries()[index].key != nullptr) function(entries()[index]);
  }
}

template <typename Function>
void EphemeronTable::for_each_entry_at_risk(Tracer& tracer, Function function) {
  if (tracer.is_full_collection() || may_all_be_young()) return for_each_entry(tracer, function);
  for_each_logged_entry(0, function);
}

// Of the entries that came from that table, only those that were new there are new here.
void EphemeronTable::take_log_of(EphemeronTable* table) {
  if (table->may_all_be_young()) return;
  write_count_ = 0;
  table->for_each_logged_entry(0, [this](Entry& entry) { log_write(entry_for(entry.key)); });
}

void EphemeronTable::store(const Cell* key, Value value) {
  Entry& entry = entry_for(key);
  if (entry.is_unused()) used_++;
  if (entry.key == nullptr) size_++;
  entry = {key, value};
  log_write(entry);
}

void EphemeronTable::erase(Entry& entry) {
  entry = {nullptr, Value::hole()};
  size_--;
}

Value EphemeronTable::find(EphemeronTable* table, const Cell* key) {
  if (table == nullptr) return Value::hole();
  Entry& entry = table->entry_for(key);
  return entry.key != nullptr ? entry.value : Value::hole();
}

bool EphemeronTable::remove(EphemeronTable* table, const Cell* key) {
  if (table == nullptr) return false;
  Entry& entry = table->entry_for(key);
  if (entry.key == nullptr) return false;
  table->erase(entry);
  return true;
}

size_t EphemeronTable::capacity_for(const EphemeronTable* table) {
  size_t size = table != nullptr ? table->size_ : 0;
  return std::max<size_t>(std::bit_ceil(2 * size + 1), min_capacity);
}

size_t EphemeronTable::bytes_for(size_t capacity) {
  return sizeof(EphemeronTable) + capacity * sizeof(Entry) +
         log_capacity_for(capacity) * sizeof(uint32_t);
}

Result<EphemeronTable*> EphemeronTable::rehash(Runtime& runtime, EphemeronTable* table) {
  auto room_for = [](size_t capacity) {
    return bytes_for(capacity) + capacity * collector_bytes_per_entry;
  };
  // Making room may find keys dead, and then less is needed.
  bool has_room = runtime.heap.make_room_for(room_for(capacity_for(table)));
  size_t capacity = capacity_for(table);
  if (!has_room) TRY(runtime.require_room(room_for(capacity)));
  void* memory = runtime.heap.try_allocate(bytes_for(capacity));
  if (memory == nullptr) return runtime.throw_out_of_memory();
  auto* successor = new (memory) EphemeronTable(capacity);
  if (table == nullptr) return successor;
  for (const Entry& entry : table->entries()) {
    TRY(runtime.poll_for_stop());
    if (entry.key == nullptr || runtime.heap.is_condemned(entry.key)) continue;
    successor->store(entry.key, entry.value);
  }
  successor->old_size_ = table->old_size_;
  // If a collection at a poll has traced it, the next must see all that came after.
  if (!successor->needs_barrier()) successor->take_log_of(table);
  return successor;
}

Result<EphemeronTable*> EphemeronTable::put(Runtime& runtime, EphemeronTable* table,
                                            const Cell* key, Value value) {
  if (table != nullptr && !table->may_all_be_young()) runtime.heap.note_weak_visits(1);
  if (table == nullptr || table->used_ >= table->capacity() / 4 * 3 ||
      table->size_ < table->capacity() / 64) {
    table = TRY(rehash(runtime, table));
  }
  table->store(key, value);
  write_barrier(table);
  return table;
}

Result<void> EphemeronTable::list(Runtime& runtime, EphemeronTable* table, ValueList& items) {
  if (table == nullptr) return {};
  // By copy, since appending may collect.
  for (Entry entry : table->entries()) {
    TRY(runtime.poll_for_stop());
    if (entry.key == nullptr || runtime.heap.is_condemned(entry.key)) continue;
    TRY(items.append(Value(const_cast<Cell*>(entry.key))));
    TRY(items.append(entry.value));
  }
  return {};
}

void EphemeronTable::trace(Tracer& tracer) {
  auto visit = [&](Entry& entry) { tracer.visit_ephemeron(entry.key, entry.value.bits()); };
  if (!tracer.accept_only_new_ephemerons()) {
    for_each_entry_at_risk(tracer, visit);
  } else if (is_log_full()) {
    for_each_entry(tracer, visit);
    has_overflowed_ = true;
    write_count_ = traced_count_ = 0;
  } else {
    for_each_logged_entry(std::exchange(traced_count_, write_count_), visit);
  }
  // No script can look a dead key up, so there is no hurry.
  tracer.request_late_weak_pass(this);
}

void EphemeronTable::drop_dead_references(Tracer& tracer) {
  for_each_entry_at_risk(tracer, [&](Entry& entry) {
    if (!tracer.is_marked(entry.key)) erase(entry);
  });
  uint32_t survivors = size_ - std::min(size_, old_size_);
  old_size_ = size_;
  if (tracer.is_full_collection()) return;
  Heap::of(this).note_old_weak_entries(survivors);
  write_count_ = traced_count_ = 0;
  has_overflowed_ = false;
}

}  // namespace hunch::internal
