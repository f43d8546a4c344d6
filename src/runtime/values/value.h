// A JavaScript value in 64 bits.
//
//   0000 pppp pppp pppp   a pointer to a cell, unchanged; with bit 1 set, undefined, null and so on
//   0002 .... to fffc ..  a double, plus 2^49
//   fffe 0000 iiii iiii   an int32
//
// A whole number may be held as either kind of number, and nothing may depend on which.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/cell_kind.h"

namespace hunch::internal {

class Object;
class String;

class Value {
 public:
  static constexpr uint64_t number_tag = 0xfffe'0000'0000'0000;
  static constexpr uint64_t not_cell_mask = number_tag | 2;
  static constexpr uint64_t null_bits = 0x02;
  static constexpr uint64_t undefined_bits = 0x0a;  // one bit from null
  static constexpr uint64_t false_bits = 0x06;
  static constexpr uint64_t true_bits = 0x07;
  static constexpr uint64_t hole_bits = 0x12;

  constexpr Value() = default;  // undefined
  Value(const Cell* cell) : bits_(reinterpret_cast<uintptr_t>(cell)) { HUNCH_ASSERT(cell); }

  static constexpr Value from_bits(uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  static constexpr Value undefined() { return {}; }
  static constexpr Value null() { return from_bits(null_bits); }
  // A missing element, or a variable before its initialization. Scripts never get hold of it.
  static constexpr Value hole() { return from_bits(hole_bits); }
  static constexpr Value boolean(bool truth) { return from_bits(false_bits + truth); }
  static constexpr Value int32(int32_t number) {
    return from_bits(number_tag | static_cast<uint32_t>(number));
  }
  // For a result of arithmetic on values. Other NaNs could pass for pointers: use `number`.
  static constexpr Value from_double(double number) {
    return from_bits(std::bit_cast<uint64_t>(number) - number_tag);
  }
  // An int32 where that is exact. Any NaN is safe.
  static constexpr Value number(double number) {
    if (number >= INT32_MIN && number <= INT32_MAX) {
      auto whole = static_cast<int32_t>(number);
      if (std::bit_cast<uint64_t>(double(whole)) == std::bit_cast<uint64_t>(number)) {
        return int32(whole);
      }
    }
    return from_double(number == number ? number : __builtin_nan(""));
  }
  static constexpr Value integer(int64_t number) {
    return number == static_cast<int32_t>(number) ? int32(static_cast<int32_t>(number))
                                                  : from_double(static_cast<double>(number));
  }
  static Value cell_or_null(const Cell* cell) { return cell ? Value(cell) : null(); }

  constexpr uint64_t bits() const { return bits_; }
  // The same bits, which is none of the language's equalities.
  constexpr bool operator==(const Value&) const = default;

  constexpr bool is_undefined() const { return bits_ == undefined_bits; }
  constexpr bool is_null() const { return bits_ == null_bits; }
  constexpr bool is_nullish() const { return (bits_ | 8) == undefined_bits; }
  constexpr bool is_hole() const { return bits_ == hole_bits; }
  constexpr bool is_boolean() const { return (bits_ | 1) == true_bits; }
  constexpr bool is_true() const { return bits_ == true_bits; }
  constexpr bool is_int32() const { return bits_ >= number_tag; }
  constexpr bool is_number() const { return (bits_ & number_tag) != 0; }
  constexpr bool is_double() const { return is_number() && !is_int32(); }
  constexpr bool is_cell() const { return (bits_ & not_cell_mask) == 0; }
  bool has_kind(KindRange kinds) const { return is_cell() && kinds.contains(as_cell()->kind()); }
  bool is_string() const { return has_kind(CellKind::String); }
  bool is_symbol() const { return has_kind(CellKind::Symbol); }
  bool is_bigint() const { return has_kind(CellKind::BigInt); }
  bool is_object() const { return is_cell() && as_cell()->kind() >= object_kinds.first; }
  bool is_callable() const { return is_cell() && as_cell()->kind() >= callable_kinds.first; }

  constexpr int32_t as_int32() const { return static_cast<int32_t>(bits_); }
  constexpr double as_double() const { return std::bit_cast<double>(bits_ + number_tag); }
  constexpr double as_number() const { return is_int32() ? as_int32() : as_double(); }
  Cell* as_cell() const { return reinterpret_cast<Cell*>(bits_); }
  Object* as_object() const {
    HUNCH_ASSERT(is_object());
    return reinterpret_cast<Object*>(bits_);
  }
  String* as_string() const {
    HUNCH_ASSERT(is_string());
    return reinterpret_cast<String*>(bits_);
  }

  template <typename T>
  bool is() const {
    return has_kind(T::kinds);
  }
  template <typename T>
  T* as() const {
    HUNCH_ASSERT(is<T>());
    return static_cast<T*>(as_cell());
  }
  template <typename T>
  T* as_if() const {
    return is<T>() ? static_cast<T*>(as_cell()) : nullptr;
  }

 private:
  uint64_t bits_ = undefined_bits;
};

}  // namespace hunch::internal
