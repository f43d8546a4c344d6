// The public `Value`.
#include <fmt/core.h>

#include <cmath>

#include "api/api_state.h"
#include "builtins/collections/preview.h"
#include "runtime/describe.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

Value::Type Value::type() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (value.is_number()) return Type::Number;
  if (value.is_boolean()) return Type::Boolean;
  if (value.is_nullish()) return value.is_null() ? Type::Null : Type::Undefined;
  if (value.is_object()) return value.is_callable() ? Type::Function : Type::Object;
  if (value.is_string()) return Type::String;
  return value.is_symbol() ? Type::Symbol : Type::BigInt;
}

bool Value::is_array() const { return ApiAccess::unwrap(*this).is<internal::Array>(); }

std::string_view Value::builtin_class() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_object()) return {};
  using Kind = internal::CellKind;
  // clang-format off
#define HUNCH_NAMED(Name) {Kind::Name, #Name}
  static constexpr std::pair<Kind, std::string_view> names[] = {
      {Kind::Object, "Object"}, HUNCH_NAMED(Array), HUNCH_NAMED(Arguments), HUNCH_NAMED(Error),
      HUNCH_NAMED(Date), HUNCH_NAMED(RegExp), HUNCH_NAMED(Map), HUNCH_NAMED(Set),
      HUNCH_NAMED(WeakMap), HUNCH_NAMED(WeakSet), HUNCH_NAMED(WeakRef), HUNCH_NAMED(Promise),
      HUNCH_NAMED(Generator), HUNCH_NAMED(AsyncGenerator), HUNCH_NAMED(MapIterator),
      HUNCH_NAMED(SetIterator), HUNCH_NAMED(ArrayBuffer), HUNCH_NAMED(SharedArrayBuffer),
      HUNCH_NAMED(DataView), HUNCH_NAMED(Int8Array), HUNCH_NAMED(Uint8Array),
      HUNCH_NAMED(Uint8ClampedArray), HUNCH_NAMED(Int16Array), HUNCH_NAMED(Uint16Array),
      HUNCH_NAMED(Int32Array), HUNCH_NAMED(Uint32Array), HUNCH_NAMED(Float16Array),
      HUNCH_NAMED(Float32Array), HUNCH_NAMED(Float64Array), HUNCH_NAMED(BigInt64Array),
      HUNCH_NAMED(BigUint64Array), HUNCH_NAMED(Proxy), {Kind::CallableProxy, "Proxy"},
      {Kind::MappedArguments, "Arguments"}, {Kind::BooleanObject, "Boolean"},
      {Kind::NumberObject, "Number"}, {Kind::StringObject, "String"},
      {Kind::SymbolObject, "Symbol"}, {Kind::BigIntObject, "BigInt"},
      {Kind::ModuleNamespace, "Module"}};
#undef HUNCH_NAMED
  // clang-format on
  for (auto [kind, name] : names) {
    if (value.has_kind(kind)) return name;
  }
  return value.is_callable() ? "Function" : "Object";
}

bool Value::strictly_equals(const Value& other) const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_cell()) return internal::strictly_equal(value, ApiAccess::unwrap(other));
  HostEntry entry(ApiAccess::realm_of(*this));
  return internal::strictly_equal(value, entry.unwrap(other));
}

bool Value::to_boolean() const { return internal::to_boolean(ApiAccess::unwrap(*this)); }

double Value::to_number() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (value.is_number()) return value.as_number();
  if (!value.is_cell()) return value.is_undefined() ? NAN : static_cast<double>(value.is_true());
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.check(internal::to_number(entry.runtime, value));
}

std::string Value::to_string() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_cell()) return internal::describe(value);
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.to_utf8(entry.check(internal::to_unread_string(entry.runtime, value)));
}

std::string Value::describe() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_cell()) return internal::describe(value);
  HostEntry entry(ApiAccess::realm_of(*this));
  return internal::describe(value);
}

Value Value::get(std::string_view key) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(get_property(entry.runtime, entry.unwrap(*this), entry.make_key(key)));
}

Value Value::get(uint32_t index) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  auto key = internal::PropertyKey::from_integer(entry.runtime, index);
  return entry.wrap(get_property(entry.runtime, entry.unwrap(*this), key));
}

void Value::set_value(std::string_view key, const Value& value) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  entry.check(set_property(entry.runtime, entry.unwrap(*this), entry.make_key(key),
                           entry.unwrap(value), internal::OnRefusal::Throw));
}

void Value::define(std::string_view key, const Value& value) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* object = entry.check(to_object(entry.runtime, entry.unwrap(*this)));
  entry.check(
      object->create_data_property(entry.runtime, entry.make_key(key), entry.unwrap(value)));
}

void Value::remove(std::string_view key) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* object = entry.check(to_object(entry.runtime, entry.unwrap(*this)));
  entry.check(
      object->delete_property(entry.runtime, entry.make_key(key), internal::OnRefusal::Throw));
}

std::vector<std::string> Value::keys() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* object = entry.check(to_object(entry.runtime, entry.unwrap(*this)));
  std::vector<std::string> keys;
  for (internal::Value key : entry.check(enumerable_own_keys(entry.runtime, object))->span()) {
    keys.push_back(entry.to_utf8(key.as_string()));
  }
  return keys;
}

Context Value::context() const { return ApiAccess::context_of(ApiAccess::realm_of(*this)); }

bool Value::is_compiled() const {
  auto* function = ApiAccess::unwrap(*this).as_if<internal::Function>();
  return function != nullptr && function->code->compiled != nullptr;
}

Value Value::remaining_items() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.has_kind({internal::CellKind::MapIterator, internal::CellKind::SetIterator})) {
    throw Error("TypeError", describe() + " is not an iterator of a Map or a Set");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(
      internal::builtins::preview_collection_iterator(entry.runtime, value.as_object()));
}

std::span<uint8_t> Value::bytes() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (auto* array = value.as_if<internal::TypedArray>())
    return {array->data(), array->byte_length()};
  if (auto* view = value.as_if<internal::DataView>()) return {view->data(), view->length()};
  if (auto* buffer = value.as_if<internal::ArrayBuffer>())
    return {buffer->data(), buffer->byte_length()};
  throw Error("TypeError", describe() + " is not an ArrayBuffer or a view of one");
}

void Value::detach() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.has_kind(internal::CellKind::ArrayBuffer)) {
    throw Error("TypeError", describe() + " is not an ArrayBuffer");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  value.as<internal::ArrayBuffer>()->detach();
}

namespace detail {

const Value& require_type(const Value& value, Value::Type type) {
  constexpr const char* names[] = {"undefined", "null",     "a boolean", "a number",  "a string",
                                   "a symbol",  "a BigInt", "an object", "a function"};
  if (value.type() == type) return value;
  throw Error("TypeError", value.describe() + " is not " + names[static_cast<size_t>(type)]);
}

double require_integer(const Value& value, double lowest, double highest) {
  double number = require_type(value, Value::Type::Number).to_number();
  if (number >= lowest && number <= highest && number == std::trunc(number)) return number;
  throw Error("RangeError", fmt::format("{} is not an integer from {:.0f} to {:.0f}",
                                        value.describe(), lowest, highest));
}

uint32_t require_array(const Value& value) {
  if (!value.is_array()) throw Error("TypeError", value.describe() + " is not an array");
  auto* array = ApiAccess::unwrap(value).as<internal::Array>();
  // A length alone costs a script nothing, but the host would fill its own memory with the holes.
  if (array->length() > internal::Runtime::of(array).limits().memory_used() / sizeof(uint64_t)) {
    throw Error("RangeError", "The array is too sparse to convert");
  }
  return array->length();
}

std::vector<std::string> require_record(const Value& value) {
  if (value.builtin_class() == "Object") return value.keys();
  throw Error("TypeError", value.describe() + " is not a plain object");
}

Copying::Copying(const Value& container) : container_(container) {
  auto& state = internal::ApiState::of(container);
  if (state.copying_depth++ == 0) state.copied_bytes = 0;
}

Copying::~Copying() { internal::ApiState::of(container_).copying_depth--; }

const Value& Copying::count(const Value& item, size_t own_bytes) const {
  internal::Runtime& runtime = internal::Runtime::of(ApiAccess::realm_of(container_));
  auto& state = runtime.service<internal::ApiState>();
  auto* string = ApiAccess::unwrap(item).as_if<internal::String>();
  state.copied_bytes += own_bytes + (string != nullptr ? string->length() : 0);
  if (state.copied_bytes > runtime.limits().memory_limit()) {
    throw Error("RangeError",
                "The value is too large to convert: its copy would exceed the memory limit");
  }
  if (state.entry_depth != 0 && runtime.limits().must_stop()) {
    HostEntry(ApiAccess::realm_of(container_)).check(runtime.poll_for_stop());
  }
  return item;
}

std::span<uint8_t> require_elements(const Value& value, std::string_view class_name) {
  if (class_name.empty() || value.builtin_class() == class_name) return value.bytes();
  throw Error("TypeError", fmt::format("Expected {}, but got {}", class_name, value.describe()));
}

}  // namespace detail
}  // namespace hunch
