// Conversions between the elements of typed arrays and values.
#pragma once

#include <type_traits>

#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {

// As `with_element_type`, with the unsigned integer of their size: for work that only moves them.
template <typename Function>
auto with_element_bits(CellKind kind, Function function) {
  switch (element_size_of(kind)) {
    case 1:
      return function(uint8_t{});
    case 2:
      return function(uint16_t{});
    case 4:
      return function(uint32_t{});
    default:
      return function(uint64_t{});
  }
}

template <typename Element>
Element element_from_number(double number) {
  if constexpr (std::is_same_v<Element, ClampedByte>) {
    return ClampedByte{double_to_clamped_byte(number)};
  } else if constexpr (std::is_integral_v<Element>) {
    bool is_small = std::fabs(number) < 0x1p63;
    return static_cast<Element>(is_small ? static_cast<int64_t>(number) : double_to_int32(number));
  } else {
    return static_cast<Element>(number);
  }
}

// ToBigInt or ToNumber, as the kind requires. May run script.
Result<Value> to_element_numeric(Runtime& runtime, CellKind kind, Value value);

// An element is passed about as its bits. Those above its size are zeros when it is loaded or
// encoded, and are ignored otherwise. Addresses need no alignment.
uint64_t encode_element(CellKind kind, Value numeric);
Value decode_element(Runtime& runtime, CellKind kind, uint64_t bits);
uint64_t load_element(CellKind kind, const uint8_t* address);
void store_element(CellKind kind, uint8_t* address, uint64_t bits);

}  // namespace hunch::internal
