// Async functions and modules as their bytecode sees them, and what they need of promises.
#pragma once

#include "runtime/language/generator.h"

namespace hunch::internal {

class Scope;

// A call of an async function, or a module's code, with or without `await`.
class AsyncFunctionState : public Generator {
 public:
  static constexpr KindRange kinds = CellKind::AsyncFunctionState;
  using Generator::Generator;

  // Settled by the code's end. Each `resume` returns it, and throws only on a termination or a full
  // stack. Null for a module without `await`, whose `resume` returns undefined or throws.
  Field<Object*> promise;
  // Of a module. Calling its function makes this scope and the functions in it, and returns this
  // object; the first `resume` runs the statements.
  Field<Scope*> module_scope;
};

// These are defined with promises, async generators and modules.

Object* create_pending_promise(Runtime& runtime);
Result<void> resolve_promise(Runtime& runtime, Object* promise, Value resolution);
Result<void> reject_promise(Runtime& runtime, Object* promise, Value reason);
// Await: has a job resume the generator once the value settles. The generator suspends right after
// this returns, which is how an async generator tells an `await` from a `yield`. Its bytecode does
// all other awaiting itself: of what it yields and returns, and of a `return` request's value.
Result<void> await_value(Runtime& runtime, Generator* generator, Value value);
// An object of the kind AsyncGenerator with an empty queue. The caller starts it.
Generator* create_async_generator(Runtime& runtime, Object* prototype);
Object* create_async_from_sync_iterator(Runtime& runtime, Value iterator, Value next);

Result<Value> import_dynamically(Runtime& runtime, Script* importer, Value specifier,
                                 Value options);
Result<Object*> import_meta_of(Runtime& runtime, Script* module);

}  // namespace hunch::internal
