// Decides when young collections keep all that is young, without marking.
//
// While a script builds something large, marking finds next to nothing dead, and a large nursery
// has left the cache before it is marked. Keeping a small one whole is several times as quick. Each
// marking that finds as much earns a credit of bytes to be kept so, and the credits grow.
#pragma once

#include <cstddef>

#include "platform/clock.h"

namespace hunch::internal {

class Promotion {
 public:
  // The nursery, while there is credit.
  static constexpr size_t nursery = 2 << 20;

  struct Outcome {
    size_t allocated_bytes;
    size_t surviving_bytes;
    platform::Milliseconds time;
  };
  // For each young collection, of either sort.
  void record(const Outcome& outcome);

  bool has_credit() const { return credit_ != 0; }
  // Also during the marking between two credits.
  bool is_on_a_streak() const { return streak_ > 1; }
  // Now and then one marks after all, which soon notices that the script has turned to other work.
  bool keeps_all(size_t allocated_bytes) const {
    return has_credit() && count_ % 64 != 7 && allocated_bytes <= 4 * nursery;
  }

 private:
  size_t credit_ = 0;
  size_t streak_ = 0;  // of markings that earned credit
  size_t count_ = 0;   // of collections on credit
  // Frequent collections can cost more than they save, as when each has large roots to trace.
  platform::Milliseconds marking_time_per_byte_ = {};
  platform::Milliseconds time_saved_ = {};
};

}  // namespace hunch::internal
