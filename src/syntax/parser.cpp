// The entry points of both passes, and top-level code.
#include "syntax/parser.h"

#include <utility>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

// For a short text, the objects around it are most of this.
size_t bytes_outside_arena(const Source& source) {
  return malloc_footprint(source.length_bound() * sizeof(char16_t)) + source.name().size() +
         malloc_footprint(sizeof(Source)) + malloc_footprint(sizeof(ParsedScript)) +
         malloc_footprint(sizeof(NameTable));
}

}  // namespace

ParsedScript::ParsedScript(std::shared_ptr<const Source> source, Limits& limits)
    : source_(std::move(source)),
      source_charge_(limits, bytes_outside_arena(*source_)),
      arena_(limits),
      names_(std::make_unique<NameTable>(arena_)) {}

ParsedScript::~ParsedScript() = default;

Parser::Parser(ParsedScript& script, Arena& arena, Limits& limits, const FunctionInfo* reparsed)
    : TokenStream(script.source(), *script.names_, limits, script.is_module_),
      script_(script),
      names_(*script.names_),
      arena_(arena),
      reparsed_(reparsed),
      scopes_(*this, names_, script.arena_, arena, reparsed) {}

ParseError Parser::take_error() {
  error_->source = script_.source_;
  return std::move(*error_);
}

ParseResult Parser::check(std::shared_ptr<const Source> source, const Goal& goal, Limits& limits) {
  if (source->text().size() > Source::max_length) {
    return {nullptr, {ParseErrorKind::TooLarge, "Source text is too long", std::move(source)}};
  }
  auto script = std::make_shared<ParsedScript>(std::move(source), limits);
  script->is_module_ = goal.kind == FunctionKind::Module;
  script->is_function_body_ = goal.kind == FunctionKind::Normal && !goal.dynamic_function;
  script->is_builtin_ = goal.options.is_builtin;
  script->allows_await_ = goal.options.allows_await;
  if (goal.site) script->caller_ = goal.site->function->script->shared_from_this();
  script->given_parameters_ = script->arena_.make_array<const Name*>(goal.given_parameters.size());
  for (size_t i = 0; i < goal.given_parameters.size(); i++) {
    script->given_parameters_[i] = script->names_->intern_copy(goal.given_parameters[i]);
  }

  Arena arena(limits);
  Parser parser(*script, arena, limits, nullptr);
  if (parser.can_descend()) script->top_ = parser.check_top(goal);
  if (parser.has_failed()) return {nullptr, parser.take_error()};
  return {std::move(script), {}};
}

FunctionInfo* Parser::check_top(const Goal& goal) {
  FunctionInfo* function = new_function(goal.kind, 0);
  function->is_strict = goal.options.is_strict || goal.options.is_builtin;
  if (goal.site) {
    function->parent = goal.site->function;
    function->outer_scope = goal.site->scope;
    scopes_.start_inside(*function->parent, function->outer_scope);
    context_.this_kind = function->this_function()->kind;
  }
  FunctionTree tree;
  if (goal.dynamic_function) {
    function->name = names_.intern(u"anonymous");
    function->is_async = goal.dynamic_function->is_async;
    function->is_generator = goal.dynamic_function->is_generator;
    function->code_start = goal.dynamic_parameters.start;
    enter_function(*function);
    seek(function->code_start);
    Mark mark = scopes_.mark(function->code_start);
    parse_parameters(*function, tree);
    if (previous_end_ != goal.dynamic_parameters.end) {
      fail(goal.dynamic_parameters, "The parameters are not valid by themselves");
    }
    parse_body(*function, tree, mark);
    if (!at(TokenKind::End)) fail_unexpected();
  } else {
    enter_function(*function);
    seek(0);
    parse_top_level(*function, tree);
  }
  function->end = function->code_end = static_cast<uint32_t>(source_.text().size());
  scopes_.finish_script(function->outer_scope);
  return function;
}

void Parser::parse_top_level(FunctionInfo& function, FunctionTree& tree) {
  Mark mark = scopes_.mark(0);
  if (function.kind == FunctionKind::Module) {
    parse_module_code(function, tree, mark);
    return;
  }
  if (script_.is_function_body_) parse_given_parameters(function, tree);
  Place place = script_.is_function_body_ ? Place::TopOfFunction : Place::TopOfScript;
  tree.body = parse_code(function, place, TokenKind::End);
  scopes_.close_function(mark, function, tree);
}

void Parser::parse_given_parameters(FunctionInfo& function, FunctionTree& tree) {
  ArenaVector<PatternElement> parameters;
  for (const Name* name : script_.given_parameters_) {
    Identifier* target = make_identifier(name, {});
    declare_pattern(target, {.kind = VariableKind::Parameter, .is_given = true});
    parameters.push_back(arena_, {target});
  }
  tree.parameters = parameters.span();
  function.length = function.parameter_count = parameters.size();
}

TreeResult Parser::build(const FunctionInfo& function, Arena& arena, Limits& limits) {
  Parser parser(*function.script, arena, limits, &function);
  const FunctionTree* tree = parser.reparse();
  if (parser.has_failed()) return {nullptr, parser.take_error()};
  return {tree, {}};
}

const FunctionTree* Parser::reparse() {
  // The code that both passes share writes what it finds, so it gets a copy.
  FunctionInfo function = *reparsed_;
  auto* tree = arena_.make<FunctionTree>();
  tree->function = reparsed_;
  tree->instance_initializer = reparsed_->this_function()->instance_initializer;
  context_.this_kind = reparsed_->this_function()->kind;
  enter_function(function);
  seek(function.code_start);
  Mark mark = scopes_.mark(function.code_start);
  if (function.is_top_level() || (script_.is_function_body_ && reparsed_ == script_.top_)) {
    parse_top_level(function, *tree);
  } else if (function.is_initializer() || function.is_default_constructor) {
    if (function.is_initializer()) reparse_initializer(function, *tree);
    scopes_.close_function(mark, function, *tree);
  } else {
    if (function.is_arrow()) {
      reparse_arrow_parameters(function, *tree);
    } else {
      parse_parameters(function, *tree);
    }
    parse_body(function, *tree, mark);
  }
  HUNCH_ASSERT(has_failed() || skipped_count_ == function.inner_functions.size());
  context_ = {};
  return tree;
}

ParseResult parse_script(std::shared_ptr<const Source> source, Limits& limits,
                         ParseOptions options) {
  return Parser::check(std::move(source), {.options = options}, limits);
}

ParseResult parse_module(std::shared_ptr<const Source> source, Limits& limits) {
  Parser::Goal goal{.kind = FunctionKind::Module, .options = {.is_strict = true}};
  return Parser::check(std::move(source), goal, limits);
}

ParseResult parse_eval(std::shared_ptr<const Source> source, const EvalSite* site, Limits& limits) {
  Parser::Goal goal{.kind = FunctionKind::Eval, .site = site};
  goal.options.is_strict = site && site->is_strict;
  return Parser::check(std::move(source), goal, limits);
}

std::u16string DynamicFunction::source_text() const {
  std::u16string text = is_async ? u"async function" : u"function";
  text += is_generator ? u"* anonymous" : u" anonymous";
  text.reserve(text.size() + parameters.size() + body.size() + 8);
  text.append(u"(").append(parameters).append(u"\n) {\n").append(body).append(u"\n}");
  return text;
}

ParseResult parse_dynamic_function(std::string source_name, const DynamicFunction& function,
                                   Limits& limits) {
  Parser::Goal goal{.kind = FunctionKind::Normal, .dynamic_function = &function};
  std::u16string text = function.source_text();
  size_t start = text.find(u'(');
  size_t end = start + function.parameters.size() + std::u16string_view(u"(\n)").size();
  goal.dynamic_parameters.start = static_cast<uint32_t>(start);
  goal.dynamic_parameters.end = static_cast<uint32_t>(end);
  return Parser::check(std::make_shared<Source>(std::move(source_name), std::move(text)), goal,
                       limits);
}

ParseResult parse_function_body(std::shared_ptr<const Source> source,
                                std::span<const std::u16string_view> parameters, Limits& limits,
                                ParseOptions options) {
  Parser::Goal goal{
      .kind = FunctionKind::Normal, .options = options, .given_parameters = parameters};
  return Parser::check(std::move(source), goal, limits);
}

TreeResult parse_function(const FunctionInfo& function, Arena& arena, Limits& limits) {
  return Parser::build(function, arena, limits);
}

}  // namespace hunch::internal::syntax
