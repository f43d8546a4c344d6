// The algebra of code point sets.
#include "regexp/code_point_set.h"

#include <algorithm>

namespace hunch::internal::regexp {

bool ranges_contain(std::span<const Range> ranges, char32_t code_point) {
  auto range = std::partition_point(ranges.begin(), ranges.end(),
                                    [&](Range each) { return each.last < code_point; });
  return range != ranges.end() && range->first <= code_point;
}

void CodePointSet::add_range(char32_t first, char32_t last) {
  bool stays_sorted =
      sorted_count_ == ranges_.size() && (ranges_.empty() || ranges_.back().last + 1 < first);
  ranges_.push_back({first, last});
  if (stays_sorted) {
    sorted_count_++;
  } else if (ranges_.size() > 2 * sorted_count_ + 64) {
    normalize();
  }
}

void CodePointSet::add_all(std::span<const Range> ranges) {
  for (Range range : ranges) add_range(range.first, range.last);
}

void CodePointSet::normalize() const {
  if (sorted_count_ == ranges_.size()) return;
  std::sort(ranges_.begin(), ranges_.end());
  size_t kept = 0;
  for (Range range : ranges_) {
    if (range.first <= ranges_[kept].last + 1) {
      ranges_[kept].last = std::max(ranges_[kept].last, range.last);
    } else {
      ranges_[++kept] = range;
    }
  }
  sorted_count_ = kept + 1;
  ranges_.resize(sorted_count_);
}

void CodePointSet::invert() {
  CodePointSet inverse;
  char32_t next = 0;
  for (Range range : ranges()) {
    if (range.first > next) inverse.add_range(next, range.first - 1);
    next = range.last + 1;
  }
  if (next <= max_code_point) inverse.add_range(next, max_code_point);
  *this = std::move(inverse);
}

void CodePointSet::intersect(const CodePointSet& other) {
  CodePointSet common;
  std::span<const Range> left = ranges();
  std::span<const Range> right = other.ranges();
  while (!left.empty() && !right.empty()) {
    char32_t first = std::max(left[0].first, right[0].first);
    char32_t last = std::min(left[0].last, right[0].last);
    if (first <= last) common.add_range(first, last);
    std::span<const Range>& finished = left[0].last < right[0].last ? left : right;
    finished = finished.subspan(1);
  }
  *this = std::move(common);
}

void CodePointSet::subtract(CodePointSet other) {
  other.invert();
  intersect(other);
}

}  // namespace hunch::internal::regexp
