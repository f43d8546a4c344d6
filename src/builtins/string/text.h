// Reading and searching the characters of strings.
#pragma once

#include <string>

#include "runtime/runtime.h"
#include "runtime/values/string.h"

namespace hunch::internal::builtins {

inline String* empty_string(Runtime& runtime) {
  return static_cast<String*>(runtime.names.empty.name());
}

// A string that `fill` writes, which is given a `uint8_t*` or a `char16_t*`.
template <typename Fill>
Result<String*> create_string(Runtime& runtime, size_t length, bool is_wide, Fill fill) {
  if (is_wide) {
    char16_t* units = nullptr;
    String* string = TRY(String::allocate_wide(runtime, length, units));
    fill(units);
    return string;
  }
  uint8_t* bytes = nullptr;
  String* string = TRY(String::allocate_narrow(runtime, length, bytes));
  fill(bytes);
  return string;
}

// A surrogate that is not the start of a pair stands for itself.
inline char32_t code_point_at(Characters text, uint32_t index) {
  char32_t first = text[index];
  if ((first & 0xfc00) != 0xd800 || index + 1 == text.length()) return first;
  char32_t second = text[index + 1];
  if ((second & 0xfc00) != 0xdc00) return first;
  return 0x10000 + ((first & 0x3ff) << 10) + (second & 0x3ff);
}
inline uint32_t units_in(char32_t code_point) { return code_point > 0xffff ? 2 : 1; }

inline bool is_one_of(char32_t character, std::string_view ascii) {
  return character < 0x80 && ascii.find(static_cast<char>(character)) != std::string_view::npos;
}

// The same characters as UTF-16, copied into the heap if need be.
Result<std::u16string_view> widen(Runtime& runtime, Characters text);

// ICU takes quadratic time over a run of combining marks, and cannot be interrupted.
inline constexpr uint32_t max_combining_run = 4096;
Result<void> check_combining_runs(Runtime& runtime, Characters text);

inline constexpr uint32_t not_found = UINT32_MAX;

uint32_t find_unit(Characters text, char16_t unit, uint32_t from);
// The first place at or after `from`, which may be past the end.
Result<uint32_t> find_first(Runtime& runtime, Characters text, Characters needle, uint32_t from);
// The last place at or before `from`.
Result<uint32_t> find_last(Runtime& runtime, Characters text, Characters needle, uint32_t from);

}  // namespace hunch::internal::builtins
