// A forward flow analysis. An instruction's fact changes at most twice, so it is linear.
#include "regexp/stack_tops.h"

#include <algorithm>

namespace hunch::internal::regexp {

std::vector<StackTop> find_stack_tops(const Program& program) {
  constexpr StackTop unreached = -3;
  std::vector<StackTop> tops(program.instructions.size(), unreached);
  std::vector<uint32_t> pending;
  auto flow = [&](uint32_t address, StackTop top) {
    StackTop merged = tops[address] == unreached || tops[address] == top ? top : varying_top;
    if (std::exchange(tops[address], merged) != merged) pending.push_back(address);
  };

  flow(0, empty_stack);
  while (!pending.empty()) {
    uint32_t address = pending.back();
    pending.pop_back();
    const Instruction& instruction = program.instructions[address];
    Op op = instruction.op;
    // Resuming a split pops its entry, and leaving a lookaround pops all that the body pushed.
    bool jumps = op == Op::Jump || op == Op::Loop;
    if (jumps || op == Op::Split || op == Op::JumpIfBelow || op == Op::EnterLookaround) {
      flow(instruction.target, tops[address]);
    }
    if (!jumps && op != Op::AcceptLookaround && op != Op::RejectLookaround && op != Op::Match) {
      flow(address + 1, instruction.pushes ? static_cast<StackTop>(address) : tops[address]);
    }
  }
  std::ranges::replace(tops, unreached, varying_top);
  return tops;
}

}  // namespace hunch::internal::regexp
