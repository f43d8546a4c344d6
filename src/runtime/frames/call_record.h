// One line of a stack trace: what is kept of a call, and what can be told from it later.
#pragma once

#include <string>
#include <vector>

#include "runtime/frames/stack_walk.h"

namespace hunch::internal {

struct SourcePoint {
  const syntax::Source* source = nullptr;  // null if it is not known
  uint32_t position = 0;
};

// The offset is that of an instruction.
SourcePoint locate_instruction(FunctionCode* code, uint32_t offset);
// "a.js:3:7"
std::string format_point(SourcePoint point);

// Making one copies three words. Names, lines and columns are found only when they are asked for.
struct CallRecord {
  // The code, unless the function is a built-in.
  FunctionCode* script_code() const;
  // Unknown for a built-in.
  SourcePoint point() const;
  // Both are empty if there is none.
  std::string function_name() const;
  std::string type_name() const;
  // "async Cart.total (a.js:3:7)"
  std::string format() const;

  Cell* function;  // a `FunctionCode` or a `NativeFunction`
  // What tells the class of `this`, mostly its prototype: an error must not keep `this` alive.
  Object* receiver_class = nullptr;
  uint32_t offset = 0;  // of an instruction; for a call that awaits, its generator's state
  bool is_construct = false;
  bool is_awaiting = false;
  uint16_t no_pointer = UINT16_MAX;  // so that the collector takes this word for a number
};

// The running calls, newest first, and then the async functions that await the oldest. Runs no
// script and makes no cell. See `StackTrace::attach` for `skip_through`.
void record_calls(Runtime& runtime, size_t limit, Object* skip_through,
                  std::vector<CallRecord>& records);

}  // namespace hunch::internal
