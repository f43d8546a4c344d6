// Sets of code points, kept as sorted ranges.
#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <vector>

namespace hunch::internal::regexp {

inline constexpr char32_t max_latin1 = 0xFF;
inline constexpr char32_t max_code_unit = 0xFFFF;
inline constexpr char32_t max_code_point = 0x10FFFF;

// Both ends are included.
struct Range {
  char32_t first;
  char32_t last;

  bool operator==(const Range&) const = default;
  std::strong_ordering operator<=>(const Range&) const = default;
};

// The ranges must be sorted.
bool ranges_contain(std::span<const Range> ranges, char32_t code_point);

class CodePointSet {
 public:
  CodePointSet() = default;
  explicit CodePointSet(std::span<const Range> ranges) { add_all(ranges); }

  void add(char32_t code_point) { add_range(code_point, code_point); }
  void add_range(char32_t first, char32_t last);
  void add_all(std::span<const Range> ranges);
  void invert();
  void intersect(const CodePointSet& other);
  void subtract(CodePointSet other);

  // Sorted, and no two touch.
  std::span<const Range> ranges() const {
    normalize();
    return ranges_;
  }

 private:
  void normalize() const;

  // Those past `sorted_count_` were added since the last sort, so that adding is not quadratic.
  mutable std::vector<Range> ranges_;
  mutable size_t sorted_count_ = 0;
};

}  // namespace hunch::internal::regexp
