// BigInt.
#include "runtime/values/bigint.h"

#include "builtins/intl/intl.h"
#include "builtins/number/number.h"
#include "builtins/primitive_wrapper.h"
#include "runtime/functions/builtin_id.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> create_bigint(Runtime& runtime, const Call& call) {
  if (call.is_construct()) return throw_type_error(runtime, "BigInt is not a constructor");
  Value primitive = TRY(to_primitive(runtime, call[0], PreferredType::Number));
  if (!primitive.is_number()) return to_bigint(runtime, primitive);
  if (!is_whole_number(primitive)) {
    return throw_range_error(
        runtime, "The number {} cannot be converted to a BigInt because it is not an integer",
        describe(primitive));
  }
  return BigInt::from_whole_double(runtime, primitive.as_number());
}

template <auto wrap>
Result<Value> wrap_to_bits(Runtime& runtime, const Call& call) {
  uint64_t bits = TRY(to_index(runtime, call[0]));
  BigInt* number = TRY(to_bigint(runtime, call[1]));
  return (number->*wrap)(runtime, bits);
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return this_primitive(runtime, call, &Value::is_bigint, CellKind::BigIntObject);
}

Result<Value> bigint_to_string(Runtime& runtime, const Call& call) {
  auto* number = TRY(value_of(runtime, call)).as<BigInt>();
  return number->to_string(runtime, TRY(to_radix(runtime, call[0])));
}

Result<Value> to_locale_string(Runtime& runtime, const Call& call) {
  return intl::format_number(runtime, TRY(value_of(runtime, call)), call[0], call[1]);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::BigIntPrototype),
    method("asUintN", 2, wrap_to_bits<&BigInt::as_uint_n>).known_as(BuiltinId::BigIntAsUintN),
    method("asIntN", 2, wrap_to_bits<&BigInt::as_int_n>).known_as(BuiltinId::BigIntAsIntN),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::BigIntConstructor),
    method("toLocaleString", 0, to_locale_string),
    method("toString", 0, bigint_to_string),
    method("valueOf", 0, value_of),
    to_string_tag("BigInt"),
};

}  // namespace

constinit const BuiltinObject bigint_constructor =
    builtin_constructor("BigInt", 1, create_bigint, constructor_properties)
        .known_as(BuiltinId::BigInt);
constinit const BuiltinObject bigint_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
