// The public `Value`.
#include <cmath>

#include "api/api_state.h"
#include "api/leading_slots.h"
#include "api/short_text.h"
#include "builtins/collections/preview.h"
#include "builtins/json/json.h"
#include "runtime/describe.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

namespace {

// An own data property of a plain object takes no call into the runtime. The hole for any other.
[[gnu::always_inline]] inline internal::Value plain_property(internal::Value holder,
                                                             internal::String* atom) {
  if (auto slot = find_leading_slot(holder, atom)) return holder.as_object()->slot(*slot);
  if (atom == nullptr || !holder.has_kind(internal::CellKind::Object))
    return internal::Value::hole();
  internal::Object* object = holder.as_object();
  internal::Shape* shape = object->shape();
  internal::PropertyInfo property = shape->find(internal::PropertyKey::from_name(atom));
  bool is_plain = property.exists && (property.attributes & internal::IsAccessor) == 0;
  return is_plain ? object->slot(property.location) : internal::Value::hole();
}

[[gnu::always_inline]] inline Value wrap_in(internal::Runtime& runtime, internal::Realm* realm,
                                            internal::Value value) {
  return ApiAccess::wrap(runtime.service<internal::ApiState>().values.young.head(), realm, value);
}

// Out of line, so that the quick ways need no frame for the entry.
template <typename MakeKey>
[[gnu::noinline]] Value get_by_call(const Value& holder, MakeKey make_key) {
  HostEntry entry(ApiAccess::realm_of(holder));
  internal::PropertyKey key = make_key(entry);
  // An error with a value would pass for one that a getter threw, and not for a wrong type.
  if (ApiAccess::bits_of(holder).is_nullish()) {
    throw Error("TypeError", "Cannot read properties of " + holder.describe() + " (reading '" +
                                 key.describe() + "')");
  }
  return entry.wrap(get_property(entry.runtime, entry.unwrap(holder), key));
}

template <typename MakeKey>
[[gnu::noinline]] void set_by_call(const Value& holder, const Value& value, MakeKey make_key) {
  HostEntry entry(ApiAccess::realm_of(holder));
  internal::PropertyKey key = make_key(entry);
  entry.check(set_property(entry.runtime, entry.unwrap(holder), key, entry.unwrap(value),
                           internal::OnRefusal::Throw));
}

}  // namespace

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
  if (!value.is_cell()) {
    internal::platform::StandardFloatMode float_mode;
    return internal::strictly_equal(value, ApiAccess::unwrap(other));
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  return internal::strictly_equal(value, entry.unwrap(other));
}

bool Value::is_instance_of(const Value& constructor) const {
  HostEntry entry(ApiAccess::realm_of(constructor));
  return entry.check(instance_of(entry.runtime, entry.unwrap(*this), entry.unwrap(constructor)))
      .is_true();
}

bool Value::to_boolean() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_double()) return internal::to_boolean(value);
  // The host's floating-point mode could make an ordered comparison wrong, or trap.
  return std::bit_cast<uint64_t>(value.as_double()) << 1 != 0 && !std::isnan(value.as_double());
}

double Value::to_number() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (value.is_number()) return value.as_number();
  if (!value.is_cell()) return value.is_undefined() ? NAN : static_cast<double>(value.is_true());
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.check(internal::to_number(entry.runtime, value));
}

std::string Value::to_string() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_cell()) return describe();
  if (internal::String* text = internal::as_short_flat_string(value)) return copy_text(text);
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.to_utf8(entry.check(internal::to_unread_string(entry.runtime, value)));
}

std::string Value::describe() const {
  internal::Value value = ApiAccess::unwrap(*this);
  internal::platform::StandardFloatMode float_mode;
  if (!value.is_cell()) return internal::describe(value);
  HostEntry entry(ApiAccess::realm_of(*this));
  return internal::describe(value);
}

std::string Value::to_json() const {
  internal::Value value = ApiAccess::unwrap(*this);
  if (!value.is_cell() && !value.is_undefined()) {
    return value.is_number() && !std::isfinite(value.as_number()) ? "null" : describe();
  }
  if (value.is_cell()) {
    HostEntry entry(ApiAccess::realm_of(*this));
    internal::Value text = entry.check(internal::builtins::stringify_json(entry.runtime, value));
    if (text.is_string()) return entry.to_utf8(text.as_string());
  }
  detail::refuse(*this, "something that JSON can express");
}

Value Value::get(Text key) const {
  internal::Realm* realm = ApiAccess::realm_of(*this);
  internal::Runtime& runtime = check_same_stack(internal::Runtime::of(realm));
  internal::String* atom = runtime.service<internal::ApiState>().keys.find(runtime, key);
  internal::Value plain = plain_property(ApiAccess::bits_of(*this), atom);
  if (!plain.is_hole()) return wrap_in(runtime, realm, plain);
  return get_by_call(*this, [&](HostEntry& entry) { return entry.make_key(key); });
}

Value Value::get(int64_t index) const {
  internal::Realm* realm = ApiAccess::realm_of(*this);
  const auto* array = ApiAccess::unwrap(*this).as_if<internal::Array>();
  if (array != nullptr && index == static_cast<uint32_t>(index)) {
    internal::Value element = array->dense_element(static_cast<uint32_t>(index));
    if (!element.is_hole()) return wrap_in(internal::Runtime::of(realm), realm, element);
  }
  return get(number(static_cast<double>(index)));
}

Value Value::get(const Value& key) const {
  internal::Realm* realm = ApiAccess::realm_of(*this);
  internal::Runtime& runtime = check_same_stack(internal::Runtime::of(realm));
  auto* text = ApiAccess::unwrap(runtime, key).as_if<internal::String>();
  internal::Value plain = plain_property(ApiAccess::bits_of(*this),
                                         text != nullptr && text->is_atom() ? text : nullptr);
  if (!plain.is_hole()) return wrap_in(runtime, realm, plain);
  return get_by_call(*this, [&](HostEntry& entry) {
    return entry.check(to_property_key(entry.runtime, entry.unwrap(key)));
  });
}

void Value::set_value(const Value& key, const Value& value) const {
  internal::Runtime& runtime = check_same_stack(internal::Runtime::of(ApiAccess::realm_of(*this)));
  internal::Value holder = ApiAccess::bits_of(*this);
  auto* text = ApiAccess::unwrap(runtime, key).as_if<internal::String>();
  if (try_set_leading_slot(holder, text, ApiAccess::unwrap(runtime, value))) return;
  set_by_call(*this, value, [&](HostEntry& entry) {
    return entry.check(to_property_key(entry.runtime, entry.unwrap(key)));
  });
}

void Value::set_value(Text key, const Value& value) const {
  internal::Runtime& runtime = check_same_stack(internal::Runtime::of(ApiAccess::realm_of(*this)));
  internal::Value holder = ApiAccess::bits_of(*this);
  internal::String* atom = runtime.service<internal::ApiState>().keys.find(runtime, key);
  if (try_set_leading_slot(holder, atom, ApiAccess::unwrap(runtime, value))) return;
  set_by_call(*this, value, [&](HostEntry& entry) { return entry.make_key(key); });
}

void Value::set_value(int64_t index, const Value& value) const {
  internal::Runtime& runtime = check_same_stack(internal::Runtime::of(ApiAccess::realm_of(*this)));
  auto* array = ApiAccess::bits_of(*this).as_if<internal::Array>();
  auto position = static_cast<uint32_t>(index);
  if (array != nullptr && index == position && !array->dense_element(position).is_hole() &&
      !array->has_flags(internal::Object::FrozenElements | internal::Object::GuardedElements)) {
    return array->elements()->set(position, ApiAccess::unwrap(runtime, value));
  }
  set_value(number(static_cast<double>(index)), value);
}

void Value::define(Text key, const Value& value) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* object = entry.check(to_object(entry.runtime, entry.unwrap(*this)));
  entry.check(
      object->create_data_property(entry.runtime, entry.make_key(key), entry.unwrap(value)));
}

void Value::remove(Text key) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* object = entry.check(to_object(entry.runtime, entry.unwrap(*this)));
  entry.check(
      object->delete_property(entry.runtime, entry.make_key(key), internal::OnRefusal::Throw));
}

std::vector<std::string> Value::keys() const {
  if (is_undefined() || is_null()) detail::refuse(*this, "an object");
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
  // This may be the only value that refers to the buffer, and a temporary.
  if (value.is_cell()) {
    auto& state = internal::ApiState::of(*this);
    std::shift_right(state.spanned_buffers.begin(), state.spanned_buffers.end(), 1);
    state.spanned_buffers[0] = value.as_cell();
    state.has_work_on_return = true;
  }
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
  if (detail::pin_count_of(*this) != 0) {
    throw Error("TypeError", "The buffer is in use by a host function");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  value.as<internal::ArrayBuffer>()->detach();
}

}  // namespace hunch
