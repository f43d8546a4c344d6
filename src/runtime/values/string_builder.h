// Assembles a string piece by piece, in Latin-1 for as long as it can.
#pragma once

#include <string_view>

#include "runtime/values/string.h"

namespace hunch::internal {

// Passing the longest string or the memory limit is remembered, and thrown by `finish`.
class StringBuilder {
 public:
  explicit StringBuilder(Runtime& runtime);
  StringBuilder(const StringBuilder&) = delete;
  ~StringBuilder();

  void append(char16_t unit);
  void append(Characters characters);
  void append(std::string_view latin1) { append(Characters(latin1)); }
  void append(String* string) { append(string->characters()); }
  void append_code_point(char32_t code_point);

  uint32_t length() const;
  void truncate(uint32_t length);
  // Lets a long loop stop early.
  bool has_failed() const;
  Result<String*> finish();
};

}  // namespace hunch::internal
