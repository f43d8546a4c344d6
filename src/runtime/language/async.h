// The state of async functions and async generators, and async iteration over a synchronous
// iterator.
#pragma once

#include "runtime/iteration.h"
#include "runtime/language/generator.h"
#include "runtime/promises/promise.h"

namespace hunch::internal {

class Scope;

// A call of an async function, or a module's code, with or without `await`.
class AsyncFunctionState : public Generator {
 public:
  static constexpr KindRange kinds = CellKind::AsyncFunctionState;
  using Generator::Generator;

  static Shape* usual_shape(Runtime& runtime);

  // Settled by the code's end. Each `resume` returns it, and throws only on a termination or a full
  // stack. Null for a module without `await`, whose `resume` returns undefined or throws.
  Field<Promise*> promise;
  // Of a module. Calling its function makes this scope and the functions in it, and returns this
  // object; the first `resume` runs the statements.
  Field<Scope*> module_scope;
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
