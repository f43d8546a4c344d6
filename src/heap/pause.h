// A time in which the script's thread works for the collector, and the account of those times.
#pragma once

#include "heap/roots.h"
#include "platform/clock.h"

namespace hunch::internal {

// The pauses of one collection, until it has been reported.
struct PauseTally {
  Pauses pauses;
  bool has_advanced = false;  // in the present pause
  bool has_ended = false;
};

struct PauseAccount {
  PauseTally young;
  PauseTally full;
  Pauses all;
  size_t surviving_bytes = 0;  // after the last collection
};

// No collection starts inside one. It tells the client of those that have ended in it.
class Pause {
 public:
  // Time that the host has given keeps no script waiting, and is not counted.
  enum class Kind : uint8_t { Taken, Given };

  Pause(Heap& heap, const Roots& roots, PauseAccount& account, Kind kind);
  Pause(const Pause&) = delete;
  ~Pause();

 private:
  void settle(PauseTally& tally, bool is_full, std::chrono::nanoseconds length);

  Heap& heap_;
  Heap::DeferCollection no_reentry_;
  const Roots& roots_;
  PauseAccount& account_;
  const Kind kind_;
  const platform::SteadyTime start_ = platform::steady_time();
};

}  // namespace hunch::internal
