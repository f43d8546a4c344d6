// Reads a string from its start without flattening it, for when there is no room or time for that.
#pragma once

#include <deque>
#include <string_view>

#include "runtime/values/string.h"

namespace hunch::internal {

// Nothing may collect or flatten while it is in use.
class StringReader {
 public:
  static constexpr size_t block_length = 1024;

  explicit StringReader(String* string) : root_(string), pending_{string} {}

  // The next `block_length` code units, or all that are left. They last until the next call.
  std::u16string_view read_block();

 private:
  String* root_;
  std::deque<CellRef<String>> pending_;  // the last comes first
  Characters leaf_ = std::string_view();
  char16_t block_[block_length];
};

}  // namespace hunch::internal
