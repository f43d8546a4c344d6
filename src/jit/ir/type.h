// What the compiler knows about a value: how it is held, and which JavaScript types it may have.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "runtime/values/value.h"

namespace hunch::internal::jit {

enum class Representation : uint8_t {
  None,
  Tagged,  // a `Value`, or a pointer to any cell
  Int32,   // the upper half of its register is zero; also holds the bits of a `CellRef`
  Float64,
  Boolean,  // 0 or 1
  Word,     // an address outside the heap, or the low bits of a BigInt
};

// A set of types. `Int32` and `Double` are the two ways to box a number.
class Type {
 public:
  enum Bits : uint16_t {
    None = 0,
    Int32 = 1 << 0,
    Double = 1 << 1,
    Undefined = 1 << 2,
    Null = 1 << 3,
    Boolean = 1 << 4,
    String = 1 << 5,
    Symbol = 1 << 6,
    BigInt = 1 << 7,
    OtherObject = 1 << 8,
    Callable = 1 << 9,
    Hole = 1 << 10,
    Internal = 1 << 11,  // a cell that is no value

    Number = Int32 | Double,
    Nullish = Undefined | Null,
    Object = OtherObject | Callable,
    Cell = String | Symbol | BigInt | Object | Internal,
    Value = Number | Nullish | Boolean | String | Symbol | BigInt | Object,
    Any = Value | Hole | Internal,
  };

  constexpr Type(unsigned bits = None) : bits_(static_cast<uint16_t>(bits)) {}
  // Reads the heap.
  static Type of(internal::Value value);
  // The smallest type that holds every cell of these kinds.
  static Type around(KindRange kinds);
  // The largest type all of whose values are cells of these kinds.
  static Type within(KindRange kinds);

  constexpr unsigned bits() const { return bits_; }
  constexpr bool is(Type other) const { return (bits_ & ~other.bits_) == 0; }
  constexpr bool may_be(Type other) const { return (bits_ & other.bits_) != 0; }
  constexpr Type operator|(Type other) const { return bits_ | other.bits_; }
  constexpr Type operator&(Type other) const { return bits_ & other.bits_; }
  constexpr Type without(Type other) const { return bits_ & ~other.bits_; }
  constexpr bool operator==(const Type&) const = default;

  std::string describe() const;

 private:
  uint16_t bits_;
};

// Each type of cell, with its kinds.
inline constexpr std::pair<Type, KindRange> cell_types[] = {
    {Type::Internal, {CellKind::Internal, CellKind::Ancestry}},
    {Type::String, CellKind::String},
    {Type::Symbol, CellKind::Symbol},
    {Type::BigInt, CellKind::BigInt},
    {Type::OtherObject, {CellKind::Object, CellKind::Proxy}},
    {Type::Callable, callable_kinds},
};
static_assert(
    [] {
      int next = 0;
      for (auto [type, kinds] : cell_types) {
        if (static_cast<int>(kinds.first) != next) return false;
        next = static_cast<int>(kinds.last) + 1;
      }
      return true;
    }(),
    "every kind of cell must have one type");

// Of a node that is not tagged.
constexpr Type type_of(Representation representation) {
  return representation == Representation::Int32     ? Type::Int32
         : representation == Representation::Float64 ? Type::Double
         : representation == Representation::Boolean ? Type::Boolean
                                                     : Type::Any;
}

}  // namespace hunch::internal::jit
