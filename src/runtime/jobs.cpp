// Runs the queue of jobs.
#include "runtime/jobs.h"

namespace hunch::internal {

Result<void> Jobs::run_all() {
  for (end_turn(); !queue_.empty(); end_turn()) {
    TRY(runtime_.poll());
    Callable* job = queue_.front();
    queue_.pop_front();
    TRY(call_function(runtime_, job, Value()));
  }
  return {};
}

void Jobs::end_turn() {
  kept_.clear();
  old_kept_count_ = 0;
  turn_++;
}

void Jobs::trace_roots(Tracer& tracer) {
  for (Callable* job : queue_) tracer.visit(job);
  size_t first = tracer.is_full_collection() ? 0 : old_kept_count_;
  for (Cell* cell : std::span(kept_).subspan(first)) tracer.visit(cell);
}

}  // namespace hunch::internal
