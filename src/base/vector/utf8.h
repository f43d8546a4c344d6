// UTF-8 to and from Latin-1 and UTF-16, many characters at a time.
//
// A `Unit` is `uint8_t` for Latin-1, or `char16_t`. None of these can be interrupted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hunch::internal {

// How many of the first units are ASCII.
template <typename Unit>
size_t count_ascii(std::span<const Unit> units);

struct Utf8Survey {
  size_t length = 0;  // in UTF-16, if it is valid
  bool is_valid = true;
  bool is_latin1 = true;
};
// Adds what it finds to the survey. A character that is cut off by either end is not valid.
void survey_utf8(std::span<const uint8_t> bytes, Utf8Survey& survey);
// For valid bytes whose characters fit the units. Returns how many it wrote, which falls short of
// the survey's length if there is a U+FFFF: that is left out.
template <typename Unit>
size_t decode_surveyed_utf8(std::span<const uint8_t> bytes, Unit* units);

// For these two, a lone surrogate is U+FFFD.
template <typename Unit>
size_t length_in_utf8(std::span<const Unit> units);

struct Utf8Progress {
  size_t read = 0;
  size_t written = 0;
};
// Stops before the first character that does not fit.
template <typename Unit>
Utf8Progress encode_as_utf8(std::span<const Unit> units, std::span<uint8_t> output);

}  // namespace hunch::internal
