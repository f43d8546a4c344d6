// Runs the queues of jobs.
#include "runtime/jobs.h"

#include <algorithm>
#include <bit>

#include "platform/clock.h"
namespace hunch::internal {

Result<void> CallbackJob::run(Runtime& runtime, Job* job) {
  TRY(call_function(runtime, static_cast<CallbackJob*>(job)->callback_, Value()));
  return {};
}

JobQueue& JobQueue::create(Realm* realm) {
  Runtime& runtime = Runtime::of(realm);
  return *realm->set_slot(RealmSlot::Jobs, make<JobQueue>(runtime, runtime.limits()));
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

void JobQueue::enqueue_captured(Job* job) {
  if ((job->flags_ & Job::queued_flag) != 0) return;
  uint32_t depth = std::min(Runtime::of(this).entry_depth(), Job::deepest);
  job->flags_ = (job->flags_ & Job::subclass_flag) | Job::queued_flag | depth << Job::depth_shift;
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
  Result<void> result = job->action_(runtime, job);
  set_async_value(outer_value);
  runtime.current_realm = outer_realm;
  return result;
}

Result<void> JobQueue::run_all(Runtime& runtime) {
  Turns& turns = runtime.service<Turns>();
  for (;; turns.end_turn()) {
    if (first_ == nullptr) {
      if (delayed_.empty() || delayed_.begin()->first > now()) return {};
      enqueue_captured(delayed_.extract(delayed_.begin()).value().second);
    }
    TRY(runtime.poll());
    if (Job* job = take_next()) TRY(run(runtime, job));
  }
}

Result<void> JobQueue::run_nested(Runtime& runtime) {
  uint32_t depth = std::min(runtime.entry_depth(), Job::deepest);
  auto* waiting = make<JobQueue>(runtime, runtime.limits());
  auto move_all = [](JobQueue& from, auto choose_queue) {
    Job* job = std::exchange(from.first_, nullptr);
    from.last_ = nullptr;
    while (job != nullptr) {
      JobQueue* to = choose_queue(job);
      to->append(std::exchange(job, job->next()));
    }
  };
  move_all(*this, [&](Job* job) {
    return uint32_t{job->flags_} >> Job::depth_shift < depth ? waiting : this;
  });
  Result<void> result = run_all(runtime);
  move_all(*this, [&](Job*) { return waiting; });
  move_all(*waiting, [&](Job*) { return this; });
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
  last_ = nullptr;
  for (Job* job = std::exchange(first_, nullptr); job != nullptr;) {
    Job* next = job->next();
    if (!job->realm_.get(this)->is_closed()) append(job);
    job = next;
  }
  std::erase_if(rejections, [](Rejection rejection) { return rejection.realm->is_closed(); });
  examined_rejections = 0;
}

void JobQueue::add_rejection(Rejection rejection) {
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

void Turns::trace_roots(Tracer& tracer) {
  size_t first = tracer.is_full_collection() ? 0 : old_kept_count_;
  for (size_t i = first; i < kept_.size(); i++) tracer.visit(kept_[i]);
}

}  // namespace hunch::internal
