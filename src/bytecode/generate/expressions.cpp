// The dispatch over expressions, and the operators.
//
// Evaluating gives an `Input`. A variable or a constant is used where it is, so an expression need
// not end up in its `Destination`; `evaluate_into` makes sure that it does.
#include <cmath>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::NodeKind;
using syntax::Operator;

namespace {

Op arithmetic_op(Operator op) {
  constexpr Op ops[] = {
      Op::Add,       Op::Subtract,   Op::Multiply,           Op::Divide, Op::Remainder, Op::Power,
      Op::ShiftLeft, Op::ShiftRight, Op::ShiftRightUnsigned, Op::BitAnd, Op::BitOr,     Op::BitXor};
  HUNCH_ASSERT(syntax::is_arithmetic(op));
  return ops[static_cast<size_t>(op)];
}

// The bits that a bitwise operator sees, for the numbers where that is plain.
std::optional<uint32_t> bits_of(double number) {
  if (!(std::abs(number) <= UINT32_MAX)) return {};
  return static_cast<uint32_t>(static_cast<int64_t>(number));
}

std::optional<double> fold(Operator op, double left, double right) {
  if (op == Operator::Add) return left + right;
  if (op == Operator::Subtract) return left - right;
  if (op == Operator::Multiply) return left * right;
  if (op == Operator::Divide) return left / right;
  std::optional<uint32_t> a = bits_of(left);
  std::optional<uint32_t> b = bits_of(right);
  if (!a || !b) return {};
  switch (op) {
    case Operator::ShiftLeft:
      return static_cast<int32_t>(*a << (*b & 31));
    case Operator::ShiftRight:
      return static_cast<int32_t>(*a) >> (*b & 31);
    case Operator::ShiftRightUnsigned:
      return *a >> (*b & 31);
    case Operator::BitAnd:
      return static_cast<int32_t>(*a & *b);
    case Operator::BitOr:
      return static_cast<int32_t>(*a | *b);
    case Operator::BitXor:
      return static_cast<int32_t>(*a ^ *b);
    default:
      return {};
  }
}

}  // namespace

// The register of the result, if it has one of its own, stays taken.
Input FunctionGenerator::evaluate(const Expression* expression) {
  if (!can_descend()) return undefined();
  Register first_free = writer_.next_register();
  return keep(evaluate_by_kind(expression, {first_free}), first_free);
}

void FunctionGenerator::evaluate_into(const Expression* expression, Destination out) {
  if (!can_descend()) return;
  Temporaries temporaries(writer_);
  writer_.move(out.reg, evaluate_by_kind(expression, out));
}

// Frees the registers from `first_free` on, as far as that leaves the value alone.
Input FunctionGenerator::keep(Input value, Register first_free) {
  writer_.free_registers_from(first_free);
  while (writer_.next_register() <= std::min<int32_t>(value.source, max_registers)) {
    writer_.new_register();
  }
  return value;
}

// For an expression that builds its result in several steps. Call it before taking any register.
Register FunctionGenerator::work_register(Destination out) {
  return out.is_scratch ? out.reg : writer_.new_register();
}

Input FunctionGenerator::evaluate_by_kind(const Expression* expression, Destination out) {
  switch (expression->kind) {
    case NodeKind::NullLiteral:
      return constant(Constant::Kind::Null);
    case NodeKind::BooleanLiteral:
      return boolean(expression->as<syntax::BooleanLiteral>()->value);
    case NodeKind::NumberLiteral:
      return number(expression->as<syntax::NumberLiteral>()->value);
    case NodeKind::BigIntLiteral:
      return constant(Constant::Kind::BigInt,
                      expression->as<syntax::BigIntLiteral>()->text->text());
    case NodeKind::StringLiteral:
      return string(expression->as<syntax::StringLiteral>()->value->text());
    case NodeKind::RegExpLiteral:
      return evaluate_regexp(expression->as<syntax::RegExpLiteral>(), out);
    case NodeKind::TemplateLiteral:
      return evaluate_template(expression->as<syntax::TemplateLiteral>(), out);
    case NodeKind::TaggedTemplate:
      return evaluate_tagged_template(expression->as<syntax::TaggedTemplate>(), out);
    case NodeKind::ArrayLiteral:
      locate(expression);
      return evaluate_array(expression->as<syntax::ArrayLiteral>()->elements, out);
    case NodeKind::ObjectLiteral:
      return evaluate_object_literal(expression->as<syntax::ObjectLiteral>(), out);
    case NodeKind::FunctionExpression:
      return new_closure(expression->as<syntax::FunctionExpression>()->function, current_scope(),
                         out.reg);
    case NodeKind::ClassExpression:
      return evaluate_class(expression->as<syntax::ClassExpression>(), out);
    case NodeKind::Identifier:
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::PrivateMember:
    case NodeKind::SuperMember:
      return evaluate_access(expression, out);
    case NodeKind::This:
      locate(expression);
      return read_this(*expression->as<syntax::This>(), out);
    case NodeKind::NewTarget:
      return read_variable(expression->as<syntax::NewTarget>()->variable, out.reg);
    case NodeKind::ImportMeta:
      locate(expression);
      call_runtime(out.reg, RuntimeFunction::GetImportMeta, {callee_register});
      return out.reg;
    case NodeKind::ImportCall:
      return evaluate_import_call(expression->as<syntax::ImportCall>(), out);
    case NodeKind::Call:
      return evaluate_call(expression->as<syntax::Call>(), out);
    case NodeKind::SuperCall:
      return evaluate_super_call(expression->as<syntax::SuperCall>(), out);
    case NodeKind::New:
      return evaluate_new(expression->as<syntax::New>(), out);
    case NodeKind::OptionalChain:
      return with_optional_chain(out.reg, undefined(), [&] {
        return evaluate_by_kind(expression->as<syntax::OptionalChain>()->expression, out);
      });
    case NodeKind::Unary:
      return evaluate_unary(expression->as<syntax::Unary>(), out);
    case NodeKind::Update:
      return evaluate_update(expression->as<syntax::Update>(), out, /*is_used=*/true);
    case NodeKind::Binary:
      return evaluate_binary(expression->as<syntax::Binary>(), out);
    case NodeKind::Compare:
      return evaluate_comparison(expression->as<syntax::Compare>(), out);
    case NodeKind::PrivateIn:
      return evaluate_private_in(expression->as<syntax::PrivateIn>(), out);
    case NodeKind::Logical:
      return evaluate_logical(expression->as<syntax::Logical>(), out);
    case NodeKind::Conditional:
      return evaluate_conditional(expression->as<syntax::Conditional>(), out);
    case NodeKind::Assignment:
      return evaluate_assignment(expression->as<syntax::Assignment>(), out);
    case NodeKind::Sequence: {
      const Expression* last = evaluate_all_but_last(expression->as<syntax::Sequence>());
      return can_descend() ? evaluate_by_kind(last, out) : undefined();
    }
    case NodeKind::Yield:
      return evaluate_yield(expression->as<syntax::Yield>(), out);
    case NodeKind::Await: {
      Register result = work_register(out);
      Input value = evaluate(expression->as<syntax::Await>()->operand);
      locate(expression);
      await(value, result);
      return result;
    }
    default:
      HUNCH_UNREACHABLE();
  }
}

void FunctionGenerator::evaluate_for_effect(const Expression* expression) {
  if (!can_descend()) return;
  Temporaries temporaries(writer_);
  if (expression->is<syntax::Update>()) {
    evaluate_update(expression->as<syntax::Update>(), next_free(), /*is_used=*/false);
  } else if (expression->is<syntax::Sequence>()) {
    evaluate_for_effect(evaluate_all_but_last(expression->as<syntax::Sequence>()));
  } else if (expression->is<syntax::Logical>()) {
    const auto* logical = expression->as<syntax::Logical>();
    Label done = writer_.new_label();
    for (const Expression* operand : logical->operands.span().first(logical->operands.size() - 1)) {
      if (logical->op == Operator::Coalesce) {
        Temporaries operand_temporaries(writer_);
        branch_if_short_circuit(logical->op, evaluate(operand), done);
      } else {
        branch(operand, logical->op == Operator::Or, done);
      }
    }
    evaluate_for_effect(logical->operands.back());
    writer_.bind(done);
  } else if (expression->is<syntax::Conditional>()) {
    const auto* conditional = expression->as<syntax::Conditional>();
    choose(conditional, [&](const Expression* arm) { evaluate_for_effect(arm); });
  } else {
    evaluate_by_kind(expression, next_free());
  }
}

const syntax::Expression* FunctionGenerator::evaluate_all_but_last(
    const syntax::Sequence* sequence) {
  std::span<Expression*> expressions = sequence->expressions;
  for (const Expression* expression : expressions.first(expressions.size() - 1)) {
    evaluate_for_effect(expression);
  }
  return expressions.back();
}

Input FunctionGenerator::evaluate_unary(const syntax::Unary* unary, Destination out) {
  if (unary->op == Operator::Delete) return evaluate_delete(unary->operand, out);
  if (unary->op == Operator::Void) {
    evaluate_for_effect(unary->operand);
    return undefined();
  }
  if (unary->op == Operator::TypeOf) {
    emit(Op::TypeOf, {out.reg, evaluate_typeof_operand(unary->operand)});
    return out.reg;
  }
  if (unary->op == Operator::Negate && unary->operand->is<syntax::NumberLiteral>()) {
    return number(-unary->operand->as<syntax::NumberLiteral>()->value);
  }
  Input operand = evaluate(unary->operand);
  locate(unary);
  if (unary->op == Operator::Not) {
    if (std::optional<bool> truth = truth_of(operand)) return boolean(!*truth);
    emit(Op::Not, {out.reg, operand});
    return out.reg;
  }
  if (is_constant(operand, Constant::Kind::Number)) {
    double value = constant_of(operand)->number;
    if (unary->op == Operator::Plus) return operand;
    if (unary->op == Operator::Negate && !std::isnan(value)) return number(-value);
    std::optional<uint32_t> bits = bits_of(value);
    if (unary->op == Operator::BitNot && bits) return number(static_cast<int32_t>(~*bits));
  }
  Op op = unary->op == Operator::Plus     ? Op::ToNumber
          : unary->op == Operator::Negate ? Op::Negate
                                          : Op::BitNot;
  emit(op, {out.reg, operand});
  return out.reg;
}

Input FunctionGenerator::evaluate_typeof_operand(const Expression* operand) {
  if (!operand->is<syntax::Identifier>()) return evaluate(operand);
  Register first_free = writer_.next_register();
  return keep(read_identifier(evaluate_place(operand), {first_free}, /*is_for_typeof=*/true),
              first_free);
}

Input FunctionGenerator::evaluate_binary(const syntax::Binary* binary, Destination out) {
  Register first_free = writer_.next_register();
  Input left = evaluate(binary->first);
  for (const syntax::BinaryStep& step : binary->steps) {
    Input right = evaluate(step.operand);
    writer_.set_position(step.position);
    if (&step == &binary->steps.back()) return apply_arithmetic(step.op, left, right, out.reg);
    left = keep(apply_arithmetic(step.op, left, right, first_free), first_free);
  }
  return left;
}

Input FunctionGenerator::apply_arithmetic(Operator op, Input left, Input right, Register out) {
  if (is_constant(left, Constant::Kind::Number) && is_constant(right, Constant::Kind::Number)) {
    std::optional<double> folded = fold(op, constant_of(left)->number, constant_of(right)->number);
    if (folded && !std::isnan(*folded)) return number(*folded);
  }
  emit(arithmetic_op(op), {out, left, right});
  return out;
}

Input FunctionGenerator::evaluate_logical(const syntax::Logical* logical, Destination out) {
  Register result = work_register(out);
  Label done = writer_.new_label();
  // Where an operand is a comparison, its value on the short way out is known.
  Label decided = writer_.new_label();
  bool decisive_value = logical->op == Operator::Or;
  for (const Expression* operand : logical->operands.span().first(logical->operands.size() - 1)) {
    if (operand->is<syntax::Compare>() && logical->op != Operator::Coalesce) {
      branch(operand, decisive_value, decided);
    } else {
      evaluate_into(operand, {result, true});
      branch_if_short_circuit(logical->op, result, done);
    }
  }
  evaluate_into(logical->operands.back(), {result, true});
  writer_.jump(done);
  writer_.bind(decided);
  writer_.move(result, boolean(decisive_value));
  writer_.bind(done);
  return result;
}

Input FunctionGenerator::evaluate_conditional(const syntax::Conditional* conditional,
                                              Destination out) {
  choose(conditional, [&](const Expression* arm) { evaluate_into(arm, out); });
  return out.reg;
}

}  // namespace hunch::internal::bytecode
