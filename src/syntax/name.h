// An identifier or the value of a string literal, interned so that pointers can be compared.
#pragma once

#include <cstdint>
#include <string_view>

namespace hunch::internal::syntax {

enum class TokenKind : uint8_t;

// Unique within one ParsedScript, which owns it. Eval code is a script of its own, so the name of a
// variable that it finds in its caller is not one of its own names.
struct Name {
  static constexpr uint32_t not_an_index = UINT32_MAX;

  std::u16string_view text() const { return {characters, length}; }
  bool is_array_index() const { return array_index != not_an_index; }
  bool is_private() const { return length != 0 && characters[0] == '#'; }

  const char16_t* characters = nullptr;
  uint32_t length = 0;
  uint32_t hash = 0;
  uint32_t array_index = not_an_index;  // 7 for "7"
  TokenKind keyword{};                  // the token that this text is when written as a word

  // Scratch space of the scope builder; zero between parses.
  mutable uint32_t innermost_binding = 0;
  mutable uint32_t free_name_position = 0;
};

}  // namespace hunch::internal::syntax
