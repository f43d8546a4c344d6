// How much the collector may do before it must let the script go on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/assert.h"
#include "platform/clock.h"

namespace hunch::internal {

// Work counts in bytes that are traced, or in what takes about as long.
class Budget {
 public:
  static constexpr size_t any_work = SIZE_MAX;
  static constexpr platform::SteadyTime no_deadline = platform::SteadyTime::max();

  explicit Budget(size_t most_work = any_work, platform::SteadyTime deadline = no_deadline)
      : most_work_(most_work),
        next_check_(std::min(most_work, check_interval)),
        deadline_(deadline) {}

  bool is_spent() const { return is_spent_; }
  size_t work_done() const { return work_done_; }
  void spend(size_t work) {
    work_done_ += work;
    if (HUNCH_UNLIKELY(work_done_ >= next_check_)) check();
  }
  // It may have taken any time.
  void spend_on_long_step() { spend(check_interval); }

 private:
  static constexpr size_t check_interval = 16 << 10;

  [[gnu::noinline]] void check() {
    is_spent_ = work_done_ >= most_work_ ||
                (deadline_ != no_deadline && platform::steady_time() >= deadline_);
    next_check_ = std::min(most_work_, work_done_ + check_interval);
  }

  size_t work_done_ = 0;
  size_t most_work_;
  size_t next_check_;
  platform::SteadyTime deadline_;
  bool is_spent_ = false;
};

}  // namespace hunch::internal
