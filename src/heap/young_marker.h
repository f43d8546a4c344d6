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
  // Where to note all that is traced from now on. Null for nowhere.
  void set_changes(Changes* changes) { changes_ = changes; }
  // Marks all that the visited and the remembered cells reach. False if the budget ran out first.
  bool drain(Budget& budget);
  // Comes last in a collection, and leaves nothing remembered.
  void finish();
  // In all collections.
  size_t marked_bytes() const { return marked_bytes_; }

  void visit_ephemeron(const Cell* key, uint64_t value) override;
  void expect_only_new_ephemerons() override { has_only_new_ephemerons_ = true; }

 private:
  friend class Marker<YoungMarker>;
  static constexpr uint32_t remembered_tag = 1;

  bool claim(MarkBits marks, uintptr_t address) const {
    if (!marks.add(address)) return false;
    HUNCH_ASSERT(reinterpret_cast<uintptr_t>(allocator_.find_cell(address)) == address);
    return true;
  }
  size_t trace_entry(uint32_t entry);
  bool has_more_work() const { return remembered_.size() != 0; }
  void take_more_work(Budget& budget);

  RememberedSet& remembered_;
  Changes* changes_ = nullptr;
  size_t marked_bytes_ = 0;
  bool has_only_new_ephemerons_ = false;  // the cell that is being traced
};

}  // namespace hunch::internal
