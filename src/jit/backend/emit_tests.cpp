// Code for tests, which leave their answer in the flags or jump to it. The known types of their
// operands decide which cases need code at all.
#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

namespace {

// Undefined, null, the booleans and the hole are at most this, and every other value is above it.
constexpr int64_t last_oddball = Value::hole_bits;
constexpr Type oddballs = Type::Nullish | Type::Boolean | Type::Hole;
// Cells that can equal another cell, and can be falsy.
constexpr Type cells_with_contents = Type::String | Type::BigInt;

Address kind_of(Register cell) { return Address(cell, Cell::kind_offset); }
int64_t number_of(CellKind kind) { return static_cast<int64_t>(kind); }

Condition condition_for(Comparison comparison) {
  switch (comparison) {
    case Comparison::Equal:
      return Condition::Equal;
    case Comparison::Less:
      return Condition::Less;
    case Comparison::LessEqual:
      return Condition::LessOrEqual;
    case Comparison::Below:
      return Condition::Below;
    case Comparison::BelowEqual:
      return Condition::BelowOrEqual;
  }
  HUNCH_UNREACHABLE();
}

}  // namespace

Label CodeGenerator::outcome(Outcomes& outcomes, bool truth) {
  Label& label = outcomes.labels[truth != outcomes.is_negated];
  if (!label) label = masm_.new_label();
  return label;
}

void CodeGenerator::jump_unless_cell(Register value, Type type, Label target) {
  if (!type.may_be(Type::Number)) {
    masm_.compare64(value, last_oddball);
    return masm_.jump_if(Condition::BelowOrEqual, target);
  }
  masm_.test64(value, type.may_be(oddballs) ? Operand(not_cell_mask_address) : number_tag_register);
  masm_.jump_if(Condition::NotZero, target);
}

Condition CodeGenerator::emit_condition(Outcomes& outcomes) {
  const FusedTest& test = instruction_->test;
  outcomes.is_negated = test.is_negated;
  Condition condition = Condition::NotEqual;
  if (test.node != nullptr) {
    condition = emit_test(test.node, outcomes);
  } else {
    masm_.compare32(operand(0), 0);
  }
  return test.is_negated ? inverse(condition) : condition;
}

Condition CodeGenerator::emit_test(const Node* test, Outcomes& outcomes) {
  Width width = instruction_->test.width;
  switch (test->op) {
    case Op::Int32Compare: {
      masm_.compare(width, operand(0), operand(1));
      Condition condition = condition_for(test->payload<Comparison>());
      return instruction_->test.is_swapped ? commuted(condition) : condition;
    }
    case Op::Same:
      masm_.compare(width, operand(0), operand(1));
      return Condition::Equal;
    case Op::Int32AnyBits:
      masm_.operate(IntegerOperation::Test, width, operand(0), operand(1));
      return Condition::NotZero;
    case Op::Float64Compare:
      return emit_float_comparison(test, outcomes);
    case Op::HasTag:
      return emit_has_tag(test->payload<Tag>());
    case Op::HasKind:
      return emit_has_kind(test, outcomes);
    case Op::HasShape:
      return emit_has_shape(test, outcomes);
    case Op::Truthy:
      return emit_truthy(test->inputs[0]->type(), outcomes);
    case Op::StrictEqual:
      return emit_strict_equal(test->inputs[0]->type(), test->inputs[1]->type(), outcomes);
    default:
      HUNCH_UNREACHABLE();
  }
}

Condition CodeGenerator::emit_float_comparison(const Node* test, Outcomes& outcomes) {
  masm_.compare_doubles(floating(0), float_operand(1));
  auto comparison = test->payload<Comparison>();
  if (comparison == Comparison::Less) return Condition::Above;
  if (comparison == Comparison::LessEqual) return Condition::AboveOrEqual;
  if (test->inputs[0] == test->inputs[1]) return Condition::NoParity;
  masm_.jump_if(Condition::Parity, outcome(outcomes, false));
  return Condition::Equal;
}

Condition CodeGenerator::emit_has_tag(Tag tag) {
  Register value = general(0);
  auto is_either = [&](uint64_t first, uint64_t second) {
    masm_.load_address(scratch_register, Address(value, -static_cast<int32_t>(first)));
    masm_.test64(scratch_register, static_cast<int64_t>(~(second - first)));
    return Condition::Zero;
  };
  switch (tag) {
    case Tag::Int32:
      masm_.compare64(value, number_tag_register);
      return Condition::AboveOrEqual;
    case Tag::Number:
      masm_.test64(value, number_tag_register);
      return Condition::NotZero;
    case Tag::Boolean:
      return is_either(Value::false_bits, Value::true_bits);
    case Tag::Nullish:
      return is_either(Value::null_bits, Value::undefined_bits);
    case Tag::Cell:
      masm_.test64(value, not_cell_mask_address);
      return Condition::Zero;
  }
  HUNCH_UNREACHABLE();
}

Condition CodeGenerator::emit_has_kind(const Node* test, Outcomes& outcomes) {
  auto [first, last, input_is_cell] = test->payload<KindTest>();
  Register value = general(0);
  Type type = test->inputs[0]->type();
  if (!input_is_cell && !type.is(Type::Cell)) {
    jump_unless_cell(value, type, outcome(outcomes, false));
  }
  if (first == last || last == object_kinds.last) {
    masm_.compare8(kind_of(value), number_of(first));
    return first == last ? Condition::Equal : Condition::AboveOrEqual;
  }
  masm_.zero_extend(Width::Bits8, scratch_register, kind_of(value));
  masm_.sub32(scratch_register, number_of(first));
  masm_.compare32(scratch_register, number_of(last) - number_of(first));
  return Condition::BelowOrEqual;
}

Condition CodeGenerator::emit_has_shape(const Node* test, Outcomes& outcomes) {
  auto expected = test->payload<ShapeTest>();
  Type type = test->inputs[0]->type();
  bool is_constant_cell = instruction_->uses[0].variable == no_variable;
  if (!expected.input_is_cell && !type.is(Type::Cell) && !is_constant_cell) {
    jump_unless_cell(general(0), type, outcome(outcomes, false));
  }
  masm_.compare32(address(0).plus(Cell::header_word_offset), expected.shape);
  return Condition::Equal;
}

Condition CodeGenerator::emit_truthy(Type type, Outcomes& outcomes) {
  Register value = general(0);
  if (type.may_be(Type::Boolean)) {
    masm_.compare64(value, Value::true_bits);
    if (type.is(oddballs)) return Condition::Equal;
    masm_.jump_if(Condition::Equal, outcome(outcomes, true));
  }
  if (!type.may_be(Type(Type::Number) | cells_with_contents)) {
    masm_.compare64(value, last_oddball);
    return Condition::Above;
  }
  if (type.may_be(oddballs)) {
    masm_.compare64(value, last_oddball);
    masm_.jump_if(Condition::BelowOrEqual, outcome(outcomes, false));
  }
  type = type.without(oddballs);
  if (type.is(Type::Int32)) {
    masm_.compare32(value, 0);
    return Condition::NotEqual;
  }
  if (type.is(Type::String)) {
    masm_.compare32(Address(value, String::length_offset), 0);
    return Condition::NotEqual;
  }

  Label if_true = outcome(outcomes, true);
  Label if_false = outcome(outcomes, false);
  if (type.may_be(Type::Number)) {
    masm_.test64(value, number_tag_register);
    masm_.jump_if(Condition::NotZero, defer([=, this] {
                    masm_.compare64(value, number_tag_register);  // which is the int32 0
                    masm_.jump_if(Condition::Above, if_true);
                    masm_.jump_if(Condition::Equal, if_false);
                    unbox_double(scratch_float_register, value);
                    masm_.compare_doubles(scratch_float_register, masm_.constant(0));
                    masm_.jump_if(Condition::NotEqual, if_true);
                    masm_.jump(if_false);
                  }));
  }
  masm_.compare8(kind_of(value), number_of(object_kinds.first));
  masm_.jump_if(Condition::Below, defer([=, this] {
                  Label is_not_string = masm_.new_label();
                  masm_.compare8(kind_of(value), number_of(CellKind::String));
                  masm_.jump_if(Condition::NotEqual, is_not_string);
                  masm_.compare32(Address(value, String::length_offset), 0);
                  masm_.jump_if(Condition::NotEqual, if_true);
                  masm_.jump(if_false);
                  masm_.bind(is_not_string);
                  call_slow_path(SlowPath::ToBoolean, value);
                  branch_on_slow_path_result(if_true, if_false);
                }));
  return Condition::AboveOrEqual;
}

// Bits decide, unless a double is compared with a number, or both are strings or BigInts.
Condition CodeGenerator::emit_strict_equal(Type left_type, Type right_type, Outcomes& outcomes) {
  Register left = general(0);
  Register right = general(1);
  bool may_be_numbers = left_type.may_be(Type::Number) && right_type.may_be(Type::Number) &&
                        (left_type | right_type).may_be(Type::Double);
  if (may_be_numbers) {
    Label if_true = outcome(outcomes, true);
    Label if_false = outcome(outcomes, false);
    masm_.test64(left, number_tag_register);
    masm_.jump_if(Condition::NotZero, defer([=, this] { emit_equal_numbers(if_true, if_false); }));
    left_type = left_type.without(Type::Number);
  }
  masm_.compare64(left, right);
  if (!(left_type & right_type).may_be(cells_with_contents)) return Condition::Equal;

  Label if_true = outcome(outcomes, true);
  Label if_false = outcome(outcomes, false);
  masm_.jump_if(Condition::Equal, if_true);
  if (!left_type.is(Type::Cell)) jump_unless_cell(left, left_type, if_false);
  if (!right_type.is(Type::Cell)) jump_unless_cell(right, right_type, if_false);
  if (!left_type.is(Type::String)) {
    masm_.compare8(kind_of(left), number_of(object_kinds.first));
    masm_.jump_if(Condition::AboveOrEqual, if_false);
  }
  Label compare_contents = defer([=, this] {
    call_slow_path(SlowPath::StrictEqual, left, right);
    branch_on_slow_path_result(if_true, if_false);
  });
  for (auto [value, type] : {std::pair(right, right_type), std::pair(left, left_type)}) {
    if (type.is(Type::String)) continue;
    masm_.compare8(kind_of(value), number_of(CellKind::String));
    masm_.jump_if(Condition::NotEqual, compare_contents);
  }
  masm_.move32(scratch_register, Address(left, String::length_offset));
  masm_.compare32(scratch_register, Address(right, String::length_offset));
  masm_.jump_if(Condition::NotEqual, if_false);
  // Two atoms differ.
  masm_.zero_extend(Width::Bits8, scratch_register, Address(left, Cell::flags_offset));
  masm_.and32(scratch_register, String::Atom);
  masm_.test8(scratch_register, Address(right, Cell::flags_offset));
  masm_.jump_if(Condition::Zero, compare_contents);
  return Condition::Zero;
}

// The left operand is a number.
void CodeGenerator::emit_equal_numbers(Label if_true, Label if_false) {
  Register left = general(0);
  Register right = general(1);
  Label not_both_int32 = masm_.new_label();
  masm_.move64(scratch_register, left);
  masm_.and64(scratch_register, right);
  masm_.compare64(scratch_register, number_tag_register);
  masm_.jump_if(Condition::Below, not_both_int32);
  masm_.compare32(left, right);
  masm_.jump_if(Condition::Equal, if_true);
  masm_.jump(if_false);

  masm_.bind(not_both_int32);
  masm_.test64(right, number_tag_register);
  masm_.jump_if(Condition::Zero, if_false);
  unbox_number(scratch_float_register, right);
  masm_.move_double(second_slow_argument, scratch_float_register);
  unbox_number(scratch_float_register, left);
  masm_.compare_doubles(scratch_float_register, second_slow_argument);
  masm_.jump_if(Condition::Parity, if_false);
  masm_.jump_if(Condition::Equal, if_true);
  masm_.jump(if_false);
}

void CodeGenerator::branch_on_slow_path_result(Label if_true, Label if_false) {
  masm_.compare32(scratch_register, 0);
  masm_.jump_if(Condition::NotEqual, if_true);
  masm_.jump(if_false);
}

}  // namespace hunch::internal::jit
