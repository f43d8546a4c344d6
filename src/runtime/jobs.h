// The queue of jobs, which run once no script is running.
#pragma once

#include <deque>
#include <set>

#include "base/charged.h"
#include "runtime/functions/call.h"

namespace hunch::internal {

// A job that is written in C++. It runs in the realm that made it.
class Job : public Cell {
 public:
  using Action = Result<void> (*)(Runtime& runtime, Job* job);
  Job(Action own_action, Realm* own_realm)
      : Cell(CellKind::Internal, Tracing::Words), action(own_action), realm(own_realm) {}

  const Action action;
  Realm* const realm;
};

class Jobs : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Jobs;
  explicit Jobs(Runtime& runtime) : rejected_promises(runtime.limits()), runtime_(runtime) {}

  // It is called without arguments. This makes no cell, so a collection may enqueue a marked job.
  void enqueue(Callable* job) { queue_.push_back(job); }
  void enqueue(Job* job) { queue_.push_back(job); }

  // A job for later. `run_all` does not wait for it, but runs it if it is due when no other is
  // left.
  using Time = double;  // in milliseconds, on a steady clock
  static Time now();
  void enqueue_at(Time time, Job* job) { delayed_.emplace(time, job); }
  void cancel(Time time, Job* job) { delayed_.erase({time, job}); }

  // Stops at the first job that throws. The rest stay in the queue.
  Result<void> run_all() {
    end_turn();
    return HUNCH_LIKELY(queue_.empty() && delayed_.empty()) ? Result<void>() : run_queued();
  }
  // A script that is stopped leaves no jobs, which could go on with what it was stopped for.
  // Its rejections go too, which may be what filled the memory.
  void discard_all() {
    queue_.clear();
    rejected_promises = ChargedVector<Object*>(runtime_.limits());
    discard_count_++;
    end_turn();
  }
  uint64_t discard_count() const { return discard_count_; }

  // AddToKeptObjects: keeps the target of a WeakRef alive until `turn` changes.
  void keep_for_turn(Cell* cell) { kept_.push_back(cell); }
  uint64_t turn() const { return turn_; }

  // Promises that had no handler when they were rejected. They may have gained one since.
  ChargedVector<Object*> rejected_promises;

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override { old_kept_count_ = kept_.size(); }

 private:
  bool has_next_job();
  Result<void> run_queued();
  void end_turn() {
    if (!kept_.empty()) kept_.clear();
    old_kept_count_ = 0;
    turn_++;
  }

  Runtime& runtime_;
  using DelayedJob = std::pair<Time, Job*>;
  std::deque<Cell*, ChargedAllocator<Cell*>> queue_{runtime_.limits()};
  std::set<DelayedJob, std::less<>, ChargedAllocator<DelayedJob>> delayed_{runtime_.limits()};
  std::deque<Cell*, ChargedAllocator<Cell*>> kept_{runtime_.limits()};
  size_t old_kept_count_ = 0;  // these have survived a collection, so a young one skips them
  uint64_t turn_ = 0;
  uint64_t discard_count_ = 0;
};

}  // namespace hunch::internal
