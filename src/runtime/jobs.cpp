// Runs the queues of jobs.
#include "runtime/jobs.h"

#include <algorithm>
#include <bit>

#include "platform/clock.h"
#include "runtime/objects/weak_cells.h"

namespace hunch::internal {

Result<void> CallbackJob::run(Runtime& runtime, Job* job) {
  TRY(call_function(runtime, static_cast<CallbackJob*>(job)->callback_, Value()));
  return {};
}

JobQueue& JobQueue::create(Realm* realm) {
  Runtime& runtime = Runtime::of(realm);
  return *realm->set_slot(RealmSlot::Jobs, make<JobQueue>(runtime, runtime.limits(), realm));
}

JobQueue::Time JobQueue::now() {
  return platform::Milliseconds(platform::steady_time().time_since_epoch()).count();
}

void JobQueue::append(Job* job) {
  job->next_ = {};
  if (last_ == nullptr) {
    first_ = job;
  } else {
    last_->set_next(job);
  }
  last_ = job;
  write_barrier(this);
}

void JobQueue::append_all(JobQueue& from) {
  if (from.first_ == nullptr) return;
  if (last_ == nullptr) {
    first_ = from.first_;
  } else {
    last_->set_next(from.first_);
  }
  last_ = std::exchange(from.last_, nullptr);
  from.first_ = nullptr;
  write_barrier(this);
}

// Moves each job to the queue that is chosen for it, which may be this one, or none.
template <typename ChooseQueue>
void JobQueue::distribute(ChooseQueue choose_queue) {
  last_ = nullptr;
  for (Job* job = std::exchange(first_, nullptr); job != nullptr;) {
    Job* next = job->next();
    if (JobQueue* queue = choose_queue(job)) queue->append(job);
    job = next;
  }
}

void JobQueue::enqueue_captured(Job* job) {
  if ((job->flags_ & Job::queued_flag) != 0) return;
  uint32_t depth = std::min(Runtime::of(this).entry_depth(), Job::deepest);
  job->flags_ &= Job::subclass_flag | Job::own_flag;
  job->flags_ |= Job::queued_flag | depth << Job::depth_shift;
  if (HUNCH_UNLIKELY(job->is_of_other_realm(realm_))) has_strays_ = true;
  append(job);
}

void JobQueue::enqueue_at(Time time, Job* job) {
  delayed_.emplace(time, job);
  write_barrier(this);
}

// Null if the queue is empty. A job that kept its link would keep all that follow it alive.
Job* JobQueue::take_next() {
  Job* job = first_;
  if (job == nullptr) return nullptr;
  first_ = job->next();
  if (first_ == nullptr) last_ = nullptr;
  write_barrier(this);
  job->next_ = {};
  job->flags_ &= ~Job::queued_flag;
  return job;
}

Result<void> JobQueue::run(Runtime& runtime, Job* job) {
  if (HUNCH_UNLIKELY(job->realm_.get_or_zeros(this)->is_closed())) return {};
  CellRef<Realm> outer_realm = std::exchange(runtime.current_realm, job->realm_);
  Object* outer_value = async_value();
  set_async_value(std::bit_cast<CellRef<Object>>(job->header_word_).get(this));
  const Realm* outer_served_realm = served_realm_;
  if ((job->flags_ & Job::own_flag) != 0) served_realm_ = job->realm_.get(this);
  Result<void> result = job->action_(runtime, job);
  served_realm_ = outer_served_realm;
  set_async_value(outer_value);
  runtime.current_realm = outer_realm;
  return result;
}

Result<void> JobQueue::run_all(Runtime& runtime) {
  Turns& turns = runtime.service<Turns>();
  const Realm* last_realm = nullptr;
  for (;; turns.end_turn()) {
    if (first_ == nullptr) {
      if (delayed_.empty() || delayed_.begin()->first > now()) return {};
      enqueue_captured(delayed_.extract(delayed_.begin()).value().second);
    }
    if (runtime.poll().threw()) break;
    Job* job = take_next();
    if (job == nullptr) continue;
    last_realm = job->realm_.get(this);
    if (run(runtime, job).threw()) break;
  }
  if (runtime.termination() != Termination::None) disown_jobs_of(last_realm);
  return Exception{};
}

void JobQueue::disown_jobs_of(const Realm* realm) {
  for (Job* job = first_; job != nullptr; job = job->next()) {
    if (job->realm_.get(this) == realm) job->flags_ &= ~Job::own_flag;
  }
}

Result<void> JobQueue::run_nested(Runtime& runtime) {
  uint32_t depth = std::min(runtime.entry_depth(), Job::deepest);
  auto* waiting = make<JobQueue>(runtime, runtime.limits(), realm_);
  distribute([&](const Job* job) { return job->depth() < depth ? waiting : this; });
  Result<void> result = run_all(runtime);
  waiting->append_all(*this);
  append_all(*waiting);
  return result;
}

void JobQueue::discard_all() {
  while (first_ != nullptr) take_next();
  // Without exceptions, `shrink_to_fit` does nothing.
  rejections = ChargedVector<Rejection>(rejections.get_allocator());
  examined_rejections = 0;
  async_value_ = {};
}

void JobQueue::discard_closed() {
  distribute([&](const Job* job) { return job->realm_.get(this)->is_closed() ? nullptr : this; });
  std::erase_if(rejections, [](Rejection rejection) { return rejection.realm->is_closed(); });
  examined_rejections = 0;
}

void JobQueue::return_strays(Runtime& runtime) {
  has_strays_ = false;
  auto queue_of = [&](const Realm* realm) {
    JobQueue* queue = realm->is_closed() ? nullptr : find(realm);
    bool is_served = queue != nullptr && (queue->has_own_calls || queue->has_rejection_handler);
    return is_served ? queue : this;
  };
  distribute([&](Job* job) {
    JobQueue* queue = job->is_of_other_realm(realm_) ? queue_of(job->realm_.get(this)) : this;
    // There it waits as if that realm's own script had queued it.
    if (queue != this) job->flags_ &= (1 << Job::depth_shift) - 1;
    return queue;
  });

  if (runtime.termination() == Termination::MemoryLimit) return;
  std::erase_if(rejections, [&](Rejection rejection) {
    JobQueue* queue = queue_of(rejection.realm);
    if (queue == this) return false;
    // The host may never ask for them.
    if (queue->has_rejection_handler || queue->rejections.size() < most_unreported) {
      queue->add_rejection(rejection);
    }
    examined_rejections = 0;
    return true;
  });
}

void JobQueue::add_rejection(Rejection rejection) {
  if (rejection.realm != realm_) has_strays_ = true;
  rejections.push_back(rejection);
  write_barrier(this);
}

void JobQueue::withdraw_if_newest(const Object* promise) {
  if (rejections.empty() || rejections.back().promise != promise) return;
  rejections.pop_back();
  examined_rejections = std::min(examined_rejections, rejections.size());
}

void JobQueue::trace(Tracer& tracer) {
  tracer.visit(first_);
  tracer.visit(last_);
  tracer.visit(async_value_);
  for (auto [time, job] : delayed_) tracer.visit(job);
  for (auto [promise, realm] : rejections) {
    tracer.visit(promise);
    tracer.visit(realm);
  }
}

JobQueue::Section::Section(Runtime& runtime)
    : runtime_(runtime),
      jobs_(current(runtime)),
      waiting_(*make<JobQueue>(runtime, runtime.limits(), &runtime.realm())),
      outer_served_realm_(std::exchange(jobs_.served_realm_, &runtime.realm())),
      depth_(runtime.entry_depth()) {
  waiting_.append_all(jobs_);
}

JobQueue::Section::~Section() {
  if (runtime_.termination() != Termination::None) {
    jobs_.distribute([&](Job* job) -> JobQueue* {
      if (job->is_of_other_realm(waiting_.realm_)) return &waiting_;
      job->next_ = {};
      job->flags_ &= ~Job::queued_flag;
      return nullptr;
    });
  }
  waiting_.append_all(jobs_);
  jobs_.append_all(waiting_);
  jobs_.served_realm_ = outer_served_realm_;
}

// The jobs of a realm that the host function has called itself run too. Those of one that a script
// has woken wait with the earlier jobs, as do those of the realm whose script is suspended.
Job* JobQueue::Section::take_next() {
  auto must_wait = [&](const Job* job) {
    return job->is_of_other_realm(waiting_.realm_) &&
           (job->depth() > depth_ + 1 || job->realm_.get(&jobs_) == outer_served_realm_ ||
            job->realm_.get(&jobs_) == jobs_.realm_);
  };
  Job* job = jobs_.take_next();
  for (; job != nullptr && must_wait(job); job = jobs_.take_next()) {
    job->flags_ |= Job::queued_flag;
    waiting_.append(job);
  }
  return job;
}

Result<void> JobQueue::Section::run_all() {
  const Realm* last_realm = nullptr;
  while (jobs_.first_ != nullptr && !runtime_.poll().threw()) {
    Job* job = take_next();
    if (job == nullptr) break;
    last_realm = job->realm_.get(&jobs_);
    if (jobs_.run(runtime_, job).threw()) {
      if (runtime_.termination() == Termination::None) return Exception{};
      break;
    }
  }
  if (runtime_.termination() == Termination::None) return {};
  jobs_.disown_jobs_of(last_realm);
  return Exception{};
}

void Turns::trace_roots(Tracer& tracer) {
  tracer.visit(weak_refs);
  size_t first = tracer.is_full_collection() ? 0 : old_kept_count_;
  for (size_t i = first; i < kept_.size(); i++) tracer.visit(kept_[i]);
}

}  // namespace hunch::internal
