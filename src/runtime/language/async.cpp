#include "runtime/language/async.h"

#include "runtime/errors.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"

namespace hunch::internal {

using bytecode::ResumeMode;

namespace {

Result<void> resume_after_await(Runtime& runtime, Cell* generator, bool is_fulfilled, Value value) {
  ResumeMode mode = is_fulfilled ? ResumeMode::Next : ResumeMode::Throw;
  if (auto* async_generator = as_if<AsyncGenerator>(generator))
    return async_generator->continue_with(runtime, mode, value);
  TRY(as<Generator>(generator)->resume(runtime, mode, value));
  return {};
}

}  // namespace

class AsyncGenerator::Request : public Cell {
 public:
  Request(ResumeMode mode, Value own_value, Promise* own_promise)
      : Cell(CellKind::Internal, Tracing::Words, static_cast<uint32_t>(mode)),
        value(own_value),
        promise(own_promise) {}

  ResumeMode mode() const { return static_cast<ResumeMode>(header_word_); }

  const Value value;
  Promise* const promise;
  Field<Request*> next;
};

Result<Promise*> AsyncGenerator::request(Runtime& runtime, ResumeMode mode, Value value) {
  Promise* promise = Promise::create(runtime);
  auto* request = make<Request>(runtime, mode, value, promise);
  if (first_request_.get() == nullptr) {
    first_request_.set(this, request);
  } else {
    last_request_->next.set(last_request_, request);
  }
  last_request_.set(this, request);
  TRY(serve_requests(runtime));
  return promise;
}

Result<void> AsyncGenerator::continue_with(Runtime& runtime, ResumeMode mode, Value value) {
  TRY(run(runtime, mode, value));
  return serve_requests(runtime);
}

Result<void> AsyncGenerator::serve_requests(Runtime& runtime) {
  while (!is_busy_ && first_request_.get() != nullptr) {
    is_busy_ = true;
    ResumeMode mode = first_request_->mode();
    Value value = first_request_->value;
    if (state.as_int32() == 0 && mode != ResumeMode::Next) finish();
    if (state.as_int32() != finished) {
      TRY(run(runtime, mode, value));
    } else if (mode != ResumeMode::Return) {
      TRY(answer(runtime,
                 mode == ResumeMode::Next ? Result<Value>(Value()) : runtime.throw_value(value),
                 true));
    } else if (Promise::await(runtime, value, finish_return, this).threw()) {
      TRY(answer(runtime, Exception{}, true));
    }
  }
  return {};
}

Result<void> AsyncGenerator::run(Runtime& runtime, ResumeMode mode, Value value) {
  Result<Value> outcome = resume(runtime, mode, value);
  bool is_awaiting = !outcome.threw() && outcome.value().is_hole();
  return is_awaiting ? Result<void>() : answer(runtime, outcome, state.as_int32() == finished);
}

Result<void> AsyncGenerator::answer(Runtime& runtime, Result<Value> outcome, bool is_done) {
  Promise* promise = first_request_->promise;
  first_request_.set(this, first_request_->next);
  if (outcome.threw()) {
    promise->reject(runtime, TRY(runtime.catch_exception()));
  } else {
    TRY(promise->resolve(runtime, create_iterator_result(runtime, outcome.value(), is_done)));
  }
  is_busy_ = false;
  return {};
}

Result<void> AsyncGenerator::finish_return(Runtime& runtime, Cell* generator, bool is_fulfilled,
                                           Value value) {
  auto* self = as<AsyncGenerator>(generator);
  TRY(self->answer(runtime, is_fulfilled ? Result<Value>(value) : runtime.throw_value(value),
                   true));
  return self->serve_requests(runtime);
}

// An async generator returns the hole, which tells awaiting from yielding.
Result<Value> language::begin_await(Runtime& runtime, Arguments arguments) {
  TRY(Promise::await(runtime, arguments[1], resume_after_await, arguments[0].as_cell()));
  auto* function = arguments[0].as_if<AsyncFunctionState>();
  return function != nullptr ? Value(function->promise.get()) : Value::hole();
}

Result<Value> language::resolve_async(Runtime& runtime, Arguments arguments) {
  Promise* promise = arguments[0].as<AsyncFunctionState>()->promise;
  TRY(promise->resolve(runtime, arguments[1]));
  return promise;
}

Result<Value> language::reject_async(Runtime& runtime, Arguments arguments) {
  Promise* promise = arguments[0].as<AsyncFunctionState>()->promise;
  promise->reject(runtime, arguments[1]);
  return promise;
}

Result<Value> language::open_async_iterator(Runtime& runtime, Arguments arguments) {
  Value iterable = arguments[0];
  if (iterable.is_nullish()) return throw_subject_is_not(runtime, iterable, "async iterable");
  Value method = TRY(get_method(runtime, iterable, runtime.symbols.async_iterator));
  if (method.is_undefined()) {
    IteratorRecord inner = TRY(get_subject_iterator(runtime, iterable));
    return make_object<AsyncFromSyncIterator>(
        runtime, intrinsic(runtime, Intrinsic::AsyncFromSyncIteratorPrototype), inner);
  }
  Value iterator = TRY(call_function(runtime, method, iterable));
  if (!iterator.is_object())
    return throw_type_error(runtime, "Result of the Symbol.asyncIterator method is not an object");
  return iterator;
}

}  // namespace hunch::internal
