// Gives out selectors, and fills and clears the entries of method tables.
#include "runtime/watch/method_table.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "runtime/watch/access_plan.h"

namespace hunch::internal {
namespace {

// Compiled code has selectors built in, and keeps their keys alive. Once a key is dead, its
// selector is wiped from every table and given out again, lowest first, which keeps the tables
// short.
class Selectors : public Service {
 public:
  static constexpr ServiceId id = ServiceId::MethodTables;
  explicit Selectors(Runtime& runtime) {}

  uint32_t selector_for(PropertyKey key) {
    auto [entry, is_new] = selectors_.try_emplace(key.name(), keys_.size());
    if (!is_new) return entry->second;
    new_names_.push_back(key.name());
    if (free_.empty()) {
      keys_.push_back(key);
    } else {
      entry->second = free_.extract(free_.begin()).value();
      keys_[entry->second] = key;
    }
    return entry->second;
  }
  PropertyKey key_of(uint32_t selector) const { return keys_[selector]; }
  void add_table(MethodTable* table) { tables_.push_back(table); }

  void drop_dead_roots(Tracer& tracer) override {
    bool is_full = tracer.is_full_collection();
    auto is_dead = [&](const Cell* cell) { return !tracer.is_marked(cell); };
    auto first = tables_.begin() + (is_full ? 0 : old_table_count_);
    tables_.erase(std::remove_if(first, tables_.end(), is_dead), tables_.end());
    old_table_count_ = tables_.size();
    new_names_.clear();
    if (!is_full) return;

    std::erase_if(selectors_, [&](const auto& entry) {
      return is_dead(entry.first) && free_.insert(entry.second).second;
    });
    for (MethodTable* table : tables_) table->clear_entries(free_);
  }

  void trace_roots(Tracer& tracer) override {
    if (tracer.is_full_collection()) return;
    for (const Cell* name : new_names_) tracer.visit(name);
  }

 private:
  std::vector<PropertyKey> keys_;  // by selector; stale where that is free
  std::unordered_map<const Cell*, uint32_t> selectors_;
  std::vector<const Cell*> new_names_;  // since the last collection
  std::set<uint32_t> free_;
  std::vector<MethodTable*> tables_;  // weak, with the old ones first
  size_t old_table_count_ = 0;
};

// Whether looking the key up would install lazy properties somewhere on the chain.
bool needs_installing(Shape* shape, PropertyKey key) {
  while (!shape->may_have_lazily(key)) {
    if (shape->prototype() == nullptr || shape->find(key).exists) return false;
    shape = shape->prototype()->shape();
  }
  return true;
}

uint32_t inherited_entry(const Lookup* lookup) {
  if (lookup->state() == BindingState::Constant && lookup->value().is_cell())
    return CellRef<Cell>(lookup->value().as_cell()).bits();
  return CellRef<Lookup>(lookup).bits() + MethodTable::in_holder;
}

uint32_t compute_entry(Runtime& runtime, Shape* shape, PropertyKey key) {
  // What a primitive inherits depends on the realm.
  if (shape->is_primitive() || shape->answers_itself(key)) return MethodTable::other;
  if (needs_installing(shape, key)) return MethodTable::unfilled;
  AccessRecord load = plan_access(runtime, nullptr, shape, key, Access::Get);
  Lookup* lookup = load.lookup.get(&runtime);
  if (lookup != nullptr) lookup->add_dependent_cache(shape);
  if (load.action == Action::Missing) return MethodTable::missing;
  if (load.action == Action::LoadInherited) return inherited_entry(lookup);
  if (load.action != Action::LoadOwn) return MethodTable::other;
  AccessRecord store = plan_access(runtime, nullptr, shape, key, Access::Set);
  return load.location().bits() * 2 + 1 +
         (store.action == Action::StoreOwn ? 0 : MethodTable::read_only);
}

}  // namespace

uint32_t MethodTable::entry(const Shape* shape, uint32_t selector) {
  MethodTable* table = shape->method_table_.get_or_zeros(shape);
  return selector < table->size() ? table->entries()[selector] : unfilled;
}

void MethodTable::set_entry(Runtime& runtime, Shape* shape, uint32_t selector, uint32_t entry) {
  MethodTable* table = shape->method_table_.get_or_zeros(shape);
  if (selector >= table->size()) {
    size_t bytes = std::bit_ceil(sizeof(MethodTable) + (selector + 1) * sizeof(uint32_t));
    auto* larger =
        make_sized<MethodTable>(runtime, bytes, (bytes - sizeof(MethodTable)) / sizeof(uint32_t));
    std::copy_n(table->entries(), table->size(), larger->entries());
    table = larger;
    runtime.service<Selectors>().add_table(table);
    shape->method_table_ = table;
    write_barrier(shape);
  }
  table->entries()[selector] = entry;
}

void MethodTable::clear_entry(Runtime& runtime, Shape* shape, PropertyKey key) {
  set_entry(runtime, shape, selector_for(runtime, key), unfilled);
}

void MethodTable::clear_entries(const std::set<uint32_t>& selectors) {
  for (uint32_t selector : selectors) {
    if (selector >= size()) return;
    entries()[selector] = unfilled;
  }
}

uint32_t selector_for(Runtime& runtime, PropertyKey key) {
  HUNCH_ASSERT(!key.is_index());
  return runtime.service<Selectors>().selector_for(key);
}

uint32_t fill_method_table(Runtime& runtime, Shape* shape, uint32_t selector) {
  uint32_t entry = MethodTable::entry(shape, selector);
  if (entry != MethodTable::unfilled) return entry;
  Heap::DeferCollection defer(runtime.heap);
  entry = compute_entry(runtime, shape, runtime.service<Selectors>().key_of(selector));
  if (entry == MethodTable::unfilled) return MethodTable::other;
  MethodTable::set_entry(runtime, shape, selector, entry);
  return entry;
}

}  // namespace hunch::internal
