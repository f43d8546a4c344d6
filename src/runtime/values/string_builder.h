// Assembles a string piece by piece, in Latin-1 for as long as it can.
#pragma once

#include <string_view>
#include <utility>

#include "runtime/values/string.h"

namespace hunch::internal {

// Passing the longest string or the memory limit is remembered, and thrown by `finish`.
class StringBuilder {
 public:
  explicit StringBuilder(Runtime& runtime) : runtime_(runtime) {}
  StringBuilder(const StringBuilder&) = delete;
  ~StringBuilder() {
    if (data_ != first_data_) free_data();
  }

  void append(char16_t unit) {
    if (HUNCH_UNLIKELY(length_ == capacity_ || (unit > 0xff && !is_wide_))) {
      if (!make_room(1, unit > 0xff)) return;
    }
    if (is_wide_) {
      static_cast<char16_t*>(data_)[length_++] = unit;
    } else {
      static_cast<uint8_t*>(data_)[length_++] = static_cast<uint8_t>(unit);
    }
  }
  void append(Characters characters) {
    uint32_t count = characters.length();
    if (HUNCH_UNLIKELY(characters.is_wide() || is_wide_ || count > capacity_ - length_)) {
      return append_slowly(characters);
    }
    uint32_t start = std::exchange(length_, length_ + count);
    copy_bytes(static_cast<uint8_t*>(data_) + start, characters.narrow(), count);
  }
  void append(std::string_view latin1) { append(Characters(latin1)); }
  void append(String* string) {
    string->is_rope() ? append_rope(string) : append(string->characters());
  }
  void append_code_point(char32_t code_point);
  // For Latin-1 that is written in place. `write` is given a `uint8_t*` or a `char16_t*` with room
  // for `most` characters, and returns the end of those that count, at most `most_unused` fewer.
  static constexpr uint32_t most_unused = 64;
  template <typename Write>
  [[gnu::always_inline]] void append_with(size_t most, Write write) {
    if (HUNCH_UNLIKELY(most > capacity_ - length_) && !make_room(most, false)) return;
    auto write_to = [&](auto* data) __attribute__((always_inline)) {
      return static_cast<uint32_t>(write(data + length_) - data);
    };
    length_ = HUNCH_UNLIKELY(is_wide_) ? write_to(static_cast<char16_t*>(data_))
                                       : write_to(static_cast<uint8_t*>(data_));
  }
  // As a script would see it.
  void append_number(Value number);

  uint32_t length() const { return length_; }
  // Lets a long loop stop early.
  bool has_failed() const { return failure_ != Failure::None; }
  Result<String*> finish();

 private:
  enum class Failure : uint8_t { None, TooLong, OutOfMemory };

  void append_rope(String* rope);
  void append_slowly(Characters characters);
  bool make_room(size_t count, bool needs_wide);
  Characters characters() const;
  void free_data();

  Runtime& runtime_;
  char16_t first_data_[256];
  void* data_ = first_data_;
  uint32_t length_ = 0;
  uint32_t capacity_ = sizeof(first_data_);  // in characters
  bool is_wide_ = false;
  Failure failure_ = Failure::None;
};

}  // namespace hunch::internal
