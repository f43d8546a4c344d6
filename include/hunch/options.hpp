// How a runtime runs code, and the limits that it works under.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace hunch {

enum class Jit {
  Off,
  On,
  Eager,  // compiles a function at its first call, and again as it learns; for finding faults
};

struct Options {
  // For all that scripts make the engine allocate. No more than about 3 GB can be had.
  size_t memory_limit = size_t{3} << 30;
  // For each outermost call into the runtime, with the jobs that it runs; zero for none. It is time
  // on the clock, that of host functions included. One thread keeps it for all runtimes.
  std::chrono::nanoseconds time_limit = {};
  // The most stack that a call may use. On a thread that has less, it uses less. The size of a
  // fiber cannot be found out, so state it here, less 64 KB.
  size_t stack_size = 900 << 10;

  // Whether promise jobs run before the outermost call that runs a script returns. If not, or if
  // that call throws, they wait for `run_jobs`, or the next such call, in the same context.
  bool runs_jobs = true;

  Jit jit = Jit::On;
  bool compile_in_background = false;  // starts a thread
  bool collect_in_background = false;  // starts a thread, once the heap has some megabytes

  // The rest is for finding faults in the engine.
  std::vector<std::string> compile_only = {};  // names of functions; empty for all
  std::vector<std::string> disabled = {};      // names of passes and mechanisms
  bool stress_gc = false;
  bool stress_slices = false;  // as `stress_gc`, but a full collection is always under way
  bool stress_deopt = false;
  bool stress_types = false;  // compiled code tests all that the compiler claims to know
  // The name of a function, or empty for all. The text goes to the observer.
  std::optional<std::string> print_bytecode = {};
  std::optional<std::string> print_ir = {};
};

}  // namespace hunch
