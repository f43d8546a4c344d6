// The structure of a pattern: alternatives, quantifiers, groups and references to them.
#include "regexp/parser.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/limits.h"
#include "regexp/characters.h"

namespace hunch::internal::regexp {
namespace {

// Compares runs of digits, which may be too long for any integer.
bool is_smaller_number(std::u16string_view left, std::u16string_view right) {
  for (std::u16string_view* digits : {&left, &right}) {
    while (digits->starts_with(u'0')) digits->remove_prefix(1);
  }
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

std::optional<Flag> modifier_flag(char32_t letter) {
  if (letter == 'i') return Flag::IgnoreCase;
  if (letter == 'm') return Flag::Multiline;
  if (letter == 's') return Flag::DotAll;
  return std::nullopt;
}

}  // namespace

Parser::Parser(std::u16string_view source, Flags flags, Goal goal, Arena& arena, Limits& limits)
    : source_(source),
      flags_(flags),
      goal_(goal),
      limits_(limits),
      nodes_(arena, flags.is_unicode()) {}

std::optional<Tree> Parser::parse() {
  if (source_.size() > max_pattern_size) fail(too_large_message);
  tree_.root = parse_disjunction();
  if (!at_end()) fail("Unmatched ')'");
  resolve_named_references();
  if (error_ != nullptr) return std::nullopt;
  return std::move(tree_);
}

bool Parser::accept(std::u16string_view expected) {
  for (size_t i = 0; i < expected.size(); i++) {
    if (peek(i) != expected[i]) return false;
  }
  position_ += expected.size();
  return true;
}

void Parser::fail(const char* message) {
  if (error_ == nullptr) error_ = message;
  source_ = {};
}

bool Parser::check_limits() {
  if (limits_.is_stack_exhausted()) fail(too_deep_message);
  if (limits_.should_stop()) fail(interrupted_message);
  if (nodes_.size() + class_work_ > max_pattern_size) fail(too_large_message);
  return error_ == nullptr;
}

CaseMode Parser::case_mode() const {
  if (!flags_.has(Flag::IgnoreCase) || goal_ == Goal::Errors) return CaseMode::Exact;
  return flags_.is_unicode() ? CaseMode::Folded : CaseMode::Uppercase;
}

Node* Parser::parse_disjunction() {
  Node* alternation = nodes_.make(Node::Kind::Alternation);
  open_disjunctions_.push_back({position_, position_});
  do {
    open_disjunctions_.back().alternative_start = position_;
    nodes_.append(alternation, parse_alternative());
  } while (accept('|'));
  open_disjunctions_.pop_back();
  return nodes_.simplify(alternation);
}

Node* Parser::parse_alternative() {
  Node* sequence = nodes_.make(Node::Kind::Sequence);
  while (check_limits() && !at_end() && peek() != '|' && peek() != ')') {
    nodes_.append(sequence, parse_term());
  }
  return nodes_.simplify(sequence);
}

Node* Parser::parse_term() {
  bool is_multiline = flags_.has(Flag::Multiline);
  if (accept('^'))
    return make_assertion(is_multiline ? Assertion::LineStart : Assertion::InputStart);
  if (accept('$')) return make_assertion(is_multiline ? Assertion::LineEnd : Assertion::InputEnd);
  if (accept(u"\\b")) return make_assertion(Assertion::WordBoundary);
  if (accept(u"\\B")) return make_assertion(Assertion::NotWordBoundary);
  if (accept(u"(?<=")) return parse_lookaround(true, false);
  if (accept(u"(?<!")) return parse_lookaround(true, true);

  uint32_t first_group = tree_.group_count;
  bool is_negative = accept(u"(?!");
  if (is_negative || accept(u"(?=")) {
    Node* lookahead = parse_lookaround(false, is_negative);
    return flags_.is_unicode() ? lookahead : parse_quantifier(lookahead, first_group);
  }
  return parse_quantifier(parse_atom(), first_group);
}

Node* Parser::parse_atom() {
  if (accept('(')) return parse_group();
  if (accept('[')) return make_class(parse_class().contents);
  if (accept('\\')) return parse_atom_escape();
  if (accept('.')) {
    CodePointSet set;
    if (!flags_.has(Flag::DotAll)) set.add_all(line_terminator_ranges);
    set.invert();
    return nodes_.make_class(set.ranges());
  }
  char32_t next = peek();
  uint32_t ignored = 0;
  if (next == '*' || next == '+' || next == '?' || parse_braced_counts(ignored, ignored)) {
    fail("Nothing to repeat");
  } else if (flags_.is_unicode() && (next == '{' || next == '}' || next == ']')) {
    fail("Lone quantifier brackets");
  }
  return make_character(next_character());
}

Node* Parser::parse_atom_escape() {
  if (is_ascii_digit(peek()) && peek() != '0') {
    size_t start = position_;
    uint32_t group = parse_decimal();
    if (group < tree_.group_count || group <= census().count) {
      return make_back_reference(group, case_mode());
    }
    position_ = start;
  }
  if (peek() == 'k' && (flags_.is_unicode() || census().has_names)) {
    if (!accept(u"k<")) fail("Invalid named reference");
    Node* sequence = nodes_.make(Node::Kind::Sequence);
    sequence->max_length = unbounded;
    named_references_.push_back({parse_group_name(), sequence, case_mode()});
    return sequence;
  }
  if (std::optional<Operand> escape = parse_class_escape()) {
    apply_case_mode(*escape);
    return make_class(escape->contents);
  }
  return make_character(parse_character_escape(false));
}

Node* Parser::parse_quantifier(Node* atom, uint32_t first_group) {
  uint32_t min_count = 0;
  uint32_t max_count = unbounded;
  if (accept('+')) {
    min_count = 1;
  } else if (accept('?')) {
    max_count = 1;
  } else if (!accept('*') && !parse_braced_counts(min_count, max_count)) {
    if (flags_.is_unicode() && peek() == '{') fail("Incomplete quantifier");
    return atom;
  }
  Node* repetition = nodes_.make_repetition(atom, min_count, max_count);
  repetition->is_greedy = !accept('?');
  repetition->first_group = first_group;
  repetition->group_count = tree_.group_count - first_group;
  return repetition;
}

// Consumes and changes nothing unless a whole quantifier is there.
bool Parser::parse_braced_counts(uint32_t& min_count, uint32_t& max_count) {
  if (peek() != '{' || !is_ascii_digit(peek(1))) return false;
  size_t start = position_++;
  uint32_t low = parse_decimal();
  uint32_t high = low;
  std::u16string_view low_digits = source_.substr(start + 1, position_ - start - 1);
  std::u16string_view high_digits = low_digits;
  if (accept(',')) {
    high = unbounded;
    if (size_t high_start = position_; is_ascii_digit(peek())) {
      high = parse_decimal();
      high_digits = source_.substr(high_start, position_ - high_start);
    }
  }
  if (!accept('}')) {
    position_ = start;
    return false;
  }
  if (is_smaller_number(high_digits, low_digits)) fail("Numbers out of order in {} quantifier");
  min_count = low;
  max_count = high;
  return true;
}

Node* Parser::parse_group() {
  if (accept(u"?<")) {
    declare_name(parse_group_name());
  } else if (accept('?')) {
    return parse_modified_group();
  }
  return parse_capture();
}

Node* Parser::parse_group_body() {
  Node* body = parse_disjunction();
  if (!accept(')')) fail("Unterminated group");
  return body;
}

Node* Parser::parse_capture() {
  if (tree_.group_count > max_group_count) fail("Too many captures");
  Node* capture = nodes_.make(Node::Kind::Capture);
  capture->group = tree_.group_count++;
  nodes_.append(capture, parse_group_body());
  return capture;
}

Node* Parser::parse_lookaround(bool looks_behind, bool is_negative) {
  Node* lookaround = nodes_.make(Node::Kind::Lookaround);
  lookaround->looks_behind = looks_behind;
  lookaround->is_negative = is_negative;
  lookaround->first_group = tree_.group_count;
  nodes_.append(lookaround, parse_group_body());
  lookaround->group_count = tree_.group_count - lookaround->first_group;
  return lookaround;
}

Node* Parser::parse_modified_group() {
  Flags outer = flags_;
  Flags seen;
  bool is_removing = false;
  while (!accept(':')) {
    if (!is_removing && accept('-')) {
      is_removing = true;
      continue;
    }
    std::optional<Flag> flag = modifier_flag(next_character());
    if (!flag || seen.has(*flag)) {
      fail(flag ? "Repeated flag in group modifiers" : "Invalid group");
      break;
    }
    seen.add(*flag);
    if (is_removing) {
      flags_.remove(*flag);
    } else {
      flags_.add(*flag);
    }
  }
  if (is_removing && seen == Flags()) fail("Invalid group");
  Node* body = parse_group_body();
  flags_ = outer;
  return body;
}

// A name may be used again only if its last use is in an earlier alternative of a disjunction that
// encloses both.
void Parser::declare_name(std::u16string name) {
  auto [entry, is_new] = names_.try_emplace(name, NameUse{tree_.names.size(), position_});
  NameUse& use = entry->second;
  if (is_new) {
    tree_.names.push_back({std::move(name), {}});
  } else {
    auto inner = std::ranges::partition_point(
        open_disjunctions_, [&](OpenDisjunction open) { return open.start < use.last_position; });
    if (inner == open_disjunctions_.begin() || inner[-1].alternative_start < use.last_position) {
      fail("Duplicate capture group name");
    }
    use.last_position = position_;
  }
  tree_.names[use.index].groups.push_back(tree_.group_count);
}

// At most one of the groups with a name is set, and a reference to an unset one matches nothing.
void Parser::resolve_named_references() {
  for (const NamedReference& reference : named_references_) {
    auto entry = names_.find(reference.name);
    if (entry == names_.end()) fail("Invalid named capture referenced");
    if (!check_limits()) return;
    for (uint32_t group : tree_.names[entry->second.index].groups) {
      nodes_.append(reference.sequence, make_back_reference(group, reference.case_mode));
    }
  }
}

// What \1 and \k mean depends on groups that come later in the text.
const Parser::GroupCensus& Parser::census() {
  if (census_) return *census_;
  GroupCensus& census = census_.emplace(GroupCensus());
  size_t class_depth = 0;
  for (size_t i = 0; i < source_.size(); i++) {
    std::u16string_view rest = source_.substr(i);
    if (rest[0] == '\\') {
      i++;
    } else if (rest[0] == '[') {
      class_depth = flags_.has(Flag::UnicodeSets) ? class_depth + 1 : 1;
    } else if (class_depth > 0) {
      if (rest[0] == ']') class_depth--;
    } else if (rest[0] == '(') {
      bool is_named =
          rest.starts_with(u"(?<") && !rest.starts_with(u"(?<=") && !rest.starts_with(u"(?<!");
      census.has_names |= is_named;
      if (is_named || !rest.starts_with(u"(?")) census.count++;
    }
  }
  return census;
}

Node* Parser::make_assertion(Assertion assertion) {
  Node* node = nodes_.make(Node::Kind::Assertion);
  node->assertion = assertion;
  node->case_mode = case_mode();
  return node;
}

Node* Parser::make_back_reference(uint32_t group, CaseMode mode) {
  tree_.has_back_references = true;
  Node* node = nodes_.make(Node::Kind::BackReference);
  node->group = group;
  node->case_mode = mode;
  node->max_length = unbounded;
  return node;
}

Node* Parser::make_character(char32_t character) {
  Range only[] = {{character, character}};
  if (case_mode() == CaseMode::Exact) return nodes_.make_class(only);
  CodePointSet set(only);
  close_over_case(set, case_mode());
  return nodes_.make_class(set.ranges());
}

}  // namespace hunch::internal::regexp
