// The dispatch loop.
//
// Each handler ends in its own indirect jump. A tree of direct branches, weighted by how often ops
// run, was up to a quarter slower on Octane, even on a processor that predicts indirect jumps
// badly.
#include "interpreter/handlers/calls.h"
#include "interpreter/handlers/control.h"
#include "interpreter/handlers/literals.h"
#include "interpreter/handlers/operators.h"
#include "interpreter/handlers/properties.h"
#include "interpreter/handlers/variables.h"

namespace hunch::internal::interpreter {

Result<Value> run(Runtime& runtime, Stack& stack, Frame* frame) {
#define HUNCH_ROW(name, ...) &&name,
  static const void* const handlers[] = {HUNCH_BYTECODE_OPS(HUNCH_ROW)};
#undef HUNCH_ROW
  Machine machine{runtime, stack};
  Outcome outcome = Outcome::Next;

  while (frame != nullptr) {
    machine.switch_to(frame);
    goto* handlers[*machine.pc];

#define HUNCH_ROW(name, ...)                                  \
  name:                                                       \
  outcome = execute(Step<Op::name>{machine});                 \
  if (HUNCH_UNLIKELY(outcome != Outcome::Next)) goto stopped; \
  goto* handlers[*machine.pc];
    HUNCH_BYTECODE_OPS(HUNCH_ROW)
#undef HUNCH_ROW

  stopped:
    if (outcome == Outcome::Left) return machine.result;
    frame = unwind(runtime, machine.frame());
  }
  return Exception{};
}

}  // namespace hunch::internal::interpreter
