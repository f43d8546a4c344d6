#include "jit/ir/type.h"

namespace hunch::internal::jit {

Type Type::of(internal::Value value) {
  if (value.is_int32()) return Int32;
  if (value.is_number()) return Double;
  if (value.is_undefined()) return Undefined;
  if (value.is_null()) return Null;
  if (value.is_boolean()) return Boolean;
  if (value.is_hole()) return Hole;
  return around(value.as_cell()->kind());
}

Type Type::around(KindRange kinds) {
  Type result;
  for (auto [type, range] : cell_types) {
    if (range.first <= kinds.last && kinds.first <= range.last) result = result | type;
  }
  return result;
}

Type Type::within(KindRange kinds) {
  Type result;
  for (auto [type, range] : cell_types) {
    if (kinds.contains(range.first) && kinds.contains(range.last)) result = result | type;
  }
  return result;
}

std::string Type::describe() const {
  // Unions come before their parts.
  constexpr std::pair<Type, const char*> names[] = {
      {Any, "Any"},           {Value, "Value"},        {Number, "Number"}, {Object, "Object"},
      {Int32, "Int32"},       {Double, "Double"},      {Null, "Null"},     {Undefined, "Undefined"},
      {Boolean, "Boolean"},   {String, "String"},      {Symbol, "Symbol"}, {BigInt, "BigInt"},
      {Callable, "Callable"}, {OtherObject, "Object"}, {Hole, "Hole"},     {Internal, "Internal"},
  };
  std::string text;
  Type rest = *this;
  for (auto [type, name] : names) {
    if (!type.is(rest)) continue;
    text += text.empty() ? "" : "|";
    text += name;
    rest = rest.without(type);
  }
  return text;
}

}  // namespace hunch::internal::jit
