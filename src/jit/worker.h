// The thread that optimizes graphs while the script goes on running.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "jit/compilation.h"

namespace hunch::internal::jit {

// It raises `Interrupt::CodeReady` when a compilation is finished. The caller owns the
// compilations, and touches none between submitting it and taking it back.
class Worker {
 public:
  Worker(const Backend& backend, Limits& limits);
  // Waits for the compilation in progress, and abandons the others.
  ~Worker();

  void submit(Compilation* compilation);
  std::vector<Compilation*> take_finished();

 private:
  void run();

  const Backend& backend_;
  Limits& limits_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::deque<Compilation*> waiting_;
  std::vector<Compilation*> finished_;
  bool should_exit_ = false;
  std::thread thread_;
};

}  // namespace hunch::internal::jit
