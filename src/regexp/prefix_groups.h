// Groups the alternatives of a pattern by their first code unit, so that a long list of words can
// be matched as a tree, in time for the length of a word and not for the length of the list.
#pragma once

#include <span>
#include <vector>

#include "regexp/tree.h"

namespace hunch::internal::regexp {

// What is left to match of an alternative.
struct Branch {
  static Branch of(Node* const& alternative);

  std::span<Node* const> nodes;
  bool is_past_lead = false;  // the first node is a surrogate pair, of which the lead has been read
};

struct PrefixGroup {
  std::vector<Range> units;
  std::vector<Branch> rests;  // in their first order
};

// About what it takes to hold a branch and its place in a group.
inline constexpr size_t scratch_bytes_per_branch = 3 * sizeof(Branch);

// Takes from the front of the list as many branches as start with one code unit, out of classes
// that are equal or have nothing in common. So at most one group can match, and the groups may be
// tried in any order. They are sorted by their units. None if the first branch starts otherwise.
std::vector<PrefixGroup> take_prefix_groups(std::span<const Branch>& branches, bool is_unicode);

// Units that include those of the first groups, and none of the others'.
CodePointSet units_that_separate(std::span<const PrefixGroup> first,
                                 std::span<const PrefixGroup> others);

}  // namespace hunch::internal::regexp
