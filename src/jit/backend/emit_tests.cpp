// Code for tests, which leave a last question to ask, or jump to their answer. The known types of
// their operands decide which cases need code at all.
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

Predicate is8(Operand left, Condition condition, Operand right) {
  return Predicate::comparison(Width::Bits8, left, condition, right);
}
Predicate is32(Operand left, Condition condition, Operand right) {
  return Predicate::comparison(Width::Bits32, left, condition, right);
}
Predicate is64(Operand left, Condition condition, Operand right) {
  return Predicate::comparison(Width::Bits64, left, condition, right);
}
Predicate is_number(Register value) {
  return Predicate::any_bits(Width::Bits64, value, number_tag_register);
}
Predicate is_cell(Register value) {
  return Predicate::no_bits(Width::Bits64, value, not_cell_mask);
}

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
    return masm_.branch64(value, Condition::BelowOrEqual, last_oddball, target);
  }
  masm_.jump_if(type.may_be(oddballs) ? inverse(is_cell(value)) : is_number(value), target);
}

// After comparing doubles.
void CodeGenerator::jump_if_nan_looks_equal(Label target) {
  if (double_conditions.nan_is_equal) masm_.jump_if(Condition::Unordered, target);
}

Predicate CodeGenerator::emit_condition(Outcomes& outcomes) {
  const FusedTest& test = instruction_->test;
  outcomes.is_negated = test.is_negated;
  Predicate condition = test.node != nullptr ? emit_test(test.node, outcomes)
                                             : is32(operand(0), Condition::NotEqual, 0);
  return test.is_negated ? inverse(condition) : condition;
}

Predicate CodeGenerator::emit_test(const Node* test, Outcomes& outcomes) {
  Width width = instruction_->test.width;
  switch (test->op) {
    case Op::Int32Compare: {
      Condition condition = condition_for(test->payload<Comparison>());
      if (instruction_->test.is_swapped) condition = commuted(condition);
      return Predicate::comparison(width, operand(0), condition, operand(1));
    }
    case Op::Same:
      return Predicate::comparison(width, operand(0), Condition::Equal, operand(1));
    case Op::Int32AnyBits:
      return Predicate::any_bits(width, operand(0), operand(1));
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

Predicate CodeGenerator::emit_float_comparison(const Node* test, Outcomes& outcomes) {
  masm_.compare_doubles(floating(0), operand(1));
  auto comparison = test->payload<Comparison>();
  if (comparison == Comparison::Less) return double_conditions.greater;
  if (comparison == Comparison::LessEqual) return double_conditions.greater_or_equal;
  if (test->inputs[0] == test->inputs[1]) return Condition::Ordered;
  if (double_conditions.nan_is_equal) masm_.jump_if(Condition::Unordered, outcome(outcomes, false));
  return Condition::Equal;
}

Predicate CodeGenerator::emit_has_tag(Tag tag) {
  Register value = general(0);
  auto is_either = [&](uint64_t first, uint64_t second) {
    masm_.load_address(scratch_register, Address(value, -static_cast<int32_t>(first)));
    return Predicate::no_bits(Width::Bits64, scratch_register,
                              static_cast<int64_t>(~(second - first)));
  };
  switch (tag) {
    case Tag::Int32:
      return is64(value, Condition::AboveOrEqual, number_tag_register);
    case Tag::Number:
      return is_number(value);
    case Tag::Boolean:
      return is_either(Value::false_bits, Value::true_bits);
    case Tag::Nullish:
      return is_either(Value::null_bits, Value::undefined_bits);
    case Tag::Cell:
      return is_cell(value);
  }
  HUNCH_UNREACHABLE();
}

Predicate CodeGenerator::emit_has_kind(const Node* test, Outcomes& outcomes) {
  auto [first, last, input_is_cell] = test->payload<KindTest>();
  Register value = general(0);
  Type type = test->inputs[0]->type();
  if (!input_is_cell && !type.is(Type::Cell)) {
    jump_unless_cell(value, type, outcome(outcomes, false));
  }
  if (first == last || last == object_kinds.last) {
    return is8(kind_of(value), first == last ? Condition::Equal : Condition::AboveOrEqual,
               number_of(first));
  }
  masm_.zero_extend(Width::Bits8, scratch_register, kind_of(value));
  masm_.sub32(scratch_register, number_of(first));
  return is32(scratch_register, Condition::BelowOrEqual, number_of(last) - number_of(first));
}

Predicate CodeGenerator::emit_has_shape(const Node* test, Outcomes& outcomes) {
  auto expected = test->payload<ShapeTest>();
  Type type = test->inputs[0]->type();
  bool is_constant_cell = instruction_->uses[0].variable == no_variable;
  if (!expected.input_is_cell && !type.is(Type::Cell) && !is_constant_cell) {
    jump_unless_cell(general(0), type, outcome(outcomes, false));
  }
  return is32(address(0).plus(Cell::header_word_offset), Condition::Equal, operand(1));
}

Predicate CodeGenerator::emit_truthy(Type type, Outcomes& outcomes) {
  Register value = general(0);
  if (type.may_be(Type::Boolean)) {
    Predicate is_true = is64(value, Condition::Equal, Value::true_bits);
    if (type.is(oddballs)) return is_true;
    masm_.jump_if(is_true, outcome(outcomes, true));
  }
  if (!type.may_be(Type(Type::Number) | cells_with_contents)) {
    return is64(value, Condition::Above, last_oddball);
  }
  if (type.may_be(oddballs)) {
    masm_.branch64(value, Condition::BelowOrEqual, last_oddball, outcome(outcomes, false));
  }
  type = type.without(oddballs);
  if (type.is(Type::Int32)) {
    return is32(value, Condition::NotEqual, 0);
  }
  if (type.is(Type::String)) {
    return is32(Address(value, String::length_offset), Condition::NotEqual, 0);
  }

  Label if_true = outcome(outcomes, true);
  Label if_false = outcome(outcomes, false);
  if (type.may_be(Type::Number)) {
    masm_.jump_if(is_number(value), defer([=, this] {
                    masm_.compare64(value, number_tag_register);  // which is the int32 0
                    masm_.jump_if(Condition::Above, if_true);
                    masm_.jump_if(Condition::Equal, if_false);
                    unbox_double(scratch_float_register, value);
                    masm_.absolute_double(scratch_float_register, scratch_float_register);
                    masm_.compare_doubles(scratch_float_register, 0);
                    masm_.jump_if(double_conditions.greater, if_true);
                    masm_.jump(if_false);
                  }));
  }
  masm_.evaluate(is8(kind_of(value), Condition::Below, number_of(object_kinds.first)));
  masm_.jump_if(Condition::Below, defer([=, this] {
                  Label is_not_string = masm_.new_label();
                  masm_.branch8(kind_of(value), Condition::NotEqual, number_of(CellKind::String),
                                is_not_string);
                  masm_.branch32(Address(value, String::length_offset), Condition::NotEqual, 0,
                                 if_true);
                  masm_.jump(if_false);
                  masm_.bind(is_not_string);
                  call_slow_path(SlowPath::ToBoolean, value);
                  branch_on_slow_path_result(if_true, if_false);
                }));
  return Condition::AboveOrEqual;
}

// Bits decide, unless a double is compared with a number, or both are strings or BigInts.
Predicate CodeGenerator::emit_strict_equal(Type left_type, Type right_type, Outcomes& outcomes) {
  Register left = general(0);
  Register right = general(1);
  bool may_be_numbers = left_type.may_be(Type::Number) && right_type.may_be(Type::Number) &&
                        (left_type | right_type).may_be(Type::Double);
  if (may_be_numbers) {
    Label if_true = outcome(outcomes, true);
    Label if_false = outcome(outcomes, false);
    masm_.jump_if(is_number(left), defer([=, this] { emit_equal_numbers(if_true, if_false); }));
    left_type = left_type.without(Type::Number);
  }
  Predicate is_same = is64(left, Condition::Equal, right);
  if (!(left_type & right_type).may_be(cells_with_contents)) return is_same;

  Label if_true = outcome(outcomes, true);
  Label if_false = outcome(outcomes, false);
  masm_.jump_if(is_same, if_true);
  if (!left_type.is(Type::Cell)) jump_unless_cell(left, left_type, if_false);
  if (!right_type.is(Type::Cell)) jump_unless_cell(right, right_type, if_false);
  if (!left_type.is(Type::String)) {
    masm_.branch8(kind_of(left), Condition::AboveOrEqual, number_of(object_kinds.first), if_false);
  }
  Label compare_contents = defer([=, this] {
    call_slow_path(SlowPath::StrictEqual, left, right);
    branch_on_slow_path_result(if_true, if_false);
  });
  for (auto [value, type] : {std::pair(right, right_type), std::pair(left, left_type)}) {
    if (type.is(Type::String)) continue;
    masm_.branch8(kind_of(value), Condition::NotEqual, number_of(CellKind::String),
                  compare_contents);
  }
  masm_.move32(scratch_register, Address(left, String::length_offset));
  masm_.branch32(scratch_register, Condition::NotEqual, Address(right, String::length_offset),
                 if_false);
  // Two atoms differ.
  masm_.zero_extend(Width::Bits8, scratch_register, Address(left, Cell::flags_offset));
  masm_.and32(scratch_register, String::Atom);
  masm_.evaluate(
      Predicate::no_bits(Width::Bits8, Address(right, Cell::flags_offset), scratch_register));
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
  masm_.branch64(scratch_register, Condition::Below, number_tag_register, not_both_int32);
  masm_.branch32(left, Condition::Equal, right, if_true);
  masm_.jump(if_false);

  masm_.bind(not_both_int32);
  masm_.jump_if(inverse(is_number(right)), if_false);
  unbox_number(scratch_float_register, right);
  masm_.move_double(second_slow_argument, scratch_float_register);
  unbox_number(scratch_float_register, left);
  masm_.compare_doubles(scratch_float_register, second_slow_argument);
  jump_if_nan_looks_equal(if_false);
  masm_.jump_if(Condition::Equal, if_true);
  masm_.jump(if_false);
}

void CodeGenerator::branch_on_slow_path_result(Label if_true, Label if_false) {
  masm_.branch32(scratch_register, Condition::NotEqual, 0, if_true);
  masm_.jump(if_false);
}

}  // namespace hunch::internal::jit
