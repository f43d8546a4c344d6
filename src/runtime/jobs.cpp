// Runs the queue of jobs.
#include "runtime/jobs.h"

#include <chrono>

#include "runtime/realm.h"

namespace hunch::internal {

namespace {

Result<void> run(Runtime& runtime, Cell* queued) {
  if (is<Callable>(queued)) {
    TRY(call_function(runtime, queued, Value()));
    return {};
  }
  auto* job = static_cast<Job*>(queued);
  CellRef<Realm> outer_realm = std::exchange(runtime.current_realm, job->realm);
  Result<void> result = job->action(runtime, job);
  runtime.current_realm = outer_realm;
  return result;
}

}  // namespace

Jobs::Time Jobs::now() {
  auto time = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<Time, std::milli>(time).count();
}

bool Jobs::has_next_job() {
  if (queue_.empty() && !delayed_.empty() && delayed_.begin()->first <= now()) {
    enqueue(delayed_.extract(delayed_.begin()).value().second);
  }
  return !queue_.empty();
}

Result<void> Jobs::run_queued() {
  for (; has_next_job(); end_turn()) {
    TRY(runtime_.poll());
    Cell* job = queue_.front();
    queue_.pop_front();
    TRY(run(runtime_, job));
  }
  return {};
}

void Jobs::trace_roots(Tracer& tracer) {
  for (Cell* job : queue_) tracer.visit(job);
  for (auto [time, job] : delayed_) tracer.visit(job);
  for (Object* promise : rejected_promises) tracer.visit(promise);
  size_t first = tracer.is_full_collection() ? 0 : old_kept_count_;
  for (size_t i = first; i < kept_.size(); i++) tracer.visit(kept_[i]);
}

}  // namespace hunch::internal
