// Promises, and the reactions that wait for them.
#pragma once

#include "runtime/jobs.h"
#include "runtime/realm.h"

namespace hunch::internal {

class Promise;

// A promise and the functions that settle it. Where no script can tell, it has no functions.
struct PromiseCapability {
  Value promise;
  Value resolve;
  Value reject;

  static Result<PromiseCapability> create(Runtime& runtime, Value constructor);
  // Makes the functions, if it has none.
  void expose_functions(Runtime& runtime);
  Result<void> settle(Runtime& runtime, bool is_fulfilled, Value value) const;
  // IfAbruptRejectPromise: rejects with the pending exception, and returns the promise.
  Result<Value> reject_with_exception(Runtime& runtime) const;
};

// Waits in a promise's list, and is then the job that reacts.
class Reaction : public Job {
 public:
  using Job::Job;

  bool is_fulfilled() const { return (flags_ & subclass_flag) != 0; }
  Value value() const { return value_; }

 private:
  friend class Promise;
  Field<Value> value_;
};

class Promise : public Object {
 public:
  static constexpr KindRange kinds = CellKind::Promise;
  enum class State : uint8_t { Pending, Fulfilled, Rejected };
  using Object::Object;

  // In the current realm.
  static Promise* create(Runtime& runtime) {
    return make_object<Promise>(runtime, usual_shape(runtime));
  }
  static Shape* usual_shape(Runtime& runtime) {
    auto* shape = runtime.realm().slot<Shape>(RealmSlot::PromiseShape);
    return HUNCH_LIKELY(shape != nullptr) ? shape : find_usual_shape(runtime);
  }
  // PromiseResolve, with the current realm's constructor.
  static Result<Promise*> from(Runtime& runtime, Value value);

  State state() const { return state_; }
  Value result() const { return result_; }
  bool is_handled() const { return is_handled_; }
  // For stack traces. If just one thing waits for it: the promise that it leads to, or the subject
  // of `when_settled`. Otherwise null.
  Cell* sole_waiter() const;

  // What its resolving function does. It fails only for a termination.
  Result<void> resolve(Runtime& runtime, Value resolution);
  void reject(Runtime& runtime, Value reason);
  PromiseCapability create_resolving_functions(Runtime& runtime);

  // PerformPromiseThen. A handler that is not callable passes the outcome on.
  void then(Runtime& runtime, Value on_fulfilled, Value on_rejected,
            const PromiseCapability& capability);
  // Whether calling its `then` would only do what `chain` does. May collect.
  bool has_usual_then(Runtime& runtime) const;
  Promise* chain(Runtime& runtime, Value on_fulfilled, Value on_rejected);
  // Calls `handler(runtime, subject, is_fulfilled, value)` in a job, once it is settled.
  using Handler = Result<void> (*)(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value);
  void when_settled(Runtime& runtime, Handler handler, Cell* subject, Promise* leads_to = nullptr);
  // The same for the promise that PromiseResolve gives for the value.
  static Result<void> await(Runtime& runtime, Value value, Handler handler, Cell* subject);

  static constexpr int32_t result_offset() { return offsetof(Promise, result_); }
  static constexpr int32_t newest_reaction_offset() { return offsetof(Promise, newest_reaction_); }
  static constexpr int32_t state_offset() { return offsetof(Promise, state_); }

 private:
  static Shape* find_usual_shape(Runtime& runtime);
  void add_reaction(Runtime& runtime, Reaction* reaction);
  void settle(Runtime& runtime, State state, Value result);
  void schedule(JobQueue& jobs, Reaction* reaction) const;

  Field<Value> result_;
  Field<Reaction*> newest_reaction_;
  State state_ = State::Pending;
  bool is_handled_ = false;
};

// PromiseResolve
Result<Value> promise_resolve(Runtime& runtime, Value constructor, Value value);
// Promise.prototype.then
Result<Value> promise_then(Runtime& runtime, const Call& call);

}  // namespace hunch::internal
