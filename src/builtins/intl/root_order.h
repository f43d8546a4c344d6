// Compares ASCII text as the root collation of Unicode's CLDR does, which many languages share.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "base/ascii.h"
#include "builtins/string/text.h"
#include "runtime/long_work.h"
#include "runtime/values/string.h"

namespace hunch::internal::builtins::intl {

// The same for both cases of a letter, and zero for a character that is left to ICU.
inline constexpr auto root_weights = [] {
  constexpr std::string_view order =
      "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  std::array<uint8_t, 256> table = {};
  for (uint8_t weight = 1; char c : order) {
    if (c >= 'a' && c <= 'z') table[c - 'a' + 'A'] = weight;
    table[static_cast<uint8_t>(c)] = weight++;
  }
  return table;
}();

// A run of digits at this place, which then moves past it, without its leading zeros.
inline std::string_view take_number(Characters text, uint32_t& index) {
  const auto* units = reinterpret_cast<const char*>(text.narrow());
  while (index < text.length() && units[index] == '0') index++;
  uint32_t start = index;
  while (index < text.length() && is_ascii_digit(units[index])) index++;
  return {units + start, index - start};
}

inline constexpr int32_t order_is_left_to_icu = 2;

// What `localeCompare` gives, or else that. It does not allocate.
int32_t order_in_default_locale(Runtime& runtime, String* left, String* right);

// Case decides only between texts that are otherwise equal.
//
// In this order no character of Latin-1 changes the weight of an ASCII one, before it or after. So
// a common start says nothing, and the first difference in weights settles it, whatever follows.
template <bool is_numeric>
[[gnu::always_inline]] inline int32_t compare_in_root_order(Characters left, Characters right,
                                                            bool ignores_case) {
  if (left.is_wide() || right.is_wide() || (left.length() | right.length()) > items_in_piece) {
    return order_is_left_to_icu;
  }
  const uint8_t* first = left.narrow();
  const uint8_t* second = right.narrow();
  uint32_t common = std::min(left.length(), right.length());
  uint32_t i = 0;
  while (i < common && first[i] == second[i]) i++;
  while (is_numeric && i > 0 && is_ascii_digit(first[i - 1])) i--;
  int32_t order_by_case = 0;
  uint32_t j = i;
  while (i < left.length() && j < right.length()) {
    if (is_numeric && is_ascii_digit(first[i]) && is_ascii_digit(second[j])) {
      constexpr size_t most_digits = 254;  // ICU cuts a longer number up
      std::string_view ours = take_number(left, i);
      std::string_view theirs = take_number(right, j);
      if (std::max(ours.size(), theirs.size()) > most_digits) return order_is_left_to_icu;
      if (ours.size() != theirs.size()) return ours.size() < theirs.size() ? -1 : 1;
      if (ours != theirs) return ours < theirs ? -1 : 1;
      continue;
    }
    uint8_t first_weight = root_weights[first[i]];
    uint8_t second_weight = root_weights[second[j]];
    if (first_weight == 0 || second_weight == 0) return order_is_left_to_icu;
    // Without a branch, since a sort makes the answer a toss-up.
    if (first_weight != second_weight) return (first_weight > second_weight) * 2 - 1;
    if (order_by_case == 0 && first[i] != second[j]) order_by_case = first[i] > second[j] ? -1 : 1;
    i++;
    j++;
  }
  bool is_left_longer = i < left.length();
  if (!is_left_longer && j == right.length()) return ignores_case ? 0 : order_by_case;
  if (root_weights[is_left_longer ? first[i] : second[j]] == 0) return order_is_left_to_icu;
  return is_left_longer ? 1 : -1;
}

}  // namespace hunch::internal::builtins::intl
