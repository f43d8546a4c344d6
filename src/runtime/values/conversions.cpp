#include "runtime/values/conversions.h"

#include <algorithm>
#include <cmath>

#include "runtime/errors.h"
#include "runtime/functions/call.h"
#include "runtime/objects/operations.h"
#include "runtime/values/bigint.h"

namespace hunch::internal {
namespace {

String* text_of(PropertyKey name) { return as<String>(name.name()); }

Exception throw_no_primitive(Runtime& runtime) {
  return throw_type_error(runtime, "Cannot convert object to primitive value");
}

}  // namespace

bool cell_to_boolean(Cell* cell) {
  if (auto* string = as_if<String>(cell)) return string->length() != 0;
  if (auto* bigint = as_if<BigInt>(cell)) return !bigint->is_zero();
  return true;
}

Result<Value> to_primitive(Runtime& runtime, Value value, PreferredType type) {
  if (!value.is_object()) return value;
  Value convert = TRY(get_method(runtime, value, runtime.symbols.to_primitive));
  if (convert.is_undefined()) return ordinary_to_primitive(runtime, value.as_object(), type);
  PropertyKey hint = type == PreferredType::Default  ? runtime.names.default_
                     : type == PreferredType::Number ? runtime.names.number
                                                     : runtime.names.string;
  Value result = TRY(call_function(runtime, convert, value, {text_of(hint)}));
  if (result.is_object()) return throw_no_primitive(runtime);
  return result;
}

Result<Value> ordinary_to_primitive(Runtime& runtime, Object* object, PreferredType type) {
  PropertyKey keys[] = {runtime.names.value_of, runtime.names.to_string};
  if (type == PreferredType::String) std::swap(keys[0], keys[1]);
  for (PropertyKey key : keys) {
    Value method = TRY(object->get(runtime, key));
    if (!method.is_callable()) continue;
    Value result = TRY(call_function(runtime, method, object));
    if (!result.is_object()) return result;
  }
  return throw_no_primitive(runtime);
}

Result<double> to_number_slowly(Runtime& runtime, Value value) {
  if (value.is_object()) value = TRY(to_primitive(runtime, value, PreferredType::Number));
  if (value.is_number()) return value.as_number();
  if (value.is_string())
    return string_to_number(runtime, TRY(value.as_string()->flat())->characters());
  if (value.is_cell()) {
    return throw_type_error(runtime, "Cannot convert a {} value to a number",
                            value.is_symbol() ? "Symbol" : "BigInt");
  }
  return value.is_undefined() ? NAN : value.is_true() ? 1.0 : 0.0;
}

Result<Value> to_numeric(Runtime& runtime, Value value) {
  if (value.is_object()) value = TRY(to_primitive(runtime, value, PreferredType::Number));
  if (value.is_number() || value.is_bigint()) return value;
  return Value::number(TRY(to_number_slowly(runtime, value)));
}

Result<BigInt*> to_bigint(Runtime& runtime, Value value) {
  value = TRY(to_primitive(runtime, value, PreferredType::Number));
  if (value.is_bigint()) return value.as<BigInt>();
  if (value.is_boolean()) return BigInt::from_int64(runtime, value.is_true());
  if (!value.is_string()) {
    return throw_type_error(runtime, "Cannot convert {} to a BigInt", describe(value));
  }
  Value parsed = TRY(BigInt::parse(runtime, TRY(value.as_string()->flat())->characters()));
  if (parsed.is_bigint()) return parsed.as<BigInt>();
  return throw_syntax_error(runtime, "Cannot convert {} to a BigInt", describe(value));
}

Result<double> to_integer_or_infinity(Runtime& runtime, Value value) {
  if (value.is_int32()) return value.as_int32();
  double number = TRY(to_number(runtime, value));
  // Adding zero turns -0 into 0.
  return std::isnan(number) ? 0 : std::trunc(number) + 0.0;
}

Result<int32_t> to_int32(Runtime& runtime, Value value) {
  if (value.is_int32()) return value.as_int32();
  return double_to_int32(TRY(to_number(runtime, value)));
}

Result<uint32_t> to_uint32(Runtime& runtime, Value value) {
  return static_cast<uint32_t>(TRY(to_int32(runtime, value)));
}

Result<uint64_t> to_length(Runtime& runtime, Value value) {
  if (value.is_int32()) return std::max(value.as_int32(), 0);
  double integer = TRY(to_integer_or_infinity(runtime, value));
  return static_cast<uint64_t>(std::clamp<double>(integer, 0, max_safe_integer));
}

Result<uint64_t> to_index(Runtime& runtime, Value value) {
  if (value.is_int32() && value.as_int32() >= 0) return value.as_int32();
  double integer = TRY(to_integer_or_infinity(runtime, value));
  if (integer < 0 || integer > max_safe_integer) {
    return throw_range_error(runtime, "{} is not a valid length or index",
                             number_to_ascii(integer));
  }
  return static_cast<uint64_t>(integer);
}

Result<uint64_t> to_relative_index_slowly(Runtime& runtime, Value value, uint64_t length) {
  double index = TRY(to_integer_or_infinity(runtime, value));
  auto end = static_cast<double>(length);
  return static_cast<uint64_t>(std::clamp(index < 0 ? index + end : index, 0.0, end));
}

Result<String*> to_string_slowly(Runtime& runtime, Value value) {
  if (value.is_object()) value = TRY(to_primitive(runtime, value, PreferredType::String));
  if (value.is_number()) return number_to_string(runtime, value.as_number());
  if (value.is_string()) return value.as_string();
  if (value.is_bigint()) return value.as<BigInt>()->to_string(runtime);
  if (value.is_symbol()) {
    return throw_type_error(runtime, "Cannot convert a Symbol value to a string");
  }
  const Names& names = runtime.names;
  if (value.is_boolean()) return text_of(value.is_true() ? names.true_ : names.false_);
  return text_of(value.is_null() ? names.null : names.undefined);
}

Result<PropertyKey> to_property_key(Runtime& runtime, Value value) {
  if (value.is_object()) value = TRY(to_primitive(runtime, value, PreferredType::String));
  if (value.is_string()) return PropertyKey::from_string(TRY(value.as_string()->flat()));
  if (value.is_symbol()) return PropertyKey(value.as<Symbol>());
  if (value.is_number() && value.as_number() >= 0 && value.as_number() <= PropertyKey::max_index) {
    auto index = static_cast<uint32_t>(value.as_number());
    if (index == value.as_number()) return PropertyKey::from_index(index);
  }
  return PropertyKey::from_string(TRY(to_string_slowly(runtime, value)));
}

Result<Object*> to_object(Runtime& runtime, Value value) {
  if (value.is_object()) return value.as_object();
  if (value.is_nullish()) {
    return throw_type_error(runtime, "Cannot convert undefined or null to object");
  }
  return PrimitiveObject::create(runtime, value);
}

String* type_of(Runtime& runtime, Value value) {
  const Names& names = runtime.names;
  if (value.is_number()) return text_of(names.number);
  if (value.is_boolean()) return text_of(names.boolean);
  if (value.is_null()) return text_of(names.object);
  if (!value.is_cell()) return text_of(names.undefined);
  if (value.is_object()) return text_of(value.is_callable() ? names.function : names.object);
  if (value.is_string()) return text_of(names.string);
  return text_of(value.is_symbol() ? names.symbol : names.bigint);
}

int32_t double_to_int32(double number) {
  if (std::abs(number) < 0x1p63) return static_cast<int32_t>(static_cast<int64_t>(number));
  // The number is its 53 bits shifted left, which also serves for infinities and NaN.
  auto bits = std::bit_cast<uint64_t>(number);
  uint64_t shift = (bits >> 52 & 0x7ff) - 1075;
  uint32_t magnitude = shift < 32 ? static_cast<uint32_t>(bits << shift) : 0;
  return static_cast<int32_t>(number < 0 ? 0 - magnitude : magnitude);
}

uint8_t double_to_clamped_byte(double number) {
  return number > 0 ? static_cast<uint8_t>(std::lrint(std::min(number, 255.0))) : 0;
}

}  // namespace hunch::internal
