#include "runtime/values/bigint.h"

#include <charconv>
#include <cmath>
#include <vector>

#include "base/charged.h"
#include "runtime/errors.h"
#include "runtime/values/bigint_arithmetic.h"
#include "runtime/values/bigint_pieces.h"
#include "runtime/values/limbs.h"
#include "runtime/values/number_text.h"

namespace hunch::internal {
namespace {

std::span<const uint64_t> without_leading_zeros(std::span<const uint64_t> limbs) {
  while (!limbs.empty() && limbs.back() == 0) limbs = limbs.first(limbs.size() - 1);
  return limbs;
}

size_t limbs_for(size_t bits) { return (bits + 63) / 64; }

}  // namespace

Exception throw_bigint_too_large(Runtime& runtime) {
  return throw_range_error(runtime, "Maximum BigInt size exceeded");
}

[[gnu::flatten]] Result<BigInt*> Limbs::to_bigint(Runtime& runtime, bool is_negative) {
  std::span<const uint64_t> limbs = without_leading_zeros({data(), size_});
  if (limbs.size() > BigInt::max_bits / 64) return throw_bigint_too_large(runtime);
  if (large_ != nullptr) TRY(runtime.require_room(limbs.size_bytes()));
  return BigInt::from_limbs(runtime, limbs, is_negative);
}

Result<BigInt*> Limbs::to_bigint_from_twos_complement(Runtime& runtime) {
  bool is_negative = back() >> 63 != 0;
  if (is_negative) negate();
  return to_bigint(runtime, is_negative);
}

BigInt::BigInt(Runtime& runtime, size_t limb_count, bool is_negative)
    : Cell(CellKind::BigInt, Tracing::None, CellRef<Shape>(runtime.bigint_shape).bits(),
           is_negative && limb_count != 0),
      limb_count_(limb_count) {}

BigInt* BigInt::from_limbs(Runtime& runtime, std::span<const uint64_t> limbs, bool is_negative) {
  limbs = without_leading_zeros(limbs);
  if (limbs.empty()) return from_uint64(runtime, 0);
  void* memory = runtime.heap.allocate(sizeof(BigInt) + limbs.size_bytes());
  auto* number = new (memory) BigInt(runtime, limbs.size(), is_negative);
  auto* own_limbs = reinterpret_cast<uint64_t*>(number + 1);
  // The limbs were just stored one at a time, and a wider load would have to wait for them.
  constexpr size_t few = 8;
  if (limbs.size() > few) {
    std::ranges::copy(limbs, own_limbs);
  } else {
#pragma GCC unroll 8
    for (size_t i = 0; i < few; i++) {
      if (i < limbs.size()) own_limbs[i] = limbs[i];
    }
  }

  return number;
}

BigInt* BigInt::from_two_limbs(Runtime& runtime, uint64_t low, uint64_t high, bool is_negative) {
  void* memory = runtime.heap.allocate(short_cell_size());
  auto* number = new (memory) BigInt(runtime, high != 0 ? 2 : low != 0, is_negative);
  auto* own_limbs = reinterpret_cast<uint64_t*>(number + 1);
  own_limbs[0] = low;
  own_limbs[1] = high;
  return number;
}

BigInt* BigInt::from_int64(Runtime& runtime, int64_t number) {
  auto bits = static_cast<uint64_t>(number);
  uint64_t magnitude = number < 0 ? 0 - bits : bits;
  return from_two_limbs(runtime, magnitude, 0, number < 0);
}

BigInt* BigInt::from_uint64(Runtime& runtime, uint64_t number) {
  return from_two_limbs(runtime, number, 0, false);
}

BigInt* BigInt::from_whole_double(Runtime& runtime, double number) {
  if (std::abs(number) < 0x1p63) return from_int64(runtime, static_cast<int64_t>(number));
  int exponent = 0;
  auto leading = static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(number), &exponent), 64));
  size_t shift = exponent - 64;
  auto shifted = static_cast<unsigned __int128>(leading) << shift % 64;
  uint64_t limbs[1024 / 64 + 1] = {};
  limbs[shift / 64] = static_cast<uint64_t>(shifted);
  limbs[shift / 64 + 1] = static_cast<uint64_t>(shifted >> 64);
  return from_limbs(runtime, limbs, number < 0);
}

Result<Value> BigInt::parse(Runtime& runtime, Characters text) {
  if (!text.is_wide() && text.length() <= 20) {
    const auto* bytes = reinterpret_cast<const char*>(text.narrow());
    int64_t number = 0;
    auto [end, error] = std::from_chars(bytes, bytes + text.length(), number);
    if (error == std::errc() && end == bytes + text.length()) return from_int64(runtime, number);
  }
  TRY(trim_white_space(runtime, text));
  int radix = take_radix_prefix(text);
  bool has_sign = radix == 10 && text.length() > 1 && (text[0] == '-' || text[0] == '+');

  uint32_t first = text.length();  // of the digits that are not leading zeros
  for (uint32_t i = has_sign; i < text.length(); i++) {
    TRY(runtime.poll_for_stop());
    int digit = digit_value(text[i]);
    if (digit >= radix) return Value();
    if (digit != 0) first = std::min(first, i);
  }
  uint32_t count = text.length() - first;
  if (count == 0) return from_int64(runtime, 0);
  if ((count - 1) * std::log2(radix) > max_bits) return throw_bigint_too_large(runtime);

  TRY(runtime.require_room(count));
  Charge scratch(runtime.limits(), count);
  std::vector<uint8_t> digits(count);
  for (uint32_t i = 0; i < count; i++) digits[i] = digit_value(text[first + i]);
  bool is_negative = has_sign && text[0] == '-';
  BigInt* magnitude = TRY(bigints::from_digits(runtime, digits, radix));
  return is_negative ? bigints::negate(runtime, magnitude) : magnitude;
}

size_t BigInt::bit_length() const {
  return is_zero() ? 0 : limb_count_ * 64 - std::countl_zero(limbs().back());
}

uint64_t BigInt::low_64_bits() const {
  if (is_zero()) return 0;
  return is_negative() ? 0 - limbs()[0] : limbs()[0];
}

// Rounding needs only the leading 64 bits, and whether any later one is set.
double BigInt::to_double() const {
  if (is_zero()) return 0;
  if (limb_count_ == 1) {
    auto magnitude = static_cast<double>(limbs()[0]);
    return is_negative() ? -magnitude : magnitude;
  }
  size_t dropped = std::max<size_t>(bit_length(), 64) - 64;
  uint64_t leading = limbs()[dropped / 64] >> dropped % 64;
  if (dropped % 64 != 0) leading |= limbs().back() << (64 - dropped % 64);
  if (mpn_scan1(limbs().data(), 0) < dropped) leading |= 1;
  double magnitude = std::ldexp(static_cast<double>(leading), static_cast<int>(dropped));
  return is_negative() ? -magnitude : magnitude;
}

uint32_t BigInt::hash() const {
  uint64_t hash = is_negative();
  for (uint64_t limb : limbs()) hash = (std::rotl(hash, 29) ^ limb) * 0x9e37'79b9'7f4a'7c15;
  return std::max(static_cast<uint32_t>(hash >> 32), uint32_t{1});
}

int BigInt::compare_magnitude(const BigInt* other) const {
  if (limb_count_ != other->limb_count_) return limb_count_ < other->limb_count_ ? -1 : 1;
  int order = mpn_cmp(limbs().data(), other->limbs().data(), limb_count_);
  return (order > 0) - (order < 0);
}

int BigInt::compare(const BigInt* other) const {
  int order = is_negative() != other->is_negative() ? 1 : compare_magnitude(other);
  return is_negative() ? -order : order;
}

Result<String*> BigInt::to_string(Runtime& runtime, int radix) const {
  if (limb_count_ <= 1) {
    char text[1 + 64] = {'-'};
    char* end = std::to_chars(text + 1, std::end(text), is_zero() ? 0 : limbs()[0], radix).ptr;
    return String::create(runtime, std::string_view(text + !is_negative(), end));
  }
  // GMP wants room for the most that these limbs could hold, and one more; a sign goes in front.
  size_t most_characters = limb_count_ * 64 / (std::bit_width(radix + 0U) - 1) + 3;
  if (limb_count_ > bigints::piece_limbs) {
    if (!std::has_single_bit(radix + 0U)) return bigints::print_in_pieces(runtime, this, radix);
    TRY(runtime.require_room(2 * most_characters));
  }
  Limbs scratch(limb_count_ + 1);  // GMP overwrites its input
  std::ranges::copy(limbs(), scratch.data());
  std::string text(most_characters, 0);
  auto* digits = reinterpret_cast<unsigned char*>(text.data() + 1);
  size_t used = 0;
  TRY(with_stack_for_gmp(runtime, limb_count_,
                         [&] { used = mpn_get_str(digits, radix, scratch.data(), limb_count_); }));
  text.resize(1 + used);
  size_t start = text.find_first_not_of('\0');
  for (char& digit : text) digit = static_cast<char>(digit < 10 ? '0' + digit : 'a' + digit - 10);
  if (is_negative()) text[--start] = '-';
  return String::try_create(runtime, std::string_view(text).substr(start));
}

Result<BigInt*> BigInt::as_int_n(Runtime& runtime, uint64_t bits) {
  if (bits > bit_length()) return this;
  if (bits == 64) return from_int64(runtime, static_cast<int64_t>(low_64_bits()));
  if (bits == 0) return from_int64(runtime, 0);
  Limbs low(limbs_for(bits), this);
  size_t unused = low.size() * 64 - bits;
  low.back() = static_cast<int64_t>(low.back() << unused) >> unused;
  return low.to_bigint_from_twos_complement(runtime);
}

Result<BigInt*> BigInt::as_uint_n(Runtime& runtime, uint64_t bits) {
  if (!is_negative() && bits >= bit_length()) return this;
  if (bits == 64) return from_uint64(runtime, low_64_bits());
  if (bits == 0) return from_int64(runtime, 0);
  if (bits > max_bits) return throw_bigint_too_large(runtime);
  Limbs low(limbs_for(bits), this);
  low.back() &= UINT64_MAX >> (low.size() * 64 - bits);
  return low.to_bigint(runtime, false);
}

}  // namespace hunch::internal
