// Operators, from the comma down to the unary ones.
#include <utility>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

constexpr int relational_precedence = 8;

int precedence_of(Operator op) {
  switch (op) {
    case Operator::Coalesce:
      return 1;
    case Operator::Or:
      return 2;
    case Operator::And:
      return 3;
    case Operator::BitOr:
      return 4;
    case Operator::BitXor:
      return 5;
    case Operator::BitAnd:
      return 6;
    case Operator::Equal:
    case Operator::NotEqual:
    case Operator::StrictEqual:
    case Operator::StrictNotEqual:
      return 7;
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
    case Operator::ShiftRightUnsigned:
      return 9;
    case Operator::Add:
    case Operator::Subtract:
      return 10;
    case Operator::Multiply:
    case Operator::Divide:
    case Operator::Remainder:
      return 11;
    case Operator::Exponent:
      return 12;
    default:
      return relational_precedence;
  }
}

bool is_and_or(const Expression* expression) {
  return is_bare<Logical>(expression) && expression->as<Logical>()->op != Operator::Coalesce;
}

}  // namespace

Expression* Parser::parse_expression(In in) {
  uint32_t start = token_.start;
  return parse_sequence(parse_assignment(in), start, in);
}

Expression* Parser::parse_sequence(Expression* first, uint32_t start, In in) {
  if (!at(TokenKind::Comma)) return first;
  ArenaVector<Expression*> expressions;
  expressions.push_back(arena_, first);
  while (accept(TokenKind::Comma)) expressions.push_back(arena_, parse_assignment(in));
  auto* node = make<Sequence>(start);
  node->expressions = expressions.span();
  return finish(node);
}

void Parser::report_cover_error() {
  if (cover_error_.message) fail(cover_error_.range, cover_error_.message);
}

Expression* Parser::parse_assignment(In in, Cover cover) {
  if (!can_descend()) return placeholder();
  if (at(TokenKind::Yield) && context_.allows_yield) return parse_yield(in);
  uint32_t start = token_.start;
  if (FunctionInfo* inner = next_inner_function(); inner && inner->code_start == start) {
    return make_function_expression(skip_function(), start);
  }

  CoverError outer_error = std::exchange(cover_error_, {});
  bool may_be_arrow = !reparsed_ && (at(TokenKind::LeftParen) || is_identifier(token_.kind));
  Expression* expression = may_be_arrow ? parse_assignment_or_arrow(in) : parse_conditional(in);
  if (at(TokenKind::Assign) || at(TokenKind::CompoundAssign)) {
    expression = parse_assignment_operator(expression, start, in);
  }
  if (cover_error_.message && (cover == Cover::No || !may_be_pattern(expression))) {
    report_cover_error();
  }
  if (outer_error.message) cover_error_ = outer_error;
  return expression;
}

Expression* Parser::parse_assignment_or_arrow(In in) {
  bool has_parentheses = at(TokenKind::LeftParen);
  bool is_async = at(TokenKind::Async) && !peek().follows_newline;
  if (!has_parentheses && !is_async && peek().kind != TokenKind::Arrow) {
    return parse_conditional(in);
  }
  Mark mark = scopes_.mark(token_.start);
  is_async = is_async && is_identifier(peek().kind);
  if (!has_parentheses && (is_async || peek().kind == TokenKind::Arrow)) {
    if (is_async) advance();
    Expression* parameter = parse_identifier();
    return parse_arrow(mark, {.parameters = {&parameter, 1}, .is_async = is_async}, in);
  }
  Expression* expression = parse_conditional(in);
  if (!at(TokenKind::Arrow) || expression != arrow_head_.placeholder) return expression;
  cover_error_ = {};
  return parse_arrow(mark, std::exchange(arrow_head_, {}), in);
}

Expression* Parser::parse_assignment_operator(Expression* target, uint32_t start, In in) {
  auto* node = make<Assignment>(start);
  node->op = token_.op;
  node->position = token_.start;
  if (node->op == Operator::Assign) {
    node->target = to_assignment_target(target);
  } else {
    check_simple_target(target, is_arithmetic(node->op));
    node->target = target;
  }
  advance();
  node->value = parse_assignment(in);
  if (!is_arithmetic(node->op)) infer_name({node->target, node->value});
  return finish(node);
}

Expression* Parser::parse_yield(In in) {
  auto* node = make<Yield>(token_.start);
  context_.yield_or_await = token_range();
  advance();
  bool has_operand = !can_end_statement() && !at(TokenKind::RightParen) &&
                     !at(TokenKind::RightBracket) && !at(TokenKind::Comma) &&
                     !at(TokenKind::Colon) && !at(TokenKind::In);
  if (has_operand) {
    node->is_delegating = accept_star();
    node->operand = parse_assignment(in);
  }
  return finish(node);
}

Expression* Parser::parse_conditional(In in) {
  uint32_t start = token_.start;
  Expression* condition = parse_binary(0, in);
  if (!accept(TokenKind::Question)) return condition;
  auto* node = make<Conditional>(start);
  node->condition = condition;
  node->consequent = parse_assignment();
  expect(TokenKind::Colon, "':'");
  node->alternate = parse_assignment(in);
  return finish(node);
}

Expression* Parser::parse_binary(int lowest_precedence, In in) {
  uint32_t start = token_.start;
  Expression* left =
      at(TokenKind::PrivateName) ? parse_private_in(lowest_precedence, in) : parse_unary();
  while (true) {
    BinaryStep step{.position = token_.start};
    if (at(TokenKind::BinaryOperator)) {
      step.op = token_.op;
    } else if (at(TokenKind::InstanceOf)) {
      step.op = Operator::InstanceOf;
    } else if (at(TokenKind::In) && in == In::Yes) {
      // An arrow from the head of a `for` is read again without that context.
      if (reparsed_ && token_.start >= reparsed_->code_end) return left;
      step.op = Operator::In;
    } else {
      return left;
    }
    int precedence = precedence_of(step.op);
    if (precedence < lowest_precedence || !can_descend()) return left;
    bool is_exponent = step.op == Operator::Exponent;
    if (is_exponent && (is_bare<Unary>(left) || is_bare<Await>(left))) {
      fail(range_of(left), "A unary expression before '**' needs parentheses");
    }
    advance();
    step.operand = parse_binary(is_exponent ? precedence : precedence + 1, in);
    left = combine(left, start, step);
  }
}

Expression* Parser::parse_private_in(int lowest_precedence, In in) {
  auto* node = make<PrivateIn>(token_.start);
  if (in == In::No || lowest_precedence > relational_precedence || peek().kind != TokenKind::In) {
    fail_unexpected();
    return placeholder();
  }
  scopes_.use_hidden(node->name, token_.name, token_.start);
  advance();
  advance();
  node->object = parse_binary(relational_precedence + 1, in);
  return finish(node);
}

Expression* Parser::combine(Expression* left, uint32_t start, const BinaryStep& step) {
  if (is_arithmetic(step.op)) {
    Binary* node = is_bare<Binary>(left) ? left->as<Binary>() : make<Binary>(start);
    if (node != left) {
      node->first = left;
      node->steps.reserve(arena_, 1);
    }
    node->steps.push_back(arena_, step);
    return finish(node);
  }
  if (is_logical(step.op)) {
    if (step.op == Operator::Coalesce && (is_and_or(left) || is_and_or(step.operand))) {
      fail({step.position, step.position + 2}, "Mixing '?\?' with '&&' or '||' needs parentheses");
    }
    bool continues = is_bare<Logical>(left) && left->as<Logical>()->op == step.op;
    Logical* node = continues ? left->as<Logical>() : make<Logical>(start);
    node->op = step.op;
    if (!continues) node->operands.push_back(arena_, left);
    node->operands.push_back(arena_, step.operand);
    return finish(node);
  }
  auto* node = make<Compare>(start);
  node->op = step.op;
  node->position = step.position;
  node->left = left;
  node->right = step.operand;
  return finish(node);
}

Expression* Parser::parse_unary() {
  uint32_t start = token_.start;
  switch (token_.kind) {
    case TokenKind::UnaryOperator:
      return parse_unary_operator(token_.op);
    case TokenKind::TypeOf:
      return parse_unary_operator(Operator::TypeOf);
    case TokenKind::Void:
      return parse_unary_operator(Operator::Void);
    case TokenKind::Delete:
      return parse_unary_operator(Operator::Delete);
    case TokenKind::BinaryOperator:
      if (token_.op == Operator::Add) return parse_unary_operator(Operator::Plus);
      if (token_.op == Operator::Subtract) return parse_unary_operator(Operator::Negate);
      break;
    case TokenKind::UpdateOperator:
      return parse_update(nullptr, start);
    case TokenKind::Await:
      if (context_.allows_await && can_descend()) {
        auto* node = make<Await>(start);
        note_await(token_range());
        advance();
        node->operand = parse_unary();
        return finish(node);
      }
      break;
    default:
      break;
  }
  Expression* expression = parse_left_hand_side();
  if (!at(TokenKind::UpdateOperator) || token_.follows_newline) return expression;
  return parse_update(expression, start);
}

void Parser::note_await(Range range) {
  context_.yield_or_await = range;
  if (context_.function->is_top_level()) context_.function->is_async = true;
}

Expression* Parser::parse_unary_operator(Operator op) {
  if (!can_descend()) return placeholder();
  auto* node = make<Unary>(token_.start);
  node->op = op;
  advance();
  node->operand = parse_unary();
  if (op == Operator::Delete) {
    const Expression* operand = node->operand;
    if (operand->is<OptionalChain>()) operand = operand->as<OptionalChain>()->expression;
    if (operand->is<PrivateMember>()) fail(range_of(operand), "A private member cannot be deleted");
    if (operand->is<Identifier>() && context_.is_strict) {
      fail(range_of(operand), "A variable cannot be deleted in strict mode");
    }
  }
  return finish(node);
}

// At the operator. The target is null if it is still to come.
Expression* Parser::parse_update(Expression* target, uint32_t start) {
  if (!can_descend()) return placeholder();
  auto* node = make<Update>(start);
  node->op = token_.op;
  node->is_prefix = !target;
  advance();
  node->target = target ? target : parse_unary();
  check_simple_target(node->target, true);
  return finish(node);
}

}  // namespace hunch::internal::syntax
