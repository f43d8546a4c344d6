// The fixed kinds of character that patterns know: digits, spaces, words, line ends, surrogates.
#pragma once

#include "regexp/case_folding.h"
#include "regexp/code_point_set.h"

namespace hunch::internal::regexp {

inline constexpr char32_t long_s = 0x17F;
inline constexpr char32_t kelvin_sign = 0x212A;

inline constexpr Range digit_ranges[] = {{'0', '9'}};
inline constexpr Range word_ranges[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
// Under Unicode case folding, two more characters equal ASCII letters.
inline constexpr Range folded_word_ranges[] = {
    {'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}, {long_s, long_s}, {kelvin_sign, kelvin_sign}};
inline constexpr Range line_terminator_ranges[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
inline constexpr Range space_ranges[] = {
    {'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

inline std::span<const Range> word_ranges_for(CaseMode mode) {
  if (mode == CaseMode::Folded) return folded_word_ranges;
  return word_ranges;
}

inline constexpr Range lead_surrogates = {0xD800, 0xDBFF};
inline constexpr Range trail_surrogates = {0xDC00, 0xDFFF};

}  // namespace hunch::internal::regexp
