// The records that sites share once they have seen too many shapes or names to keep their own.
#pragma once

#include "runtime/watch/access_plan.h"

namespace hunch::internal {

// It is shared by all realms, so it holds no primitive's shape. A full collection empties it.
class MegamorphicCache final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::MegamorphicCache;
  explicit MegamorphicCache(Runtime& runtime) {}

  const AccessRecord* find(Shape* shape, Cell* name, Access access) const {
    const Entry& entry = entries_[index_of(shape, name, access)];
    bool matches = entry.record.shape == shape && entry.name == name && entry.access == access;
    return matches && entry.record.is_valid(shape) ? &entry.record : nullptr;
  }

  const AccessRecord* add(AccessRecord record, Cell* name, Access access) {
    Entry& entry = entries_[index_of(record.shape, name, access)];
    entry = {record, name, access};
    has_young_entries_ = true;
    return &entry.record;
  }

  void trace_roots(Tracer& tracer) override {
    if (tracer.is_full_collection()) {
      for (Entry& entry : entries_) entry = {};
    } else if (has_young_entries_) {
      for (const Entry& entry : entries_) {
        entry.record.trace(tracer);
        tracer.visit(entry.name);
      }
    }
  }
  // Not in `trace_roots`, which the heap verifier calls before the collector does.
  void drop_dead_roots(Tracer& tracer) override { has_young_entries_ = false; }

 private:
  static constexpr uint32_t index_bits = 12;

  struct Entry {
    AccessRecord record;
    CellRef<Cell> name;
    Access access;
  };

  static uint32_t index_of(CellRef<Shape> shape, CellRef<Cell> name, Access access) {
    uint32_t mixed = shape.bits() * 0x9e37'79b1 + (name.bits() + uint32_t(access)) * 0x85eb'ca6b;
    return mixed >> (32 - index_bits);
  }

  Entry entries_[1 << index_bits] = {};
  bool has_young_entries_ = false;
};

}  // namespace hunch::internal
