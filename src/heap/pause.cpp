#include "heap/pause.h"

#include <algorithm>
#include <utility>

namespace hunch::internal {
namespace {

void count(Pauses& pauses, std::chrono::nanoseconds length) {
  pauses.count++;
  pauses.total += length;
  pauses.longest = std::max(pauses.longest, length);
}

}  // namespace

Pause::Pause(Heap& heap, const Roots& roots, PauseAccount& account, Kind kind)
    : heap_(heap), no_reentry_(heap), roots_(roots), account_(account), kind_(kind) {
  heap_.is_paused_ = true;
}

Pause::~Pause() {
  std::chrono::nanoseconds length = platform::steady_time() - start_;
  if (kind_ == Kind::Taken) count(account_.all, length);
  heap_.is_paused_ = false;
  settle(account_.young, false, length);
  settle(account_.full, true, length);
}

void Pause::settle(PauseTally& tally, bool is_full, std::chrono::nanoseconds length) {
  if (std::exchange(tally.has_advanced, false) && kind_ == Kind::Taken) count(tally.pauses, length);
  if (!tally.has_ended) return;
  Collection collection = {is_full, account_.surviving_bytes, std::exchange(tally, {}).pauses};
  if (roots_.client != nullptr) roots_.client->on_collection(collection);
}

}  // namespace hunch::internal
