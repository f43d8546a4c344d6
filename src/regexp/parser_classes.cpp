// Character classes: the legacy form, the set notation of the `v` flag, and class escapes.
#include <algorithm>

#include "regexp/characters.h"
#include "regexp/parser.h"

namespace hunch::internal::regexp {
namespace {

bool is_one_of(char32_t character, std::u32string_view choices) {
  return choices.find(character) != std::u32string_view::npos;
}

void combine(ClassContents& left, const ClassContents& right, bool is_intersection) {
  if (is_intersection) {
    left.code_points.intersect(right.code_points);
  } else {
    left.code_points.subtract(right.code_points);
  }
  std::erase_if(left.strings, [&](const std::u32string& string) {
    return right.strings.contains(string) != is_intersection;
  });
}

}  // namespace

Parser::Operand Parser::parse_class() {
  bool is_negated = accept('^');
  Operand result =
      flags_.has(Flag::UnicodeSets) ? parse_set_expression() : parse_legacy_class_body();
  if (!accept(']')) fail("Unterminated character class");
  if (is_negated) {
    if (result.may_contain_strings) fail("Negated character class may contain strings");
    result.contents.code_points.invert();
  }
  return result;
}

Parser::Operand Parser::parse_legacy_class_body() {
  Operand result;
  while (check_limits() && !at_end() && peek() != ']') {
    Operand first = parse_legacy_class_atom();
    if (peek(1) == ']' || peek(1) == end_of_text || !accept('-')) {
      add_operand(result, std::move(first));
      continue;
    }
    Operand last = parse_legacy_class_atom();
    if (flags_.is_unicode() || (first.character && last.character)) {
      add_range(result, first, last);
      continue;
    }
    add_operand(result, std::move(first));
    add_operand(result, {U'-'});
    add_operand(result, std::move(last));
  }
  apply_case_mode(result);
  return result;
}

Parser::Operand Parser::parse_legacy_class_atom() {
  if (!accept('\\')) return {next_character()};
  if (std::optional<Operand> escape = parse_class_escape()) return std::move(*escape);
  return {parse_character_escape(true)};
}

// Operands are closed over case before they are combined, so that complements stay closed.
Parser::Operand Parser::parse_set_expression() {
  if (!check_limits() || at_end() || peek() == ']') return {};
  Operand result = parse_set_operand();
  bool is_intersection = peek() == '&';
  if (!is_one_of(peek(), U"&-") || peek(1) != peek()) return parse_set_union(std::move(result));

  apply_case_mode(result);
  while (check_limits() && accept(is_intersection ? u"&&" : u"--")) {
    if (is_intersection && peek() == '&') fail("Invalid character in character class");
    Operand right = parse_set_operand();
    apply_case_mode(right);
    if (is_intersection) result.may_contain_strings &= right.may_contain_strings;
    class_work_ += result.contents.code_points.ranges().size() + result.contents.strings.size();
    combine(result.contents, right.contents, is_intersection);
  }
  if (!at_end() && peek() != ']') fail("Invalid set operation in character class");
  return result;
}

Parser::Operand Parser::parse_set_union(Operand first) {
  Operand result;
  for (Operand operand = std::move(first);; operand = parse_set_operand()) {
    if (peek(1) != '-' && accept('-')) {
      add_range(result, operand, parse_set_operand());
    } else {
      add_operand(result, std::move(operand));
    }
    if (!check_limits() || at_end() || peek() == ']') break;
  }
  apply_case_mode(result);
  return result;
}

Parser::Operand Parser::parse_set_operand() {
  if (accept('[')) return parse_class();
  if (accept(u"\\q{")) return parse_string_disjunction();
  if (accept('\\')) {
    if (std::optional<Operand> escape = parse_class_escape()) return std::move(*escape);
    position_--;
  }
  return {parse_set_character()};
}

char32_t Parser::parse_set_character() {
  if (at_end()) fail("Unterminated character class");
  if (accept('\\')) {
    return is_one_of(peek(), U"&-!#%,:;<=>@`~") ? next_character() : parse_character_escape(true);
  }
  if (is_one_of(peek(), U"()[]{}/-|")) fail("Invalid character in character class");
  if (peek() == peek(1) && is_one_of(peek(), U"&!#$%*+,.:;<=>?@^`~")) {
    fail("Invalid set operation in character class");
  }
  return next_character();
}

Parser::Operand Parser::parse_string_disjunction() {
  Operand result;
  do {
    std::u32string string;
    while (!at_end() && peek() != '|' && peek() != '}') string.push_back(parse_set_character());
    if (string.size() == 1) {
      result.contents.code_points.add(string[0]);
    } else {
      result.may_contain_strings = true;
      result.contents.strings.insert(std::move(string));
    }
  } while (accept('|'));
  if (!accept('}')) fail("Unterminated string disjunction");
  return result;
}

std::optional<Parser::Operand> Parser::parse_class_escape() {
  char32_t letter = peek();
  if (!is_one_of(letter, flags_.is_unicode() ? U"dswDSWpP" : U"dswDSW")) return std::nullopt;
  position_++;
  bool is_negated = letter < 'a';
  letter |= 0x20;
  if (letter == 'p') return parse_property(is_negated);

  Operand result;
  CodePointSet& set = result.contents.code_points;
  if (letter == 'd') {
    set.add_all(digit_ranges);
  } else if (letter == 's') {
    set.add_all(space_ranges);
  } else {
    set.add_all(word_ranges_for(case_mode()));
  }
  if (is_negated) set.invert();
  return result;
}

Parser::Operand Parser::parse_property(bool is_negated) {
  std::optional<UnicodeProperty> property;
  if (accept('{')) {
    std::string name;
    std::string value = parse_property_word();
    if (!value.empty() && accept('=')) name = std::exchange(value, parse_property_word());
    if (accept('}')) property = UnicodeProperty::find(name, value);
  }
  bool is_set_notation = flags_.has(Flag::UnicodeSets);
  if (!property || (property->has_strings() && (is_negated || !is_set_notation))) {
    fail("Invalid property name");
    return {};
  }
  Operand result;
  result.may_contain_strings = property->has_strings();
  if (goal_ == Goal::Errors) return result;
  result.contents = property->contents();
  class_work_ += result.contents.code_points.ranges().size() + result.contents.strings.size();
  // Here the flags differ: `u` takes the complement first, and `v` folds first.
  if (is_set_notation) apply_case_mode(result);
  if (is_negated) result.contents.code_points.invert();
  return result;
}

std::string Parser::parse_property_word() {
  std::string word;
  while (ranges_contain(word_ranges, peek())) word.push_back(static_cast<char>(next_character()));
  return word;
}

void Parser::add_range(Operand& target, const Operand& first, const Operand& last) {
  if (!first.character || !last.character) {
    fail("Invalid character class");
  } else if (*first.character > *last.character) {
    fail("Range out of order in character class");
  } else {
    target.contents.code_points.add_range(*first.character, *last.character);
  }
}

void Parser::add_operand(Operand& target, Operand operand) {
  if (operand.character) target.contents.code_points.add(*operand.character);
  target.contents.code_points.add_all(operand.contents.code_points.ranges());
  target.contents.strings.merge(operand.contents.strings);
  target.may_contain_strings |= operand.may_contain_strings;
}

// Also turns a single character into contents.
void Parser::apply_case_mode(Operand& operand) {
  ClassContents& contents = operand.contents;
  if (operand.character) contents.code_points.add(*std::exchange(operand.character, std::nullopt));
  if (case_mode() == CaseMode::Exact) return;
  close_over_case(contents.code_points, case_mode());
  std::set<std::u32string> folded;
  for (std::u32string string : contents.strings) {
    for (char32_t& character : string) character = canonicalize(character, case_mode());
    folded.insert(std::move(string));
  }
  contents.strings = std::move(folded);
}

// Longer strings are tried first, then single characters, then the empty string.
Node* Parser::make_class(const ClassContents& contents) {
  Node* characters = nodes_.make_class(contents.code_points.ranges());
  if (contents.strings.empty()) return characters;

  std::vector<std::u32string_view> strings(contents.strings.begin(), contents.strings.end());
  std::ranges::sort(strings, std::ranges::greater(), &std::u32string_view::size);
  Node* alternation = nodes_.make(Node::Kind::Alternation);
  for (std::u32string_view string : strings) {
    if (string.empty()) nodes_.append(alternation, characters);
    Node* sequence = nodes_.make(Node::Kind::Sequence);
    for (char32_t character : string) nodes_.append(sequence, make_character(character));
    nodes_.append(alternation, sequence);
  }
  if (!strings.back().empty()) nodes_.append(alternation, characters);
  return alternation;
}

}  // namespace hunch::internal::regexp
