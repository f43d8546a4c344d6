// Checks each instruction and each edge, with the loops and the liveness that the compiler sees.
#include "bytecode/verifier.h"

#include "bytecode/liveness.h"

namespace hunch::internal::bytecode {

namespace {

void verify_edge(const FunctionBytecode& function, const Liveness& liveness, uint32_t from,
                 uint32_t to, bool is_exception) {
  HUNCH_CHECK(to > from && to < function.code.size());
  HUNCH_CHECK((function.at(to).op() == Op::Catch) == is_exception);
  const LoopInfo* loop = liveness.loop_around(to);
  if (loop != nullptr && loop->header == to) loop = loop->parent;
  HUNCH_CHECK(loop == nullptr || loop->header <= from);
}

void verify_instruction(const FunctionBytecode& function, const Liveness& liveness,
                        Instruction instruction) {
  uint32_t offset = instruction.offset();
  if (instruction.has_output()) {
    HUNCH_CHECK(instruction.output() != callee_register);
    HUNCH_CHECK(instruction.output() < function.register_count);
  }
  instruction.for_each_input_register(
      [&](Register input) { HUNCH_CHECK(input < function.register_count); });

  auto verify_jump = [&](uint32_t to) { verify_edge(function, liveness, offset, to, false); };
  if (instruction.falls_through()) verify_jump(instruction.next_offset());
  if (const Handler* handler = liveness.handler_for(offset)) {
    verify_edge(function, liveness, offset, handler->target, true);
  }
  if (instruction.op() == Op::Loop) {
    HUNCH_CHECK(instruction.target() <= offset);
    HUNCH_CHECK(liveness.loop_at(instruction.target()) == liveness.loop_around(offset));
  } else if (instruction.has_target()) {
    verify_jump(instruction.target());
  } else if (instruction.op() == Op::Switch) {
    for (uint32_t to : function.switch_tables[instruction.operand(1)].targets) verify_jump(to);
  } else if (instruction.op() == Op::Suspend) {
    HUNCH_CHECK(function.at(instruction.next_offset()).op() == Op::Resume);
  }
}

}  // namespace

void verify(Arena& arena, const FunctionBytecode& function) {
  Liveness liveness(arena, function);
  bool suspends = false;
  bool is_fallen_into = true;
  for (uint32_t offset = 0; offset < function.code.size();) {
    Instruction instruction = function.at(offset);
    HUNCH_CHECK(is_fallen_into || liveness.is_jump_target(offset));
    verify_instruction(function, liveness, instruction);
    suspends |= instruction.op() == Op::Suspend;
    is_fallen_into = instruction.falls_through();
    offset = instruction.next_offset();
  }
  if (suspends) return;
  liveness.live_before(0).for_each([&](uint32_t unwritten) {
    HUNCH_CHECK(unwritten < first_parameter_register + function.parameter_count);
  });
}

}  // namespace hunch::internal::bytecode
