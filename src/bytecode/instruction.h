// Reads one encoded instruction.
#pragma once

#include <cstdint>
#include <span>

#include "bytecode/ops.h"

namespace hunch::internal::bytecode {

// Operands are numbered as in the op's row of the table.
class Instruction {
 public:
  Instruction(const uint16_t* code, uint32_t offset) : units_(code + offset), offset_(offset) {}

  Op op() const { return static_cast<Op>(units_[0]); }
  const OpInfo& info() const { return info_of(op()); }
  uint32_t offset() const { return offset_; }
  uint32_t next_offset() const {
    return offset_ + info().size + (info().has_list ? units_[info().size - 1] : 0);
  }

  uint32_t operand(size_t index) const {
    const uint16_t* unit = units_ + info().offsets[index];
    return unit_count(info().operands[index]) == 1 ? unit[0] : unit[0] | uint32_t{unit[1]} << 16;
  }
  Source source(size_t index) const { return static_cast<Source>(operand(index)); }

  bool has_output() const { return info().has_output(); }
  Register output() const { return units_[1]; }

  bool has_target() const { return info().has_target(); }
  uint32_t target() const { return offset_ + operand(info().operand_count - 1); }

  std::span<const Source> list() const {
    return {reinterpret_cast<const Source*>(units_ + info().size), units_[info().size - 1]};
  }

  // The first operand of a kind that the op is known to have.
  uint32_t operand(Operand kind) const {
    size_t index = 0;
    while (info().operands[index] != kind) index++;
    return operand(index);
  }

  bool falls_through() const { return bytecode::falls_through(op()); }

  // Calls `function` with each register that an operand reads.
  template <typename Function>
  void for_each_input_register(Function function) const {
    auto visit = [&](Source input) {
      if (input >= 0) function(static_cast<Register>(input));
    };
    for (size_t i = 0; i < info().operand_count; i++) {
      if (info().operands[i] == Operand::In) visit(source(i));
    }
    if (!info().has_list) return;
    for (Source input : list()) visit(input);
  }

 private:
  const uint16_t* units_;
  uint32_t offset_;
};

}  // namespace hunch::internal::bytecode
