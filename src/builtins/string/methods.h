// The methods of String.prototype, for its table, and how they read their receiver and arguments.
#pragma once

#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/string/text.h"

namespace hunch::internal::builtins {

Result<void> require_receiver(Runtime& runtime, const Call& call);

inline Result<String*> this_unread_string(Runtime& runtime, const Call& call) {
  if (HUNCH_LIKELY(call.this_value.is_string())) return call.this_value.as_string();
  TRY(require_receiver(runtime, call));
  return to_string_slowly(runtime, call.this_value);
}
inline Result<String*> this_string(Runtime& runtime, const Call& call) {
  return TRY(this_unread_string(runtime, call))->flat();
}

// An integer, clamped to [0, length]. Undefined gives `fallback`.
inline Result<uint32_t> to_position(Runtime& runtime, Value value, uint32_t length,
                                    uint32_t fallback = 0) {
  if (value.is_int32()) return std::clamp<int64_t>(value.as_int32(), 0, length);
  if (value.is_undefined()) return fallback;
  return std::clamp<double>(TRY(to_integer_or_infinity(runtime, value)), 0, length);
}

// slicing.cpp
Result<Value> string_at(Runtime& runtime, const Call& call);
Result<Value> string_char_at(Runtime& runtime, const Call& call);
Result<Value> string_char_code_at(Runtime& runtime, const Call& call);
Result<Value> string_code_point_at(Runtime& runtime, const Call& call);
Result<Value> string_slice(Runtime& runtime, const Call& call);
Result<Value> string_substr(Runtime& runtime, const Call& call);
Result<Value> string_substring(Runtime& runtime, const Call& call);
Result<Value> string_trim(Runtime& runtime, const Call& call);
Result<Value> string_trim_end(Runtime& runtime, const Call& call);
Result<Value> string_trim_start(Runtime& runtime, const Call& call);

// joining.cpp
Result<Value> string_concat(Runtime& runtime, const Call& call);
Result<Value> string_pad_end(Runtime& runtime, const Call& call);
Result<Value> string_pad_start(Runtime& runtime, const Call& call);
Result<Value> string_repeat(Runtime& runtime, const Call& call);
// The attribute may be empty.
Result<Value> wrap_in_html(Runtime& runtime, const Call& call, std::string_view tag,
                           std::string_view attribute);

// searching.cpp
Result<Value> string_ends_with(Runtime& runtime, const Call& call);
Result<Value> string_includes(Runtime& runtime, const Call& call);
Result<Value> string_index_of(Runtime& runtime, const Call& call);
Result<Value> string_last_index_of(Runtime& runtime, const Call& call);
Result<Value> string_starts_with(Runtime& runtime, const Call& call);

// patterns.cpp
Result<Value> string_match(Runtime& runtime, const Call& call);
Result<Value> string_match_all(Runtime& runtime, const Call& call);
Result<Value> string_replace(Runtime& runtime, const Call& call);
Result<Value> string_replace_all(Runtime& runtime, const Call& call);
Result<Value> string_search(Runtime& runtime, const Call& call);
Result<Value> string_split(Runtime& runtime, const Call& call);

// unicode.cpp
Result<Value> string_is_well_formed(Runtime& runtime, const Call& call);
Result<Value> string_normalize(Runtime& runtime, const Call& call);
Result<Value> string_to_locale_lower_case(Runtime& runtime, const Call& call);
Result<Value> string_to_locale_upper_case(Runtime& runtime, const Call& call);
Result<Value> string_to_lower_case(Runtime& runtime, const Call& call);
Result<Value> string_to_upper_case(Runtime& runtime, const Call& call);
Result<Value> string_to_well_formed(Runtime& runtime, const Call& call);

// intl/collator.cpp
Result<Value> string_locale_compare(Runtime& runtime, const Call& call);

// iterator.cpp
Result<Value> string_iterator(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
