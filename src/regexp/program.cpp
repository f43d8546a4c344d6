// Character classes in the form that matching uses.
#include "regexp/program.h"

#include <algorithm>
#include <bit>

#include "base/charged.h"

namespace hunch::internal::regexp {

CharacterClass CharacterClass::from(std::span<const Range> ranges) {
  CharacterClass result;
  for (Range range : ranges) {
    char32_t last = std::min(range.last, max_latin1);
    for (char32_t first = range.first; first <= last; first = (first | 63) + 1) {
      uint32_t width = std::min<char32_t>(last, first | 63) - first + 1;
      result.latin1[first / 64] |= ~uint64_t{0} >> (64 - width) << (first % 64);
    }
    if (range.last > max_latin1) {
      result.beyond_latin1.push_back({std::max<char32_t>(range.first, max_latin1 + 1), range.last});
    }
  }
  return result;
}

std::vector<Range> CharacterClass::latin1_ranges() const {
  std::vector<Range> ranges;
  for (char32_t base = 0; base <= max_latin1; base += 64) {
    // Adding its lowest bit to a word carries through the lowest run of ones, and clears it.
    for (uint64_t word = latin1[base / 64]; word != 0; word &= word + (word & -word)) {
      int start = std::countr_zero(word);
      Range run = {base + start, base + start + std::countr_one(word >> start) - 1};
      if (ranges.empty() || ranges.back().last + 1 != run.first) ranges.push_back(run);
      ranges.back().last = run.last;
    }
  }
  return ranges;
}

size_t Program::size_in_bytes() const {
  size_t bytes = malloc_footprint(instructions) + malloc_footprint(classes) +
                 malloc_footprint(text) + malloc_footprint(landmarks);
  for (const CharacterClass& each : classes) bytes += malloc_footprint(each.beyond_latin1);
  return bytes;
}

}  // namespace hunch::internal::regexp
