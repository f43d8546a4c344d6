// The records that sites share once they have seen too many shapes or names to keep their own.
#pragma once

#include "runtime/watch/access_plan.h"

namespace hunch::internal {

// It is shared by all realms, so it holds no primitive's shape. A full collection empties it.
class MegamorphicCache final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::MegamorphicCache;
  explicit MegamorphicCache(Runtime& runtime) {}

  // Compiled code searches it too, as `index_of` does.
  struct Entry {
    AccessRecord record;
    uint32_t question;  // the name's `CellRef`, plus the access
  };
  static constexpr uint32_t index_bits = 12;
  static constexpr uint32_t shape_factor = 0x9e37'79b1;
  static constexpr uint32_t question_factor = 0x85eb'ca6b;
  const Entry* entries() const { return entries_; }

  const AccessRecord* find(Shape* shape, Cell* name, Access access) const {
    uint32_t question = question_of(name, access);
    const Entry& entry = entries_[index_of(shape, question)];
    bool matches = entry.record.shape == shape && entry.question == question;
    return matches && entry.record.is_valid(shape) ? &entry.record : nullptr;
  }

  const AccessRecord* add(AccessRecord record, Cell* name, Access access) {
    uint32_t question = question_of(name, access);
    Entry& entry = entries_[index_of(record.shape, question)];
    entry = {record, question};
    has_young_entries_ = true;
    return &entry.record;
  }

  // For the shape of an object, and a key that is no index. It holds until the next call.
  const AccessRecord& find_or_plan(Runtime& runtime, Shape* shape, PropertyKey key, Access access) {
    const AccessRecord* record = find(shape, key.name(), access);
    if (HUNCH_LIKELY(record != nullptr)) return *record;
    return *add(plan(runtime, nullptr, shape, key, access), key.name(), access);
  }
  // As `plan_access`, but for keys that may come from data in any number.
  static AccessRecord plan(Runtime& runtime, Realm* realm, Shape* shape, PropertyKey key,
                           Access access);

  void trace_roots(Tracer& tracer) override {
    if (tracer.is_full_collection()) {
      for (Entry& entry : entries_) entry = {};
    } else if (has_young_entries_) {
      for (const Entry& entry : entries_) {
        entry.record.trace(tracer);
        tracer.visit(std::bit_cast<CellRef<Cell>>(entry.question & ~access_mask));
      }
    }
  }
  // Not in `trace_roots`, which the heap verifier calls before the collector does.
  void drop_dead_roots(Tracer& tracer) override { has_young_entries_ = false; }

 private:
  static constexpr uint32_t access_mask = 7;
  static_assert(static_cast<uint32_t>(Access::DefinePrivate) <= access_mask, "the last must fit");

  static uint32_t question_of(CellRef<Cell> name, Access access) {
    return name.bits() + static_cast<uint32_t>(access);
  }
  static uint32_t index_of(CellRef<Shape> shape, uint32_t question) {
    return (shape.bits() * shape_factor + question * question_factor) >> (32 - index_bits);
  }

  Entry entries_[1 << index_bits] = {};
  bool has_young_entries_ = false;
};

}  // namespace hunch::internal
