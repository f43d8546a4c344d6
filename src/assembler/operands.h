// What machine instructions operate on: registers, addresses, immediates and labels.
#pragma once

#include <cstdint>

#include "assembler/target.h"

namespace hunch::internal {

// The value is the size in bytes.
enum class Width : uint8_t { Bits8 = 1, Bits16 = 2, Bits32 = 4, Bits64 = 8 };

// Each is followed by its inverse. `Below` and `Above` are unsigned. `Unordered` is for comparisons
// of doubles, which `DoubleConditions` has the rest of.
enum class Condition : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Negative,
  NotNegative,
  Unordered,
  Ordered,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
  Zero = Equal,
  NotZero = NotEqual,
};

// What holds after comparing doubles.
struct DoubleConditions {
  // These are false for NaN.
  Condition greater;
  Condition greater_or_equal;
  bool nan_is_equal;
};

constexpr Condition inverse(Condition condition) {
  return static_cast<Condition>(static_cast<uint8_t>(condition) ^ 1);
}
// What to test instead when the two sides of a comparison change places.
Condition commuted(Condition condition);

// A place in the code. It is a handle: get one from `new_label`, and copy it freely.
struct Label {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t id = none;

  explicit operator bool() const { return id != none; }
  bool operator==(const Label&) const = default;
};

// base + index * scale + displacement, where the scale is 1, 2, 4 or 8.
struct Address {
  constexpr explicit Address(Register base_register, int32_t offset = 0)
      : base(base_register), displacement(offset) {}
  constexpr Address(Register base_register, Register index_register, int index_scale,
                    int32_t offset = 0)
      : base(base_register),
        index(index_register),
        scale(static_cast<uint8_t>(index_scale)),
        displacement(offset) {}
  // Data in the code. Portable code may only take its address.
  constexpr explicit Address(Label label)
      : is_label(true), displacement(static_cast<int32_t>(label.id)) {}

  constexpr Address plus(int32_t bytes) const {
    Address moved = *this;
    moved.displacement += bytes;
    return moved;
  }
  constexpr bool uses(Register candidate) const { return base == candidate || index == candidate; }

  Register base = Register::None;
  Register index = Register::None;
  uint8_t scale = 1;
  bool is_label = false;
  int32_t displacement = 0;
};

constexpr bool fits_int32(int64_t value) { return value == static_cast<int32_t>(value); }

// A register of either kind, an address or an immediate. An instruction takes at most one address.
class Operand {
 public:
  constexpr Operand(Register value) : kind_(Kind::Register), register_(value) {}
  constexpr Operand(FloatRegister value) : kind_(Kind::FloatRegister), float_register_(value) {}
  constexpr Operand(Address value) : kind_(Kind::Address), address_(value) {}
  constexpr Operand(int64_t value) : kind_(Kind::Immediate), immediate_(value) {}

  bool is_register() const { return kind_ == Kind::Register; }
  bool is_float_register() const { return kind_ == Kind::FloatRegister; }
  bool is_address() const { return kind_ == Kind::Address; }
  bool is_immediate() const { return kind_ == Kind::Immediate; }
  bool is(Register candidate) const { return is_register() && register_ == candidate; }
  bool is(FloatRegister candidate) const {
    return is_float_register() && float_register_ == candidate;
  }
  bool uses(Register candidate) const {
    return is(candidate) || (is_address() && address_.uses(candidate));
  }

  Register as_register() const { return register_; }
  FloatRegister as_float_register() const { return float_register_; }
  constexpr Address as_address() const { return address_; }
  int64_t as_immediate() const { return immediate_; }

 private:
  enum class Kind : uint8_t { Register, FloatRegister, Address, Immediate };

  Kind kind_;
  union {
    Register register_;
    FloatRegister float_register_;
    Address address_;
    int64_t immediate_;
  };
};

// A question that has yet to be asked, so that a processor which can test and jump in one
// instruction may do so. One of fewer than 32 bits is unsigned.
struct Predicate {
  enum class Kind : uint8_t { Flags, Comparison, CommonBits };

  // Of the flags as they are.
  Predicate(Condition holds) : condition(holds) {}
  static Predicate comparison(Width width, Operand left, Condition holds, Operand right) {
    return {Kind::Comparison, holds, width, left, right};
  }
  static Predicate any_bits(Width width, Operand left, Operand right) {
    return {Kind::CommonBits, Condition::NotZero, width, left, right};
  }
  static Predicate no_bits(Width width, Operand left, Operand right) {
    return {Kind::CommonBits, Condition::Zero, width, left, right};
  }

  Kind kind = Kind::Flags;
  Condition condition;
  Width width = Width::Bits64;
  Operand left = 0;
  Operand right = 0;

 private:
  Predicate(Kind asked, Condition holds, Width of_width, Operand first, Operand second)
      : kind(asked), condition(holds), width(of_width), left(first), right(second) {}
};

inline Predicate inverse(Predicate predicate) {
  predicate.condition = inverse(predicate.condition);
  return predicate;
}

}  // namespace hunch::internal
