// Looking up, growing and collecting a table of ephemerons.
#include "runtime/objects/ephemeron_table.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/objects/hashing.h"

namespace hunch::internal {
namespace {

// Those that wait to be shrunk. It holds them weakly.
struct SparseTables : Service {
  static constexpr ServiceId id = ServiceId::SparseTables;
  explicit SparseTables(Runtime&) {}
  void drop_dead_roots(Tracer& tracer) override {
    std::erase_if(tables, [&](const Cell* table) { return !tracer.is_marked(table); });
  }

  std::unordered_set<EphemeronTable*> tables;
};

}  // namespace

EphemeronTable::EphemeronTable(uint32_t capacity, Cell* owner, Field<EphemeronTable*>& home)
    : ManagedCell(CellKind::Internal), owner_(owner), home_(home) {
  Runtime::of(this).service<SparseTables>();  // a collection may not add roots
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

size_t EphemeronTable::room_for(size_t capacity) {
  return bytes_for(capacity) + capacity * collector_bytes_per_entry;
}

Result<void> EphemeronTable::rehash(Runtime& runtime, Cell* owner, Field<EphemeronTable*>& home) {
  EphemeronTable* table = home;
  // Making room may find keys dead, and then less is needed.
  bool has_room = runtime.heap.make_room_for(room_for(capacity_for(table)));
  size_t capacity = capacity_for(table);
  if (!has_room) TRY(runtime.require_room(room_for(capacity)));
  void* memory = runtime.heap.try_allocate(bytes_for(capacity));
  if (memory == nullptr) return runtime.throw_out_of_memory();
  auto* successor = new (memory) EphemeronTable(capacity, owner, home);
  if (table != nullptr) TRY(successor->take_entries_of(runtime, table));
  home.set(owner, successor);
  return {};
}

Result<void> EphemeronTable::take_entries_of(Runtime& runtime, EphemeronTable* table) {
  for (const Entry& entry : table->entries()) {
    TRY(runtime.poll_for_stop());
    if (entry.key == nullptr || runtime.heap.is_condemned(entry.key)) continue;
    store(entry.key, entry.value);
  }
  old_size_ = table->old_size_;
  // If a collection at a poll has traced this, the next must see all that came after.
  if (!needs_barrier()) take_log_of(table);
  write_barrier(this);
  return {};
}

Result<void> EphemeronTable::put(Runtime& runtime, Cell* owner, Field<EphemeronTable*>& home,
                                 const Cell* key, Value value) {
  EphemeronTable* table = home;
  if (table != nullptr && !table->may_all_be_young()) runtime.heap.note_weak_visits(1);
  if (table == nullptr || table->used_ >= table->capacity() / 4 * 3 || table->is_sparse()) {
    TRY(rehash(runtime, owner, home));
    table = home;
  }
  table->store(key, value);
  write_barrier(table);
  return {};
}

Result<void> EphemeronTable::shrink_sparse_ones(Runtime& runtime) {
  auto& tables = runtime.service<SparseTables>().tables;
  if (tables.empty()) return {};
  // One at each poll, which keeps the step short.
  EphemeronTable* table = tables.extract(tables.begin()).value();
  if (!tables.empty()) runtime.limits().interrupt(Interrupt::SparseTables);
  bool has_room = runtime.limits().has_room_for(room_for(capacity_for(table)));
  if (table->home_ != table || !table->is_sparse() || !has_room) return {};
  return rehash(runtime, table->owner_, table->home_);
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

void EphemeronTable::shrink_soon_if_sparse() {
  if (!is_sparse()) return;
  Runtime& runtime = Runtime::of(this);
  runtime.service<SparseTables>().tables.insert(this);
  runtime.limits().interrupt(Interrupt::SparseTables);
}

void EphemeronTable::trace(Tracer& tracer) {
  tracer.visit(owner_);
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
  if (tracer.is_full_collection()) return shrink_soon_if_sparse();
  Heap::of(this).note_old_weak_entries(survivors);
  write_count_ = traced_count_ = 0;
  has_overflowed_ = false;
}

}  // namespace hunch::internal
