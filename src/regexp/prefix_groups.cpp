// Finds the first code units of alternatives, and those that are the same.
#include "regexp/prefix_groups.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <map>

namespace hunch::internal::regexp {
namespace {

// Moves the branch past its first code unit, and gives that unit's class. Empty if it has none.
std::vector<Range> take_first_unit(Branch& branch, bool is_unicode) {
  if (branch.nodes.empty() || branch.nodes[0]->kind != Node::Kind::Class) return {};
  const Node& first = *branch.nodes[0];
  if (!is_unicode || !first.has_surrogates_or_pairs()) {
    branch.nodes = branch.nodes.subspan(1);
    return {first.ranges.begin(), first.ranges.end()};
  }
  if (!first.is_one_pair()) return {};
  char32_t pair = first.ranges[0].first;
  char32_t unit = branch.is_past_lead ? U16_TRAIL(pair) : U16_LEAD(pair);
  if (branch.is_past_lead) branch.nodes = branch.nodes.subspan(1);
  branch.is_past_lead = !branch.is_past_lead;
  return {{unit, unit}};
}

// The groups' ranges, of which no two overlap, by their last unit.
class RangeOwners {
 public:
  static constexpr size_t none = SIZE_MAX;

  // Any group that has one of these units.
  size_t find(std::span<const Range> units) const {
    for (Range range : units) {
      auto next = by_last_.lower_bound(range.first);
      if (next != by_last_.end() && next->second.first <= range.last) return next->second.group;
    }
    return none;
  }
  void add(std::span<const Range> units, size_t group) {
    for (Range range : units) by_last_[range.last] = {range.first, group};
  }

 private:
  struct Owned {
    char32_t first;
    size_t group;
  };
  std::map<char32_t, Owned> by_last_;
};

}  // namespace

Branch Branch::of(Node* const& alternative) {
  if (alternative->kind == Node::Kind::Sequence) return {alternative->children.span()};
  return {{&alternative, 1}};
}

std::vector<PrefixGroup> take_prefix_groups(std::span<const Branch>& branches, bool is_unicode) {
  std::vector<PrefixGroup> groups;
  RangeOwners owners;
  for (; !branches.empty(); branches = branches.subspan(1)) {
    Branch rest = branches[0];
    std::vector<Range> units = take_first_unit(rest, is_unicode);
    if (units.empty()) break;
    size_t group = owners.find(units);
    if (group == RangeOwners::none) {
      owners.add(units, groups.size());
      groups.push_back({std::move(units), {rest}});
    } else if (groups[group].units == units) {
      groups[group].rests.push_back(rest);
    } else {
      break;
    }
  }
  std::ranges::sort(groups, {}, [](const PrefixGroup& group) { return group.units[0].first; });
  return groups;
}

CodePointSet units_that_separate(std::span<const PrefixGroup> first,
                                 std::span<const PrefixGroup> others) {
  CodePointSet units;
  for (const PrefixGroup& group : first) units.add_all(group.units);
  // No other group has a lower unit, and one range is the quickest to test.
  units.add_range(0, others[0].units[0].first - 1);
  return units;
}

}  // namespace hunch::internal::regexp
