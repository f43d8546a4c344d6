// Turns nodes into instructions. It works backwards, so a node that its users have folded into
// themselves is known to be unwanted by the time that it is reached.
#pragma once

#include <map>
#include <tuple>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

constexpr bool is_unsigned_division(Op op) {
  return op == Op::Uint32Divide || op == Op::Uint32Remainder;
}
constexpr bool is_remainder_op(Op op) {
  return op == Op::Int32Remainder || op == Op::Uint32Remainder || op == Op::Int32RemainderChecked;
}
// Whether a division is done by multiplying or shifting.
bool has_cheap_divisor(const Node* division);

// To divide by a constant, multiply by its reciprocal, rounded up to 32 bits. That rounds the
// quotient down, so a negative one gets one more. See Granlund and Montgomery (1994).
struct Reciprocal {
  explicit Reciprocal(uint32_t divisor)
      : shift(31 + std::bit_width(divisor - 1)), factor((int64_t{1} << shift) / divisor + 1) {}

  int shift;
  int64_t factor;
};

// What an instruction does with a constant.
enum class ConstantUse : uint8_t { Sum, Mask, Data, Address };

// Each processor derives from this, and defines `lower`.
class Lowering {
 public:
  explicit Lowering(Program& program);
  void run();

 protected:
  ~Lowering() = default;

  // For each processor.
  virtual void lower_binary(const Node* node) = 0;
  virtual void lower_division(const Node* node) = 0;
  // Whether the instruction had better hold it than a register, which a loop fills only once.
  virtual bool is_immediate(ConstantUse use, Width width, uint64_t bits) const = 0;

  // lowering.cpp: the walk, and variables.
  void count_uses();
  void estimate_frequencies();
  void lower_phis(const Block* block);
  void lower_block(const Block* block);
  void keep_alive(const Node* value);
  void keep_state_alive(const Node* state);
  VariableId make_variable(const Block* block, bool is_float);
  VariableId variable_for(const Node* node);
  VariableId constant_variable(uint64_t bits, bool is_float);
  VariableId entry_variable(Register arrives_in);
  Register arrival_register(const Node* node) const;

  // lowering_operands.cpp: what each op wants.
  void lower_node(const Node* node);
  void lower_access(const Node* node);
  void lower_call(const Node* node);
  void lower_condition(const Node* condition);
  void lower_test(const Node* test);
  void lower_comparison(const Node* test, Width width);
  bool is_unchanged_since(const Node* node) const;
  bool can_fuse(const Node* test, bool is_only_use) const;
  bool can_fold(const Node* load, const Node* test, MemoryType type) const;

  Use& use_variable(VariableId variable, Use::Policy policy);
  Use& use_register(const Node* node);
  Use& use_any(const Node* node);
  Use& use_non_constant(const Node* node);
  Use& use_register_or_constant(const Node* node);
  Use& use_constant(uint64_t bits);
  Use& use_bits(uint64_t bits, ConstantUse use, Width width);
  // As `use_any` and `use_register_or_constant`, but a constant may get a register.
  Use& use_operand(const Node* node, ConstantUse use);
  Use& use_register_or_immediate(const Node* node, ConstantUse use);
  Use& use_pointer(const Node* base, bool is_ref);
  Use& use_base(const Node* access);
  Use& use_loaded(const Node* load);
  void hint(const Use& use, RegisterIndex wanted);

  Program& program_;
  Graph& graph_;
  std::vector<uint32_t> use_counts_;  // by node; a use by a state counts
  // By node: a number that goes up with each block, and each node that may change memory.
  std::vector<uint32_t> epochs_;
  std::vector<const Block*> kept_alive_in_;  // by node: the last block whose states have named it
  // By the id of the block that they belong to, their bits, and whether they are doubles.
  std::map<std::tuple<uint32_t, uint64_t, bool>, VariableId> constants_;
  std::vector<uint32_t> loop_constant_counts_;

  // The instruction in the making.
  const Block* block_ = nullptr;
  Instruction instruction_;
  std::vector<Use> uses_;
  std::vector<StateUse> state_uses_;
};

}  // namespace hunch::internal::jit
