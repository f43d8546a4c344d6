// BigInt values, as GMP limbs in the collected heap.
#pragma once

#include <optional>
#include <span>

#include "runtime/values/string.h"

namespace hunch::internal {

// An operation whose result would pass `max_bits` throws a RangeError.
class BigInt : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::BigInt;
  static constexpr size_t max_bits = size_t{1} << 24;

  static BigInt* from_int64(Runtime& runtime, int64_t number);
  static BigInt* from_uint64(Runtime& runtime, uint64_t number);
  static BigInt* from_whole_double(Runtime& runtime, double number);
  // StringToBigInt: undefined for text that is no BigInt.
  static Result<Value> parse(Runtime& runtime, Characters text);

  bool is_zero() const { return limb_count_ == 0; }
  bool is_negative() const { return flags_ != 0; }
  uint64_t low_64_bits() const;  // in two's complement
  double to_double() const;
  uint32_t hash() const;
  int compare(const BigInt* other) const;
  int compare_magnitude(const BigInt* other) const;
  Result<String*> to_string(Runtime& runtime, int radix = 10) const;
  Result<BigInt*> as_int_n(Runtime& runtime, uint64_t bits);
  Result<BigInt*> as_uint_n(Runtime& runtime, uint64_t bits);

  // The magnitude, least significant limb first. The last is not zero.
  std::span<const uint64_t> limbs() const {
    return {reinterpret_cast<const uint64_t*>(this + 1), limb_count_};
  }
  size_t bit_length() const;
  static BigInt* from_limbs(Runtime& runtime, std::span<const uint64_t> limbs, bool is_negative);
  static BigInt* from_two_limbs(Runtime& runtime, uint64_t low, uint64_t high, bool is_negative);
  // What that allocates, as do `from_int64` and `from_uint64`.
  static constexpr size_t short_cell_size() { return sizeof(BigInt) + 2 * sizeof(uint64_t); }

  static constexpr int32_t limb_count_offset = 8;
  static constexpr int32_t limbs_offset = 16;

 private:
  BigInt(Runtime& runtime, size_t limb_count, bool is_negative);

  alignas(uint64_t) uint32_t limb_count_;
  // The limbs follow, and a limb of zero if there are none.
};
static_assert(sizeof(BigInt) == BigInt::limbs_offset);

}  // namespace hunch::internal
