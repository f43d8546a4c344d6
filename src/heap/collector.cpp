#include "heap/collector.h"

#include <algorithm>

#include "heap/native_stack.h"
#include "heap/verifier.h"
#include "platform/memory.h"

namespace hunch::internal {
namespace {

constexpr size_t most_populated_ahead = 16 << 20;

size_t excess(size_t value, size_t over) { return value - std::min(value, over); }

Unreached meaning_of_unreached(const Cycle& cycle) {
  if (cycle.is_marking()) return Unreached::Undecided;
  return cycle.phase() == Cycle::Phase::Clearing ? Unreached::Condemned : Unreached::Forgotten;
}

}  // namespace

Collector::Collector(Heap& heap)
    : heap_(heap),
      space_(&heap, heap.limits()),
      remembered_(space_),
      allocator_(space_, heap.limits(), heap.free_runs_),
      roots_{heap.stack_base_},
      destructibles_(heap.limits()),
      young_marker_(space_, allocator_, remembered_),
      cycle_(heap, space_, allocator_, roots_, destructibles_, helper_),
      schedule_(heap.limits()),
      next_step_bytes_(schedule_.allowance()) {}

void Collector::set_stress(Heap::Stress stress) {
  schedule_.set_stress(stress);
  pace_.set_stress(stress);
  allocator_.set_scribbling(stress != Heap::Stress::None);
  plan_next_step();
}

// On one processor, the helper would keep the script waiting for whole turns of the scheduler.
void Collector::allow_helper_thread() {
  if (!platform::has_several_processors()) return;
  schedule_.note_helper();
  pace_.allow_helper();
  populates_ahead_ = true;
}

size_t Collector::total_allocated_bytes(const Heap& heap) {
  const Collector& self = *heap.collector_;
  return self.earlier_allocated_bytes_ + self.allocated_bytes() - self.allocator_.unused_bytes();
}

size_t Collector::old_bytes() const {
  return old_cell_bytes() + excess(external_bytes_, new_external_bytes_);
}

// When to pause.

void* Collector::allocate(size_t bytes) {
  collect_if_due(bytes);
  if (HUNCH_UNLIKELY(space_.spare_bytes() <= wanted_spare_bytes_) && populates_ahead_)
    populate_ahead();
  void* cell = allocator_.allocate(bytes, excess(next_step_bytes_, allocated_bytes()));
  if (HUNCH_LIKELY(cell != nullptr) || !may_collect()) return cell;
  collect(Heap::Collection::Full);
  return allocator_.allocate(bytes, 0);
}

void* Collector::allocate_from_reserve(size_t bytes) {
  space_.set_reserve_open(true);
  void* cell = allocator_.allocate(bytes, 0);
  space_.set_reserve_open(false);
  HUNCH_CHECK(cell != nullptr);
  heap_.limits().interrupt(Interrupt::HeapFull);
  return cell;
}

inline bool Collector::is_step_due_by_clock() {
  return ++questions_ % 16 == 0 && next_step_time_ != platform::SteadyTime::max() &&
         platform::steady_time() >= next_step_time_;
}

void Collector::collect_if_due(size_t coming_bytes) {
  const Limits& limits = heap_.limits();
  if (limits.memory_used() + coming_bytes > limits.memory_limit() / 8)
    heap_.fears_stale_words = true;
  if (HUNCH_UNLIKELY(allocated_bytes() + coming_bytes > next_step_bytes_ || is_step_due_by_clock()))
    step(coming_bytes);
}

// Returns whether a pause is due.
bool Collector::add_chores(size_t count) {
  constexpr size_t chores_between_pauses = 256;
  chores_ += count;
  if (HUNCH_LIKELY(chores_ <= next_step_chores_)) return false;
  next_step_chores_ = chores_ + chores_between_pauses;
  return true;
}

void Collector::note_weak_visits(size_t count) {
  constexpr size_t bytes_per_visit = 4;
  schedule_.note_waste(count * bytes_per_visit);
  if (add_chores(count)) step(0);
}

// A table that dead keys have made large counts as alive. If its entries did not hasten the next
// full collection, its size would put that off until it had doubled again.
void Collector::note_old_weak_entries(size_t count) {
  constexpr size_t bytes_per_entry = 128;
  schedule_.note_waste(count * bytes_per_entry);
  if (cycle_.is_under_way()) pace_.hasten(count * bytes_per_entry);
}

bool Collector::is_review_due() const {
  return !cycle_.is_under_way() && platform::steady_time() >= schedule_.review_time();
}

bool Collector::has_work() const {
  return is_young_under_way_ || cycle_.is_under_way() || has_memory_to_release_ ||
         destructibles_.unfreed_bytes() != 0;
}

void Collector::plan_next_step() {
  young_marker_.set_changes(cycle_.changes(), cycle_.phase() == Cycle::Phase::Marking);
  size_t allowance = schedule_.allowance();
  if (!has_work()) {
    next_step_bytes_ = allowance;
    next_step_time_ = schedule_.review_time();
    return;
  }
  size_t step = is_young_under_way_ ? Pace::short_step : Pace::usual_step;
  if (!is_young_under_way_ && cycle_.is_marking()) step = pace_.marking_step();
  next_step_bytes_ = allocated_bytes() + std::min(step, allowance);
  if (!is_young_under_way_) next_step_bytes_ = std::min(next_step_bytes_, allowance);
  next_step_time_ = platform::steady_time() + std::chrono::milliseconds(10);
}

// The three kinds of pause.

template <typename Work>
void Collector::pause(Pause::Kind kind, Work work) {
  with_registers_on_stack([&](const void* top) {
    roots_.stack_top = top;
    Pause pause(heap_, roots_, account_, kind);
    work();
    plan_next_step();
  });
}

void Collector::step(size_t coming_bytes) {
  // A script that is being stopped should not wait for a collection that it can do without.
  const Limits& limits = heap_.limits();
  if (!may_collect() || (limits.must_stop() && limits.has_room_for(coming_bytes))) return;
  note_progress();
  bool is_young_due = chores_ > most_chores || is_young_under_way_ ||
                      cycle_.awaits_young_collection() ||
                      allocated_bytes() + coming_bytes > schedule_.allowance() || is_review_due();
  if (!is_young_due && is_left_to_helper()) return plan_next_step();
  pause(Pause::Kind::Taken, [&] {
    take_step(is_young_due);
    shed_idle_memory(coming_bytes);
  });
}

void Collector::take_step(bool is_young_due) {
  Budget release_budget = pace_.release_budget();
  bool is_turn = false;
  if (is_young_due) {
    Budget budget = pace_.young_budget(
        {allocated_bytes(), old_bytes(), young_marker_.marked_bytes(), remembered_.backlog()});
    if (!is_young_under_way_) begin_young(schedule_.wants_promotion(allocated_bytes()));
    if (!advance_young(budget)) pace_.end_young_slice();
  }
  bool has_ended_young = is_young_due && !is_young_under_way_;
  if (has_ended_young) {
    is_turn = cycle_.awaits_young_collection();
    if (!cycle_.is_under_way() && (schedule_.wants_full_collection() || is_review_due())) {
      begin_cycle();
      is_turn = true;
    }
  }
  // A young collection has the pause to itself, unless one ends in every pause.
  bool is_starved = std::exchange(has_just_ended_young_, has_ended_young) && has_ended_young;
  bool has_time = !is_young_due || is_turn || is_starved || pace_.is_urgent();
  if (cycle_.is_under_way() && has_time && !is_left_to_helper()) {
    advance_cycle(pace_.cycle_slice(is_turn), has_ended_young);
  }
  if (!is_young_under_way_) release_memory(release_budget);
}

void Collector::collect(Heap::Collection collection, bool is_last_resort) {
  if (heap_.deferrals_ != 0) return;
  pause(Pause::Kind::Taken, [&] {
    bool is_full = collection == Heap::Collection::Full;
    if (is_full && cycle_.is_under_way() && !cycle_.is_marking()) advance_cycle({}, false);
    Budget unlimited;
    advance_young(unlimited);
    if (is_full) {
      begin_cycle();
      advance_cycle({.is_last_resort = is_last_resort}, true);
    }
    release_memory(unlimited);
    shed_idle_memory(0);
  });
}

bool Collector::collect_until(platform::SteadyTime deadline) {
  auto wants_cycle = [this] {
    return !cycle_.is_under_way() && (schedule_.foresees_full_collection() || is_review_due());
  };
  auto wants_young = [&] {
    return is_young_under_way_ || cycle_.awaits_young_collection() || wants_cycle() ||
           allocated_bytes() > schedule_.allowance() / 4 * 3;
  };
  while (has_work() || wants_young()) {
    if (heap_.deferrals_ != 0 || platform::steady_time() >= deadline) return true;
    pause(Pause::Kind::Given, [&] {
      Budget budget(Budget::any_work, deadline);
      bool has_ended_young = wants_young() && advance_young(budget);
      if (has_ended_young && wants_cycle()) begin_cycle();
      if (cycle_.is_under_way() && !is_young_under_way_) {
        advance_cycle(pace_.idle_slice(deadline), has_ended_young);
      }
      if (!cycle_.is_under_way()) release_memory(budget);
    });
  }
  return false;
}

// Young collections.

void Collector::begin_young(bool wants_promotion) {
  is_young_under_way_ = true;
  allocator_.note_ends_of_runs();
  if (schedule_.wants_verification()) {
    cycle_.take_marker_back();
    verify_generations(space_, allocator_, roots_, meaning_of_unreached(cycle_));
  }
  platform::SteadyTime start = platform::steady_time();
  if (wants_promotion && young_marker_.may_promote_all()) young_marker_.promote_all();
  young_marking_time_ = platform::steady_time() - start;
}

// Returns whether it has ended, which takes one pause in which the roots lead to nothing more.
bool Collector::advance_young(Budget& budget) {
  account_.young.has_advanced = true;
  if (!is_young_under_way_) begin_young(false);
  platform::SteadyTime start = platform::steady_time();
  allocator_.note_ends_of_runs();
  bool is_drained = young_marker_.drain(budget);
  if (is_drained) {
    roots_.trace(young_marker_);
    is_drained = young_marker_.drain(budget);
  }
  young_marking_time_ += platform::steady_time() - start;
  if (is_drained) finish_young();
  return is_drained;
}

void Collector::finish_young() {
  wanted_spare_bytes_ = most_populated_ahead;
  platform::SteadyTime start = platform::steady_time();
  size_t allocated = allocated_bytes();
  size_t run_count = allocator_.run_count();
  size_t old_external_bytes = excess(external_bytes_, new_external_bytes_);
  earlier_allocated_bytes_ = total_allocated_bytes(heap_);

  young_marker_.drop_dead_references();
  roots_.drop_dead(young_marker_);
  young_marker_.finish();
  destructibles_.destroy_young(space_.marks());
  allocator_.finish_young_collection();
  is_young_under_way_ = false;
  new_external_bytes_ = 0;
  chores_ = 0;
  next_step_chores_ = most_chores;

  size_t marked = young_marker_.marked_bytes() - earlier_marked_bytes_;
  earlier_marked_bytes_ += marked;
  size_t survived = marked + excess(external_bytes_, old_external_bytes);
  unproven_bytes_ += marked;
  unproven_external_bytes_ += survived - marked;
  pace_.end_young(static_cast<double>(survived) /
                  static_cast<double>(std::max(allocated, survived + 1)));
  schedule_.record_young({.allocated_bytes = allocated,
                          .run_count = run_count,
                          .marked_bytes = marked,
                          .surviving_bytes = survived,
                          .stack_bytes = roots_.stack_bytes(),
                          .time_to_mark = young_marking_time_,
                          .time_to_free = platform::steady_time() - start});
  young_count_++;
  account_.young.has_ended = true;
  plan_collections();
}

void Collector::plan_collections() {
  account_.surviving_bytes = old_bytes();
  schedule_.plan(old_bytes(), old_cell_bytes());
  has_memory_to_release_ = true;
}

// Full collections.

void Collector::begin_cycle() {
  is_reviewing_ = is_review_due();
  cycle_.begin();
  old_bytes_before_cycle_ = old_bytes();
  unproven_bytes_ = unproven_external_bytes_ = 0;
  paced_bytes_ = earlier_allocated_bytes_;
  // A young collection may keep all of the nursery at once.
  size_t runway = schedule_.runway();
  pace_.begin_cycle(old_cell_bytes(), runway, runway + 2 * schedule_.allowance());
}

void Collector::note_progress() {
  if (!cycle_.is_under_way()) return;
  size_t allocated = excess(earlier_allocated_bytes_ + allocated_bytes(), paced_bytes_);
  paced_bytes_ += allocated;
  pace_.note({.allocated_bytes = allocated,
              .work_done = cycle_.take_work_done(),
              .growth = excess(old_bytes(), old_bytes_before_cycle_)});
}

void Collector::advance_cycle(Cycle::Slice slice, bool follows_young_collection) {
  account_.full.has_advanced = true;
  bool was_ending = cycle_.awaits_young_collection() && follows_young_collection;
  slice.follows_young_collection = follows_young_collection;
  slice.verifies = schedule_.wants_verification();
  allocator_.note_ends_of_runs();
  cycle_.advance(slice);
  if (was_ending && cycle_.is_marking()) pace_.note_failed_ending();
  if (cycle_.awaits_young_collection() || !cycle_.is_marking())
    pace_.set_ending(cycle_.is_marking());
  if (cycle_.is_under_way()) return;

  // These count as growth.
  size_t unproven =
      unproven_bytes_ + unproven_external_bytes_ + cycle_.bytes_kept_for_destructors();
  schedule_.record_full(excess(old_bytes(), unproven), is_reviewing_);
  full_count_++;
  account_.full.has_ended = true;
  plan_collections();
}

// Getting memory, and giving it back.

// The system takes about as long to provide a page as a busy script takes to fill it.
void Collector::populate_ahead() {
  constexpr size_t smallest_heap = 1 << 20;
  size_t size = space_.frontier() * block_size;
  // Pages that are not needed after all would raise the peak.
  size_t room =
      std::min(schedule_.spare_bytes() / 2, schedule_.bytes_likely_to_come(allocated_bytes()));
  wanted_spare_bytes_ = 0;
  if (size < smallest_heap || room < huge_page_size) return;
  wanted_spare_bytes_ = std::min({size / 8, room, most_populated_ahead});
  while (populates_ahead_ && space_.spare_bytes() <= wanted_spare_bytes_) {
    void* page = space_.take_absent_page();
    populates_ahead_ = page != nullptr && helper_.try_populate(page);
  }
}

void Collector::release_memory(Budget& budget) {
  destructibles_.free_blocks(budget);
  if (!has_memory_to_release_) return;
  has_memory_to_release_ = !space_.trim(schedule_.spare_bytes(), budget);
  if (!has_work() && std::exchange(is_reviewing_, false)) shed_much_idle_memory();
}

bool Collector::make_room_for(size_t bytes) {
  const Limits& limits = heap_.limits();
  if (HUNCH_UNLIKELY(!limits.has_room_for(bytes))) {
    if (bytes > limits.memory_limit() || !may_collect()) return false;
    // Caches keep what was used since the last full collection through one more.
    for (int i = 0; i < 2 && !limits.has_room_for(bytes) && !limits.must_stop(); i++) {
      clear_dead_stack(limits.stack_limit());
      collect(Heap::Collection::Full, i == 1);
    }
    if (!limits.has_room_for(bytes)) return false;
  }
  shed_idle_memory(bytes);
  return true;
}

void Collector::shed_idle_memory(size_t coming_bytes) {
  Limits& limits = heap_.limits();
  size_t limit = limits.memory_limit();
  size_t wanted = limits.memory_used() + coming_bytes;
  size_t idle = space_.spare_bytes() + limits.idle_bytes() + destructibles_.unfreed_bytes();
  bool is_over = wanted + idle > limit;
  if (HUNCH_LIKELY(!is_over && coming_bytes < Destructibles::smallest_huge_block)) return;
  Budget unlimited;
  destructibles_.free_blocks(unlimited);
  if (!is_over) return;
  space_.trim(excess(limit, wanted) / 2, unlimited);
  // This is slow, and concerns the whole process, so it waits until there is much to gain.
  if (limits.idle_bytes() > std::max<size_t>(limit / 16, 4 << 20)) trim_malloc();
}

void Collector::shed_much_idle_memory() {
  if (schedule_.has_much_idle_memory()) trim_malloc();
}

void Collector::trim_malloc() {
  platform::trim_malloc();
  heap_.limits().forget_idle_bytes();
}

}  // namespace hunch::internal
