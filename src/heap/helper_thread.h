// The thread that works for the heap while the script runs: it marks for full collections, and gets
// fresh pages from the system before they are needed.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "platform/background_thread.h"

namespace hunch::internal {

class BlockSpace;
class OldMarker;

// The marker is lent to it whole, so the two threads share no list. It starts when first needed.
class HelperThread {
 public:
  explicit HelperThread(const BlockSpace& space) : space_(space) {}

  // Lends the marker until it runs out of work. False if there can be no thread.
  bool try_lend(OldMarker& marker);
  // Until this is false, the script's thread may touch neither the marker nor the unreached bits.
  bool has_marker() const { return marker_.load(std::memory_order_acquire) != nullptr; }
  // Waits for some microseconds of marking at most. False in the child of a fork, where the marker
  // may be in any state.
  [[nodiscard]] bool try_take_back();
  bool is_lost() const { return has_marker() && !thread_.is_running(); }
  // Since the last call.
  size_t take_work_done() { return work_done_.exchange(0, std::memory_order_relaxed); }

  // For a huge page. False if there can be no thread.
  bool try_populate(void* page);

  void run();

 private:
  bool is_running_or_started() { return thread_.is_running() || thread_.start(this); }
  bool mark(OldMarker& marker);

  const BlockSpace& space_;
  std::atomic<OldMarker*> marker_ = nullptr;
  std::atomic<bool> is_wanted_back_ = false;
  std::atomic<size_t> work_done_ = 0;
  // The newest comes first: the script may be about to touch the oldest itself.
  void* pages_[16] = {};
  std::atomic<size_t> page_count_ = 0;  // both change under the lock
  bool is_marking_ = false;             // under the lock
  platform::BackgroundThread thread_;   // last, so that it is joined first
};

}  // namespace hunch::internal
