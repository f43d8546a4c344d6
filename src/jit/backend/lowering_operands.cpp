// What each op wants of its operands, and which nodes are folded into their users.
//
// An output may get the register of an operand that is not needed afterwards, even if the state
// names it. So an op that writes its output before it has finished checking marks its operands as
// late, or restores them before it deoptimizes.
#include <algorithm>

#include "jit/backend/call_layout.h"
#include "jit/backend/lowering.h"

namespace hunch::internal::jit {

namespace {

// Keeps the sum of an address's parts within 32 bits.
constexpr uint32_t max_folded_index = 1 << 24;

}  // namespace

bool has_cheap_divisor(const Node* division) {
  const Node* divisor = division->inputs[1];
  if (!divisor->is_constant()) return false;
  if (is_unsigned_division(division->op)) return std::has_single_bit(divisor->payload<uint32_t>());
  return divisor->int32() >= 2;
}

void Lowering::lower_node(const Node* node) {
  auto input = [&](uint32_t index) { return node->inputs[index]; };
  switch (node->op) {
    case Op::Constant:
    case Op::Phi:
    case Op::FrameState:
    case Op::VirtualObject:
    case Op::ObjectState:
    case Op::Alias:
    case Op::Checkpoint:
    case Op::Rely:
    case Op::Claim:
      HUNCH_UNREACHABLE();

    case Op::Allocate:
      use_bits(node->pointed_payload<Allocation>().header, ConstantUse::Data, Width::Bits64)
          .is_late = true;
      return;

    case Op::CountDown:
    case Op::Poll:
    case Op::Jump:
    case Op::Deoptimize:
    case Op::Unreachable:
      return;

    case Op::Parameter:
    case Op::ArgumentCount:
    case Op::ArgumentVector:
      if (graph_.is_loop_entry) {
        use_variable(entry_variable(loop_frame_register), Use::Policy::Register);
      } else if (node->op == Op::Parameter) {
        use_variable(entry_variable(count_register), Use::Policy::Any);
      }
      return;

    case Op::UnboxInt32:
    case Op::UnboxBoolean:
    case Op::BooleanToInt32:
    case Op::Compress:
    case Op::Opaque:
    case Op::Blackhole:
      use_any(input(0));
      return;

    case Op::Int32ToFloat64:
    case Op::Uint32ToFloat64:
    case Op::Int32CountLeadingZeros:
      use_non_constant(input(0));
      return;

    case Op::BoxInt32:
    case Op::BoxFloat64:
    case Op::BoxBoolean:
    case Op::UnboxFloat64:
    case Op::UnboxFloat64Checked:
    case Op::TruncateFloat64:
    case Op::TruncateNumber:
    case Op::Float64ToInt32Checked:
    case Op::Uint32ToInt32Checked:
    case Op::Decompress:
    case Op::Int32ToWord:
    case Op::WordToInt32:
    case Op::WordToFloat64:
    case Op::Float64Negate:
    case Op::Float64Absolute:
    case Op::Float64SquareRoot:
    case Op::Switch:
      use_register(input(0));
      return;

    case Op::ShapeOf:
      use_pointer(input(0), false);
      return;

    case Op::SetShape:
      use_pointer(input(0), false);
      use_bits(node->payload<Transition>().to, ConstantUse::Data, Width::Bits32);
      return;

    case Op::Float64Round:
      use_register(input(0)).is_late = node->payload<Rounding>() == Rounding::HalfUp;
      return;

    case Op::AncestorOf:
      use_register(input(0)).is_late = true;
      return;

    case Op::FromCharCode:
    case Op::AncestryOf:
    case Op::TableEntry:
    case Op::Float64Minimum:
    case Op::Float64Maximum:
      for (const Node* operand : node->inputs) use_register(operand).is_late = true;
      return;

    case Op::Int32Add:
    case Op::Int32Subtract:
    case Op::Int32Multiply:
    case Op::Int32And:
    case Op::Int32Or:
    case Op::Int32Xor:
    case Op::Int32AddChecked:
    case Op::Int32SubtractChecked:
    case Op::Int32MultiplyChecked:
      return lower_binary(node);

    case Op::WordAdd:
    case Op::WordSubtract:
    case Op::WordMultiply:
    case Op::WordAnd:
    case Op::WordOr:
    case Op::WordXor:
      use_register(input(0));
      use_register(input(1)).is_late = true;
      return;

    case Op::Float64Add:
    case Op::Float64Subtract:
    case Op::Float64Multiply:
    case Op::Float64Divide: {
      bool is_swapped = node->has_trait(Commutative) && input(0)->is_constant();
      use_register(input(is_swapped ? 1 : 0));
      use_operand(input(is_swapped ? 0 : 1), ConstantUse::Data);
      return;
    }

    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Uint32ShiftRight:
    case Op::WordShiftLeft:
    case Op::WordShiftRight:
    case Op::WordShiftRightUnsigned:
    case Op::CharCodeAt:
      use_register(input(0));
      use_register_or_constant(input(1));
      return;

    case Op::Int32Divide:
    case Op::Int32Remainder:
    case Op::Uint32Divide:
    case Op::Uint32Remainder:
    case Op::Int32DivideChecked:
    case Op::Int32RemainderChecked:
      return lower_division(node);

    case Op::Int32Compare:
    case Op::Float64Compare:
    case Op::Int32AnyBits:
    case Op::Same:
    case Op::HasTag:
    case Op::HasKind:
    case Op::HasShape:
    case Op::Truthy:
    case Op::StrictEqual:
      return lower_test(node);

    case Op::Not:
      instruction_.test.is_negated = true;
      return lower_condition(input(0));

    case Op::Guard:
    case Op::Verify:
    case Op::Branch:
      return lower_condition(input(0));

    case Op::Select:
      lower_condition(input(0));
      use_operand(input(1), ConstantUse::Data);
      use_operand(input(2), ConstantUse::Data);
      return;

    case Op::Load:
    case Op::Store:
      return lower_access(node);

    case Op::KeepAlive:
      return keep_alive(input(0));

    case Op::Call:
    case Op::CallHelper:
      return lower_call(node);

    case Op::Return:
      return hint(use_any(input(0)), index_of(result_register));
  }
}

// The operands are the base, for a store the value, and the index if there is one.
void Lowering::lower_access(const Node* node) {
  use_base(node);
  uint32_t next = 1;
  if (node->op == Op::Store) {
    const Node* value = node->inputs[next++];
    if (node->payload<MemoryAccess>().type == MemoryType::Float32) {
      use_register(value);
    } else {
      use_register_or_immediate(value, ConstantUse::Data);
    }
  }
  if (next == node->inputs.size()) return;
  const Node* index = node->inputs[next];
  if (index->is_constant() && index->payload<uint32_t>() < max_folded_index) {
    use_any(index);
  } else {
    use_register(index);
  }
}

void Lowering::lower_call(const Node* node) {
  CallLayout layout = layout_of_call(node);
  const CallTarget* target = node->op == Op::Call ? &node->pointed_payload<CallTarget>() : nullptr;
  for (uint32_t i = 0; i < layout.inputs.size(); i++) {
    bool is_ignored = target != nullptr && ((i == ThisInput && !target->reads_this) ||
                                            (i == NewTargetInput && !target->reads_new_target));
    hint(is_ignored ? use_constant(Value::undefined_bits) : use_any(node->inputs[i]),
         layout.inputs[i].index());
  }
  if (target != nullptr && target->is_self && node->inputs[CalleeInput]->is_constant()) {
    program_.constant_self = node->inputs[CalleeInput];
  }
  bool is_script_call = target != nullptr && target->native_entry == nullptr;
  instruction_.clobbers = is_script_call ? allocatable_registers : c_clobbered_registers;
  instruction_.output_register = node->representation == Representation::Float64
                                     ? index_of(FloatRegister{0})
                                     : index_of(result_register);
  program_.has_calls = true;
  program_.may_run_script |= node->has_trait(MayRunScript);
  program_.outgoing_size = std::max(program_.outgoing_size, layout.stack_size);
}

// Tests.

void Lowering::lower_condition(const Node* condition) {
  bool is_only_use = use_counts_[condition->id] == 1;
  while (condition->op == Op::Not) {
    instruction_.test.is_negated = !instruction_.test.is_negated;
    condition = condition->inputs[0];
    is_only_use = is_only_use && use_counts_[condition->id] == 1;
  }
  if (can_fuse(condition, is_only_use)) return lower_test(condition);
  use_non_constant(condition);
}

bool Lowering::is_unchanged_since(const Node* node) const {
  return epochs_[node->id] == epochs_[instruction_.node->id];
}

bool Lowering::can_fuse(const Node* test, bool is_only_use) const {
  switch (test->op) {
    case Op::Int32Compare:
    case Op::Float64Compare:
    case Op::Int32AnyBits:
    case Op::Same:
    case Op::HasTag:
      return is_only_use || test->block == block_;
    default:
      return test->has_trait(Test) && is_only_use && is_unchanged_since(test);
  }
}

void Lowering::lower_test(const Node* test) {
  instruction_.test.node = test;
  switch (test->op) {
    case Op::Int32Compare:
    case Op::Int32AnyBits:
      return lower_comparison(test, Width::Bits32);
    case Op::Same:
      return lower_comparison(test, Width::Bits64);
    case Op::Float64Compare: {
      // Asking whether the right side is above the left gives false for NaN.
      bool is_swapped = test->payload<Comparison>() != Comparison::Equal;
      use_register(test->inputs[is_swapped ? 1 : 0]);
      use_operand(test->inputs[is_swapped ? 0 : 1], ConstantUse::Data);
      return;
    }
    case Op::HasShape:
      use_pointer(test->inputs[0], false);
      use_bits(test->payload<ShapeTest>().shape, ConstantUse::Sum, Width::Bits32);
      return;
    default:
      for (const Node* input : test->inputs) use_register(input);
  }
}

bool Lowering::can_fold(const Node* load, const Node* test, MemoryType type) const {
  return load->op == Op::Load && load->inputs.size() == 1 &&
         load->payload<MemoryAccess>().type == type &&
         (load->payload<MemoryAccess>().flags & MemoryAccess::BigEndian) == 0 &&
         use_counts_[load->id] == 1 && use_counts_[test->id] == 1 && is_unchanged_since(load);
}

void Lowering::lower_comparison(const Node* test, Width width) {
  const Node* left = test->inputs[0];
  const Node* right = test->inputs[1];
  MemoryType type = width == Width::Bits32 ? MemoryType::Int32 : MemoryType::Tagged;
  instruction_.test.width = width;
  if (left->is_constant() || (!right->is_constant() && can_fold(right, test, type))) {
    instruction_.test.is_swapped = true;
    std::swap(left, right);
  }
  bool ignores_sign =
      test->op != Op::Int32Compare || test->payload<Comparison>() == Comparison::Equal;
  if (ignores_sign && right->is_constant() && right->payload_bits <= UINT8_MAX &&
      can_fold(left, test, MemoryType::Uint8)) {
    instruction_.test.width = Width::Bits8;
    type = MemoryType::Uint8;
  }
  ConstantUse use = test->op == Op::Int32AnyBits ? ConstantUse::Mask : ConstantUse::Sum;
  if (can_fold(left, test, type)) {
    use_loaded(left);
    use_register_or_immediate(right, use);
    return;
  }
  right->is_constant() ? use_non_constant(left) : use_register(left);
  use_operand(right, use);
}

// Operands.

Use& Lowering::use_variable(VariableId variable, Use::Policy policy) {
  return uses_.emplace_back(Use{.variable = variable, .policy = policy});
}

Use& Lowering::use_constant(uint64_t bits) {
  return uses_.emplace_back(Use{.location = Location::constant(bits)});
}

Use& Lowering::use_bits(uint64_t bits, ConstantUse use, Width width) {
  if (is_immediate(use, width, bits)) return use_constant(bits);
  return use_variable(constant_variable(bits, false), Use::Policy::Register);
}

Use& Lowering::use_register(const Node* node) {
  bool is_float = node->representation == Representation::Float64;
  return use_variable(
      node->is_constant() ? constant_variable(node->payload_bits, is_float) : variable_for(node),
      Use::Policy::Register);
}

Use& Lowering::use_operand(const Node* node, ConstantUse use) {
  return node->is_constant() ? use_register_or_immediate(node, use) : use_any(node);
}

Use& Lowering::use_register_or_immediate(const Node* node, ConstantUse use) {
  Width width = node->representation == Representation::Int32 ? Width::Bits32 : Width::Bits64;
  if (!node->is_constant() || !is_immediate(use, width, node->payload_bits)) {
    return use_register(node);
  }
  return use_constant(node->payload_bits);
}

Use& Lowering::use_any(const Node* node) {
  return node->is_constant() ? use_constant(node->payload_bits)
                             : use_variable(variable_for(node), Use::Policy::Any);
}

Use& Lowering::use_non_constant(const Node* node) {
  return node->is_constant() ? use_register(node) : use_any(node);
}

Use& Lowering::use_register_or_constant(const Node* node) {
  return node->is_constant() ? use_any(node) : use_register(node);
}

Use& Lowering::use_pointer(const Node* base, bool is_ref) {
  bool is_cell = base->representation == Representation::Tagged && base->value().is_cell();
  if (base->is_constant() && (is_ref || is_cell) && base->payload<uint32_t>() < near_heap_size &&
      is_immediate(ConstantUse::Address, Width::Bits32, base->payload<uint32_t>())) {
    Use& use = use_variable(no_variable, Use::Policy::Memory);
    use.displacement = base->int32();
    return use;
  }
  Use& use = use_register(base);
  use.policy = is_ref ? Use::Policy::RefMemory : Use::Policy::Memory;
  return use;
}

Use& Lowering::use_base(const Node* access) {
  bool is_ref = (access->payload<MemoryAccess>().flags & MemoryAccess::BaseIsRef) != 0;
  return use_pointer(access->inputs[0], is_ref);
}

Use& Lowering::use_loaded(const Node* load) {
  Use& use = use_base(load);
  use.displacement += load->payload<MemoryAccess>().offset;
  return use;
}

// The walk is backwards, so the first use has the last word.
void Lowering::hint(const Use& use, RegisterIndex wanted) {
  if (use.variable != no_variable) program_.variables[use.variable].hint = wanted;
}

}  // namespace hunch::internal::jit
