// Converts single elements of typed arrays to and from values.
#include "runtime/objects/element_types.h"

#include <cstring>

#include "runtime/values/bigint.h"

namespace hunch::internal {

static_assert(std::endian::native == std::endian::little);

Result<Value> to_element_numeric(Runtime& runtime, CellKind kind, Value value) {
  if (is_bigint_kind(kind)) return to_bigint(runtime, value);
  return value.is_number() ? value : Value::number(TRY(to_number(runtime, value)));
}

uint64_t encode_element(CellKind kind, Value numeric) {
  if (is_bigint_kind(kind)) return numeric.as<BigInt>()->low_64_bits();
  return with_element_type(kind, [&]<typename Element>(Element) {
    auto element = element_from_number<Element>(numeric.as_number());
    uint64_t bits = 0;
    std::memcpy(&bits, &element, sizeof(element));
    return bits;
  });
}

Value decode_element(Runtime& runtime, CellKind kind, uint64_t bits) {
  return with_element_type(kind, [&]<typename Element>(Element element) -> Value {
    std::memcpy(&element, &bits, sizeof(element));
    if constexpr (std::is_same_v<Element, int64_t>) {
      return BigInt::from_int64(runtime, element);
    } else if constexpr (std::is_same_v<Element, uint64_t>) {
      return BigInt::from_uint64(runtime, element);
    } else if constexpr (std::is_integral_v<Element> || std::is_enum_v<Element>) {
      return Value::integer(static_cast<int64_t>(element));
    } else {
      return Value::number(static_cast<double>(element));  // which makes any NaN safe
    }
  });
}

uint64_t load_element(CellKind kind, const uint8_t* address) {
  return with_element_bits(kind, [&](auto element) -> uint64_t {
    std::memcpy(&element, address, sizeof(element));
    return element;
  });
}

void store_element(CellKind kind, uint8_t* address, uint64_t bits) {
  with_element_bits(kind, [&](auto element) { std::memcpy(address, &bits, sizeof(element)); });
}

}  // namespace hunch::internal
