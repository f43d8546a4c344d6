// What the collector has done, and how long it has made scripts wait.
#pragma once

#include <chrono>
#include <cstddef>

namespace hunch {

// In time on the clock.
struct Pauses {
  size_t count = 0;
  std::chrono::nanoseconds total = {};
  std::chrono::nanoseconds longest = {};
};

// Sizes count objects, and what they own, such as the bytes of buffers.
struct CollectorStatistics {
  size_t young_collections = 0;
  size_t full_collections = 0;
  size_t live_bytes = 0;       // as the last full collection found
  size_t surviving_bytes = 0;  // that, and all that young collections have kept since it began
  Pauses pauses;
};

// One that has just ended.
struct Collection {
  bool is_full = false;
  size_t surviving_bytes = 0;
  Pauses pauses;  // in which it advanced; another collection may have shared them
};

}  // namespace hunch
