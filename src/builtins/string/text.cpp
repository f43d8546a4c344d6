// Searches in linear time, on the C library's routines where they apply.
#include "builtins/string/text.h"

#include <unicode/unorm2.h>

#include <algorithm>
#include <cstring>

#include "runtime/errors.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

// Up to this much work, preparing a cleverer search costs more than it saves.
constexpr uint64_t small_search = 1024;

// Compares only where a rolling hash agrees. Tries each index from `first` to `last`, which may be
// in either order.
Result<uint32_t> find_by_hash(Runtime& runtime, Characters text, Characters needle, uint32_t first,
                              uint32_t last) {
  constexpr uint64_t modulus = 4'294'967'291;
  constexpr uint64_t base = 1'000'003;
  bool is_forward = first <= last;
  uint32_t size = needle.length();
  // Units are hashed in the order in which they leave the window.
  auto nth = [&](uint32_t n) { return is_forward ? n : size - 1 - n; };
  uint64_t wanted = 0;
  uint64_t window = 0;
  uint64_t weight_past_end = 1;
  for (uint32_t n = 0; n < size; n++) {
    TRY(runtime.poll());
    wanted = (wanted * base + needle[nth(n)]) % modulus;
    window = (window * base + text[first + nth(n)]) % modulus;
    weight_past_end = weight_past_end * base % modulus;
  }
  for (uint32_t index = first;;) {
    if (window == wanted && text.slice(index, index + size) == needle) return index;
    if (index == last) return not_found;
    TRY(runtime.poll());
    uint64_t leaving = text[index + nth(0)];
    index = is_forward ? index + 1 : index - 1;
    window = window * base + leaving * (modulus - weight_past_end) + text[index + nth(size - 1)];
    window %= modulus;
  }
}

// Compares wherever the first unit is, and gives way to `fallback` once that has been in vain too
// often. The needle is not empty, and fits after `from`.
template <typename Fallback>
Result<uint32_t> find_by_first_unit(Characters text, Characters needle, uint32_t from,
                                    Fallback fallback) {
  uint32_t last = text.length() - needle.length();
  Characters starts = text.slice(0, last + 1);
  uint64_t wasted = 0;
  for (uint32_t index = from; (index = find_unit(starts, needle[0], index)) != not_found; index++) {
    uint32_t end = index + needle.length();
    if (text[end - 1] == needle[needle.length() - 1] && text.slice(index, end) == needle)
      return index;
    wasted += needle.length() + 32;
    if (wasted > small_search + (index - from)) return fallback(index);
  }
  return not_found;
}

// Both have units of one width. It polls between stretches, which overlap by the needle's length.
Result<uint32_t> find_bytes(Runtime& runtime, Characters text, Characters needle, uint32_t from) {
  const size_t unit = text.is_wide() ? 2 : 1;
  const size_t stretch = std::max<size_t>(1 << 20, needle.length());
  for (size_t start = from; start < text.length(); start += stretch) {
    TRY(runtime.poll());
    size_t length = std::min(text.length() - start, stretch + needle.length());
    const void* found = memmem(text.narrow() + start * unit, length * unit, needle.narrow(),
                               needle.length() * unit);
    if (found == nullptr) continue;
    size_t offset = static_cast<const uint8_t*>(found) - text.narrow();
    auto index = static_cast<uint32_t>(offset / unit);
    if (offset % unit == 0) return index;
    // The bytes straddle units, and may do so over and over.
    return find_by_hash(runtime, text, needle, index, text.length() - needle.length());
  }
  return not_found;
}

// Looks for the unit's larger byte, since the other is often zero, as every other byte may be.
uint32_t find_wide_unit(Characters text, char16_t unit, uint32_t from) {
  constexpr uint32_t stretch = 16;
  const char16_t* units = text.wide();
  const auto* bytes = reinterpret_cast<const uint8_t*>(units);
  int byte = std::max(unit >> 8, unit & 0xff);
  for (uint32_t index = from;;) {
    for (uint32_t end = std::min(index + stretch, text.length()); index < end; index++) {
      if (units[index] == unit) return index;
    }
    const void* found = std::memchr(units + index, byte, size_t{2} * (text.length() - index));
    if (found == nullptr) return not_found;
    index = (static_cast<const uint8_t*>(found) - bytes) / 2;
  }
}

}  // namespace

Result<std::u16string_view> widen(Runtime& runtime, Characters text) {
  if (text.is_wide()) return std::u16string_view(text.wide(), text.length());
  if (text.length() == 0) return std::u16string_view(u"");
  char16_t* units;
  TRY(String::allocate_wide(runtime, text.length(), units));
  text.copy_to(units);
  return std::u16string_view(units, text.length());
}

Result<void> check_combining_runs(Runtime& runtime, Characters text) {
  if (!text.is_wide() || text.length() <= max_combining_run) return {};
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* decomposer = unorm2_getNFKDInstance(&status);
  if (U_FAILURE(status)) return runtime.throw_out_of_memory();
  for (uint32_t index = 0, run = 0; index < text.length();) {
    TRY(runtime.poll());
    char32_t code_point = code_point_at(text, index);
    run = unorm2_hasBoundaryBefore(decomposer, static_cast<UChar32>(code_point)) ? 0 : run + 1;
    if (run > max_combining_run) {
      return throw_range_error(runtime, "More than {} combining marks in a row", max_combining_run);
    }
    index += units_in(code_point);
  }
  return {};
}

uint32_t find_unit(Characters text, char16_t unit, uint32_t from) {
  if (from >= text.length()) return not_found;
  if (text.is_wide()) return find_wide_unit(text, unit, from);
  if (unit > 0xff) return not_found;
  const void* found = std::memchr(text.narrow() + from, unit, text.length() - from);
  return found == nullptr ? not_found : static_cast<const uint8_t*>(found) - text.narrow();
}

Result<uint32_t> find_last(Runtime& runtime, Characters text, Characters needle, uint32_t from) {
  if (needle.length() > text.length()) return not_found;
  from = std::min(from, text.length() - needle.length());
  if (needle.length() == 0) return from;
  uint64_t wasted = 0;
  auto differs = [&, first = needle[0]](uint32_t back) { return text[from - back] != first; };
  for (uint32_t back = 0; (back = TRY(skip_while(runtime, back, from + 1, differs))) <= from;
       back++) {
    uint32_t index = from - back;
    TRY(runtime.poll());
    if (text.slice(index, index + needle.length()) == needle) return index;
    wasted += needle.length();
    if (wasted > small_search + 8 * uint64_t{from - index})
      return find_by_hash(runtime, text, needle, index, 0);
  }
  return not_found;
}

Result<Searcher> Searcher::create(Runtime& runtime, Characters text, Characters needle) {
  if (!text.is_wide() && needle.is_wide() && needle.length() > 1 && needle.fits_narrow()) {
    uint8_t* bytes;
    TRY(String::allocate_narrow(runtime, needle.length(), bytes));
    needle.copy_to(bytes);
    needle = Characters(bytes, needle.length());
  }
  Searcher searcher;
  searcher.runtime_ = &runtime;
  searcher.text_ = text;
  searcher.needle_ = needle;
  return searcher;
}

Result<uint32_t> Searcher::find(uint32_t from) const {
  if (from > text_.length() || needle_.length() > text_.length() - from) return not_found;
  if (needle_.length() == 0) return from;
  if (needle_.length() == 1) return find_unit(text_, needle_[0], from);
  if (!text_.is_wide() && needle_.is_wide()) return not_found;
  return find_by_first_unit(text_, needle_, from, [&](uint32_t index) -> Result<uint32_t> {
    Characters needle = text_.is_wide() ? Characters(TRY(widen(*runtime_, needle_))) : needle_;
    return find_bytes(*runtime_, text_, needle, index);
  });
}

}  // namespace hunch::internal::builtins
