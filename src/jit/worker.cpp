#include "jit/worker.h"

#include <utility>

#include "jit/pipeline.h"
#include "platform/clock.h"

namespace hunch::internal::jit {

std::unique_ptr<Worker> Worker::create(const Backend& backend, Limits& limits) {
  std::unique_ptr<Worker> worker(new Worker(backend, limits));
  if (!worker->thread_.start(worker.get())) return nullptr;
  return worker;
}

void Worker::submit(Compilation* compilation) {
  {
    auto lock = thread_.lock();
    waiting_.push_back(compilation);
  }
  thread_.wake_for_work();
}

std::vector<Compilation*> Worker::take_finished() {
  auto lock = thread_.lock();
  return std::exchange(finished_, {});
}

void Worker::run() {
  auto lock = thread_.lock();
  while (true) {
    thread_.wakeup().wait(lock, [this] { return thread_.should_exit() || !waiting_.empty(); });
    if (thread_.should_exit()) return;
    Compilation* compilation = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    thread_.leave_processor_of_waker();
    platform::SteadyTime start = platform::steady_time();
    optimize_and_generate(*compilation, backend_);
    compilation->time_spent += platform::steady_time() - start;
    lock.lock();
    finished_.push_back(compilation);
    limits_.interrupt(Interrupt::CodeReady);
  }
}

}  // namespace hunch::internal::jit
