#include "jit/worker.h"

#include "jit/pipeline.h"

namespace hunch::internal::jit {

Worker::Worker(const Backend& backend, Limits& limits)
    : backend_(backend), limits_(limits), thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    std::lock_guard lock(mutex_);
    should_exit_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void Worker::submit(Compilation* compilation) {
  {
    std::lock_guard lock(mutex_);
    waiting_.push_back(compilation);
  }
  has_work_.notify_one();
}

std::vector<Compilation*> Worker::take_finished() {
  std::lock_guard lock(mutex_);
  return std::exchange(finished_, {});
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [this] { return should_exit_ || !waiting_.empty(); });
    if (should_exit_) return;
    Compilation* compilation = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    optimize_and_generate(*compilation, backend_);
    lock.lock();
    finished_.push_back(compilation);
    limits_.interrupt(Interrupt::CodeReady);
  }
}

}  // namespace hunch::internal::jit
