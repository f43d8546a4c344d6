#include "inspect/page/syntax_outline.h"

#include "base/utf.h"
#include "syntax/ast.h"
#include "syntax/parser.h"

namespace hunch::internal::inspect {

namespace {

// The tree may be far deeper than the stack.
constexpr uint32_t max_depth = 100;
constexpr size_t longest_literal = 60;

std::string word(std::nullptr_t) { return {}; }
std::string word(std::u16string_view text) {
  return utf16_to_utf8(text.substr(0, longest_literal));
}
std::string word(const syntax::Name* name) { return name != nullptr ? word(name->text()) : ""; }

std::string word(syntax::Operator op) {
  constexpr const char* words[] = {
      "+",  "-",  "*",   "/",   "%", "**",     "<<",   ">>",     ">>>",        "&",  "|",  "^",
      "==", "!=", "===", "!==", "<", "<=",     ">",    ">=",     "instanceof", "in", "&&", "||",
      "??", "+",  "-",   "~",   "!", "typeof", "void", "delete", "++",         "--", "="};
  static_assert(std::size(words) == static_cast<size_t>(syntax::Operator::Assign) + 1);
  return words[static_cast<size_t>(op)];
}

std::string word(syntax::DeclarationKind kind) {
  constexpr const char* words[] = {"var", "let", "const", "using", "await using"};
  return words[static_cast<size_t>(kind)];
}

std::string word(syntax::ForEachKind kind) {
  constexpr const char* words[] = {"in", "of", "await of"};
  return words[static_cast<size_t>(kind)];
}

class Outliner {
 public:
  Outliner(const syntax::Source& source, size_t most_entries)
      : source_(source), most_entries_(most_entries) {}

  std::vector<OutlineEntry> outline(const syntax::FunctionTree& tree) {
    position_ = tree.function->start;
    add("Function", tree.function->name, tree.parameters, tree.rest_parameter, tree.body);
    return std::move(entries_);
  }

 private:
  template <typename Detail, typename... Children>
  void add(std::string_view kind, Detail detail, const Children&... children) {
    if (entries_.size() == most_entries_) return;
    if (depth_ == max_depth) return entries_.push_back({depth_, "…", "", position_});
    entries_.push_back({depth_, kind, word(detail), position_});
    depth_++;
    (visit(children), ...);
    depth_--;
  }

  std::u16string_view text_of(const syntax::Node& node) const {
    return source_.slice(node.start, node.end);
  }

  template <typename List>
    requires requires(List list) { list.begin(); }
  void visit(const List& list) {
    for (const auto& item : list) visit(item);
  }
  void visit(const syntax::Property& n) {
    position_ = n.value->start;
    add("Property", n.key.name, n.key.computed, n.value);
  }
  void visit(const syntax::ClassMember& n) {
    if (n.function != nullptr) position_ = n.function->start;
    add("ClassMember", n.key.name, n.key.computed);
  }
  void visit(const syntax::BinaryStep& n) {
    position_ = n.position;
    add("Operator", n.op, n.operand);
  }
  void visit(const syntax::PatternElement& n) {
    if (n.initializer == nullptr) return visit(n.target);
    position_ = n.target->start;
    add("Binding", nullptr, n.target, n.initializer);
  }
  void visit(const syntax::PatternProperty& n) {
    add("Property", n.key.name, n.key.computed, n.element);
  }
  void visit(const syntax::SwitchCase& n) {
    add(n.test != nullptr ? "Case" : "Default", nullptr, n.test, n.statements);
  }

  void visit(const syntax::Node* node) {
    if (node == nullptr) return;
    position_ = node->start;
    switch (node->kind) {
// A kind, its detail, and its children.
#define HUNCH_CASE(Kind, ...)                                   \
  case syntax::NodeKind::Kind: {                                \
    [[maybe_unused]] const auto& n = *node->as<syntax::Kind>(); \
    return add(#Kind, __VA_ARGS__);                             \
  }
      HUNCH_CASE(NullLiteral, nullptr);
      HUNCH_CASE(BooleanLiteral, text_of(n));
      HUNCH_CASE(NumberLiteral, text_of(n));
      HUNCH_CASE(BigIntLiteral, text_of(n));
      HUNCH_CASE(StringLiteral, text_of(n));
      HUNCH_CASE(RegExpLiteral, text_of(n));
      HUNCH_CASE(TemplateLiteral, nullptr, n.expressions);
      HUNCH_CASE(TaggedTemplate, nullptr, n.tag, n.literal);
      HUNCH_CASE(ArrayLiteral, nullptr, n.elements);
      HUNCH_CASE(ObjectLiteral, nullptr, n.properties);
      HUNCH_CASE(FunctionExpression, n.function->name);
      HUNCH_CASE(ClassExpression, n.constructor->name, n.heritage, n.members);
      HUNCH_CASE(Identifier, n.name);
      HUNCH_CASE(This, nullptr);
      HUNCH_CASE(NewTarget, nullptr);
      HUNCH_CASE(ImportMeta, nullptr);
      HUNCH_CASE(ImportCall, nullptr, n.specifier, n.options);
      HUNCH_CASE(Member, n.name, n.object);
      HUNCH_CASE(Index, nullptr, n.object, n.key);
      HUNCH_CASE(PrivateMember, n.name.name, n.object);
      HUNCH_CASE(SuperMember, n.key.name, n.key.computed);
      HUNCH_CASE(Call, nullptr, n.callee, n.arguments);
      HUNCH_CASE(SuperCall, nullptr, n.arguments);
      HUNCH_CASE(New, nullptr, n.callee, n.arguments);
      HUNCH_CASE(OptionalChain, nullptr, n.expression);
      HUNCH_CASE(Spread, nullptr, n.operand);
      HUNCH_CASE(Unary, n.op, n.operand);
      HUNCH_CASE(Update, n.op, n.target);
      HUNCH_CASE(Binary, nullptr, n.first, n.steps);
      HUNCH_CASE(Compare, n.op, n.left, n.right);
      HUNCH_CASE(PrivateIn, n.name.name, n.object);
      HUNCH_CASE(Logical, n.op, n.operands);
      HUNCH_CASE(Conditional, nullptr, n.condition, n.consequent, n.alternate);
      HUNCH_CASE(Assignment, n.op, n.target, n.value);
      HUNCH_CASE(Sequence, nullptr, n.expressions);
      HUNCH_CASE(Yield, nullptr, n.operand);
      HUNCH_CASE(Await, nullptr, n.operand);
      HUNCH_CASE(ArrayPattern, nullptr, n.elements, n.rest);
      HUNCH_CASE(ObjectPattern, nullptr, n.properties, n.rest);
      HUNCH_CASE(Empty, nullptr);
      HUNCH_CASE(Debugger, nullptr);
      HUNCH_CASE(ExpressionStatement, nullptr, n.expression);
      HUNCH_CASE(VariableDeclaration, n.declaration_kind, n.declarators);
      HUNCH_CASE(FunctionDeclaration, n.name);
      HUNCH_CASE(ClassDeclaration, nullptr, n.value);
      HUNCH_CASE(FieldDefinition, nullptr, n.value);
      HUNCH_CASE(Block, nullptr, n.statements);
      HUNCH_CASE(If, nullptr, n.condition, n.consequent, n.alternate);
      HUNCH_CASE(While, nullptr, n.condition, n.body);
      HUNCH_CASE(DoWhile, nullptr, n.body, n.condition);
      HUNCH_CASE(For, nullptr, n.initializer, n.condition, n.update, n.body);
      HUNCH_CASE(ForEach, n.loop_kind, n.target, n.subject, n.body);
      HUNCH_CASE(Switch, nullptr, n.discriminant, n.cases);
      HUNCH_CASE(Labeled, nullptr, n.body);
      HUNCH_CASE(Break, nullptr);
      HUNCH_CASE(Continue, nullptr);
      HUNCH_CASE(Return, nullptr, n.value);
      HUNCH_CASE(Throw, nullptr, n.value);
      HUNCH_CASE(Try, nullptr, n.block, n.catch_parameter, n.handler, n.finalizer);
      HUNCH_CASE(With, nullptr, n.object, n.body);
#undef HUNCH_CASE
    }
  }

  const syntax::Source& source_;
  size_t most_entries_;
  uint32_t depth_ = 0;
  uint32_t position_ = 0;
  std::vector<OutlineEntry> entries_;
};

}  // namespace

std::vector<OutlineEntry> outline_syntax(FunctionCode* code, size_t most_entries) {
  Limits& limits = Runtime::of(code).limits();
  Arena arena(limits);
  syntax::TreeResult result = syntax::parse_function(code->info(), arena, limits);
  if (result.tree == nullptr) return {};
  return Outliner(code->source(), most_entries).outline(*result.tree);
}

}  // namespace hunch::internal::inspect
