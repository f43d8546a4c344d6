// The Array constructor, the iterator over arrays, and their tables.
#include "builtins/array/array.js.h"
#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "builtins/callback_method.h"
#include "builtins/callbacks.js.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_array(Runtime& runtime, const Call& call) {
  Object* prototype = nullptr;
  if (call.is_construct() && call.new_target != Value(call.callee)) {
    prototype =
        TRY(prototype_from_constructor(runtime, call.new_target, Intrinsic::ArrayPrototype));
  }
  if (call.count == 1 && call[0].is_number()) {
    uint32_t length = TRY(to_uint32(runtime, call[0]));
    if (length != call[0].as_number()) return throw_range_error(runtime, "Invalid array length");
    return Array::with_length(runtime, length, prototype);
  }
  if (prototype == nullptr) return Array::create(runtime, call.from(0));
  Array* array = TRY(Array::with_length(runtime, 0, prototype));
  for (Value item : call.from(0)) TRY(array->append(runtime, item));
  return array;
}

Result<Value> array_is_array(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is<Array>() || TRY(is_array(runtime, call[0])));
}

Result<Value> array_of(Runtime& runtime, const Call& call) {
  if (call.this_value == Value(intrinsic(runtime, Intrinsic::ArrayConstructor)) ||
      !is_constructor(call.this_value)) {
    return Array::create(runtime, call.from(0));
  }
  ArrayLike result(runtime, TRY(construct(runtime, call.this_value, {index_value(call.count)})));
  for (uint32_t i = 0; i < call.count; i++) TRY(result.define(i, call[i]));
  TRY(result.set_length(call.count));
  return result.object;
}

template <ArrayIterator::Mode mode>
Result<Value> create_iterator(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  return make_object<ArrayIterator>(runtime, array_iterator_shape(runtime), object, mode);
}

Result<Value> iterator_next(Runtime& runtime, const Call& call) {
  Value item = TRY(TRY(this_as<ArrayIterator>(runtime, call))->step(runtime));
  return create_iterator_result(runtime, or_undefined(item), item.is_hole());
}

Value create_unscopables(Runtime& runtime) {
  Object* names = Object::create(runtime, nullptr);
  for (const char* name :
       {"at", "copyWithin", "entries", "fill", "find", "findIndex", "findLast", "findLastIndex",
        "flat", "flatMap", "includes", "keys", "toReversed", "toSorted", "toSpliced", "values"}) {
    names->define_directly(PropertyKey::from_ascii(runtime, name), Value::boolean(true));
  }
  return names;
}

template <const auto& text>
constexpr const char* with_callback = callback_method<text, array_js::open, true>.data();

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::ArrayPrototype),
    method("isArray", 1, array_is_array).known_as(BuiltinId::ArrayIsArray),
    script_method("from", 1, array_js::from),
    script_method("fromAsync", 1, array_js::fromAsync),
    method("of", 0, array_of),
    species_accessor,
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::ArrayConstructor),
    method("at", 1, array_at).known_as(BuiltinId::ArrayAt),
    method("concat", 1, array_concat),
    method("copyWithin", 2, array_copy_within),
    method("entries", 0, create_iterator<ArrayIterator::Entries>).known_as(BuiltinId::ArrayEntries),
    script_method("every", 1, with_callback<callbacks_js::every>),
    method("fill", 1, array_fill),
    script_method("filter", 1, with_callback<array_js::filter>),
    script_method("find", 1, with_callback<callbacks_js::find>),
    script_method("findIndex", 1, with_callback<callbacks_js::findIndex>),
    script_method("findLast", 1, with_callback<callbacks_js::findLast>),
    script_method("findLastIndex", 1, with_callback<callbacks_js::findLastIndex>),
    method("flat", 0, array_flat),
    script_method("flatMap", 1, with_callback<array_js::flatMap>),
    script_method("forEach", 1, with_callback<callbacks_js::forEach>),
    method("includes", 1, array_includes),
    method("indexOf", 1, array_index_of),
    method("join", 1, array_join),
    method("keys", 0, create_iterator<ArrayIterator::Keys>).known_as(BuiltinId::ArrayKeys),
    method("lastIndexOf", 1, array_last_index_of),
    script_method("map", 1, with_callback<array_js::map>),
    method("pop", 0, array_pop).known_as(BuiltinId::ArrayPop),
    method("push", 1, array_push).known_as(BuiltinId::ArrayPush),
    script_method("reduce", 1, with_callback<callbacks_js::reduce>),
    script_method("reduceRight", 1, with_callback<callbacks_js::reduceRight>),
    method("reverse", 0, array_reverse),
    method("shift", 0, array_shift),
    method("slice", 2, array_slice),
    script_method("some", 1, with_callback<callbacks_js::some>),
    method("sort", 1, array_sort),
    method("splice", 2, array_splice),
    method("toLocaleString", 0, array_to_locale_string),
    method("toReversed", 0, array_to_reversed),
    method("toSorted", 1, array_to_sorted),
    method("toSpliced", 2, array_to_spliced),
    intrinsic_property("toString", Intrinsic::ArrayToString),
    method("unshift", 1, array_unshift),
    intrinsic_property("values", Intrinsic::ArrayValues),
    method("with", 2, array_with),
    intrinsic_property("@@iterator", Intrinsic::ArrayValues),
    computed_property("@@unscopables", create_unscopables, Configurable),
};

constexpr PropertySpec iterator_properties[] = {
    intrinsic_property("next", Intrinsic::ArrayIteratorNext),
    to_string_tag("Array Iterator"),
};

}  // namespace

constinit const BuiltinObject array_constructor =
    builtin_constructor("Array", 1, construct_array, constructor_properties)
        .known_as(BuiltinId::Array);
constinit const BuiltinObject array_prototype = {.kind = CellKind::Array,
                                                 .properties = prototype_properties};
constinit const BuiltinObject array_values_function =
    builtin_function("values", 0, create_iterator<ArrayIterator::Values>)
        .known_as(BuiltinId::ArrayValues);
constinit const BuiltinObject array_to_string_function =
    builtin_function("toString", 0, array_to_string);

constinit const BuiltinObject array_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = iterator_properties};
constinit const BuiltinObject array_iterator_next_function =
    builtin_function("next", 0, iterator_next);

}  // namespace hunch::internal::builtins
