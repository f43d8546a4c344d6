// Number.
#include "builtins/number/number.h"

#include <double-conversion/double-to-string.h>

#include <cfloat>

#include "builtins/intl/intl.h"
#include "builtins/primitive_wrapper.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/values/bigint.h"

namespace hunch::internal::builtins {
namespace {

using Converter = double_conversion::DoubleToStringConverter;

Result<Value> construct_number(Runtime& runtime, const Call& call) {
  Value number = call.count == 0 ? Value::int32(0) : TRY(to_numeric(runtime, call[0]));
  if (number.is_bigint()) number = Value::number(number.as<BigInt>()->to_double());
  return wrap_if_constructing(runtime, call, number, Intrinsic::NumberPrototype);
}

Result<Value> is_finite(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is_number() && std::isfinite(call[0].as_number()));
}

Result<Value> is_nan(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is_number() && std::isnan(call[0].as_number()));
}

Result<Value> is_integer(Runtime& runtime, const Call& call) {
  return Value::boolean(is_whole_number(call[0]));
}

Result<Value> is_safe_integer(Runtime& runtime, const Call& call) {
  return Value::boolean(is_whole_number(call[0]) &&
                        std::fabs(call[0].as_number()) <= max_safe_integer);
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return this_primitive(runtime, call, &Value::is_number, CellKind::NumberObject);
}

Result<Value> number_to_radix_string(Runtime& runtime, const Call& call) {
  double number = TRY(value_of(runtime, call)).as_number();
  int radix = TRY(to_radix(runtime, call[0]));
  if (radix == 10 || !std::isfinite(number)) return number_to_string(runtime, number);
  return String::create(runtime, std::string_view(format_in_radix(number, radix)));
}

Result<Value> to_locale_string(Runtime& runtime, const Call& call) {
  return intl::format_number(runtime, TRY(value_of(runtime, call)), call[0], call[1]);
}

Result<int> check_digits(Runtime& runtime, double digits, int least, const char* method_name) {
  if (digits >= least && digits <= 100) return static_cast<int>(digits);
  return throw_range_error(runtime, "{}() argument must be between {} and 100", method_name, least);
}

using Format = bool (Converter::*)(double, int, double_conversion::StringBuilder*) const;

String* format_digits(Runtime& runtime, Format format, double number, int digits) {
  char buffer[160];
  double_conversion::StringBuilder builder(buffer, sizeof(buffer));
  HUNCH_CHECK((Converter::EcmaScriptConverter().*format)(number, digits, &builder));
  return String::create(runtime, std::string_view(builder.Finalize()));
}

Result<Value> to_fixed(Runtime& runtime, const Call& call) {
  double number = TRY(value_of(runtime, call)).as_number();
  double requested = TRY(to_integer_or_infinity(runtime, call[0]));
  int digits = TRY(check_digits(runtime, requested, 0, "toFixed"));
  if (!(std::fabs(number) < 1e21)) return number_to_string(runtime, number);
  return format_digits(runtime, &Converter::ToFixed, number, digits);
}

Result<Value> to_exponential(Runtime& runtime, const Call& call) {
  double number = TRY(value_of(runtime, call)).as_number();
  double requested = TRY(to_integer_or_infinity(runtime, call[0]));
  if (!std::isfinite(number)) return number_to_string(runtime, number);
  constexpr int as_many_as_needed = -1;
  int digits = call[0].is_undefined() ? as_many_as_needed
                                      : TRY(check_digits(runtime, requested, 0, "toExponential"));
  return format_digits(runtime, &Converter::ToExponential, number, digits);
}

Result<Value> to_precision(Runtime& runtime, const Call& call) {
  double number = TRY(value_of(runtime, call)).as_number();
  double requested = TRY(to_integer_or_infinity(runtime, call[0]));
  if (call[0].is_undefined() || !std::isfinite(number)) return number_to_string(runtime, number);
  int digits = TRY(check_digits(runtime, requested, 1, "toPrecision"));
  return format_digits(runtime, &Converter::ToPrecision, number, digits);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::NumberPrototype),
    method("isFinite", 1, is_finite).known_as(BuiltinId::IsFinite),
    method("isInteger", 1, is_integer).known_as(BuiltinId::NumberIsInteger),
    method("isNaN", 1, is_nan).known_as(BuiltinId::IsNaN),
    method("isSafeInteger", 1, is_safe_integer).known_as(BuiltinId::NumberIsInteger),
    intrinsic_property("parseFloat", Intrinsic::ParseFloat),
    intrinsic_property("parseInt", Intrinsic::ParseInt),
    number_constant("MAX_VALUE", DBL_MAX),
    number_constant("MIN_VALUE", DBL_TRUE_MIN),
    number_constant("NaN", NAN),
    number_constant("NEGATIVE_INFINITY", -INFINITY),
    number_constant("POSITIVE_INFINITY", INFINITY),
    number_constant("MAX_SAFE_INTEGER", max_safe_integer),
    number_constant("MIN_SAFE_INTEGER", -static_cast<double>(max_safe_integer)),
    number_constant("EPSILON", DBL_EPSILON),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::NumberConstructor),
    method("toExponential", 1, to_exponential),
    method("toFixed", 1, to_fixed),
    method("toPrecision", 1, to_precision),
    method("toString", 1, number_to_radix_string),
    method("valueOf", 0, value_of),
    method("toLocaleString", 0, to_locale_string),
};

}  // namespace

Result<int> to_radix(Runtime& runtime, Value value) {
  if (value.is_undefined()) return 10;
  double radix = TRY(to_integer_or_infinity(runtime, value));
  if (radix >= 2 && radix <= 36) return static_cast<int>(radix);
  return throw_range_error(runtime, "toString() radix must be between 2 and 36");
}

constinit const BuiltinObject number_constructor =
    builtin_constructor("Number", 1, construct_number, constructor_properties)
        .known_as(BuiltinId::Number);
constinit const BuiltinObject number_prototype = {.kind = CellKind::NumberObject,
                                                  .properties = prototype_properties};

}  // namespace hunch::internal::builtins
