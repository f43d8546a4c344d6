// The machine code that all of a runtime's compiled functions share.
#pragma once

#include <array>

#include "assembler/executable_memory.h"
#include "jit/backend/conventions.h"
#include "runtime/frames/frame.h"

namespace hunch::internal::jit {

class Deoptimizer;

// Rare work that is done in C++ without disturbing any register. The first argument and the result
// are in the scratch register, and a second argument is in `second_slow_argument`.
enum class SlowPath : uint8_t {
  Poll,             // zero for an exception
  Allocate,         // a size
  WriteBarrier,     // the owner, and the address
  RopeAt,           // a rope, and an index
  FromCharCode,     // a code unit
  StrictEqual,      // two values
  ToBoolean,        // a value
  TruncateFloat64,  // the bits of a double
  AncestryOf,       // a cell; zero if it has none
  TableEntry,       // a cell, and a selector
  FalseClaim,       // the id of a node; it does not return
  Count,
};

struct Stubs {
  // False if there is no room for them.
  [[nodiscard]] bool generate(Runtime& runtime, Deoptimizer& deoptimizer);

  const void* slow_path(SlowPath path, bool saves_floats) const {
    return slow_paths[static_cast<size_t>(path)][saves_floats];
  }

  // From C++, once a `CompiledActivation` has been linked.
  Result<Value> (*enter_function)(Runtime&, const Call&, const void* entry);
  Result<Value> (*enter_loop)(Runtime&, Frame*, const void* entry);
  // A direct entry for any value, which goes through `Callable::entry`.
  const void* generic_entry;
  const void* bound_entry;           // the same for a bound function
  const void* deoptimize;            // is called
  const void* deoptimize_on_return;  // is returned to
  // Where there is a link register: calls the C++ function in `second_slow_argument`, as an exit.
  const void* call_out;
  std::array<std::array<const void*, 2>, static_cast<size_t>(SlowPath::Count)> slow_paths;
  const int32_t* stress_counter;

  CodeBlock block;
};

}  // namespace hunch::internal::jit
