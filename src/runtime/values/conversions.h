// The standard's type conversions. Those that return a result may run script.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/values/property_key.h"

namespace hunch::internal {

class BigInt;

inline constexpr uint64_t max_safe_integer = (uint64_t{1} << 53) - 1;

bool cell_to_boolean(Cell* cell);
inline bool to_boolean(Value value) {
  if (value.is_boolean()) return value.is_true();
  if (value.is_cell()) return value.is_object() || cell_to_boolean(value.as_cell());
  if (value.is_int32()) return value.as_int32() != 0;
  return value.is_number() && (value.as_double() < 0 || value.as_double() > 0);
}

enum class PreferredType : uint8_t { Default, Number, String };
Result<Value> to_primitive(Runtime& runtime, Value value, PreferredType type);
Result<Value> ordinary_to_primitive(Runtime& runtime, Object* object, PreferredType type);

Result<double> to_number_slowly(Runtime& runtime, Value value);
inline Result<double> to_number(Runtime& runtime, Value value) {
  return value.is_number() ? value.as_number() : to_number_slowly(runtime, value);
}
Result<Value> to_numeric(Runtime& runtime, Value value);
Result<BigInt*> to_bigint(Runtime& runtime, Value value);
Result<double> to_integer_or_infinity(Runtime& runtime, Value value);
Result<int32_t> to_int32(Runtime& runtime, Value value);
Result<uint32_t> to_uint32(Runtime& runtime, Value value);
Result<uint64_t> to_length(Runtime& runtime, Value value);
Result<uint64_t> to_index(Runtime& runtime, Value value);
// An argument of `slice` and its like: negative counts from the end, and the result is in
// [0, length]. Undefined gives `fallback`.
Result<uint64_t> to_relative_index_slowly(Runtime& runtime, Value value, uint64_t length);
inline Result<uint64_t> to_relative_index(Runtime& runtime, Value value, uint64_t length,
                                          uint64_t fallback = 0) {
  if (value.is_undefined()) return fallback;
  if (!value.is_int32()) return to_relative_index_slowly(runtime, value, length);
  auto end = static_cast<int64_t>(length);
  int64_t index = value.as_int32();
  return std::clamp<int64_t>(index < 0 ? index + end : index, 0, end);
}

Result<String*> to_string_slowly(Runtime& runtime, Value value);
// For a string that is only to be kept or concatenated: it may be a rope.
inline Result<String*> to_unread_string(Runtime& runtime, Value value) {
  return value.is_string() ? value.as_string() : to_string_slowly(runtime, value);
}
inline Result<String*> to_string(Runtime& runtime, Value value) {
  return TRY(to_unread_string(runtime, value))->flat();
}
Result<PropertyKey> to_property_key(Runtime& runtime, Value value);
Result<Object*> to_object(Runtime& runtime, Value value);
String* type_of(Runtime& runtime, Value value);

int32_t double_to_int32(double number);
uint8_t double_to_clamped_byte(double number);
String* number_to_string(Runtime& runtime, double number);
std::string number_to_ascii(double number);
Result<double> string_to_number(Runtime& runtime, Characters text);
// White space or a line terminator, as `trim` sees it.
bool is_string_white_space(char16_t unit);

}  // namespace hunch::internal
