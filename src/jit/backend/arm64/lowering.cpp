// What AArch64 wants of operands: few constants fit an instruction, but a shift or a product may.
#include "jit/backend/lowering.h"

#include "assembler/assembler.h"

namespace hunch::internal::jit {

namespace {

bool is_sum(Op op) { return op == Op::Int32Add || op == Op::Int32Subtract; }
bool is_bitwise(Op op) { return op == Op::Int32And || op == Op::Int32Or || op == Op::Int32Xor; }
bool is_shift(Op op) {
  return op == Op::Int32ShiftLeft || op == Op::Int32ShiftRight || op == Op::Uint32ShiftRight;
}

// Whether a shift, with or without a sum, multiplies by it.
bool is_cheap_factor(const Node* factor) {
  if (!factor->is_constant()) return false;
  auto bits = factor->payload<uint32_t>();
  return std::has_single_bit(bits) || std::has_single_bit(bits - 1);
}

class Arm64Lowering final : public Lowering {
 public:
  using Lowering::Lowering;

 private:
  void lower_binary(const Node* node) override;
  void lower_division(const Node* node) override;
  bool is_immediate(ConstantUse use, Width width, uint64_t bits) const override;

  bool can_fold_into(const Node* user, const Node* input) const;
  void lower_folding(const Node* other, const Node* folded);
};

void Arm64Lowering::lower_binary(const Node* node) {
  const Node* left = node->inputs[0];
  const Node* right = node->inputs[1];
  if (node->has_trait(Commutative) &&
      (left->is_constant() || (can_fold_into(node, left) && !right->is_constant()))) {
    std::swap(left, right);
  }
  if (can_fold_into(node, right)) return lower_folding(left, right);

  bool is_negation = left->is_constant() && left->int32() == 0 && !node->has_trait(Commutative);
  is_negation ? use_constant(0) : use_register(left);
  if (node->op == Op::Int32Multiply && is_cheap_factor(right)) {
    use_any(right);
  } else if (node->op == Op::Int32Multiply || node->op == Op::Int32MultiplyChecked) {
    use_register(right);
  } else {
    use_operand(right, is_bitwise(node->op) ? ConstantUse::Mask : ConstantUse::Sum);
  }
  // An addition that overflows is undone, which takes the other operand.
  uses_[0].is_late = node->op == Op::Int32AddChecked && uses_[0].variable == uses_[1].variable;
}

bool Arm64Lowering::can_fold_into(const Node* user, const Node* input) const {
  if (input->block != block_ || use_counts_[input->id] != 1) return false;
  if (input->op == Op::Int32Multiply) {
    return is_sum(user->op) && std::ranges::none_of(input->inputs, is_cheap_factor);
  }
  return (is_sum(user->op) || is_bitwise(user->op)) && is_shift(input->op) &&
         input->inputs[1]->is_constant();
}

void Arm64Lowering::lower_folding(const Node* other, const Node* folded) {
  instruction_.folded = folded;
  use_register(other);
  use_register(folded->inputs[0]);
  is_shift(folded->op) ? use_any(folded->inputs[1]) : use_register(folded->inputs[1]);
}

void Arm64Lowering::lower_division(const Node* node) {
  const Node* divisor = node->inputs[1];
  use_register(node->inputs[0]);
  if (!has_cheap_divisor(node)) {
    use_register(divisor);
  } else if (auto bits = divisor->payload<uint32_t>();
             !std::has_single_bit(bits) ||
             !(is_unsigned_division(node->op) || is_remainder_op(node->op))) {
    bool multiplies_back = is_remainder_op(node->op) || node->has_trait(MayDeoptimize);
    multiplies_back ? use_register(divisor) : use_any(divisor);
    use_bits(Reciprocal(bits).factor, ConstantUse::Data, Width::Bits64);
  }
  for (Use& use : uses_) use.is_late = true;
}

bool Arm64Lowering::is_immediate(ConstantUse use, Width width, uint64_t bits) const {
  switch (use) {
    case ConstantUse::Sum:
      return is_sum_immediate(width, bits);
    case ConstantUse::Mask:
      return is_mask_immediate(width, bits);
    case ConstantUse::Data:
      return bits == 0;
    case ConstantUse::Address:
      return false;
  }
  HUNCH_UNREACHABLE();
}

}  // namespace

void lower(Program& program) { Arm64Lowering(program).run(); }

}  // namespace hunch::internal::jit
