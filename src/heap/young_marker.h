// Marks the young cells that roots and old cells reach, which makes them old.
#pragma once

#include "heap/marker.h"
#include "heap/remembered_set.h"

namespace hunch::internal {

// Scripts may run between two calls of `drain`. Tracing a cell arms its barrier, so one that they
// store into afterwards comes back through the remembered set.
class YoungMarker final : public Marker<YoungMarker> {
 public:
  YoungMarker(BlockSpace& space, const Allocator& allocator, RememberedSet& remembered)
      : Marker(space, allocator, space.marks(), false), remembered_(remembered) {}

  void set_client(HeapClient* client) { client_ = client; }
  // Where to note all that is traced from now on. Null for nowhere. Once no more cells can become
  // unreached, it is mostly enough to note the unreached ones that it refers to.
  void set_changes(Changes* changes, bool are_unreached_known) {
    changes_ = changes;
    may_note_targets_ = are_unreached_known;
  }
  // Whether the full collection, if there is one, needs only the unreached cells that these refer
  // to.
  bool may_promote_all() const { return changes_ == nullptr || may_note_targets_; }
  // Comes first in a collection, and keeps every young cell without asking what reaches it.
  void promote_all();
  // Marks all that the visited and the remembered cells reach. False if the budget ran out first.
  bool drain(Budget& budget);
  // Comes last in a collection, and leaves nothing remembered.
  void finish();
  // In all collections.
  size_t marked_bytes() const { return marked_bytes_; }

  void visit_ephemeron(const Cell* key, uint64_t value) override;
  bool accept_only_new_ephemerons() override { return has_only_new_ephemerons_ = true; }

 private:
  friend class Marker<YoungMarker>;
  static constexpr uint32_t remembered_tag = 1;

  bool claim(MarkBits marks, uintptr_t address) {
    if (!marks.add(address)) {
      if (notes_targets_) note_target(space_.unreached(), address);
      return false;
    }
    HUNCH_ASSERT(reinterpret_cast<uintptr_t>(allocator_.find_cell(address)) == address);
    return true;
  }
  // The helper may be clearing the bit, which at worst makes the note needless.
  void note_target(MarkBits unreached, uintptr_t address) {
    auto bits = load_racily<uint64_t>(unreached.word_for(address));
    if (HUNCH_UNLIKELY((bits >> (address / 8 % 64) & 1) != 0)) add_target(address);
  }
  // In place of `claiming`.
  auto only_noting() {
    return [this, unreached = space_.unreached()](MarkBits, uintptr_t target)
               __attribute__((always_inline)) {
                 note_target(unreached, target);
                 return false;
               };
  }
  void add_target(uint32_t cell);
  void rearm_remembered_objects();
  void prefetch_bits_of(BlockIndex index) const;
  template <bool notes_targets>
  void promote_cells_of(BlockIndex index);
  size_t trace_entry(uint32_t entry);
  bool has_more_work() const { return remembered_.size() != 0; }
  void take_more_work(Budget& budget);

  RememberedSet& remembered_;
  Changes* changes_ = nullptr;
  bool may_note_targets_ = false;
  bool notes_targets_ = false;  // not of roots or code, which may hold weakly in a full collection
  size_t marked_bytes_ = 0;
  bool has_only_new_ephemerons_ = false;  // the cell that is being traced
};

}  // namespace hunch::internal
