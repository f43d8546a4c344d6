// Searches in linear time. They compare where both ends of the needle agree, which is tested at
// many places at once, and give way to a slower method with a bound once that has been in vain too
// often.
#include "builtins/string/text.h"

#include <unicode/unorm2.h>

#include <algorithm>
#include <cstring>

#include "base/simd.h"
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

// Tells at which places a text has both the first and the last unit of a needle.
template <typename Unit>
class EndsFilter {
 public:
  static constexpr uint32_t step = simd::lane_count<Unit>;

  EndsFilter(const Unit* units, Characters needle)
      : units_(units),
        last_offset_(needle.length() - 1),
        first_(simd::repeat(static_cast<Unit>(needle[0]))),
        last_(simd::repeat(static_cast<Unit>(needle[last_offset_]))) {}

  // Of at most `step` places from `start`. Bit `sizeof(Unit) * i` stands for the i-th.
  [[gnu::always_inline]] uint32_t candidates(uint32_t start, uint32_t count) const {
    constexpr uint32_t one_for_each = sizeof(Unit) == 1 ? 0xffff : 0x5555;
    const Unit* first = units_ + start;
    const Unit* last = first + last_offset_;
    if (HUNCH_LIKELY(count == step))
      return test(simd::load(first), simd::load(last)) & one_for_each;
    return test(simd::load_partial(first, count), simd::load_partial(last, count)) &
           one_for_each >> (step - count) * sizeof(Unit);
  }

 private:
  uint32_t test(simd::Vector<Unit> first, simd::Vector<Unit> last) const {
    return simd::byte_mask((first == first_) & (last == last_));
  }

  const Unit* units_;
  uint32_t last_offset_;
  simd::Vector<Unit> first_;
  simd::Vector<Unit> last_;
};

bool has_at(Characters text, uint32_t index, Characters needle) {
  return text.slice(index, index + needle.length()) == needle;
}

// Counts a comparison that failed, and says whether they have cost too much for the places passed.
bool is_too_wasteful(uint64_t& wasted, Characters needle, uint32_t passed) {
  wasted += needle.length();
  return wasted > small_search + 8 * uint64_t{passed};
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

[[gnu::noinline]] Result<uint32_t> find_with_bound(Runtime& runtime, Characters text,
                                                   Characters needle, uint32_t from) {
  if (text.is_wide()) return find_bytes(runtime, text, TRY(widen(runtime, needle)), from);
  if (!needle.fits_narrow()) return not_found;
  if (needle.is_wide()) needle = TRY(String::try_create(runtime, needle))->characters();
  return find_bytes(runtime, text, needle, from);
}

// In these two the needle is not empty, and fits at `from`.
template <typename Unit>
Result<uint32_t> find_forwards(Runtime& runtime, const Unit* units, uint32_t length,
                               Characters needle, uint32_t from) {
  Characters text(units, length);
  EndsFilter filter(units, needle);
  uint32_t end = length - needle.length() + 1;
  uint64_t wasted = 0;
  for (uint32_t start = from; start < end; start += filter.step) {
    TRY(runtime.poll_for_stop());
    uint32_t found = filter.candidates(start, std::min(filter.step, end - start));
    for (; found != 0; found &= found - 1) {
      uint32_t index = start + std::countr_zero(found) / sizeof(Unit);
      if (has_at(text, index, needle)) return index;
      if (is_too_wasteful(wasted, needle, index - from)) {
        return find_with_bound(runtime, text, needle, index);
      }
    }
  }
  return not_found;
}

template <typename Unit>
Result<uint32_t> find_backwards(Runtime& runtime, const Unit* units, uint32_t length,
                                Characters needle, uint32_t from) {
  Characters text(units, length);
  EndsFilter filter(units, needle);
  uint64_t wasted = 0;
  for (uint32_t start = from + 1; start != 0;) {
    TRY(runtime.poll_for_stop());
    uint32_t count = std::min(filter.step, start);
    start -= count;
    for (uint32_t found = filter.candidates(start, count); found != 0;
         found ^= std::bit_floor(found)) {
      uint32_t index = start + (std::bit_width(found) - 1) / sizeof(Unit);
      if (has_at(text, index, needle)) return index;
      if (is_too_wasteful(wasted, needle, from - index)) {
        return find_by_hash(runtime, text, needle, index, 0);
      }
    }
  }
  return not_found;
}

template <typename Unit>
uint32_t find_unit_in(const Unit* units, uint32_t from, uint32_t end, Unit unit) {
  const Unit* found =
      simd::find(units + from, units + end,
                 [wanted = simd::repeat(unit)](auto lanes) { return lanes == wanted; });
  return found == units + end ? not_found : found - units;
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
  if (text.is_wide()) return find_unit_in(text.wide(), from, text.length(), unit);
  if (unit > 0xff) return not_found;
  // The C library has wider vectors, which pay once the unit is known not to be near.
  constexpr uint32_t near = 64;
  uint32_t end = std::min(text.length(), from + near);
  uint32_t index = find_unit_in(text.narrow(), from, end, static_cast<uint8_t>(unit));
  if (index != not_found || end == text.length()) return index;
  const void* found = std::memchr(text.narrow() + end, unit, text.length() - end);
  return found == nullptr ? not_found : static_cast<const uint8_t*>(found) - text.narrow();
}

Result<uint32_t> find_first(Runtime& runtime, Characters text, Characters needle, uint32_t from) {
  if (needle.length() == 1) return find_unit(text, needle[0], from);
  if (from > text.length() || needle.length() > text.length() - from) return not_found;
  if (needle.length() == 0) return from;
  return text.visit([&](const auto* units) {
    return find_forwards(runtime, units, text.length(), needle, from);
  });
}

Result<uint32_t> find_last(Runtime& runtime, Characters text, Characters needle, uint32_t from) {
  if (needle.length() > text.length()) return not_found;
  from = std::min(from, text.length() - needle.length());
  if (needle.length() == 0) return from;
  return text.visit([&](const auto* units) {
    return find_backwards(runtime, units, text.length(), needle, from);
  });
}

}  // namespace hunch::internal::builtins
