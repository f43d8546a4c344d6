// A realm: one global object and one set of built-in objects.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

// Each is described by a `BuiltinObject` of the second name, somewhere in src/builtins.
// clang-format off
#define HUNCH_CLASS(X, Name, name) X(Name##Constructor, name##_constructor) X(Name##Prototype, name##_prototype)
#define HUNCH_INTRINSICS(X)                                                                        \
  HUNCH_CLASS(X, Object, object) HUNCH_CLASS(X, Function, function) HUNCH_CLASS(X, Array, array)   \
  HUNCH_CLASS(X, String, string) HUNCH_CLASS(X, Number, number) HUNCH_CLASS(X, Boolean, boolean)   \
  HUNCH_CLASS(X, Symbol, symbol) HUNCH_CLASS(X, BigInt, bigint) HUNCH_CLASS(X, Date, date)         \
  HUNCH_CLASS(X, RegExp, regexp) HUNCH_CLASS(X, Promise, promise)                                  \
  HUNCH_CLASS(X, Error, error) HUNCH_CLASS(X, EvalError, eval_error)                               \
  HUNCH_CLASS(X, RangeError, range_error) HUNCH_CLASS(X, ReferenceError, reference_error)          \
  HUNCH_CLASS(X, SyntaxError, syntax_error) HUNCH_CLASS(X, TypeError, type_error)                  \
  HUNCH_CLASS(X, UriError, uri_error) HUNCH_CLASS(X, AggregateError, aggregate_error)              \
  HUNCH_CLASS(X, SuppressedError, suppressed_error)                                                \
  HUNCH_CLASS(X, Map, map) HUNCH_CLASS(X, Set, set) HUNCH_CLASS(X, WeakMap, weak_map)              \
  HUNCH_CLASS(X, WeakSet, weak_set) HUNCH_CLASS(X, WeakRef, weak_ref)                              \
  HUNCH_CLASS(X, FinalizationRegistry, finalization_registry)                                      \
  HUNCH_CLASS(X, ArrayBuffer, array_buffer) HUNCH_CLASS(X, SharedArrayBuffer, shared_array_buffer) \
  HUNCH_CLASS(X, DataView, data_view) HUNCH_CLASS(X, TypedArray, typed_array)                      \
  HUNCH_CLASS(X, Int8Array, int8_array) HUNCH_CLASS(X, Uint8Array, uint8_array)                    \
  HUNCH_CLASS(X, Uint8ClampedArray, uint8_clamped_array) HUNCH_CLASS(X, Int16Array, int16_array)   \
  HUNCH_CLASS(X, Uint16Array, uint16_array) HUNCH_CLASS(X, Int32Array, int32_array)                \
  HUNCH_CLASS(X, Uint32Array, uint32_array) HUNCH_CLASS(X, Float16Array, float16_array)            \
  HUNCH_CLASS(X, Float32Array, float32_array) HUNCH_CLASS(X, Float64Array, float64_array)          \
  HUNCH_CLASS(X, BigInt64Array, bigint64_array) HUNCH_CLASS(X, BigUint64Array, biguint64_array)    \
  HUNCH_CLASS(X, Iterator, iterator) HUNCH_CLASS(X, GeneratorFunction, generator_function)         \
  HUNCH_CLASS(X, AsyncFunction, async_function)                                                    \
  HUNCH_CLASS(X, AsyncGeneratorFunction, async_generator_function)                                 \
  HUNCH_CLASS(X, DisposableStack, disposable_stack)                                                \
  HUNCH_CLASS(X, AsyncDisposableStack, async_disposable_stack)                                     \
  X(ProxyConstructor, proxy_constructor) X(Math, math_object) X(Json, json_object)                 \
  X(Reflect, reflect_object) X(Atomics, atomics_object)                                            \
  X(ArrayIteratorPrototype, array_iterator_prototype)                                              \
  X(StringIteratorPrototype, string_iterator_prototype)                                            \
  X(MapIteratorPrototype, map_iterator_prototype) X(SetIteratorPrototype, set_iterator_prototype)  \
  X(RegExpStringIteratorPrototype, regexp_string_iterator_prototype)                               \
  X(IteratorHelperPrototype, iterator_helper_prototype)                                            \
  X(WrappedIteratorPrototype, wrapped_iterator_prototype)                                          \
  X(GeneratorPrototype, generator_prototype) X(AsyncIteratorPrototype, async_iterator_prototype)   \
  X(AsyncGeneratorPrototype, async_generator_prototype)                                            \
  X(AsyncFromSyncIteratorPrototype, async_from_sync_iterator_prototype)                            \
  /* Functions that the engine needs to recognize, or that stand in several places. */             \
  X(Eval, eval_function) X(ThrowTypeError, throw_type_error_function)                              \
  X(ParseInt, parse_int_function) X(ParseFloat, parse_float_function)                              \
  X(FunctionCall, function_call_function) X(FunctionApply, function_apply_function)                \
  X(FunctionHasInstance, function_has_instance_function)                                           \
  X(ArrayValues, array_values_function) X(ArrayToString, array_to_string_function)                 \
  X(ArrayIteratorNext, array_iterator_next_function)                                               \
  /* What free names mean in the built-ins that are written in JavaScript. */                      \
  X(ScriptHelpers, script_helpers_object)                                                          \
  X(Global, global_object)

// These are null until `builtins::late_intrinsic` makes them, since few realms use them.
#define HUNCH_LATE_INTRINSICS(X)                                                                   \
  X(Intl, intl_object) HUNCH_CLASS(X, Collator, collator)                                          \
  HUNCH_CLASS(X, DateTimeFormat, date_time_format) HUNCH_CLASS(X, DisplayNames, display_names)     \
  HUNCH_CLASS(X, DurationFormat, duration_format) HUNCH_CLASS(X, ListFormat, list_format)          \
  HUNCH_CLASS(X, Locale, locale) HUNCH_CLASS(X, NumberFormat, number_format)                       \
  HUNCH_CLASS(X, PluralRules, plural_rules)                                                        \
  HUNCH_CLASS(X, RelativeTimeFormat, relative_time_format) HUNCH_CLASS(X, Segmenter, segmenter)    \
  X(SegmentsPrototype, segments_prototype) X(SegmentIteratorPrototype, segment_iterator_prototype)
// clang-format on

enum class Intrinsic : uint8_t {
  None,
#define HUNCH_ROW(Name, name) Name,
  HUNCH_INTRINSICS(HUNCH_ROW) HUNCH_LATE_INTRINSICS(HUNCH_ROW)
#undef HUNCH_ROW
      Count
};

// Cells that some part of the engine makes on first use and keeps for each realm.
enum class RealmSlot : uint8_t {
  IteratorResultShape,
  ArrayIteratorShape,
  SloppyArgumentsShape,
  StrictArgumentsShape,
  MappedArgumentsShape,
  StrictCalleeAccessor,
  PromiseShape,
  AsyncStateShape,
  ObjectTags,
  RegExpShape,
  RegExpState,
  ErrorState,
  CallSitePrototype,
  IntlFallbackSymbol,
  Modules,
  RandomState,
  Protocols,
  Jobs,
  Host,
  Count
};

class Assumption;

class Realm : public Cell {
 public:
  Realm() : Cell(CellKind::Internal, Tracing::Words) {}

  Object* intrinsic(Intrinsic id) const { return intrinsics[static_cast<size_t>(id)]; }
  Object* global() const { return intrinsic(Intrinsic::Global); }

  // The host has ended it. Its jobs no longer run.
  bool is_closed() const { return flags_ != 0; }
  void close() { flags_ = 1; }

  // Null until it is set.
  template <typename T>
  T* slot(RealmSlot id) const {
    return static_cast<T*>(slots_[static_cast<size_t>(id)].get());
  }
  template <typename T>
  T* set_slot(RealmSlot id, T* cell) {
    slots_[static_cast<size_t>(id)].set(this, cell);
    return cell;
  }

  Field<Object*> intrinsics[static_cast<size_t>(Intrinsic::Count)];
  // The `let`, `const` and `class` declarations of scripts, as the properties of a watched object
  // without a prototype. A constant is read-only, and each is the hole until it is initialized.
  Field<Object*> global_lexicals;
  Field<Shape*> object_shape;    // of `{}`
  Field<Shape*> array_shape;     // of `[]`
  Field<Assumption*> usual[24];  // see watch/usual.h

 private:
  Field<Cell*> slots_[static_cast<size_t>(RealmSlot::Count)];
};

inline Object* intrinsic(Runtime& runtime, Intrinsic id) { return runtime.realm().intrinsic(id); }

}  // namespace hunch::internal
