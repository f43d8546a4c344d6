// Times the iterations of a benchmark, and watches the engine meanwhile.
#pragma once

#include <memory>
#include <string>

#include "hunch/hunch.hpp"

namespace hunch::cli {

class Meter {
 public:
  // To sample instructions, it must be made before the script runs, and may throw
  // std::runtime_error.
  Meter(Runtime& runtime, bool samples_instructions);
  ~Meter();

  // Before the first iteration of each benchmark.
  void reset();
  // Calls `loop(count)` until the time is up. Returns {calls, nanoseconds, bytes, isIdle,
  // events}. It is idle if its compiled code has no effect, and the events say what was compiled or
  // thrown away.
  Value run_iteration(const Value& loop, double milliseconds, bool is_sampled);
  std::string take_hot_instructions();

 private:
  struct Probes;
  std::unique_ptr<Probes> probes_;
  int32_t batch_size_ = 1;
};

}  // namespace hunch::cli
