// The making of pattern nodes.
#include "regexp/tree.h"

#include <algorithm>

#include "regexp/characters.h"

namespace hunch::internal::regexp {
namespace {

uint32_t saturate(uint64_t length) {
  return static_cast<uint32_t>(std::min<uint64_t>(length, unbounded));
}

}  // namespace

bool Node::has_surrogates_or_pairs() const {
  return std::ranges::any_of(ranges, [](Range range) {
    return range.last > max_code_unit ||
           (range.last >= lead_surrogates.first && range.first <= trail_surrogates.last);
  });
}

Node* NodeFactory::make(Node::Kind kind) {
  size_++;
  return arena_.make<Node>(Node{kind});
}

Node* NodeFactory::make_class(std::span<const Range> ranges) {
  Node* node = make(Node::Kind::Class);
  size_ += ranges.size();
  node->ranges = arena_.copy(ranges);
  node->min_length = is_unicode_ && !ranges.empty() && ranges[0].first > max_code_unit ? 2 : 1;
  node->max_length = is_unicode_ && !ranges.empty() && ranges.back().last > max_code_unit ? 2 : 1;
  return node;
}

Node* NodeFactory::make_repetition(Node* body, uint32_t min_count, uint32_t max_count) {
  Node* node = make(Node::Kind::Repetition);
  node->children.push_back(arena_, body);
  node->min_count = min_count;
  node->max_count = max_count;
  node->min_length = saturate(uint64_t{body->min_length} * min_count);
  node->max_length = saturate(uint64_t{body->max_length} * max_count);
  return node;
}

void NodeFactory::append(Node* parent, Node* child) {
  if (parent->kind == Node::Kind::Alternation && !parent->children.empty()) {
    parent->min_length = std::min(parent->min_length, child->min_length);
    parent->max_length = std::max(parent->max_length, child->max_length);
  } else if (parent->kind != Node::Kind::Lookaround) {
    parent->min_length = saturate(uint64_t{parent->min_length} + child->min_length);
    parent->max_length = saturate(uint64_t{parent->max_length} + child->max_length);
  }
  parent->children.push_back(arena_, child);
}

Node* NodeFactory::simplify(Node* node) {
  if (node->children.size() == 1) return node->children[0];
  auto is_class = [](const Node* child) { return child->kind == Node::Kind::Class; };
  if (node->kind != Node::Kind::Alternation || !std::ranges::all_of(node->children, is_class)) {
    return node;
  }
  CodePointSet set;
  for (const Node* child : node->children) set.add_all(child->ranges);
  return make_class(set.ranges());
}

}  // namespace hunch::internal::regexp
