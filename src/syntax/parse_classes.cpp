// Classes, and the functions that are made up for their fields and default constructors.
#include <string>
#include <utility>

#include "base/utf.h"
#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {
constexpr std::u16string_view instance_initializer_name = u".instance_initializer";
}

struct Parser::ClassState {
  // There is one of these for instances and one for the class.
  struct Side {
    FunctionInfo* initializer = nullptr;
    bool has_brand = false;
    ScopeBuilder::Suspended scope;
    ArenaVector<FieldInfo> fields;
    ArenaVector<const Name*> key_variables;  // for each field; may be null
  };

  ClassExpression& node;
  uint32_t body_start;
  Side sides[2];  // by `is_static`
  ArenaVector<ClassMember> members;
  ArenaVector<const Name*> member_variables;  // for each member; may be null
};

Statement* Parser::parse_class_declaration(bool is_default_export) {
  auto* node = make<ClassDeclaration>(token_.start);
  const Token& next = peek();
  Range range{next.start, next.end};
  const Name* name = is_identifier(next.kind) ? next.name : names_.intern(default_export_name);
  if (!is_identifier(next.kind) && !is_default_export) {
    advance();
    fail_unexpected("the name of the class");
  }
  node->value = parse_class();
  infer_name(node->value, names_.intern(u"default"));
  node->target = make_identifier(name, range);
  declare_pattern(node->target, {.kind = VariableKind::Class, .initialized_at = previous_end_});
  return finish(node);
}

ClassExpression* Parser::parse_class() {
  auto* node = make<ClassExpression>(token_.start);
  bool was_strict = std::exchange(context_.is_strict, true);
  Mark mark = scopes_.mark(token_.start);
  advance();
  Identifier* name = is_identifier(token_.kind) ? parse_identifier() : nullptr;
  if (accept(TokenKind::Extends)) {
    CoverError outer_error = std::exchange(cover_error_, {});
    node->heritage = parse_left_hand_side();
    report_cover_error();
    cover_error_ = outer_error;
  }
  parse_class_body(*node);
  if (name) {
    declare_pattern(name, {.kind = VariableKind::Const, .initialized_at = previous_end_});
    node->name_scope = scopes_.close_block(ScopeKind::ClassName, mark);
    node->name_variable = name->variable;
  }
  if (!reparsed_) {
    node->constructor->start = node->start;
    node->constructor->end = previous_end_;
    if (name) node->constructor->name = name->name;
  }
  context_.is_strict = was_strict;
  return finish(node);
}

void Parser::parse_class_body(ClassExpression& node) {
  ClassState state{node, token_.start};
  Mark mark = scopes_.mark(token_.start);
  // The functions without text of their own count as starting at the brace.
  for (FunctionInfo* function = next_inner_function();
       function && function->code_start == state.body_start; function = next_inner_function()) {
    skipped_count_++;
    if (function->is_default_constructor) {
      node.constructor = function;
    } else {
      state.sides[function->kind == FunctionKind::StaticInitializer].initializer = function;
    }
  }
  expect(TokenKind::LeftBrace, "'{'");
  while (is_before(TokenKind::RightBrace) && can_descend()) {
    if (!accept(TokenKind::Semicolon)) parse_class_member(state);
  }
  expect(TokenKind::RightBrace, "'}'");

  node.members = state.members.span();
  node.instance_initializer = state.sides[false].initializer;
  node.static_initializer = state.sides[true].initializer;
  auto declare_internal = [this](std::u16string_view name) {
    scopes_.declare({.name = names_.intern(name), .kind = VariableKind::Internal});
  };
  if (state.sides[false].has_brand) declare_internal(instance_brand_name);
  if (state.sides[true].has_brand) declare_internal(static_brand_name);
  if (node.instance_initializer) declare_internal(instance_initializer_name);
  if (!reparsed_) close_made_up_functions(state);
  node.body_scope = scopes_.close_block(ScopeKind::ClassBody, mark);
  if (node.body_scope && !has_failed()) link_class_variables(state, *node.body_scope->heap_scope);
}

void Parser::link_class_variables(ClassState& state, const HeapScope& scope) {
  auto find = [&scope](const Name* name) { return name ? scope.find(name) : nullptr; };
  for (uint32_t i = 0; i < state.members.size(); i++) {
    state.members[i].variable = find(state.member_variables[i]);
  }
  if (reparsed_) return;
  state.node.constructor->instance_initializer = find(names_.intern(instance_initializer_name));
  for (const ClassState::Side& side : state.sides) {
    for (size_t i = 0; i < side.fields.size(); i++) {
      side.initializer->fields[i].key = find(side.key_variables[i]);
    }
  }
}

void Parser::parse_class_member(ClassState& state) {
  uint32_t start = token_.start;
  bool is_static = at(TokenKind::Static) && peek().kind != TokenKind::LeftParen &&
                   peek().kind != TokenKind::Assign && peek().kind != TokenKind::Semicolon &&
                   peek().kind != TokenKind::RightBrace;
  if (is_static) {
    advance();
    if (at(TokenKind::LeftBrace)) {
      add_field(state, {.start = start, .value_start = token_.start, .is_block = true}, nullptr,
                true);
      return;
    }
  }
  MemberHead head = parse_member_head();
  const Name* name = head.key.name;
  if (head.is_private && name->text() == u"#constructor") {
    fail(head.key_range, "A private member cannot be named '#constructor'");
  }
  if (is_static && name && name->keyword == TokenKind::Prototype) {
    fail(head.key_range, "A static member cannot be named 'prototype'");
  }
  if (head.kind == PropertyKind::Value) {
    parse_field(state, head, is_static);
  } else {
    parse_class_method(state, head, is_static);
  }
}

void Parser::parse_class_method(ClassState& state, const MemberHead& head, bool is_static) {
  const Name* name = head.key.name;
  if (!is_static && name && name->keyword == TokenKind::Constructor) {
    if (head.kind != PropertyKind::Method || head.is_async || head.is_generator) {
      fail(head.key_range, "A constructor cannot be an accessor, async or a generator");
    }
    if (state.node.constructor) fail(head.key_range, "A class can have only one constructor");
    state.node.constructor = parse_method(head, constructor_kind(state.node));
    return;
  }
  FunctionInfo* function = parse_method(head, FunctionKind::Method);
  state.members.push_back(arena_, {head.kind, is_static, head.is_private, head.key, function});
  state.member_variables.push_back(arena_, head.is_private ? name : nullptr);
  if (!head.is_private) return;
  VariableKind kind = head.kind == PropertyKind::Getter   ? VariableKind::PrivateGetter
                      : head.kind == PropertyKind::Setter ? VariableKind::PrivateSetter
                                                          : VariableKind::PrivateMethod;
  scopes_.declare({.name = name, .range = head.key_range, .kind = kind, .is_static = is_static});
  state.sides[is_static].has_brand = true;
  need_initializer(state, is_static);
}

void Parser::parse_field(ClassState& state, const MemberHead& head, bool is_static) {
  if (head.key.name && head.key.name->keyword == TokenKind::Constructor) {
    fail(head.key_range, "A field cannot be named 'constructor'");
  }
  const Name* variable = head.is_private ? head.key.name : nullptr;
  if (head.key.computed) {
    variable = names_.intern_copy(utf8_to_utf16(".key" + std::to_string(state.members.size())));
  }
  if (variable) {
    scopes_.declare({.name = variable,
                     .range = head.key_range,
                     .kind = head.is_private ? VariableKind::PrivateField : VariableKind::Internal,
                     .is_static = is_static});
  }
  state.members.push_back(arena_, {PropertyKind::Field, is_static, head.is_private, head.key});
  state.member_variables.push_back(arena_, variable);
  FieldInfo field{.name = head.key.name, .start = head.start};
  if (accept(TokenKind::Assign)) field.value_start = token_.start;
  add_field(state, field, variable, is_static);
  expect_semicolon();
}

void Parser::need_initializer(ClassState& state, bool is_static) {
  FunctionInfo*& initializer = state.sides[is_static].initializer;
  if (initializer || reparsed_) return;
  initializer =
      new_function(is_static ? FunctionKind::StaticInitializer : FunctionKind::InstanceInitializer,
                   state.body_start);
}

// Reads or skips the value, which is there if `value_start` is set.
void Parser::add_field(ClassState& state, FieldInfo field, const Name* key_variable,
                       bool is_static) {
  if (has_failed()) return;
  need_initializer(state, is_static);
  ClassState::Side& side = state.sides[is_static];
  if (field.value_start != 0 && reparsed_) {
    seek(side.initializer->fields[side.fields.size()].value_end);
  } else if (field.value_start != 0) {
    Mark mark = scopes_.mark(field.value_start);
    Context outer = enter_function(*side.initializer);
    parse_field_value(field);
    context_ = outer;
    scopes_.suspend(mark, side.scope);
    field.value_end = previous_end_;
  }
  side.fields.push_back(arena_, field);
  side.key_variables.push_back(arena_, key_variable);
}

// In the context of the initializer.
Statement* Parser::parse_field_value(const FieldInfo& field) {
  if (field.is_block) {
    auto* block = make<Block>(token_.start);
    Mark mark = scopes_.mark(token_.start);
    bool reserved_await = std::exchange(context_.reserves_await, true);
    block->statements = parse_braced_statements(Place::TopOfFunction);
    context_.reserves_await = reserved_await;
    block->scope = scopes_.close_body(mark, mark, *context_.function);
    return finish(block);
  }
  auto* node = make<FieldDefinition>(field.start);
  node->field = &field;
  node->end = field.start;
  if (field.value_start == 0) return node;
  node->value = parse_assignment();
  if (field.name) infer_name(node->value, field.name);
  return finish(node);
}

FunctionKind Parser::constructor_kind(const ClassExpression& node) {
  return node.heritage ? FunctionKind::DerivedConstructor : FunctionKind::BaseConstructor;
}

void Parser::close_made_up_functions(ClassState& state) {
  auto close = [&](FunctionInfo& function, const ScopeBuilder::Suspended& scope) {
    function.end = function.code_end = previous_end_;
    Mark mark = scopes_.mark(state.body_start);
    scopes_.resume(scope);
    scopes_.close_function(mark, function, *arena_.make<FunctionTree>());
  };
  for (const ClassState::Side& side : state.sides) {
    if (!side.initializer) continue;
    side.initializer->fields = script_.arena_.copy<FieldInfo>(side.fields.span());
    close(*side.initializer, side.scope);
  }
  if (state.node.constructor) return;
  state.node.constructor = new_function(constructor_kind(state.node), state.body_start);
  state.node.constructor->is_default_constructor = true;
  close(*state.node.constructor, {});
}

void Parser::reparse_initializer(FunctionInfo& function, FunctionTree& tree) {
  ArenaVector<Statement*> statements;
  for (const FieldInfo& field : function.fields) {
    if (!can_descend()) break;
    if (field.value_start != 0) seek(field.value_start);
    statements.push_back(arena_, parse_field_value(field));
  }
  tree.body = statements.span();
  const HeapScope* scope = function.outer_scope;
  if (scope && scope->kind == ScopeKind::ClassBody && scope->start == function.code_start) {
    bool is_static = function.kind == FunctionKind::StaticInitializer;
    tree.brand = is_static ? scope->static_brand : scope->instance_brand;
  }
}

}  // namespace hunch::internal::syntax
