// A runtime: one heap, one compiler, and the limits that they work under.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "hunch/export.hpp"
#include "hunch/options.hpp"
#include "hunch/statistics.hpp"

namespace hunch {

class Observer;

HUNCH_EXPORT std::string_view version();
// What `Options::disabled` may list.
HUNCH_EXPORT std::vector<std::string> optimization_names();

// It and its contexts and values are used by one thread at a time. Runtimes share nothing.
class HUNCH_EXPORT Runtime {
 public:
  // Throws std::bad_alloc if the system has no address space to give.
  explicit Runtime(const Options& options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  // If a host function destroys it, the script is stopped, and the rest waits for the call to end.
  ~Runtime();

  // Stops the running script, or else the next, which cannot catch that. Any thread may call it,
  // and so may a signal handler.
  void interrupt();
  // Withdraws an interrupt that has stopped no script yet. Returns whether there was one.
  bool cancel_interrupt();
  // These hold from the next outermost call on. Past the deadline, every script is stopped as at
  // the time limit, until a later one is set; `time_point::max()` is none.
  void set_time_limit(std::chrono::nanoseconds limit);
  void set_deadline(std::chrono::steady_clock::time_point deadline);
  // While a script runs, this is called on its thread once in each interval, for limits of your own
  // making. If it returns true or throws, the script is interrupted. It cannot use contexts or
  // values. An empty function is none.
  void set_poll_callback(std::function<bool()> should_stop,
                         std::chrono::nanoseconds interval = std::chrono::milliseconds(5));

  // Frees all that is dead, in one step that takes longer the more is alive.
  void collect_garbage();
  // Gives the collector idle time, which spares scripts that much of its pauses. It returns early
  // if nothing is worth doing, and says whether work is left.
  bool collect_for(std::chrono::nanoseconds duration);
  CollectorStatistics collector_statistics() const;
  size_t memory_used() const;

  // It must outlive the runtime, or be replaced first. Null for none.
  void set_observer(Observer* observer);

 private:
  friend struct internal::ApiAccess;
  void* engine_;
};

}  // namespace hunch
