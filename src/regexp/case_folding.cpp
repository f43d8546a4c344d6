// Case equivalence, from ICU's mappings. ASCII patterns never load them.
#include "regexp/case_folding.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "regexp/characters.h"

namespace hunch::internal::regexp {
namespace {

constexpr char32_t max_ascii = 0x7F;
// Unicode keeps its cased scripts in the first two planes.
constexpr char32_t max_cased = 0x1FFFF;

char32_t canonical_uppercase(char32_t code_point) {
  auto upper = static_cast<char32_t>(u_toupper(static_cast<UChar32>(code_point)));
  if (upper == code_point || upper <= max_ascii || code_point > max_code_unit) return code_point;
  // A character whose full uppercase form is longer stands for itself.
  auto unit = static_cast<UChar>(code_point);
  UErrorCode status = U_ZERO_ERROR;
  return u_strToUpper(nullptr, 0, &unit, 1, "", &status) == 1 ? upper : code_point;
}

// Following `next` visits all the characters that are equal, and comes back.
struct CaseLink {
  char32_t code_point;
  char32_t next;
};

std::vector<CaseLink> link_equal_characters(CaseMode mode) {
  std::vector<std::pair<char32_t, char32_t>> by_canonical;
  for (char32_t code_point = 0; code_point <= max_cased; code_point++) {
    char32_t canonical = canonicalize(code_point, mode);
    if (canonical != code_point) by_canonical.emplace_back(canonical, code_point);
  }
  std::sort(by_canonical.begin(), by_canonical.end());

  std::vector<CaseLink> links;
  for (size_t i = 0; i < by_canonical.size();) {
    char32_t canonical = by_canonical[i].first;
    char32_t previous = canonical;
    for (; i < by_canonical.size() && by_canonical[i].first == canonical; i++) {
      links.push_back({previous, by_canonical[i].second});
      previous = by_canonical[i].second;
    }
    links.push_back({previous, canonical});
  }
  std::sort(links.begin(), links.end(),
            [](CaseLink left, CaseLink right) { return left.code_point < right.code_point; });
  return links;
}

std::span<const CaseLink> case_links(CaseMode mode) {
  if (mode == CaseMode::Folded) {
    static const std::vector<CaseLink> folded = link_equal_characters(CaseMode::Folded);
    return folded;
  }
  static const std::vector<CaseLink> uppercase = link_equal_characters(CaseMode::Uppercase);
  return uppercase;
}

void add_ascii_equivalents(Range range, CaseMode mode, CodePointSet& added) {
  constexpr char32_t case_bit = 0x20;
  for (Range letters : {Range{'A', 'Z'}, Range{'a', 'z'}}) {
    char32_t first = std::max(range.first, letters.first);
    char32_t last = std::min(range.last, letters.last);
    if (first > last) continue;
    added.add_range(first ^ case_bit, last ^ case_bit);
    if (mode != CaseMode::Folded) continue;
    Range lowercase[] = {{first | case_bit, last | case_bit}};
    if (ranges_contain(lowercase, 's')) added.add(long_s);
    if (ranges_contain(lowercase, 'k')) added.add(kelvin_sign);
  }
}

void add_equivalents(Range range, CaseMode mode, CodePointSet& added) {
  std::span<const CaseLink> links = case_links(mode);
  auto find = [&](char32_t code_point) {
    return std::partition_point(links.begin(), links.end(),
                                [&](CaseLink link) { return link.code_point < code_point; });
  };
  for (auto link = find(range.first); link != links.end() && link->code_point <= range.last;
       ++link) {
    // The walk ends at the next member inside the range, which has a walk of its own.
    for (char32_t other = link->next; other < range.first || other > range.last;
         other = find(other)->next) {
      added.add(other);
    }
  }
}

// Whether the part of a set beyond ASCII is known to be closed without the tables: it holds
// nothing but spaces, or everything but spaces. That covers the class escapes and the dot.
bool is_trivially_closed(const CodePointSet& set, CaseMode mode) {
  CodePointSet maybe_cased(space_ranges);
  maybe_cased.add_range(0, max_ascii);
  maybe_cased.invert();
  CodePointSet common = maybe_cased;
  common.intersect(set);
  if (common.ranges().empty()) return true;
  return mode == CaseMode::Uppercase && std::ranges::equal(common.ranges(), maybe_cased.ranges());
}

}  // namespace

char32_t canonicalize(char32_t code_point, CaseMode mode) {
  if (mode == CaseMode::Exact) return code_point;
  if (mode == CaseMode::Folded) {
    return static_cast<char32_t>(u_foldCase(static_cast<UChar32>(code_point), U_FOLD_CASE_DEFAULT));
  }
  if (code_point > max_ascii) return canonical_uppercase(code_point);
  return code_point >= 'a' && code_point <= 'z' ? code_point - ('a' - 'A') : code_point;
}

void close_over_case(CodePointSet& set, CaseMode mode) {
  if (mode == CaseMode::Exact || set.ranges().empty()) return;
  bool ascii_suffices = set.ranges().back().last <= max_ascii || is_trivially_closed(set, mode);
  CodePointSet added;
  for (Range range : set.ranges()) {
    if (ascii_suffices) {
      add_ascii_equivalents(range, mode, added);
    } else {
      add_equivalents(range, mode, added);
    }
  }
  set.add_all(added.ranges());
}

}  // namespace hunch::internal::regexp
