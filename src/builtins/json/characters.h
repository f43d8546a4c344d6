// Finds the end of a run of characters that stand for themselves inside a JSON string.
#pragma once

#include "base/simd.h"

namespace hunch::internal::builtins {

inline constexpr auto needs_json_escape = [](auto units) {
  return (units < ' ') | (units == '"') | (units == '\\');
};

template <typename Char>
[[gnu::always_inline]] inline const Char* skip_plain_characters(const Char* next, const Char* end) {
  return simd::find(next, end, needs_json_escape);
}

}  // namespace hunch::internal::builtins
