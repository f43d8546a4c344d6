#include "heap/cycle.h"

#include <algorithm>

#include "heap/verifier.h"

namespace hunch::internal {

void Cycle::begin() {
  HUNCH_ASSERT(!is_under_way() || is_marking());
  stop_helper();
  marker_ = std::make_unique<OldMarker>(space_, allocator_, roots_.client);
  Changes().swap(changes_);
  take_work_done();
  phase_ = Phase::Preparing;
  prepared_end_ = 0;
  has_traced_roots_ = false;
  has_reviewed_weak_holders_ = false;
  awaits_young_collection_ = false;
}

void Cycle::stop_helper() {
  // NOLINTNEXTLINE(bugprone-unused-return-value): one that a fork tore cannot even be destroyed
  if (!helper_.try_take_back()) marker_.release();
}

void Cycle::take_marker_back() {
  stop_helper();
  if (marker_ == nullptr && is_marking()) begin();
}

void Cycle::advance(const Slice& slice) {
  take_marker_back();
  Budget budget(slice.other_work, slice.deadline);
  if (phase_ == Phase::Preparing && prepare(budget)) phase_ = Phase::Marking;
  if (phase_ == Phase::Marking) {
    if (mark(slice)) {
      condemn(slice);
      phase_ = Phase::Clearing;
    } else if (slice.uses_helper) {
      marker_->take_changes(changes_);
      if (marker_->has_concurrent_work()) helper_.try_lend(*marker_);
    }
  }
  if (phase_ == Phase::Clearing && clear(budget)) {
    heap_.is_clearing_ = false;
    drop_marker();
    allocator_.begin_sweep();
    phase_ = Phase::Sweeping;
  }
  if (phase_ == Phase::Sweeping && allocator_.sweep(budget)) phase_ = Phase::Idle;
}

void Cycle::drop_marker() {
  auto free_later = [this](platform::Mapping list) { destructibles_.unmap_gradually(list); };
  changes_.give_up_mappings(free_later);
  marker_->give_up_mappings(free_later);
  marker_ = nullptr;
}

// A cell that becomes old after its block's turn counts as reached, and is handed over.
bool Cycle::prepare(Budget& budget) {
  for (; prepared_end_ != space_.frontier(); prepared_end_++) {
    if (budget.is_spent()) return false;
    if (space_[prepared_end_].holds_cells()) space_.count_as_unreached(prepared_end_);
    budget.spend(block_size / 64);
  }
  return true;
}

bool Cycle::drain(Budget& budget) {
  do {
    marker_->take_changes(changes_);
    if (!marker_->drain(budget)) return false;
  } while (!changes_.empty());
  return true;
}

// Returns whether it is complete. If it runs out of time in the last pause, that was not the last.
bool Cycle::mark(const Slice& slice) {
  if (slice.verifies && slice.follows_young_collection) {
    verify_marking(space_, allocator_, roots_, marker_->pending_cells(changes_));
  }
  Budget chores(slice.other_work, slice.deadline);
  marker_->trace_cells_set_aside(chores);

  Budget budget(slice.marking_work, slice.deadline);
  bool is_drained = drain(budget);
  if (is_drained && has_traced_roots_ && !std::exchange(has_reviewed_weak_holders_, true)) {
    marker_->review_weak_holders();
    is_drained = drain(budget);
  }
  if (is_drained && (!has_traced_roots_ || slice.follows_young_collection)) {
    has_traced_roots_ = true;
    roots_.trace(*marker_);
    is_drained = drain(budget);
  }
  work_done_ += chores.work_done() + budget.work_done();
  awaits_young_collection_ = is_drained && !slice.follows_young_collection;
  return is_drained && slice.follows_young_collection;
}

void Cycle::condemn(const Slice& slice) {
  Budget unlimited;
  auto keeps_more = [this](RootSet* set) { return set->trace_for_destructors(*marker_); };
  while (!slice.is_last_resort && std::ranges::any_of(roots_.sets, keeps_more)) drain(unlimited);
  bytes_kept_for_destructors_ = unlimited.work_done();

  if (slice.verifies) verify_finished_marking(space_, allocator_, roots_);
  heap_.is_clearing_ = true;
  heap_.condemnation_count_++;
  marker_->drop_dead_references();
  roots_.drop_dead(*marker_);
}

// Condemned cells keep their marks, so their memory is not used again before this is done.
bool Cycle::clear(Budget& budget) {
  if (!marker_->run_late_weak_passes(budget)) return false;
  for (RootSet* set : roots_.sets) {
    while (set->drop_more_dead_roots(*marker_)) {
      budget.spend_on_long_step();
      if (budget.is_spent()) return false;
    }
  }
  return destructibles_.destroy_old(space_.unreached(), budget);
}

}  // namespace hunch::internal
