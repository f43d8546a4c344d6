#include "jit/budget.h"

#include <algorithm>

#include "jit/history.h"

namespace hunch::internal::jit {

namespace {

// A function is hot once it has run about this many units of bytecode, and so many times its own
// size: a large one takes longer to compile, and longer to show all of its paths.
constexpr int64_t base_budget = 12'000;
constexpr int64_t budget_per_unit = 40;
// Each time that its code is thrown away, it must run twice as long again, up to a point.
constexpr uint32_t max_doublings = 10;
// Machine code belongs to one realm. So each time that another compiles the same bytecode, the next
// must run it twice as long, up to about the time that compiling takes. A host with a context for
// each request then soon stops compiling what it would not earn back.
constexpr uint8_t max_doublings_for_copies = 6;
// Eager compilation falls back on the usual budget for a function that keeps failing.
constexpr uint32_t max_eager_discards = 20;
// Above this many units, compiling would take too much memory.
constexpr size_t max_function_size = 600'000;
constexpr size_t max_size_times_registers = 200'000'000;
// Liveness takes a pass for each level, and each level may be entered and compiled by itself.
constexpr size_t max_loop_depth = 64;

int32_t budget_for(const FunctionCode* code, uint32_t doublings) {
  int64_t budget =
      base_budget + budget_per_unit * static_cast<int64_t>(code->bytecode()->code.size());
  return static_cast<int32_t>(
      std::min<int64_t>(budget << std::min(doublings, max_doublings), INT32_MAX));
}

size_t loop_depth_of(const bytecode::FunctionBytecode& function) {
  std::vector<std::pair<uint32_t, size_t>> nests;  // the header and depth of each outermost loop
  size_t deepest = 0;
  for (uint32_t at = 0; at < function.code.size(); at = function.at(at).next_offset()) {
    if (function.at(at).op() != bytecode::Op::Loop) continue;
    uint32_t header = function.at(at).target();
    size_t depth = 1;
    for (; !nests.empty() && nests.back().first >= header; nests.pop_back()) {
      depth = std::max(depth, nests.back().second + 1);
    }
    nests.emplace_back(header, depth);
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

}  // namespace

bool may_compile(FunctionCode* code, const Options& options) {
  size_t size = code->bytecode()->code.size();
  return size <= max_function_size && size * code->register_count <= max_size_times_registers &&
         loop_depth_of(*code->bytecode()) <= max_loop_depth &&
         (options.compile_only.empty() ||
          std::ranges::count(options.compile_only, code->name()) != 0);
}

int32_t first_budget(const FunctionCode* code, const Options& options) {
  return options.jit == Jit::Eager ? 0 : budget_for(code, code->bytecode()->compiled_copies);
}

int32_t calls_before_recompiling(const Options& options) {
  constexpr int32_t worth_a_compilation = 100'000;
  constexpr int32_t under_stress = 100;
  return options.stress_deopt || options.stress_types ? under_stress : worth_a_compilation;
}

void note_first_compilation(const FunctionCode* code) {
  uint8_t& copies = code->bytecode()->compiled_copies;
  if (copies < max_doublings_for_copies) copies++;
}

int32_t next_budget(FunctionCode* code, const Options& options) {
  const History& history = History::of(code);
  if (history.cannot_be_compiled) return INT32_MAX;
  if (options.jit == Jit::Eager && history.discard_count < max_eager_discards) {
    return static_cast<int32_t>(history.discard_count * code->call_cost / 2);
  }
  if (!history.loop_entries.empty()) return base_budget / 16;
  return budget_for(code, history.discard_count / 2);
}

}  // namespace hunch::internal::jit
