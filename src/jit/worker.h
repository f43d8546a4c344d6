// The thread that optimizes graphs while the script goes on running.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "jit/compilation.h"
#include "platform/background_thread.h"

namespace hunch::internal::jit {

// It raises `Interrupt::CodeReady` when a compilation is finished. The caller owns the
// compilations, and touches none between submitting it and taking it back. Its destructor waits
// for the compilation in progress, and abandons the others.
class Worker {
 public:
  // Null if the system gives no thread.
  static std::unique_ptr<Worker> create(const Backend& backend, Limits& limits);

  // True in the child of a `fork`. The worker and its compilations may then be half changed, so
  // that they cannot even be destroyed.
  bool is_lost() const { return !thread_.is_running(); }

  void submit(Compilation* compilation);
  std::vector<Compilation*> take_finished();

 private:
  friend platform::BackgroundThread;
  Worker(const Backend& backend, Limits& limits) : backend_(backend), limits_(limits) {}
  void run();

  const Backend& backend_;
  Limits& limits_;
  std::deque<Compilation*> waiting_;
  std::vector<Compilation*> finished_;
  platform::BackgroundThread thread_;  // last, so that it stops first
};

}  // namespace hunch::internal::jit
