// Hands ICU texts that it reads unit by unit, so that it can be stopped.
#include "builtins/intl/long_collation.h"

#include <unicode/uiter.h>

#include <algorithm>

#include "base/charged.h"
#include "builtins/string/text.h"
#include "runtime/attempts.h"

namespace hunch::internal::builtins::intl {
namespace {

// Hands a long text to ICU, and ends it early once the script is to stop.
class WatchedText : public UCharIterator {
 public:
  WatchedText(Limits& limits, std::u16string_view text, size_t common_length)
      : limits_(limits), charge_(limits), common_length_(common_length) {
    uiter_setString(this, text.data(), static_cast<int32_t>(text.size()));
    next = [](UCharIterator* text) { return static_cast<WatchedText*>(text)->read(); };
  }

 private:
  // ICU keeps the weights of what it has read since the texts first differed, in a doubling array.
  static constexpr size_t bytes_per_unit = 32;
  static constexpr int32_t units_between_checks = 4096;

  UChar32 read() {
    if (index % units_between_checks == 0 && static_cast<size_t>(index) > common_length_) {
      charge_.set((index - common_length_) * bytes_per_unit);
    }
    if (index == limit || limits_.should_stop()) return U_SENTINEL;
    return static_cast<const char16_t*>(context)[index++];
  }

  Limits& limits_;
  Charge charge_;
  size_t common_length_;
};

}  // namespace

Result<int32_t> compare_long_texts(Runtime& runtime, UCollator* collator, Characters left,
                                   Characters right) {
  TRY(check_combining_runs(runtime, left));
  TRY(check_combining_runs(runtime, right));
  std::u16string_view left_units = TRY(widen(runtime, left));
  std::u16string_view right_units = TRY(widen(runtime, right));
  size_t common_length = std::ranges::mismatch(left_units, right_units).in1 - left_units.begin();
  int32_t order = 0;
  TRY(keep_trying(runtime, [&] {
    WatchedText left_text(runtime.limits(), left_units, common_length);
    WatchedText right_text(runtime.limits(), right_units, common_length);
    UErrorCode status = U_ZERO_ERROR;
    order = ucol_strcollIter(collator, &left_text, &right_text, &status);
    return !runtime.limits().should_stop();
  }));
  return order;
}

}  // namespace hunch::internal::builtins::intl
