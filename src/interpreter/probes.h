// Lets a tool count the runs of chosen instructions in both tiers, and look at their operands.
#pragma once

#include <array>
#include <optional>

#include "runtime/frames/frame.h"

namespace hunch::internal {

// Compiled code refers to it, so it must last for as long as that code is valid.
class Probe {
 public:
  static constexpr size_t operand_count = 4;
  struct Operand {
    Value value;
    bool is_length = false;  // of an array that is not shown; see `takes_lengths`
  };
  using Values = std::array<Operand, operand_count>;

  // It must set `countdown` anew. It may allocate, but runs no script and changes no value.
  virtual void look(const Values& values) = 0;

  // Each run of the instruction takes one off, and the run that reaches zero calls `look`.
  int32_t countdown = 1;
  // What `look` is given. An object that is named here cannot be optimized away.
  std::array<std::optional<bytecode::Source>, operand_count> operands;
  // Whether compiled code may give the length of an array that it has made, which then still can
  // be.
  bool takes_lengths = false;

 protected:
  ~Probe() = default;
};

// See `interpreter::Stack::prober`.
class Prober {
 public:
  // Before the interpreter runs a call, a `CallRuntime` or a `Throw`. This does the counting.
  virtual void on_instruction(Frame* frame) = 0;
  // For the compiler. Null if the instruction has none.
  virtual Probe* find_probe(const FunctionCode* code, uint32_t offset) = 0;

  // Calls from one function of this script to another need not be reported. Only to compare with.
  const Script* unprobed_script = nullptr;

 protected:
  ~Prober() = default;
};

}  // namespace hunch::internal
