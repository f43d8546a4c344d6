// The state of async functions and async generators, and async iteration over a synchronous
// iterator.
#pragma once

#include "runtime/iteration.h"
#include "runtime/language/generator.h"
#include "runtime/promises/promise.h"

namespace hunch::internal {

class AsyncFunctionState : public Generator {
 public:
  static constexpr KindRange kinds = CellKind::AsyncFunctionState;
  using Generator::Generator;

  // Not yet started.
  static AsyncFunctionState* create(Runtime& runtime, Function* callee);

  Field<Promise*> promise;
};

class AsyncGenerator : public Generator {
 public:
  static constexpr KindRange kinds = CellKind::AsyncGenerator;
  using Generator::Generator;

  // `next`, `throw` or `return`.
  Result<Promise*> request(Runtime& runtime, bytecode::ResumeMode mode, Value value);
  // Goes on after an `await`.
  Result<void> continue_with(Runtime& runtime, bytecode::ResumeMode mode, Value value);

 private:
  class Request;

  Result<void> serve_requests(Runtime& runtime);
  Result<void> run(Runtime& runtime, bytecode::ResumeMode mode, Value value);
  Result<void> answer(Runtime& runtime, Result<Value> outcome, bool is_done);
  static Result<void> finish_return(Runtime& runtime, Cell* generator, bool is_fulfilled,
                                    Value value);

  Field<Request*> first_request_;
  Field<Request*> last_request_;
  bool is_busy_ = false;  // with the first request
};

class AsyncFromSyncIterator : public Object {
 public:
  static constexpr KindRange kinds = CellKind::AsyncFromSyncIterator;
  AsyncFromSyncIterator(Shape* shape, IteratorRecord record) : Object(shape), inner(record) {}

  const IteratorRecord inner;
};

}  // namespace hunch::internal
