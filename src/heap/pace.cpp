#include "heap/pace.h"

#include <algorithm>
#include <cmath>

namespace hunch::internal {
namespace {

using platform::Milliseconds;

constexpr Milliseconds slice_time{0.7};
// About what is marked in such a slice.
constexpr double slice_work = 700 << 10;

platform::SteadyTime deadline_after(Milliseconds length) {
  constexpr Milliseconds endless{1e6};
  return platform::steady_time() +
         std::chrono::duration_cast<std::chrono::nanoseconds>(std::min(length, endless));
}

double ratio(size_t part, size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Budget Pace::young_budget(const YoungProgress& progress) {
  size_t earlier_slices = young_slice_count_++;
  if (is_stressed()) {
    bool is_sliced = stress_ == Heap::Stress::Slices || is_sliced_under_stress_;
    if (!is_sliced || earlier_slices > 8 || random_() % 2 == 0) return Budget();
    return Budget(random_work(256 << earlier_slices));
  }
  if (earlier_slices == 0) young_bytes_at_first_ = progress.young_bytes;
  // A script may store into old cells faster than they are traced, and allocate little.
  constexpr size_t large_backlog = 16 << 10;
  constexpr size_t slices_between_looks = 8;
  if (earlier_slices % slices_between_looks == 0) {
    bool has_gained = progress.backlog < std::max(last_look_.backlog, large_backlog) ||
                      progress.young_bytes + last_look_.marked_bytes <
                          last_look_.young_bytes + progress.marked_bytes;
    if (earlier_slices != 0 && !has_gained) young_scale_ *= 1.5;
    last_look_ = progress;
  }
  constexpr size_t smallest_margin = 32 << 20;
  double overrun = ratio(progress.young_bytes - young_bytes_at_first_,
                         std::max(smallest_margin, progress.old_bytes / 8));
  young_slice_start_ = platform::steady_time();
  young_slice_length_ = slice_time * young_scale_ * (1 + overrun * overrun);
  return Budget(Budget::any_work, deadline_after(young_slice_length_));
}

// The roots, and a cell with code of its own, are traced in one step. If that outlasts a slice and
// is needed again in each, only longer slices get any further. A single long one may be chance.
void Pace::end_young_slice() {
  bool has_overshot = platform::steady_time() - young_slice_start_ > young_slice_length_ * 1.5;
  if (std::exchange(has_overshot_, has_overshot) && has_overshot) young_scale_ *= 2;
}

void Pace::end_young(double survival) {
  survival_ = std::max(survival, (survival + survival_) / 2);
  last_young_slice_count_ = std::exchange(young_slice_count_, 0);
  young_scale_ = 1;
  has_overshot_ = false;
}

void Pace::begin_cycle(size_t work, size_t runway, size_t margin) {
  cycle_count_++;
  is_sliced_under_stress_ = stress_ == Heap::Stress::Slices || cycle_count_ % 2 == 0;
  uses_helper_ = allows_helper_ && (!is_stressed() || cycle_count_ % 4 == 0);
  cycle_work_ = static_cast<double>(work);
  runway_ = static_cast<double>(runway);
  margin_ = static_cast<double>(margin);
  rate_ = debt_ = overrun_ = 0;
  failed_endings_ = stressed_slice_count_ = 0;
  young_slices_at_ending_ = SIZE_MAX;
  is_ending_ = false;
  last_note_ = platform::steady_time();
}

void Pace::note(const Progress& progress) {
  overrun_ = std::max(static_cast<double>(progress.growth) / margin_ - 1, 0.0);
  // Only what survives takes up the runway.
  rate_ = survival_ * cycle_work_ / runway_;
  platform::SteadyTime now = platform::steady_time();
  Milliseconds elapsed = now - std::exchange(last_note_, now);
  if (!uses_helper_) {
    // It must end even if the script keeps nothing, or allocates little.
    constexpr double least_rate = 0.25;
    constexpr double least_share_of_time = 1.0 / 16;
    rate_ = std::max(rate_, least_rate);
    debt_ += std::min(elapsed / slice_time * least_share_of_time, 1.0) * slice_work;
  }
  debt_ += rate_ * static_cast<double>(progress.allocated_bytes) -
           static_cast<double>(progress.work_done);
}

bool Pace::has_outrun_helper() const {
  if (is_stressed()) return true;
  return overrun_ > 0 || debt_ > std::max(slice_work, cycle_work_ / 2);
}

// Each attempt leaves less to the next, as long as the young collections before them get shorter.
void Pace::note_failed_ending() {
  size_t earlier = std::exchange(young_slices_at_ending_, last_young_slice_count_);
  if (last_young_slice_count_ >= earlier) failed_endings_++;
}

Cycle::Slice Pace::cycle_slice(bool is_turn) {
  Cycle::Slice slice = {.uses_helper = uses_helper_};
  if (is_stressed()) {
    if (!is_sliced_under_stress_ || overrun_ > 0) return slice;
    slice.marking_work = random_work(static_cast<size_t>(cycle_work_) / 8 + 1)
                         << std::min<size_t>(failed_endings_ + stressed_slice_count_++ / 32, 16);
    slice.other_work = random_work(slice.marking_work);
    return slice;
  }
  double scale = std::pow(4, overrun_);
  if (is_turn) scale *= std::pow(1.25, failed_endings_);
  slice.deadline = deadline_after(slice_time * scale);
  if (!is_turn && overrun_ == 0) {
    // A little is always done: a chain of cells that the helper sets aside gets no further there.
    constexpr double least_work = 64 << 10;
    bool is_owed = !uses_helper_ || has_outrun_helper();
    slice.marking_work = static_cast<size_t>(std::max(is_owed ? debt_ : 0, least_work));
  }
  return slice;
}

Cycle::Slice Pace::idle_slice(platform::SteadyTime deadline) {
  // The last pause of marking may need longer than this host ever gives.
  if (failed_endings_ > 2) return cycle_slice(true);
  return {.deadline = deadline, .uses_helper = uses_helper_};
}

// Marking ends only if it gains on what the script changes.
size_t Pace::marking_step() const {
  bool is_behind = overrun_ > 0 || debt_ > std::max(slice_work, cycle_work_ / 32);
  return is_ending_ || is_behind ? short_step : usual_step;
}

Budget Pace::release_budget() const { return Budget(Budget::any_work, deadline_after(slice_time)); }

}  // namespace hunch::internal
