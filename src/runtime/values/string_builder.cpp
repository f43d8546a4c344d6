#include "runtime/values/string_builder.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/long_work.h"
#include "runtime/runtime.h"
#include "runtime/values/number_text.h"

namespace hunch::internal {

void StringBuilder::free_data() {
  std::free(data_);
  runtime_.limits().release(size_t{capacity_} << is_wide_);
}

Characters StringBuilder::characters() const {
  return is_wide_ ? Characters(static_cast<const char16_t*>(data_), length_)
                  : Characters(static_cast<const uint8_t*>(data_), length_);
}

bool StringBuilder::make_room(size_t count, bool needs_wide) {
  if (has_failed()) return false;
  size_t needed = length_ + count;
  constexpr size_t most_capacity = String::max_length + most_unused;
  if (needed > most_capacity) {
    failure_ = Failure::TooLong;
    return false;
  }
  if (needs_wide && !is_wide_ && needed <= capacity_ / 2) {
    for (uint32_t i = length_; i-- > 0;) {
      static_cast<char16_t*>(data_)[i] = static_cast<uint8_t*>(data_)[i];
    }
    capacity_ /= 2;
    is_wide_ = true;
    return true;
  }

  bool is_wide = is_wide_ || needs_wide;
  // Even, so that widening in place keeps the size in bytes.
  size_t capacity = std::min<size_t>(std::max(needed + 1, size_t{length_} * 2), most_capacity);
  capacity &= ~size_t{1};
  size_t bytes = capacity << is_wide;
  // The system can make a large block longer without copying it, or getting its pages again.
  bool is_extended = data_ != first_data_ && is_wide == is_wide_;
  void* data = nullptr;
  if (runtime_.heap.make_room_for(bytes)) data = std::realloc(is_extended ? data_ : nullptr, bytes);
  if (data == nullptr) {
    failure_ = Failure::OutOfMemory;
    return false;
  }
  runtime_.limits().charge(bytes);
  size_t kept = is_extended ? size_t{length_} << is_wide : 0;
  if (!try_touch_pages(runtime_.limits(), static_cast<char*>(data) + kept,
                       (needed << is_wide) - kept)) {
    failure_ = Failure::OutOfMemory;
  } else if (!is_extended && is_wide) {
    characters().copy_to(static_cast<char16_t*>(data));
  } else if (!is_extended) {
    characters().copy_to(static_cast<uint8_t*>(data));
  }
  if (is_extended) {
    runtime_.limits().release(size_t{capacity_} << is_wide_);
  } else if (data_ != first_data_) {
    free_data();
  }
  data_ = data;
  capacity_ = capacity;
  is_wide_ = is_wide;
  return !has_failed();
}

void StringBuilder::append_slowly(Characters characters) {
  bool widens = !is_wide_ && characters.is_wide() && !characters.fits_narrow();
  if (HUNCH_UNLIKELY(widens || characters.length() > capacity_ - length_)) {
    if (!make_room(characters.length(), widens)) return;
  }
  if (is_wide_) {
    characters.copy_to(static_cast<char16_t*>(data_) + length_);
  } else {
    characters.copy_to(static_cast<uint8_t*>(data_) + length_);
  }
  length_ += characters.length();
}

void StringBuilder::append_rope(String* rope) {
  if (has_failed()) return;
  if (runtime_.heap.make_room_for(0) && rope->try_flatten()) {
    append(rope->characters());
  } else {
    failure_ = Failure::OutOfMemory;
  }
}

void StringBuilder::append_code_point(char32_t code_point) {
  if (code_point <= 0xffff) return append(static_cast<char16_t>(code_point));
  append(static_cast<char16_t>(U16_LEAD(code_point)));
  append(static_cast<char16_t>(U16_TRAIL(code_point)));
}

void StringBuilder::append_number(Value number) {
  append_with(longest_number_text, [number]<typename Char>(Char* to) {
    if constexpr (sizeof(Char) == 1) {
      auto* text = reinterpret_cast<char*>(to);
      return to + (write_number(number, text) - text);
    } else {
      char text[longest_number_text];
      return std::copy(text, write_number(number, text), to);
    }
  });
}

Result<String*> StringBuilder::finish() {
  if (failure_ == Failure::TooLong) return String::throw_invalid_length(runtime_);
  if (failure_ == Failure::OutOfMemory) return runtime_.throw_out_of_memory();
  return String::try_create(runtime_, characters());
}

}  // namespace hunch::internal
