// The table of the types of a typed array's elements, each named by the kind of its array.
#pragma once

#include <type_traits>

#include "runtime/cell_kind.h"
#include "runtime/values/half.h"

namespace hunch::internal {

enum class ClampedByte : uint8_t {};

// Calls a generic function with a zero of the elements' C++ type. All else follows from that type.
// These are tests, the commonest first, since an indirect jump costs more than several.
template <typename Function>
[[gnu::always_inline]] constexpr auto with_element_type(CellKind kind, Function function) {
  if (kind == CellKind::Int32Array) return function(int32_t{});
  if (kind == CellKind::Uint8Array) return function(uint8_t{});
  if (kind == CellKind::Float64Array) return function(double{});
  if (kind == CellKind::Float32Array) return function(float{});
  if (kind == CellKind::Uint32Array) return function(uint32_t{});
  if (kind == CellKind::Uint16Array) return function(uint16_t{});
  if (kind == CellKind::Int16Array) return function(int16_t{});
  if (kind == CellKind::Int8Array) return function(int8_t{});
  if (kind == CellKind::Uint8ClampedArray) return function(ClampedByte{});
  if (kind == CellKind::Float16Array) return function(Half{});
  if (kind == CellKind::BigInt64Array) return function(int64_t{});
  HUNCH_ASSERT(kind == CellKind::BigUint64Array);
  return function(uint64_t{});
}

template <typename Element>
inline constexpr bool is_bigint_element = std::is_integral_v<Element> && sizeof(Element) == 8;
template <typename Element>
inline constexpr bool is_float_element =
    std::is_floating_point_v<Element> || std::is_same_v<Element, Half>;
// Both tiers load and store these in place.
template <typename Element>
inline constexpr bool is_common_element =
    !is_bigint_element<Element> && !std::is_same_v<Element, Half>;

constexpr uint32_t element_size_of(CellKind kind) {
  return with_element_type(kind, [](auto element) -> uint32_t { return sizeof(element); });
}
constexpr bool is_bigint_kind(CellKind kind) {
  return with_element_type(kind,
                           []<typename Element>(Element) { return is_bigint_element<Element>; });
}
constexpr bool is_float_kind(CellKind kind) {
  return with_element_type(kind,
                           []<typename Element>(Element) { return is_float_element<Element>; });
}
constexpr bool is_common_kind(CellKind kind) {
  return with_element_type(kind,
                           []<typename Element>(Element) { return is_common_element<Element>; });
}

}  // namespace hunch::internal
