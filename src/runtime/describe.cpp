#include "runtime/describe.h"

#include <fmt/core.h>

#include "runtime/values/bigint.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

constexpr uint32_t longest_quotation = 80;

// Empty if it has none.
std::string name_of(Value function) {
  if (!function.is_callable()) return {};
  Value name = peek_property(function.as_object(), Runtime::of(function.as_cell()).names.name);
  return name.is_string() ? name.as_string()->excerpt(longest_quotation) : std::string();
}

std::string describe_cell(Cell* cell) {
  if (auto* string = as_if<String>(cell))
    return fmt::format("\"{}\"", string->excerpt(longest_quotation));
  if (auto* symbol = as_if<Symbol>(cell)) return PropertyKey(symbol).describe();
  if (auto* bigint = as_if<BigInt>(cell)) {
    if (bigint->bit_length() > 3 * longest_quotation) return "a large BigInt";
    return bigint->to_string(Runtime::of(cell)).value()->to_utf8() + "n";
  }
  if (Value(cell).is_callable()) {
    std::string name = name_of(cell);
    return name.empty() ? "an anonymous function" : "function " + name;
  }
  return fmt::format("#<{}>", class_name_of(as<Object>(cell)));
}

}  // namespace

Value peek_property(Object* object, PropertyKey key) {
  for (; object != nullptr; object = object->shape()->prototype()) {
    if (proxy_kinds.contains(object->kind())) return Value::hole();
    if (object->shape()->has_lazy_properties()) object->install_lazy_properties(key);
    PropertyInfo property = object->shape()->find(key);
    if (!property.exists) continue;
    bool is_accessor = (property.attributes & IsAccessor) != 0;
    return is_accessor ? Value::hole() : object->slot(property.location);
  }
  return {};
}

std::string class_name_of(Object* object) {
  std::string name = name_of(peek_property(object, Runtime::of(object).names.constructor));
  return name.empty() ? "Object" : name;
}

std::string describe(Value value) {
  if (value.is_cell()) return describe_cell(value.as_cell());
  if (value.is_number()) return number_to_ascii(value.as_number());
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  return value.is_null() ? "null" : "undefined";
}

}  // namespace hunch::internal
