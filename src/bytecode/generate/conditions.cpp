// Compiles tests straight to jumps, and comparisons whose value is needed.
#include <algorithm>
#include <cmath>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::Operator;

namespace {

struct Comparison {
  Op value_op;
  Op jump_op;
  bool sense;
};

Comparison comparison_for(Operator op) {
  switch (op) {
    case Operator::Equal:
    case Operator::NotEqual:
      return {Op::Equal, Op::JumpIfEqual, op == Operator::Equal};
    case Operator::StrictEqual:
    case Operator::StrictNotEqual:
      return {Op::StrictEqual, Op::JumpIfStrictEqual, op == Operator::StrictEqual};
    case Operator::Less:
      return {Op::Less, Op::JumpIfLess, true};
    case Operator::LessOrEqual:
      return {Op::LessEqual, Op::JumpIfLessEqual, true};
    case Operator::Greater:
      return {Op::Greater, Op::JumpIfGreater, true};
    case Operator::GreaterOrEqual:
      return {Op::GreaterEqual, Op::JumpIfGreaterEqual, true};
    default:
      HUNCH_UNREACHABLE();
  }
}

struct TypeTest {
  const syntax::Expression* operand;
  TypeName type;
};

// Matches `typeof x === "name"` with any equality, either way round.
std::optional<TypeTest> match_type_test(const syntax::Compare* compare) {
  if (compare->op > Operator::StrictNotEqual) return {};
  const syntax::Expression* test = compare->left;
  const syntax::Expression* literal = compare->right;
  if (test->is<syntax::StringLiteral>()) std::swap(test, literal);
  if (!test->is<syntax::Unary>() || test->as<syntax::Unary>()->op != Operator::TypeOf ||
      !literal->is<syntax::StringLiteral>()) {
    return {};
  }
  const auto* name =
      std::ranges::find(type_names, literal->as<syntax::StringLiteral>()->value->text());
  if (name == std::end(type_names)) return {};
  return TypeTest{test->as<syntax::Unary>()->operand, static_cast<TypeName>(name - type_names)};
}

}  // namespace

std::optional<bool> FunctionGenerator::truth_of(Input value) const {
  const Constant* known = constant_of(value);
  if (known == nullptr || known->kind == Constant::Kind::BigInt) return {};
  if (known->kind == Constant::Kind::Number)
    return known->number != 0 && !std::isnan(known->number);
  return known->kind == Constant::Kind::True || !known->text.empty();
}

void FunctionGenerator::branch(const Expression* condition, bool sense, Label target) {
  if (!can_descend()) return;
  Temporaries temporaries(writer_);
  if (condition->is<syntax::Unary>() && condition->as<syntax::Unary>()->op == Operator::Not) {
    branch(condition->as<syntax::Unary>()->operand, !sense, target);
  } else if (condition->is<syntax::Logical>() &&
             condition->as<syntax::Logical>()->op != Operator::Coalesce) {
    branch_on_logical(condition->as<syntax::Logical>(), sense, target);
  } else if (condition->is<syntax::Compare>()) {
    branch_on_comparison(condition->as<syntax::Compare>(), sense, target);
  } else if (condition->is<syntax::Conditional>()) {
    choose(condition->as<syntax::Conditional>(),
           [&](const Expression* arm) { branch(arm, sense, target); });
  } else if (condition->is<syntax::Sequence>()) {
    branch(evaluate_all_but_last(condition->as<syntax::Sequence>()), sense, target);
  } else if (is_intrinsic(condition, u"$isObject")) {
    emit(Op::JumpIfObject, {evaluate(condition->as<syntax::Call>()->arguments[0]), sense, target});
  } else if (is_intrinsic(condition, u"$isDelegating")) {
    emit(Op::JumpIfDelegating,
         {evaluate(condition->as<syntax::Call>()->arguments[0]), sense, target});
  } else {
    branch_on_value(evaluate(condition), sense, target);
  }
}

void FunctionGenerator::branch_on_value(Input value, bool sense, Label target) {
  std::optional<bool> truth = truth_of(value);
  if (!truth) return emit(Op::JumpIfTruthy, {value, sense, target});
  if (*truth == sense) writer_.jump(target);
}

void FunctionGenerator::branch_on_logical(const syntax::Logical* logical, bool sense,
                                          Label target) {
  bool decisive_value = logical->op == Operator::Or;
  Label not_taken = writer_.new_label();
  for (const Expression* operand : logical->operands.span().first(logical->operands.size() - 1)) {
    branch(operand, decisive_value, decisive_value == sense ? target : not_taken);
  }
  branch(logical->operands.back(), sense, target);
  writer_.bind(not_taken);
}

void FunctionGenerator::branch_on_comparison(const syntax::Compare* compare, bool sense,
                                             Label target) {
  if (compare->op == Operator::InstanceOf || compare->op == Operator::In) {
    return emit(Op::JumpIfSame, {evaluate(compare), boolean(true), sense, target});
  }
  Comparison comparison = comparison_for(compare->op);
  sense = sense == comparison.sense;
  if (std::optional<TypeTest> test = match_type_test(compare)) {
    Input operand = evaluate_typeof_operand(test->operand);
    return emit(Op::JumpIfTypeOf, {operand, test->type, sense, target});
  }
  Input left = evaluate(compare->left);
  Input right = evaluate(compare->right);
  writer_.set_position(compare->position);
  if (comparison.value_op == Op::StrictEqual) {
    return branch_on_strict_equality(left, right, sense, target);
  }
  auto is_nullish = [&](Input input) {
    return is_constant(input, Constant::Kind::Null) ||
           is_constant(input, Constant::Kind::Undefined);
  };
  if (comparison.value_op == Op::Equal && (is_nullish(left) || is_nullish(right))) {
    return emit(Op::JumpIfNullish, {is_nullish(right) ? left : right, sense, target});
  }
  emit(comparison.jump_op, {left, right, sense, target});
}

void FunctionGenerator::branch_on_strict_equality(Input left, Input right, bool sense,
                                                  Label target) {
  auto has_one_encoding = [&](Input input) {
    return input.is_constant() && constant_of(input)->kind <= Constant::Kind::True;
  };
  if (has_one_encoding(left)) std::swap(left, right);
  emit(has_one_encoding(right) ? Op::JumpIfSame : Op::JumpIfStrictEqual,
       {left, right, sense, target});
}

void FunctionGenerator::branch_if_short_circuit(Operator op, Input value, Label target) {
  if (op == Operator::Coalesce) return emit(Op::JumpIfNullish, {value, false, target});
  branch_on_value(value, op == Operator::Or, target);
}

Input FunctionGenerator::evaluate_comparison(const syntax::Compare* compare, Destination out) {
  if (match_type_test(compare)) return evaluate_through_branch(compare, out);
  Input left = evaluate(compare->left);
  Input right = evaluate(compare->right);
  if (compare->op == Operator::InstanceOf || compare->op == Operator::In) {
    locate(compare->position, compare->right);
    emit(compare->op == Operator::In ? Op::HasProperty : Op::InstanceOf, {out.reg, left, right});
  } else {
    Comparison comparison = comparison_for(compare->op);
    writer_.set_position(compare->position);
    emit(comparison.value_op, {out.reg, left, right, comparison.sense});
  }
  return out.reg;
}

Input FunctionGenerator::evaluate_through_branch(const Expression* condition, Destination out) {
  Label is_false = writer_.new_label();
  Label done = writer_.new_label();
  branch(condition, false, is_false);
  writer_.move(out.reg, boolean(true));
  writer_.jump(done);
  writer_.bind(is_false);
  writer_.move(out.reg, boolean(false));
  writer_.bind(done);
  return out.reg;
}

}  // namespace hunch::internal::bytecode
