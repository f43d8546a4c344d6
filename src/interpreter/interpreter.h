// The interpreter's entries.
#pragma once

#include <span>

#include "runtime/frames/frame.h"

namespace hunch::internal {

// The `script_entry` of a runtime: runs the function's compiled code if it has any, and otherwise
// interprets it.
Result<Value> enter_script_function(Runtime& runtime, const Call& call);

// For deoptimization: pushes a frame whose registers and `pc` the caller fills in, with a copy of
// the arguments. It draws on a reserve at the end of the stack, and is null once that is used up.
Frame* push_rebuilt_frame(Runtime& runtime, FunctionCode* code, Frame* caller,
                          std::span<const Value> arguments);

// Runs rebuilt frames in a new activation until the oldest returns, and pops them.
//
// Each older frame is in the middle of its instruction, waiting for the next one's result. The
// newest is about to run its instruction or, if `has_run`, has just got `result`, which may be an
// exception. A result completes an instruction in the way that its op implies: it goes to the
// output or is dropped; a `Construct` op takes `constructed` for one that is no object; a
// comparison, fused with a jump or not, applies its sense; `InstanceOf` converts it to a boolean.
Result<Value> resume_frames(Runtime& runtime, Frame* newest, bool has_run, Result<Value> result);

}  // namespace hunch::internal
