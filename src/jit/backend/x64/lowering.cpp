// What x86-64 wants of operands: arithmetic overwrites its first, and division has two registers.
#include "jit/backend/lowering.h"

namespace hunch::internal::jit {

namespace {

class X64Lowering final : public Lowering {
 public:
  using Lowering::Lowering;

 private:
  void lower_binary(const Node* node) override;
  void lower_division(const Node* node) override;
  bool is_immediate(ConstantUse use, Width width, uint64_t bits) const override { return true; }
};

void X64Lowering::lower_binary(const Node* node) {
  const Node* left = node->inputs[0];
  const Node* right = node->inputs[1];
  bool is_commutative = node->has_trait(Commutative);
  if (is_commutative && left->is_constant()) std::swap(left, right);
  use_any(left);
  use_any(right);
  // An addition or a subtraction that overflows is undone, which takes the other operand.
  bool cannot_be_undone =
      node->op == Op::Int32MultiplyChecked ||
      (node->op == Op::Int32AddChecked && uses_[0].variable == uses_[1].variable);
  uses_[0].is_late = cannot_be_undone;
  uses_[1].is_late = cannot_be_undone || !is_commutative;
}

void X64Lowering::lower_division(const Node* node) {
  if (has_cheap_divisor(node)) {
    use_register(node->inputs[0]).is_late = true;
    return;
  }
  use_any(node->inputs[0]);
  use_any(node->inputs[1]);
  instruction_.clobbers = set_of({Register::Rax, Register::Rdx});
  instruction_.output_register =
      index_of(is_remainder_op(node->op) ? Register::Rdx : Register::Rax);
}

}  // namespace

void lower(Program& program) { X64Lowering(program).run(); }

}  // namespace hunch::internal::jit
