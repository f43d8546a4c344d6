// The set of interned strings, which it holds weakly.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/runtime.h"

namespace hunch::internal {

// Never zero, and the same for the same text in either width.
uint32_t hash_characters(Runtime& runtime, Characters characters);
// The same for a rope, which it does not flatten.
uint32_t hash_in_place(String* rope);

class AtomTable final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Atoms;

  explicit AtomTable(Runtime& runtime);

  // Null if there is none.
  String* find(Characters characters, uint32_t hash) const;
  // Makes an atom of a flat string that `find` did not find.
  void add(String* string, uint32_t hash);

  void drop_dead_roots(Tracer& tracer) override;
  bool drop_more_dead_roots(Tracer& tracer) override;

 private:
  struct Entry {
    uint32_t hash = 0;  // zero if the entry is empty
    CellRef<String> atom;
  };

  size_t mask() const { return entries_.size() - 1; }
  void insert(Entry entry);
  void erase(Entry entry);
  void rebuild(size_t capacity);

  Runtime& runtime_;
  std::vector<Entry> entries_;  // probed linearly, and at most half full while there is room
  size_t count_ = 0;
  std::vector<Entry> young_;  // all that a young collection needs to look at
  // Entries from here on may hold condemned atoms.
  static constexpr size_t all_cleared = SIZE_MAX;
  size_t cleared_end_ = all_cleared;
};

}  // namespace hunch::internal
