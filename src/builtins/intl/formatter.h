// What the classes of Intl share. A script's object is a thin shell around a `Formatter`, which
// holds ICU's objects, belongs to no realm, and serves all who ask with the same options.
#pragma once

#include <unicode/utypes.h>

#include <variant>

#include "builtins/intl/kept_formatters.h"
#include "builtins/intl/locales.h"
#include "builtins/intl/options.h"
#include "builtins/tables.h"
#include "platform/cancellation.h"

namespace hunch::internal::builtins::intl {

// What `resolvedOptions` lists, in order.
class ResolvedOptions {
 public:
  // Empty text, or no number, adds nothing.
  void add_text(const char* name, std::string_view text);
  void add_number(const char* name, std::optional<int> number);
  void add_flag(const char* name, bool flag) { rows_.push_back({name, flag}); }
  void add_list(const char* name, const Strings& list) { rows_.push_back({name, list}); }
  void add_all(const ResolvedOptions& others);

  Result<Value> to_object(Runtime& runtime) const;

 private:
  struct Row {
    const char* name;
    std::variant<std::string, int, bool, Strings> value;
  };
  std::vector<Row> rows_;
};

// A subclass names its class of Intl as `static constexpr Intrinsic prototype`.
class Formatter : public ManagedCell {
 public:
  Formatter() : ManagedCell(CellKind::Internal) {}
  ~Formatter() { Heap::of(this).remove_external(charged_bytes_); }

  // ICU's allocator is the whole process's, so its memory is counted by measured estimates.
  void charge(size_t bytes) {
    charged_bytes_ += bytes;
    Heap::of(this).add_external(bytes);
  }

  ResolvedOptions resolved;

 private:
  size_t charged_bytes_ = 0;
};

class IntlObject : public Object {
 public:
  static constexpr KindRange kinds = CellKind::IntlObject;
  IntlObject(Shape* shape, Intrinsic prototype, Formatter* own_formatter)
      : Object(shape), brand(Value::int32(static_cast<int>(prototype))), formatter(own_formatter) {}

  // Null unless the value is of that class.
  static IntlObject* from(Value value, Intrinsic prototype) {
    auto* object = value.as_if<IntlObject>();
    return object && object->brand.as_int32() == static_cast<int>(prototype) ? object : nullptr;
  }

  const Value brand;
  Formatter* const formatter;
  Field<Value> bound_method{Value()};  // `format` or `compare`, once it has been asked for
};

template <typename T>
T* find_formatter(Value value) {
  IntlObject* object = IntlObject::from(value, T::prototype);
  return object != nullptr ? static_cast<T*>(object->formatter) : nullptr;
}
template <typename T>
Result<T*> this_formatter(Runtime& runtime, const Call& call) {
  if (T* formatter = find_formatter<T>(call.this_value)) return formatter;
  return throw_incompatible_receiver(runtime, call);
}

Result<void> check(Runtime& runtime, UErrorCode status);
Result<Value> to_array(Runtime& runtime, const Strings& strings);

// `Result<void> build(T&)` runs no script, and depends on nothing that the key leaves out.
template <typename T, typename Build>
Result<T*> find_or_build(Runtime& runtime, std::string key, Build build) {
  key += static_cast<char>(T::prototype);
  auto& kept = runtime.service<KeptFormatters>();
  if (ManagedCell* found = kept.find(key)) return static_cast<T*>(found);
  // ICU may read files, to find the host's time zone.
  platform::CancellationHold hold;
  hold.engage();
  T* formatter = make<T>(runtime);
  TRY(build(*formatter));
  formatter->charge(T::footprint);
  kept.keep(key, formatter);
  return formatter;
}

// For the methods such as `localeCompare`. `Result<T*> create()` is the long way.
template <typename T, typename Create>
Result<T*> find_for_method(Runtime& runtime, Shortcut shortcut, Value locales, Value options,
                           Create create) {
  LastUse& last = runtime.service<KeptFormatters>().last_use(shortcut);
  if (!options.is_undefined()) return create();
  if (last.formatter == nullptr || last.locales != locales) {
    if (!locales.is_undefined() && !locales.is_string()) return create();
    last = {locales, TRY(create())};
  }
  return static_cast<T*>(last.formatter);
}

// The parts of the classes.

// For a constructor. This runs before its arguments are read.
Result<Object*> prototype_for(Runtime& runtime, const Call& call, Intrinsic fallback);

// With `static Result<T*> T::create(runtime, locales, options)`.
template <typename T>
Result<Value> construct_or_call(Runtime& runtime, const Call& call) {
  Object* prototype = TRY(prototype_for(runtime, call, T::prototype));
  T* formatter = TRY(T::create(runtime, call[0], call[1]));
  return make_object<IntlObject>(runtime, prototype, T::prototype, formatter);
}
template <typename T>
Result<Value> construct_only(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  return construct_or_call<T>(runtime, call);
}

// The formats of numbers and dates can also be made as in the first edition of the standard, by
// `Intl.NumberFormat.call(object)`. The object then keeps the real one under a symbol.
Result<Value> finish_old_construction(Runtime& runtime, const Call& call, Value made);
Result<IntlObject*> unwrap_this(Runtime& runtime, const Call& call, Intrinsic prototype);
template <typename T>
Result<Value> construct_in_old_way(Runtime& runtime, const Call& call) {
  return finish_old_construction(runtime, call, TRY(construct_or_call<T>(runtime, call)));
}

template <typename T>
Result<Value> resolved_options(Runtime& runtime, const Call& call) {
  return TRY(unwrap_this(runtime, call, T::prototype))->formatter->resolved.to_object(runtime);
}

// The getter of a function that stays with its object. The entry finds it by `bound_formatter`.
template <typename T, Entry entry, uint32_t length>
Result<Value> get_bound_method(Runtime& runtime, const Call& call) {
  IntlObject* object = TRY(unwrap_this(runtime, call, T::prototype));
  if (object->bound_method.get().is_undefined()) {
    object->bound_method.set(
        object, NativeFunction::create(runtime, entry, "", length, {object->formatter}));
  }
  return object->bound_method.get();
}
template <typename T>
T* bound_formatter(const Call& call) {
  return static_cast<T*>(capture(call, 0).as_cell());
}

Result<Value> supported_locales_of(Runtime& runtime, const Call& call);

// Defines the two tables of a class. Its prototype's own rows come last.
#define HUNCH_INTL_CLASS(Name, name, length, entry, ...)                             \
  constexpr PropertySpec name##_statics[] = {                                        \
      prototype_property(Intrinsic::Name##Prototype),                                \
      method("supportedLocalesOf", 1, intl::supported_locales_of)};                  \
  constexpr PropertySpec name##_methods[] = {                                        \
      intrinsic_property("constructor", Intrinsic::Name##Constructor),               \
      method("resolvedOptions", 0, intl::resolved_options<intl::Name>), __VA_ARGS__, \
      to_string_tag("Intl." #Name)};                                                 \
  constinit const BuiltinObject name##_constructor =                                 \
      builtin_constructor(#Name, length, intl::entry<intl::Name>, name##_statics);   \
  constinit const BuiltinObject name##_prototype = {.properties = name##_methods}

}  // namespace hunch::internal::builtins::intl
