// Compares ASCII text as the root collation of Unicode's CLDR does, which many languages share.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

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

// Case decides only between texts that are otherwise equal. None if it takes ICU to tell.
//
// In this order no character changes the weight of the one before it, so the first difference in
// weights settles it, whatever follows.
inline std::optional<int32_t> compare_in_root_order(Characters left, Characters right,
                                                    bool ignores_case) {
  if (left.is_wide() || right.is_wide()) return {};
  const uint8_t* first = left.narrow();
  const uint8_t* second = right.narrow();
  uint32_t common = std::min(left.length(), right.length());
  if (common > items_in_piece) return {};
  int32_t order_by_case = 0;
  for (uint32_t i = 0; i < common; i++) {
    uint8_t first_weight = root_weights[first[i]];
    uint8_t second_weight = root_weights[second[i]];
    if (first_weight == 0 || second_weight == 0) return {};
    if (first[i] == second[i]) continue;
    if (first_weight != second_weight) return first_weight < second_weight ? -1 : 1;
    if (order_by_case == 0) order_by_case = first[i] > second[i] ? -1 : 1;
  }
  if (left.length() == right.length()) return ignores_case ? 0 : order_by_case;
  bool is_left_longer = left.length() > common;
  if (root_weights[(is_left_longer ? first : second)[common]] == 0) return {};
  return is_left_longer ? 1 : -1;
}

}  // namespace hunch::internal::builtins::intl
