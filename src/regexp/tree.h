// The syntax tree of a pattern. Flags are already applied: ignoring case has widened the classes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/arena.h"
#include "regexp/case_folding.h"
#include "regexp/code_point_set.h"

namespace hunch::internal::regexp {

// Counts and lengths stop at this value, which is more than any subject holds.
inline constexpr uint32_t unbounded = uint32_t{1} << 30;

enum class Assertion : uint8_t {
  InputStart,
  InputEnd,
  LineStart,
  LineEnd,
  WordBoundary,
  NotWordBoundary,
};

struct Node {
  enum class Kind : uint8_t {
    Class,  // one character out of `ranges`, which is how a literal is held too
    Sequence,
    Alternation,
    Repetition,
    Capture,
    Lookaround,
    BackReference,
    Assertion,
  };

  Kind kind;
  Assertion assertion{};
  CaseMode case_mode{};  // of a back reference or a word boundary
  bool is_greedy = false;
  bool is_negative = false;
  bool looks_behind = false;
  uint32_t group = 0;  // of a capture or a back reference
  uint32_t min_count = 0;
  uint32_t max_count = 0;
  // The groups inside a repetition or a lookaround.
  uint32_t first_group = 0;
  uint32_t group_count = 0;
  // How many code units a match of this node consumes.
  uint32_t min_length = 0;
  uint32_t max_length = 0;
  std::span<const Range> ranges;
  ArenaVector<Node*> children;

  const Node& body() const { return *children[0]; }
  // Of a class. One with neither can be tested on code units.
  bool has_surrogates_or_pairs() const;
  // Whether all its characters are surrogate pairs with the same lead.
  bool has_one_lead() const {
    return !ranges.empty() && ranges[0].first > max_code_unit &&
           ranges[0].first >> 10 == ranges.back().last >> 10;
  }
  bool is_one_pair() const {
    return ranges.size() == 1 && ranges[0].first > max_code_unit &&
           ranges[0].first == ranges[0].last;
  }
};

// Groups in different alternatives may share a name.
struct GroupName {
  std::u16string name;
  std::vector<uint32_t> groups;
};

struct Tree {
  Node* root = nullptr;
  uint32_t group_count = 1;  // the whole match is group 0
  bool has_back_references = false;
  std::vector<GroupName> names;  // in order of first appearance
};

// Makes nodes, and works out their lengths.
class NodeFactory {
 public:
  NodeFactory(Arena& arena, bool is_unicode) : arena_(arena), is_unicode_(is_unicode) {}

  Node* make(Node::Kind kind);
  Node* make_class(std::span<const Range> ranges);
  Node* make_repetition(Node* body, uint32_t min_count, uint32_t max_count);
  // Adds a child to a node of any kind but a repetition.
  void append(Node* parent, Node* child);
  // The simplest node that matches what a finished sequence or alternation does.
  Node* simplify(Node* node);

  // Nodes and ranges made so far.
  size_t size() const { return size_; }

 private:
  Arena& arena_;
  bool is_unicode_;
  size_t size_ = 0;
};

}  // namespace hunch::internal::regexp
