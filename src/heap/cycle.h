// A full collection, which goes through its phases in many short pauses while scripts run.
//
// It looks only at old cells, and relies on young collections for all that changes meanwhile. Those
// trace every cell that becomes old and every old cell that was stored into, and hand over the
// unreached cells that it refers to, or else the cell itself. So just after a young collection,
// once all that was handed over is traced, no reached cell refers to an unreached one. If the roots
// then lead to no more, the rest is dead.
#pragma once

#include <memory>

#include "heap/destructibles.h"
#include "heap/helper_thread.h"
#include "heap/old_marker.h"
#include "heap/roots.h"

namespace hunch::internal {

class Cycle {
 public:
  enum class Phase : uint8_t {
    Idle,
    Preparing,  // counts each old cell as unreached
    Marking,
    Clearing,  // large weak tables, and destructors
    Sweeping,
  };
  // What one pause may do.
  struct Slice {
    size_t marking_work = Budget::any_work;  // that any thread could do
    size_t other_work = Budget::any_work;
    platform::SteadyTime deadline = Budget::no_deadline;
    bool follows_young_collection = false;  // in the same pause
    bool uses_helper = false;               // for the marking that is left
    bool verifies = false;
    bool is_last_resort = false;  // nothing is kept for destructors
  };

  Cycle(Heap& heap, BlockSpace& space, Allocator& allocator, const Roots& roots,
        Destructibles& destructibles, HelperThread& helper)
      : heap_(heap),
        space_(space),
        allocator_(allocator),
        roots_(roots),
        destructibles_(destructibles),
        helper_(helper) {}

  Phase phase() const { return phase_; }
  bool is_under_way() const { return phase_ != Phase::Idle; }
  bool is_marking() const { return phase_ == Phase::Preparing || phase_ == Phase::Marking; }
  bool is_with_helper() const { return helper_.has_marker() && !helper_.is_lost(); }
  // Marking can go no further before the next young collection.
  bool awaits_young_collection() const { return awaits_young_collection_; }
  // For young collections to add to. Null unless it is marking.
  Changes* changes() { return is_marking() ? &changes_ : nullptr; }
  // The marking that either thread has done since the last call.
  size_t take_work_done() { return std::exchange(work_done_, 0) + helper_.take_work_done(); }

  // About how much was dead, and was marked all the same.
  size_t bytes_kept_for_destructors() const { return bytes_kept_for_destructors_; }

  // Just after a young collection, while it is idle, or marking, which then starts over.
  void begin();
  void advance(const Slice& slice);
  // Ends the helper's turn, if it has one.
  void take_marker_back();

 private:
  void stop_helper();
  void drop_marker();
  bool prepare(Budget& budget);
  bool drain(Budget& budget);
  bool mark(const Slice& slice);
  void condemn(const Slice& slice);
  bool clear(Budget& budget);

  Heap& heap_;
  BlockSpace& space_;
  Allocator& allocator_;
  const Roots& roots_;
  Destructibles& destructibles_;
  HelperThread& helper_;

  Phase phase_ = Phase::Idle;
  BlockIndex prepared_end_ = 0;
  bool has_traced_roots_ = false;
  bool has_reviewed_weak_holders_ = false;
  bool awaits_young_collection_ = false;
  size_t work_done_ = 0;
  size_t bytes_kept_for_destructors_ = 0;
  Changes changes_;  // that the marker has not taken yet
  std::unique_ptr<OldMarker> marker_;
};

}  // namespace hunch::internal
