// The tables of %TypedArray% and its twelve kinds, with the members that are too small for a file.
#include <array>

#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/typed_array.js.h"
#include "builtins/buffers/views.h"
#include "builtins/callback_method.h"
#include "builtins/callbacks.js.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_abstract(Runtime& runtime, const Call& call) {
  return throw_type_error(runtime, "Abstract class TypedArray is not directly constructable");
}

Result<Value> get_buffer(Runtime& runtime, const Call& call) {
  return TRY(this_as<TypedArray>(runtime, call))->buffer();
}

Result<Value> get_length(Runtime& runtime, const Call& call) {
  return index_value(TRY(this_as<TypedArray>(runtime, call))->length());
}

Result<Value> get_byte_length(Runtime& runtime, const Call& call) {
  return index_value(TRY(this_as<TypedArray>(runtime, call))->byte_length());
}

Result<Value> get_byte_offset(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_as<TypedArray>(runtime, call));
  return index_value(array->is_out_of_bounds() ? 0 : array->byte_offset());
}

Result<Value> get_tag(Runtime& runtime, const Call& call) {
  auto* array = call.this_value.as_if<TypedArray>();
  if (array == nullptr) return Value();
  return String::intern(runtime, std::string_view(name_of_kind(array->kind())));
}

template <ArrayIterator::Mode mode>
Result<Value> create_iterator(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  return make_object<ArrayIterator>(runtime, array_iterator_shape(runtime), array, mode);
}

template <auto join>
Result<Value> to_text(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  return join(runtime, ArrayLike(runtime, array, array->length()), call);
}

template <const auto& text>
constexpr const char* with_callback = callback_method<text, typed_array_js::open, false>.data();

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::TypedArrayPrototype),
    script_method("from", 1, typed_array_js::from),
    method("of", 0, typed_array_of),
    species_accessor,
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::TypedArrayConstructor),
    method("at", 1, typed_array_at),
    accessor("buffer", get_buffer),
    accessor("byteLength", get_byte_length),
    accessor("byteOffset", get_byte_offset),
    method("copyWithin", 2, typed_array_copy_within),
    method("entries", 0, create_iterator<ArrayIterator::Entries>),
    script_method("every", 1, with_callback<callbacks_js::every>),
    method("fill", 1, typed_array_fill),
    script_method("filter", 1, with_callback<typed_array_js::filter>),
    script_method("find", 1, with_callback<callbacks_js::find>),
    script_method("findIndex", 1, with_callback<callbacks_js::findIndex>),
    script_method("findLast", 1, with_callback<callbacks_js::findLast>),
    script_method("findLastIndex", 1, with_callback<callbacks_js::findLastIndex>),
    script_method("forEach", 1, with_callback<callbacks_js::forEach>),
    method("includes", 1, typed_array_includes),
    method("indexOf", 1, typed_array_index_of),
    method("join", 1, to_text<join_strings>),
    method("keys", 0, create_iterator<ArrayIterator::Keys>),
    method("lastIndexOf", 1, typed_array_last_index_of),
    accessor("length", get_length).known_as(BuiltinId::TypedArrayLength),
    script_method("map", 1, with_callback<typed_array_js::map>),
    script_method("reduce", 1, with_callback<callbacks_js::reduce>),
    script_method("reduceRight", 1, with_callback<callbacks_js::reduceRight>),
    method("reverse", 0, typed_array_reverse),
    method("set", 1, typed_array_set),
    method("slice", 2, typed_array_slice),
    script_method("some", 1, with_callback<callbacks_js::some>),
    method("sort", 1, typed_array_sort),
    method("subarray", 2, typed_array_subarray),
    method("toLocaleString", 0, to_text<join_locale_strings>),
    method("toReversed", 0, typed_array_to_reversed),
    method("toSorted", 1, typed_array_to_sorted),
    intrinsic_property("toString", Intrinsic::ArrayToString),
    method("values", 0, create_iterator<ArrayIterator::Values>)
        .known_as(BuiltinId::TypedArrayValues),
    method("with", 2, typed_array_with),
    alias("@@iterator", "values"),
    accessor("@@toStringTag", get_tag),
};

template <CellKind kind>
Result<Value> construct_kind(Runtime& runtime, const Call& call) {
  return construct_typed_array_of_kind(runtime, call, kind);
}

constexpr auto constructor_rows(CellKind kind, auto... more_rows) {
  return std::array{prototype_property(typed_array_prototype_of(kind)),
                    number_constant("BYTES_PER_ELEMENT", element_size_of(kind)), more_rows...};
}

constexpr auto prototype_rows(CellKind kind, auto... more_rows) {
  return std::array{intrinsic_property("constructor", typed_array_constructor_of(kind)),
                    number_constant("BYTES_PER_ELEMENT", element_size_of(kind)), more_rows...};
}

template <CellKind kind>
constexpr auto kind_constructor_properties = constructor_rows(kind);
template <CellKind kind>
constexpr auto kind_prototype_properties = prototype_rows(kind);

template <>
constexpr auto kind_constructor_properties<CellKind::Uint8Array> =
    constructor_rows(CellKind::Uint8Array, method("fromBase64", 1, bytes_from_base64),
                     method("fromHex", 1, bytes_from_hex));
template <>
constexpr auto kind_prototype_properties<CellKind::Uint8Array> =
    prototype_rows(CellKind::Uint8Array, method("setFromBase64", 1, bytes_set_from_base64),
                   method("setFromHex", 1, bytes_set_from_hex),
                   method("toBase64", 0, bytes_to_base64), method("toHex", 0, bytes_to_hex));

}  // namespace

constinit const BuiltinObject typed_array_constructor =
    builtin_constructor("TypedArray", 0, construct_abstract, constructor_properties);
constinit const BuiltinObject typed_array_prototype = {.properties = prototype_properties};

#define HUNCH_KIND(Name, name)                                                               \
  constinit const BuiltinObject name##_constructor = builtin_constructor(                    \
      #Name, 3, construct_kind<CellKind::Name>, kind_constructor_properties<CellKind::Name>, \
      Intrinsic::TypedArrayConstructor);                                                     \
  constinit const BuiltinObject name##_prototype = {                                         \
      .inherits_from = Intrinsic::TypedArrayPrototype,                                       \
      .properties = kind_prototype_properties<CellKind::Name>}

HUNCH_KIND(Int8Array, int8_array);
HUNCH_KIND(Uint8Array, uint8_array);
HUNCH_KIND(Uint8ClampedArray, uint8_clamped_array);
HUNCH_KIND(Int16Array, int16_array);
HUNCH_KIND(Uint16Array, uint16_array);
HUNCH_KIND(Int32Array, int32_array);
HUNCH_KIND(Uint32Array, uint32_array);
HUNCH_KIND(Float16Array, float16_array);
HUNCH_KIND(Float32Array, float32_array);
HUNCH_KIND(Float64Array, float64_array);
HUNCH_KIND(BigInt64Array, bigint64_array);
HUNCH_KIND(BigUint64Array, biguint64_array);
#undef HUNCH_KIND

}  // namespace hunch::internal::builtins
