// A runtime: one heap, one compiler, and the limits that they work under.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hunch/export.hpp"

namespace hunch {

class Observer;

HUNCH_EXPORT std::string_view version();
// What `Options::disabled` may list.
HUNCH_EXPORT std::vector<std::string> optimization_names();

enum class Jit {
  Off,
  On,
  Eager,  // compiles a function at its first call, and again as it learns; for finding faults
};

struct Options {
  // For all that scripts make the engine allocate. No more than about 3 GB can be had.
  size_t memory_limit = size_t{3} << 30;
  // For each outermost call into the runtime, with the jobs that it runs; zero for none. It is time
  // on the clock, that of host functions included. It starts a thread.
  std::chrono::nanoseconds time_limit = {};
  // How much of the thread's stack scripts may use. Leave 64 KB more to spare.
  size_t stack_size = 900 << 10;

  // Whether promise jobs run before the outermost call that runs a script returns. If not, or if
  // that call throws, they wait for `Context::run_jobs` or the next such call.
  bool runs_jobs = true;

  Jit jit = Jit::On;
  bool compile_in_background = false;  // starts a thread

  // The rest is for finding faults in the engine.
  std::vector<std::string> compile_only = {};  // names of functions; empty for all
  std::vector<std::string> disabled = {};      // names of passes and mechanisms
  bool stress_gc = false;
  bool stress_deopt = false;
  // The name of a function, or empty for all. The text goes to the observer.
  std::optional<std::string> print_bytecode = {};
  std::optional<std::string> print_ir = {};
};

// It and its contexts and values are used by one thread at a time. Runtimes share nothing.
class HUNCH_EXPORT Runtime {
 public:
  // Throws std::bad_alloc if the system has no address space to give.
  explicit Runtime(const Options& options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  // Not while one of its scripts is running.
  ~Runtime();

  // Stops the running script, or else the next, which cannot catch that. Any thread may call it,
  // and so may a signal handler.
  void interrupt();
  // These hold from the next outermost call on. Past the deadline, every script is stopped as at
  // the time limit, until a later one is set; `time_point::max()` is none.
  void set_time_limit(std::chrono::nanoseconds limit);
  void set_deadline(std::chrono::steady_clock::time_point deadline);

  void collect_garbage();
  size_t memory_used() const;

  // It must outlive the runtime, or be replaced first. Null for none.
  void set_observer(Observer* observer);

 private:
  friend struct internal::ApiAccess;
  void* engine_;
};

}  // namespace hunch
