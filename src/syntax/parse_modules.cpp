// Imports and exports.
#include <unicode/utf16.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

bool is_well_formed(std::u16string_view text) {
  for (size_t i = 0; i < text.size();) {
    char32_t c = 0;
    U16_NEXT(text, i, text.size(), c);
    if (U_IS_SURROGATE(c)) return false;
  }
  return true;
}

}  // namespace

struct Parser::ModuleState {
  Arena& arena;
  ModuleInfo info;
  std::vector<LocalExport> exports;  // of names that may yet turn out to be imports
  std::unordered_set<const Name*> export_names;
  std::map<std::vector<const Name*>, uint32_t> requests;  // by specifier and attributes
};

void Parser::parse_module_code(FunctionInfo& function, FunctionTree& tree, const Mark& mark) {
  ModuleState state{reparsed_ ? arena_ : script_.arena_};
  ArenaVector<Statement*> statements;
  while (!at(TokenKind::End)) {
    if (at(TokenKind::Import) && peek().kind != TokenKind::LeftParen &&
        peek().kind != TokenKind::Dot) {
      parse_import(state);
    } else if (!at(TokenKind::Export)) {
      statements.push_back(arena_, parse_statement_or_declaration(Place::TopOfModule));
    } else if (Statement* statement = parse_export(state)) {
      statements.push_back(arena_, statement);
    }
  }
  tree.body = statements.span();
  scopes_.close_function(mark, function, tree);
  if (reparsed_ || has_failed()) return;
  link_module_entries(state, tree.scope->heap_scope);
  script_.module_ = state.info;
}

void Parser::link_module_entries(ModuleState& state, const HeapScope* scope) {
  ModuleInfo& info = state.info;
  info.scope = scope;
  std::unordered_map<const Variable*, const ImportEntry*> imports;
  for (ImportEntry& entry : info.imports) {
    entry.variable = scope->find(entry.local_name);
    imports[entry.variable] = &entry;
  }
  for (LocalExport& entry : state.exports) {
    entry.variable = scope->find(entry.local_name);
    if (!entry.variable) {
      fail({entry.position, entry.position + entry.local_name->length},
           "Export {} is not defined in this module", entry.local_name);
    } else if (auto found = imports.find(entry.variable); found != imports.end()) {
      const ImportEntry& imported = *found->second;
      info.indirect_exports.push_back(
          state.arena, {imported.request, entry.position, entry.export_name, imported.import_name});
    } else {
      info.local_exports.push_back(state.arena, entry);
    }
  }
}

const Name* Parser::parse_export_name() {
  if (!at(TokenKind::String)) return parse_word();
  if (!is_well_formed(token_.name->text())) {
    fail(token_range(), "The name of an import or export cannot contain a lone surrogate");
  }
  return parse_string();
}

// Reads to the end of the statement.
uint32_t Parser::parse_module_request(ModuleState& state) {
  ModuleRequest request{.position = token_.start};
  request.specifier = parse_string();
  ArenaVector<ImportAttribute> attributes;
  if (accept(TokenKind::With)) {
    std::unordered_set<const Name*> keys;
    expect(TokenKind::LeftBrace, "'{'");
    while (is_before(TokenKind::RightBrace)) {
      Range range = token_range();
      const Name* key = at(TokenKind::String) ? parse_string() : parse_word();
      if (!keys.insert(key).second) fail(range, "Duplicate import attribute {}", key);
      expect(TokenKind::Colon, "':'");
      attributes.push_back(state.arena, {key, parse_string()});
      expect_comma_or(TokenKind::RightBrace);
    }
    expect(TokenKind::RightBrace, "'}'");
  }
  expect_semicolon();
  request.attributes = attributes.span();
  std::ranges::sort(request.attributes, {},
                    [](const ImportAttribute& attribute) { return attribute.key->text(); });

  std::vector<const Name*> identity{request.specifier};
  for (const ImportAttribute& attribute : attributes) {
    identity.push_back(attribute.key);
    identity.push_back(attribute.value);
  }
  auto [entry, is_new] = state.requests.emplace(identity, state.info.requests.size());
  if (is_new) state.info.requests.push_back(state.arena, request);
  return entry->second;
}

void Parser::parse_import(ModuleState& state) {
  advance();
  uint32_t first_entry = state.info.imports.size();
  if (!at(TokenKind::String)) {
    bool has_default = is_identifier(token_.kind);
    if (has_default) add_import(state, names_.intern(u"default"), token_.start);
    if (!has_default || accept(TokenKind::Comma)) {
      uint32_t position = token_.start;
      if (accept_star()) {
        expect(TokenKind::As, "'as'");
        add_import(state, nullptr, position);
      } else {
        parse_named_imports(state);
      }
    }
    expect(TokenKind::From, "'from'");
  }
  uint32_t request = parse_module_request(state);
  for (ImportEntry& entry : state.info.imports.span().subspan(first_entry)) entry.request = request;
}

void Parser::parse_named_imports(ModuleState& state) {
  expect(TokenKind::LeftBrace, "'{'");
  while (is_before(TokenKind::RightBrace)) {
    uint32_t position = token_.start;
    const Name* import_name = token_.name;
    if (!is_identifier(token_.kind) || peek().kind == TokenKind::As) {
      import_name = parse_export_name();
      expect(TokenKind::As, "'as'");
    }
    add_import(state, import_name, position);
    expect_comma_or(TokenKind::RightBrace);
  }
  expect(TokenKind::RightBrace, "'}'");
}

// Reads the local name.
void Parser::add_import(ModuleState& state, const Name* import_name, uint32_t position) {
  Identifier* local = parse_identifier();
  declare_pattern(local,
                  {.kind = VariableKind::Import, .initialized_at = ScopeBuilder::initializing});
  state.info.imports.push_back(
      state.arena, {.position = position, .import_name = import_name, .local_name = local->name});
}

void Parser::add_export_name(ModuleState& state, const Name* name, Range range) {
  if (!state.export_names.insert(name).second) fail(range, "Duplicate export of {}", name);
}

void Parser::add_local_export(ModuleState& state, const Name* export_name, const Name* local_name,
                              Range range) {
  add_export_name(state, export_name, range);
  scopes_.note_capture(local_name);
  state.exports.push_back({export_name, local_name, nullptr, range.start});
}

// Returns null if there is nothing to run.
Statement* Parser::parse_export(ModuleState& state) {
  advance();
  if (at(TokenKind::Default)) return parse_default_export(state);
  if (at(TokenKind::LeftBrace)) {
    parse_export_list(state);
    return nullptr;
  }
  if (accept_star()) {
    bool is_named = accept(TokenKind::As);
    Range range = token_range();
    const Name* name = is_named ? parse_export_name() : nullptr;
    expect(TokenKind::From, "'from'");
    uint32_t request = parse_module_request(state);
    if (is_named) {
      add_export_name(state, name, range);
      state.info.indirect_exports.push_back(state.arena, {request, range.start, name, nullptr});
    } else {
      state.info.star_exports.push_back(state.arena, request);
    }
    return nullptr;
  }

  bool is_declaration = at(TokenKind::Var) || at(TokenKind::Let) || at(TokenKind::Const) ||
                        at(TokenKind::Function) || at(TokenKind::Class) || at(TokenKind::Async);
  if (!is_declaration) fail_unexpected("a declaration");
  Statement* statement = parse_statement_or_declaration(Place::TopOfModule);
  if (has_failed()) return nullptr;
  targets_.clear();
  if (statement->is<FunctionDeclaration>()) {
    const Name* name = statement->as<FunctionDeclaration>()->name;
    add_local_export(state, name, name, range_of(statement));
  } else if (statement->is<ClassDeclaration>()) {
    collect_targets(statement->as<ClassDeclaration>()->target);
  } else if (statement->is<VariableDeclaration>()) {
    for (const PatternElement& declarator : statement->as<VariableDeclaration>()->declarators) {
      collect_targets(declarator.target);
    }
  } else {
    fail(range_of(statement), "Expected a declaration after 'export'");
  }
  for (const Expression* target : targets_) {
    const Name* name = target->as<Identifier>()->name;
    add_local_export(state, name, name, range_of(target));
  }
  return statement;
}

Statement* Parser::parse_default_export(ModuleState& state) {
  Range range = token_range();
  const Name* export_name = token_.name;
  advance();
  if (at(TokenKind::Function) ||
      (at(TokenKind::Async) && is_next_on_same_line(TokenKind::Function))) {
    FunctionDeclaration* node = parse_function_declaration(Place::TopOfModule, true);
    add_local_export(state, export_name, node->name, range);
    return node;
  }
  if (at(TokenKind::Class)) {
    Statement* node = parse_class_declaration(true);
    add_local_export(state, export_name, node->as<ClassDeclaration>()->target->name, range);
    return node;
  }
  auto* node = make<VariableDeclaration>(range.start);
  Identifier* target = make_identifier(names_.intern(default_export_name), range);
  Expression* value = parse_assignment();
  infer_name(value, export_name);
  declare_pattern(target, {.kind = VariableKind::Const, .initialized_at = previous_end_});
  add_local_export(state, export_name, target->name, range);
  expect_semicolon();
  node->declaration_kind = DeclarationKind::Const;
  node->declarators = arena_.make_array<PatternElement>(1);
  node->declarators[0] = {target, value};
  return finish(node);
}

void Parser::parse_export_list(ModuleState& state) {
  struct Item {
    Range range;
    bool is_string;
    const Name* name = nullptr;
    const Name* export_name = nullptr;
  };
  std::vector<Item> items;
  advance();
  while (is_before(TokenKind::RightBrace)) {
    Item item{token_range(), at(TokenKind::String)};
    item.name = parse_export_name();
    item.export_name = accept(TokenKind::As) ? parse_export_name() : item.name;
    items.push_back(item);
    expect_comma_or(TokenKind::RightBrace);
  }
  expect(TokenKind::RightBrace, "'}'");
  if (accept(TokenKind::From)) {
    uint32_t request = parse_module_request(state);
    for (const Item& item : items) {
      add_export_name(state, item.export_name, item.range);
      state.info.indirect_exports.push_back(
          state.arena, {request, item.range.start, item.export_name, item.name});
    }
    return;
  }
  for (const Item& item : items) {
    if (item.is_string) fail(item.range, "A string can be exported only from another module");
    check_identifier(item.name, item.range);
    add_local_export(state, item.export_name, item.name, item.range);
  }
  expect_semicolon();
}

}  // namespace hunch::internal::syntax
