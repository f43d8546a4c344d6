// Pattern text to a tree, with the web's legacy syntax unless the `u` or `v` flag is set.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "regexp/regexp.h"
#include "regexp/tree.h"
#include "regexp/unicode_properties.h"

namespace hunch::internal::regexp {

// Beyond these a pattern is a syntax error. Its size counts nodes and the ranges of its classes.
inline constexpr size_t max_pattern_size = size_t{1} << 22;
inline constexpr uint32_t max_group_count = 65535;

inline constexpr const char* too_large_message = "Regular expression too large";
inline constexpr const char* too_deep_message = "Regular expression nested too deeply";
inline constexpr const char* interrupted_message = "Interrupted";  // see `Limits::should_stop`

// After an error the parser sees the end of the text and unwinds with whatever it has, so only
// `parse` has a failure path.
class Parser {
 public:
  enum class Goal : uint8_t {
    Tree,
    Errors,  // classes are not worked out, so the tree is useless
  };

  Parser(std::u16string_view source, Flags flags, Goal goal, Arena& arena, Limits& limits);

  std::optional<Tree> parse();
  const char* error() const { return error_; }

 private:
  static constexpr char32_t end_of_text = 0xFFFFFFFF;

  // An operand of a class: a single character, which may start or end a range, or any contents.
  struct Operand {
    std::optional<char32_t> character;
    ClassContents contents;
    bool may_contain_strings = false;
  };
  struct OpenDisjunction {
    size_t start;
    size_t alternative_start;
  };
  struct NameUse {
    size_t index;  // into `Tree::names`
    size_t last_position;
  };
  struct NamedReference {
    std::u16string name;
    Node* sequence;
    CaseMode case_mode;
  };
  struct GroupCensus {
    uint32_t count = 0;
    bool has_names = false;
  };

  // parser.cpp: the structure of a pattern.
  Node* parse_disjunction();
  Node* parse_alternative();
  Node* parse_term();
  Node* parse_atom();
  Node* parse_atom_escape();
  Node* parse_quantifier(Node* atom, uint32_t first_group);
  bool parse_braced_counts(uint32_t& min_count, uint32_t& max_count);
  Node* parse_group();
  Node* parse_group_body();
  Node* parse_capture();
  Node* parse_lookaround(bool looks_behind, bool is_negative);
  Node* parse_modified_group();
  void declare_name(std::u16string name);
  void resolve_named_references();
  const GroupCensus& census();
  Node* make_assertion(Assertion assertion);
  Node* make_back_reference(uint32_t group, CaseMode mode);
  Node* make_character(char32_t character);
  bool check_limits();

  // parser_escapes.cpp: characters and names.
  char32_t next_character();
  char32_t next_code_point();
  char32_t parse_character_escape(bool is_in_class);
  char32_t parse_legacy_octal(char32_t first_digit);
  std::optional<char32_t> parse_hex(int digits);
  std::optional<char32_t> parse_unicode_escape(bool is_unicode);
  uint32_t parse_decimal();
  std::u16string parse_group_name();

  // parser_classes.cpp: classes. Each is entered after its opening bracket or backslash.
  Operand parse_class();
  Operand parse_legacy_class_body();
  Operand parse_legacy_class_atom();
  Operand parse_set_expression();
  Operand parse_set_union(Operand first);
  Operand parse_set_operand();
  char32_t parse_set_character();
  Operand parse_string_disjunction();
  std::optional<Operand> parse_class_escape();
  Operand parse_property(bool is_negated);
  std::string parse_property_word();
  void add_range(Operand& target, const Operand& first, const Operand& last);
  void add_operand(Operand& target, Operand operand);
  void apply_case_mode(Operand& operand);
  Node* make_class(const ClassContents& contents);

  char32_t peek(size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : end_of_text;
  }
  bool at_end() const { return position_ >= source_.size(); }
  bool accept(char16_t expected) { return accept({&expected, 1}); }
  bool accept(std::u16string_view expected);
  void fail(const char* message);
  CaseMode case_mode() const;

  std::u16string_view source_;
  size_t position_ = 0;
  Flags flags_;  // as modified by the enclosing groups
  Goal goal_;
  Limits& limits_;
  NodeFactory nodes_;
  size_t class_work_ = 0;  // ranges and strings that were fetched or combined
  const char* error_ = nullptr;
  Tree tree_;
  std::vector<OpenDisjunction> open_disjunctions_;
  std::map<std::u16string, NameUse> names_;
  std::vector<NamedReference> named_references_;
  std::optional<GroupCensus> census_;
};

}  // namespace hunch::internal::regexp
