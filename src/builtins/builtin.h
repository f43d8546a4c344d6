// What a file of built-ins includes: the functions that write its tables, and the usual headers.
#pragma once

#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/array.h"
#include "runtime/objects/lazy_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"
#include "runtime/watch/usual.h"

namespace hunch::internal::builtins {

#define HUNCH_ROW(Name, name) extern const BuiltinObject name;
HUNCH_INTRINSICS(HUNCH_ROW)
#undef HUNCH_ROW

constexpr PropertySpec method(const char* name, uint8_t length, Entry entry,
                              Attributes attributes = MethodAttributes) {
  return {.name = name,
          .kind = PropertySpec::Kind::Method,
          .attributes = attributes,
          .length = length,
          .entry = entry};
}

// A method that takes a callback is written in JavaScript, so that both can be inlined: see
// cmake/BuiltinScripts.cmake. Its free names are the properties of `script_helpers_object`, and the
// forms that `evaluate_intrinsic` turns into ops, such as `$call(f, thisValue, ...)`.
constexpr PropertySpec script_method(const char* name, uint8_t length, const char* source) {
  return {.name = name,
          .kind = PropertySpec::Kind::ScriptMethod,
          .attributes = MethodAttributes,
          .length = length,
          .text = source};
}

constexpr PropertySpec accessor(const char* name, Entry getter, Entry setter = nullptr) {
  return {.name = name,
          .kind = PropertySpec::Kind::Accessor,
          .attributes = Configurable,
          .entry = getter,
          .setter = setter};
}

constexpr PropertySpec number_constant(const char* name, double number) {
  return {.name = name,
          .kind = PropertySpec::Kind::Number,
          .attributes = NoAttributes,
          .number = number};
}

constexpr PropertySpec string_property(const char* name, const char* text,
                                       Attributes attributes = MethodAttributes) {
  return {.name = name, .kind = PropertySpec::Kind::String, .attributes = attributes, .text = text};
}

constexpr PropertySpec to_string_tag(const char* text) {
  return string_property("@@toStringTag", text, Configurable);
}

constexpr PropertySpec computed_property(const char* name, Value (*compute)(Runtime&),
                                         Attributes attributes) {
  return {.name = name,
          .kind = PropertySpec::Kind::Value,
          .attributes = attributes,
          .compute = compute};
}

constexpr PropertySpec intrinsic_property(const char* name, Intrinsic value,
                                          Attributes attributes = MethodAttributes) {
  return {.name = name,
          .kind = PropertySpec::Kind::Intrinsic,
          .attributes = attributes,
          .intrinsic = value};
}

constexpr PropertySpec prototype_property(Intrinsic prototype) {
  return intrinsic_property("prototype", prototype, NoAttributes);
}

constexpr PropertySpec alias(const char* name, const char* earlier_name) {
  return {.name = name,
          .kind = PropertySpec::Kind::Alias,
          .attributes = MethodAttributes,
          .text = earlier_name};
}

inline constexpr PropertySpec species_accessor = accessor("@@species", return_this);

constexpr BuiltinObject builtin_function(const char* name, uint8_t length, Entry entry) {
  return {Intrinsic::FunctionPrototype, CellKind::NativeFunction, entry, name, length, false, {}};
}

constexpr BuiltinObject builtin_constructor(
    const char* name, uint8_t length, Entry entry, std::span<const PropertySpec> properties,
    Intrinsic inherits_from = Intrinsic::FunctionPrototype) {
  return {inherits_from, CellKind::NativeFunction, entry, name, length, true, properties};
}

// "Method Map.prototype.get called on incompatible receiver 12"
Exception throw_incompatible_receiver(Runtime& runtime, const Call& call);
// "Constructor Map requires 'new'"
Result<void> require_new(Runtime& runtime, const Call& call);
Result<void> require_callable(Runtime& runtime, Value value);

// The receiver as a `T`, or a TypeError.
template <typename T>
Result<T*> this_as(Runtime& runtime, const Call& call) {
  if (HUNCH_UNLIKELY(!call.this_value.is<T>())) return throw_incompatible_receiver(runtime, call);
  return call.this_value.as<T>();
}

// A realm with all of its intrinsics, still empty.
Realm* create_realm(Runtime& runtime);

}  // namespace hunch::internal::builtins
