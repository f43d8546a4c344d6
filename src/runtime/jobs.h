// Jobs, which run once no script is running, and the queue that each realm has for them.
#pragma once

#include <deque>
#include <set>

#include "base/charged.h"
#include "runtime/functions/call.h"
#include "runtime/realm.h"

namespace hunch::internal {

class WeakList;

// It runs in the realm that made it. Its first two words are laid out as an object's.
class Job : public Cell {
 public:
  using Action = Result<void> (*)(Runtime& runtime, Job* job);
  Job(Action action, Realm* realm)
      : Cell(CellKind::Internal, Tracing::Object), realm_(realm), action_(action) {}

  Action action() const { return action_; }
  // The link of the one list that it is in: a promise's reactions, or a queue.
  Job* next() const { return next_.get(this); }
  void set_next(Job* job) {
    next_ = job;
    write_barrier(this);
  }

 protected:
  static constexpr uint8_t subclass_flag = 1;

 private:
  friend class JobQueue;
  static constexpr uint8_t queued_flag = 2;
  // It was set up on behalf of its own realm, and not of another that had called into that.
  static constexpr uint8_t own_flag = 4;
  // The other flags say how many of the host's calls were in progress when it was queued.
  static constexpr int depth_shift = 3;
  static constexpr uint32_t deepest = UINT8_MAX >> depth_shift;

  uint32_t depth() const { return flags_ >> depth_shift; }
  bool is_of_other_realm(const Realm* realm) const {
    return (flags_ & own_flag) != 0 && realm_.get(this) != realm;
  }

  using Cell::header_word_;  // the async value to run with
  const CellRef<Realm> realm_;
  CellRef<Job> next_;
  const Action action_;
};

// Calls a function without arguments.
class CallbackJob : public Job {
 public:
  CallbackJob(Realm* realm, Callable* callback) : Job(run, realm), callback_(callback) {}

 private:
  static Result<void> run(Runtime& runtime, Job* job);

  Callable* const callback_;
};

// A call from the host puts all its jobs in the queue of the realm that it began in, so they keep
// their order across realms. Only the realm refers to its queue: the two die together.
class JobQueue : public ManagedCell {
 public:
  class Section;

  JobQueue(Limits& limits, const Realm* realm)
      : ManagedCell(CellKind::Internal),
        rejections(limits),
        realm_(realm),
        served_realm_(realm),
        delayed_(limits) {}

  // Null if the realm has needed none so far.
  static JobQueue* find(const Realm* realm) { return realm->slot<JobQueue>(RealmSlot::Jobs); }
  static JobQueue& of(Realm* realm) {
    JobQueue* queue = find(realm);
    return HUNCH_LIKELY(queue != nullptr) ? *queue : create(realm);
  }
  static JobQueue& current(Runtime& runtime) { return of(runtime.outermost_realm()); }

  // The realm that a host function has called into, or null. Its jobs are then its own, as they
  // would be in a call of its own. Returns the one before.
  const Realm* set_guest(const Realm* realm) { return std::exchange(guest_realm_, realm); }
  // It is that realm's script that was stopped, so it must not go on from its own queue.
  void disown_jobs_of(const Realm* realm);

  // Has the job run with the present async value, and on behalf of the same realm.
  void capture_async_value(Job* job) const {
    job->flags_ &= ~Job::own_flag;
    const Realm* realm = job->realm_.get(this);
    if (realm == served_realm_ || realm == guest_realm_) job->flags_ |= Job::own_flag;
    if (HUNCH_LIKELY(!async_value_)) return;
    job->header_word_ = async_value_.bits();
    write_barrier(job);
  }
  // Does nothing if the job is queued. This makes no cell, so a collection may queue a marked job.
  void enqueue_captured(Job* job);
  void enqueue(Job* job) {
    capture_async_value(job);
    enqueue_captured(job);
  }

  // A job for later. `run_all` does not wait for it, but runs it if it is due when no other is
  // left.
  using Time = double;  // in milliseconds, on a steady clock
  static Time now();
  void enqueue_at(Time time, Job* job);
  void cancel(Time time, Job* job) { delayed_.erase({time, job}); }

  bool is_idle() const { return first_ == nullptr && delayed_.empty(); }
  const Job* newest() const { return last_; }
  // Stops at the first job that throws. The rest stay in the queue.
  Result<void> run_all(Runtime& runtime);
  // For a host function: leaves out the jobs of the scripts that wait for it to return.
  Result<void> run_nested(Runtime& runtime);
  // A script that is stopped leaves no jobs, which could go on with what it was stopped for.
  // Its rejections go too, which may be what filled the memory.
  void discard_all();
  // Those of a closed realm would keep it alive until the call ends.
  void discard_closed();
  // At the end of a call, what other realms were waiting for moves to their own queues, so that it
  // does not share the fate of this one. A realm without calls of its own relies on its callers.
  bool has_strays() const { return has_strays_; }
  void return_strays(Runtime& runtime);

  // What the host wants carried from where a job is set up to where it runs. It may be null.
  Object* async_value() const { return async_value_.get(this); }
  void set_async_value(Object* value) {
    async_value_ = value;
    write_barrier(this);
  }

  // A promise that had no handler when it was rejected. It may have gained one since.
  struct Rejection {
    Object* promise;
    Realm* realm;
  };
  void add_rejection(Rejection rejection);
  // Most are handled at once, and should not pile up until the host looks.
  void withdraw_if_newest(const Object* promise);
  static constexpr size_t most_unreported = 1024;
  ChargedVector<Rejection> rejections;
  size_t examined_rejections = 0;  // the first so many have been offered to handlers
  bool has_rejection_handler = false;
  bool has_own_calls = false;  // an outermost call has begun in the realm

  void trace(Tracer& tracer);

 private:
  static JobQueue& create(Realm* realm);
  void append(Job* job);
  void append_all(JobQueue& from);
  template <typename ChooseQueue>
  void distribute(ChooseQueue choose_queue);
  Job* take_next();
  Result<void> run(Runtime& runtime, Job* job);

  // These three are only compared, and so not traced.
  const Realm* const realm_;
  const Realm* served_realm_;  // on whose behalf the present code runs
  const Realm* guest_realm_ = nullptr;
  bool has_strays_ = false;
  Job* first_ = nullptr;
  Job* last_ = nullptr;
  CellRef<Object> async_value_;
  using DelayedJob = std::pair<Time, Job*>;
  std::set<DelayedJob, std::less<>, ChargedAllocator<DelayedJob>> delayed_;
};

// Keeps apart the jobs that a host function's calls queue while it exists. It must be a local
// variable. If it ends while a script is being stopped, those of the current realm are dropped.
class JobQueue::Section {
 public:
  explicit Section(Runtime& runtime);
  Section(const Section&) = delete;
  ~Section();

  Result<void> run_all();

 private:
  Job* take_next();

  Runtime& runtime_;
  JobQueue& jobs_;
  JobQueue& waiting_;
  const Realm* const outer_served_realm_;
  const uint32_t depth_;  // of the host's calls
};

// A turn is one job, or one call from the host.
class Turns : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Turns;
  explicit Turns(Runtime& runtime) : kept_(runtime.limits()) {}

  // AddToKeptObjects: keeps the target of a WeakRef alive until `turn` changes.
  void keep_for_turn(Cell* cell) { kept_.push_back(cell); }
  uint64_t turn() const { return turn_; }
  void end_turn() {
    if (HUNCH_LIKELY(kept_.empty())) return;
    kept_.clear();
    old_kept_count_ = 0;
    turn_++;
  }

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override { old_kept_count_ = kept_.size(); }

  WeakList* weak_refs = nullptr;  // all of the runtime's

 private:
  std::deque<Cell*, ChargedAllocator<Cell*>> kept_;
  size_t old_kept_count_ = 0;  // these have survived a collection, so a young one skips them
  uint64_t turn_ = 0;
};

}  // namespace hunch::internal
