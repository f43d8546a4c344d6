#include "runtime/promises/promise.h"

#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/operations.h"
#include "runtime/watch/usual.h"

namespace hunch::internal {

namespace {

// Whether its `constructor` is the current realm's Promise.
[[gnu::always_inline]] inline bool has_usual_constructor(Runtime& runtime, const Object* promise) {
  return promise->shape() == Promise::usual_shape(runtime) &&
         is_usual(runtime, Usual::PromiseConstructor);
}

[[gnu::always_inline]] inline bool has_usual_species(Runtime& runtime, const Promise* promise) {
  return has_usual_constructor(runtime, promise) && is_usual(runtime, Usual::PromiseSpecies);
}

class ThenReaction : public Reaction {
 public:
  ThenReaction(Realm* own_realm, Value on_fulfilled, Value on_rejected,
               const PromiseCapability& capability)
      : Reaction(run, own_realm),
        on_fulfilled_(on_fulfilled),
        on_rejected_(on_rejected),
        capability_(capability) {}

 private:
  friend Promise;
  static Result<void> run(Runtime& runtime, Job* job) {
    auto* self = static_cast<ThenReaction*>(job);
    Value handler = self->is_fulfilled() ? self->on_fulfilled_ : self->on_rejected_;
    if (!handler.is_callable())
      return self->capability_.settle(runtime, self->is_fulfilled(), self->value());
    Result<Value> result = call_function(runtime, handler, Value(), {self->value()});
    return self->capability_.settle(
        runtime, !result.threw(), result.threw() ? TRY(runtime.catch_exception()) : result.value());
  }

  const Value on_fulfilled_;
  const Value on_rejected_;
  const PromiseCapability capability_;
};

class NativeReaction : public Reaction {
 public:
  NativeReaction(Realm* own_realm, Promise::Handler handler, Cell* subject,
                 Promise* leads_to = nullptr)
      : Reaction(run, own_realm), handler_(handler), subject_(subject), leads_to_(leads_to) {}

 private:
  friend Promise;
  static Result<void> run(Runtime& runtime, Job* job) {
    auto* self = static_cast<NativeReaction*>(job);
    return self->handler_(runtime, self->subject_, self->is_fulfilled(), self->value());
  }

  const Promise::Handler handler_;
  Cell* const subject_;
  Promise* const leads_to_;
};

class ResolveThenableJob : public Job {
 public:
  ResolveThenableJob(Realm* own_realm, Promise* promise, Value thenable, Value then)
      : Job(run, own_realm), promise_(promise), thenable_(thenable), then_(then) {}

 private:
  static Result<void> run(Runtime& runtime, Job* job) {
    auto* self = static_cast<ResolveThenableJob*>(job);
    // No script would see the resolving functions, nor the promise that `then` returns.
    auto* then = self->then_.as<Callable>();
    if (auto* other = self->thenable_.as_if<Promise>();
        other != nullptr && then->entry == promise_then && then->realm == &runtime.realm() &&
        has_usual_species(runtime, other)) {
      other->then(runtime, Value(), Value(), {self->promise_});
      return {};
    }
    PromiseCapability functions = self->promise_->create_resolving_functions(runtime);
    if (call_function(runtime, self->then_, self->thenable_, {functions.resolve, functions.reject})
            .threw()) {
      TRY(functions.reject_with_exception(runtime));
    }
    return {};
  }

  Promise* const promise_;
  const Value thenable_;
  const Value then_;
};

// The resolving function holds the promise until either is called. The other holds that function.
Promise* take_promise(NativeFunction* resolve) {
  auto* promise = resolve->capture(0).as_if<Promise>();
  resolve->set_capture(0, Value());
  return promise;
}

Result<Value> resolve_function(Runtime& runtime, const Call& call) {
  if (Promise* promise = take_promise(as<NativeFunction>(call.callee)))
    TRY(promise->resolve(runtime, call[0]));
  return Value();
}

Result<Value> reject_function(Runtime& runtime, const Call& call) {
  if (Promise* promise = take_promise(capture(call, 0).as<NativeFunction>()))
    promise->reject(runtime, call[0]);
  return Value();
}

Result<Value> capability_executor(Runtime& runtime, const Call& call) {
  auto* self = as<NativeFunction>(call.callee);
  if (!self->capture(0).is_undefined() || !self->capture(1).is_undefined()) {
    return throw_type_error(runtime, "Promise executor has already been invoked");
  }
  self->set_capture(0, call[0]);
  self->set_capture(1, call[1]);
  return Value();
}

}  // namespace

Result<PromiseCapability> PromiseCapability::create(Runtime& runtime, Value constructor) {
  if (constructor == Value(intrinsic(runtime, Intrinsic::PromiseConstructor))) {
    return PromiseCapability{Promise::create(runtime)};
  }
  NativeFunction* executor =
      NativeFunction::create(runtime, capability_executor, "", 2, {Value(), Value()});
  Object* promise = TRY(construct(runtime, constructor, {executor}));
  if (!executor->capture(0).is_callable() || !executor->capture(1).is_callable()) {
    return throw_type_error(runtime, "Promise resolve or reject function is not callable");
  }
  return PromiseCapability{promise, executor->capture(0), executor->capture(1)};
}

void PromiseCapability::expose_functions(Runtime& runtime) {
  if (resolve.is_undefined()) *this = promise.as<Promise>()->create_resolving_functions(runtime);
}

Result<void> PromiseCapability::settle(Runtime& runtime, bool is_fulfilled, Value value) const {
  if (!resolve.is_undefined()) {
    TRY(call_function(runtime, is_fulfilled ? resolve : reject, Value(), {value}));
  } else if (is_fulfilled) {
    TRY(promise.as<Promise>()->resolve(runtime, value));
  } else {
    promise.as<Promise>()->reject(runtime, value);
  }
  return {};
}

Result<Value> PromiseCapability::reject_with_exception(Runtime& runtime) const {
  TRY(settle(runtime, false, TRY(runtime.catch_exception())));
  return promise;
}

Shape* Promise::find_usual_shape(Runtime& runtime) {
  Object* prototype = intrinsic(runtime, Intrinsic::PromisePrototype);
  return runtime.realm().set_slot(RealmSlot::PromiseShape,
                                  Shape::root(runtime, prototype, kinds.first, sizeof(Promise)));
}

Result<Promise*> Promise::from(Runtime& runtime, Value value) {
  if (auto* promise = value.as_if<Promise>(); promise && has_usual_constructor(runtime, promise))
    return promise;
  return TRY(promise_resolve(runtime, intrinsic(runtime, Intrinsic::PromiseConstructor), value))
      .as<Promise>();
}

Result<void> Promise::resolve(Runtime& runtime, Value resolution) {
  Result<Value> then = Value();
  if (resolution == Value(this)) {
    then = throw_type_error(runtime, "Chaining cycle detected for promise #<Promise>");
  } else if (resolution.is_object()) {
    then = resolution.as_object()->get(runtime, runtime.names.then);
  }
  if (then.threw()) {
    reject(runtime, TRY(runtime.catch_exception()));
  } else if (then.value().is_callable()) {
    JobQueue::current(runtime).enqueue(
        make<ResolveThenableJob>(runtime, &runtime.realm(), this, resolution, then.value()));
  } else {
    settle(runtime, State::Fulfilled, resolution);
  }
  return {};
}

void Promise::reject(Runtime& runtime, Value reason) {
  if (!is_handled_) JobQueue::current(runtime).add_rejection({this, &runtime.realm()});
  settle(runtime, State::Rejected, reason);
}

PromiseCapability Promise::create_resolving_functions(Runtime& runtime) {
  NativeFunction* resolver = NativeFunction::create(runtime, resolve_function, "", 1, {this});
  return {this, resolver, NativeFunction::create(runtime, reject_function, "", 1, {resolver})};
}

void Promise::then(Runtime& runtime, Value on_fulfilled, Value on_rejected,
                   const PromiseCapability& capability) {
  add_reaction(runtime, make<ThenReaction>(runtime, &runtime.realm(), on_fulfilled, on_rejected,
                                           capability));
}

bool Promise::has_usual_then(Runtime& runtime) const {
  return has_usual_species(runtime, this) && is_usual(runtime, Usual::PromiseThen);
}

[[gnu::flatten]] Promise* Promise::chain(Runtime& runtime, Value on_fulfilled, Value on_rejected) {
  Promise* next = create(runtime);
  add_reaction(runtime, make<ThenReaction>(runtime, &runtime.realm(), on_fulfilled, on_rejected,
                                           PromiseCapability{next}));
  return next;
}

void Promise::when_settled(Runtime& runtime, Handler handler, Cell* subject, Promise* leads_to) {
  add_reaction(runtime,
               make<NativeReaction>(runtime, &runtime.realm(), handler, subject, leads_to));
}

Result<void> Promise::await(Runtime& runtime, Value value, Handler handler, Cell* subject) {
  if (value.is_object()) {
    TRY(from(runtime, value))->when_settled(runtime, handler, subject);
    return {};
  }
  // A primitive's promise would be fulfilled at once, and then dropped.
  Reaction* reaction = make<NativeReaction>(runtime, &runtime.realm(), handler, subject);
  reaction->flags_ |= Reaction::subclass_flag;
  reaction->value_.set(reaction, value);
  JobQueue::current(runtime).enqueue(reaction);
  return {};
}

Cell* Promise::sole_waiter() const {
  Reaction* reaction = newest_reaction_;
  if (reaction == nullptr || reaction->next() != nullptr) return nullptr;
  if (reaction->action() == NativeReaction::run) {
    auto* native = static_cast<NativeReaction*>(reaction);
    return native->leads_to_ != nullptr ? native->leads_to_ : native->subject_;
  }
  auto* then = static_cast<ThenReaction*>(reaction);
  auto captured_by = [](Value handler, Entry entry) {
    auto* function = handler.as_if<NativeFunction>();
    return function != nullptr && function->entry == entry ? function->capture(0) : Value();
  };
  // A handler may settle another promise. Of those of `Promise.all`, only the second does.
  for (Value resolver : {then->on_fulfilled_, captured_by(then->on_rejected_, reject_function)}) {
    if (auto* other = captured_by(resolver, resolve_function).as_if<Promise>()) return other;
  }
  return then->capability_.promise.as_if<Promise>();
}

void Promise::add_reaction(Runtime& runtime, Reaction* reaction) {
  JobQueue& jobs = JobQueue::current(runtime);
  jobs.capture_async_value(reaction);
  if (state_ == State::Rejected && !is_handled_) jobs.withdraw_if_newest(this);
  is_handled_ = true;
  if (state_ != State::Pending) return schedule(jobs, reaction);
  reaction->set_next(newest_reaction_);
  newest_reaction_.set(this, reaction);
}

void Promise::settle(Runtime& runtime, State state, Value result) {
  HUNCH_ASSERT(state_ == State::Pending);
  state_ = state;
  result_.set(this, result);
  if (newest_reaction_ == nullptr) return;
  JobQueue& jobs = JobQueue::current(runtime);
  Job* oldest = nullptr;
  for (Job* reaction = newest_reaction_; reaction != nullptr;) {
    Job* older = reaction->next();
    reaction->set_next(oldest);
    oldest = std::exchange(reaction, older);
  }
  newest_reaction_.set_without_barrier(nullptr);
  while (oldest != nullptr) {
    schedule(jobs, static_cast<Reaction*>(std::exchange(oldest, oldest->next())));
  }
}

void Promise::schedule(JobQueue& jobs, Reaction* reaction) const {
  if (state_ == State::Fulfilled) reaction->flags_ |= Reaction::subclass_flag;
  reaction->value_.set(reaction, result_);
  jobs.enqueue_captured(reaction);
}

Result<Value> promise_resolve(Runtime& runtime, Value constructor, Value value) {
  if (auto* promise = value.as_if<Promise>()) {
    Value own = has_usual_constructor(runtime, promise)
                    ? intrinsic(runtime, Intrinsic::PromiseConstructor)
                    : TRY(promise->get(runtime, runtime.names.constructor));
    if (own == constructor) return value;
  }
  if (constructor == Value(intrinsic(runtime, Intrinsic::PromiseConstructor))) {
    Promise* promise = Promise::create(runtime);
    TRY(promise->resolve(runtime, value));
    return promise;
  }
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, constructor));
  TRY(capability.settle(runtime, true, value));
  return capability.promise;
}

Result<Value> promise_then(Runtime& runtime, const Call& call) {
  auto* promise = call.this_value.as_if<Promise>();
  if (promise == nullptr) {
    return throw_type_error(runtime,
                            "Method Promise.prototype.then called on incompatible receiver {}",
                            describe(call.this_value));
  }
  if (has_usual_species(runtime, promise)) return promise->chain(runtime, call[0], call[1]);
  Value constructor = TRY(species_constructor(runtime, promise, Intrinsic::PromiseConstructor));
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, constructor));
  promise->then(runtime, call[0], call[1], capability);
  return capability.promise;
}

}  // namespace hunch::internal
