// Growing weak lists and tables, and dropping their dead cells.
#include "runtime/objects/weak_cells.h"

#include <algorithm>
#include <vector>

#include "runtime/objects/hashing.h"

namespace hunch::internal {

WeakList* WeakList::append(Runtime& runtime, WeakList* list, const Cell* cell) {
  if (list == nullptr || cells(list).size() == list->capacity()) {
    uint32_t capacity = list != nullptr ? list->size_ * 2 : 2;
    size_t bytes = sizeof(WeakList) + size_t{capacity} * sizeof(CellRef<Cell>);
    auto* larger = make_sized<WeakList>(runtime, bytes, capacity);
    for (CellRef<Cell> kept : cells(list)) larger->data()[larger->size_++] = kept;
    list = larger;
  }
  list->data()[list->size_++] = cell;
  write_barrier(list);
  return list;
}

std::span<const CellRef<Cell>> WeakList::cells(WeakList* list) {
  if (list == nullptr) return {};
  list->drop_condemned();
  return {list->data(), list->size_};
}

// No cell is added before this is done, so all of them are old.
void WeakList::drop_condemned() {
  if (HUNCH_LIKELY(flags_ == latest_condemnation())) return;
  flags_ = latest_condemnation();
  CellRef<Cell>* end = std::remove_if(data(), data() + size_, [&](CellRef<Cell> cell) {
    return Heap::of(this).is_condemned(cell.get(this));
  });
  old_size_ = size_ = end - data();
  // A list that was once long gives up its memory the next time it grows.
  header_word_ = std::min(capacity(), size_ * 2 + 2);
}

void WeakList::drop_dead_references(Tracer& tracer) {
  if (tracer.is_full_collection()) return drop_condemned();
  CellRef<Cell>* end = std::remove_if(data() + old_size_, data() + size_, [&](CellRef<Cell> cell) {
    return !tracer.is_marked(cell.get(this));
  });
  old_size_ = size_ = end - data();
}

WeakTable::Entry& WeakTable::entry_for(Key key) {
  uint32_t mask = capacity() - 1;
  uint32_t index = scatter(uint64_t{key.detail} << 32 ^ key.detail ^ key.cell.bits()) & mask;
  while (data()[index].cell && data()[index].key != key) index = (index + 1) & mask;
  return data()[index];
}

void WeakTable::insert(Entry entry) {
  Entry& place = entry_for(entry.key);
  if (!place.cell) size_++;
  place = entry;
}

WeakTable* WeakTable::put(Runtime& runtime, WeakTable* table, Key key, const Cell* cell) {
  if (table == nullptr || table->size_ >= table->capacity() / 4 * 3) {
    uint32_t capacity = table != nullptr ? table->capacity() * 2 : 4;
    auto* larger =
        make_sized<WeakTable>(runtime, sizeof(WeakTable) + capacity * sizeof(Entry), capacity);
    for (const Entry& entry : entries(table)) {
      if (entry.cell) larger->insert(entry);
    }
    table = larger;
  }
  table->insert({key, cell});
  write_barrier(table);
  return table;
}

std::span<const WeakTable::Entry> WeakTable::entries(WeakTable* table) {
  if (table == nullptr) return {};
  return {table->data(), table->capacity()};
}

void WeakTable::trace(Tracer& tracer) {
  for (const Entry& entry : entries(this)) {
    if (tracer.is_full_collection()) {
      tracer.visit_weakly(this, entry.cell.get(this));
    } else {
      tracer.visit(entry.cell);
    }
  }
}

void WeakTable::drop_dead_references(Tracer& tracer) {
  auto is_alive = [&](const Entry& entry) {
    return entry.cell && tracer.is_marked(entry.cell.get(this));
  };
  if (std::ranges::count_if(entries(this), is_alive) == size_) return;

  std::vector<Entry> survivors;
  std::ranges::copy_if(entries(this), std::back_inserter(survivors), is_alive);
  header_word_ = std::min<size_t>(capacity(), std::bit_ceil(survivors.size() * 2 + 4));
  std::fill_n(data(), capacity(), Entry{});
  size_ = 0;
  for (const Entry& entry : survivors) insert(entry);
}

}  // namespace hunch::internal
