// The words between the items of a list. ICU is asked only for those, with stand-ins for the
// items, so that a long list takes linear time and can be interrupted.
#pragma once

#include <unicode/listformatter.h>

#include <array>

#include "builtins/intl/output.h"

namespace hunch::internal::builtins::intl {

class ListJoiner {
 public:
  static constexpr size_t footprint = 12 << 10;

  // With the values of ListFormat's options.
  ListJoiner(const icu::Locale& locale, std::string_view type, std::string_view style,
             UErrorCode& status);

  // `Result<void> write_item(index)` adds an item to the output. The start of the last item may
  // change the word before it, as in Spanish; it may be null if that cannot be so.
  template <typename WriteItem>
  Result<void> join(Output& output, size_t count, String* last, WriteItem write_item) {
    if (count <= 1) return count == 0 ? Result<void>() : write_item(0);
    Words words = words_for(count, last);
    size_t slots = std::min(count, most_slots);
    for (size_t index = 0; index < count; index++) {
      size_t slot = index + 1 == count ? slots - 1 : std::min<size_t>(index, 2);
      TRY(output.add("literal", words[slot]));
      TRY(write_item(index));
    }
    return output.add("literal", words[slots]);
  }

 private:
  // A longer list repeats the words in the middle.
  static constexpr size_t most_slots = 4;
  using Words = std::array<std::u16string, most_slots + 1>;  // before each item, and after all

  Words words_for(size_t count, String* last);

  std::unique_ptr<icu::ListFormatter> formatter_;
  bool depends_on_last_;
  std::array<std::optional<Words>, most_slots + 1> known_;  // by count
};

}  // namespace hunch::internal::builtins::intl
