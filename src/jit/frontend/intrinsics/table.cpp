// The table of intrinsics. A call site has no feedback about its arguments, so each expansion
// guesses the usual ones. A row lists the guesses to try in turn; a site that has proved them all
// wrong gets a real call.
#include <algorithm>

#include "jit/frontend/intrinsics/expansions.h"

namespace hunch::internal::jit {

namespace {

struct Row {
  BuiltinId id;
  std::array<std::optional<Guess>, 2> guesses;  // `None` for an expansion that checks nothing
  Expansion* expand;
  bool constructs = false;  // it is for `new` too
};

// For a function that serves several rows.
template <auto expand, auto variant>
void with(const IntrinsicCall& call) {
  expand(call, variant);
}

using enum BuiltinId;
constexpr Guess nothing = Guess::None;
constexpr Guess usual = Guess::UsualArguments;
constexpr Guess int32s = Guess::Int32Values;
constexpr Guess numbers = Guess::NumberArguments;
constexpr Guess in_bounds = Guess::IndexInBounds;

constexpr Row rows[] = {
    {FunctionApply, {usual}, expand_apply},
    {FunctionBind, {usual}, expand_bind},
    {ReflectApply, {usual}, expand_reflect_apply},
    {BuiltinId::Boolean, {nothing}, expand_conversion},
    {BuiltinId::Number, {nothing}, expand_conversion},
    {BuiltinId::Object, {nothing}, expand_conversion},
    {BuiltinId::String, {nothing}, expand_conversion},
    {ObjectCreate, {nothing}, expand_create},
    {ObjectHasOwn, {nothing}, expand_has_own},
    {ObjectHasOwnProperty, {nothing}, expand_has_own},
    {FinishGenerator, {nothing}, expand_finish_generator},
    {FunctionCall, {usual}, expand_call},
    {ObjectGetPrototypeOf, {usual}, expand_get_prototype_of},
    {ObjectIsPrototypeOf, {nothing}, expand_is_prototype_of},
    {ProtocolSatisfies, {usual, nothing}, expand_protocol_test},
    {Blackhole, {nothing}, expand_blackhole},
    {Opaque, {nothing}, expand_opaque},

    {BuiltinId::BigInt, {int32s}, expand_bigint},
    {BigIntAsIntN, {usual}, with<expand_bigint_wrapping, true>},
    {BigIntAsUintN, {usual}, with<expand_bigint_wrapping, false>},

    {BuiltinId::Array, {nothing}, expand_array_constructor, true},
    {SpeciesCreate, {nothing}, expand_species_create},
    {ArrayAt, {in_bounds}, expand_array_at},
    {ArrayEntries, {usual}, with<expand_array_iterator, ArrayIterator::Entries>},
    {ArrayKeys, {usual}, with<expand_array_iterator, ArrayIterator::Keys>},
    {ArrayValues, {usual}, with<expand_array_iterator, ArrayIterator::Values>},
    {ArrayIsArray, {usual}, expand_is_array},
    {ArrayPop, {Guess::PlainArray, usual}, expand_pop},
    {ArrayPush, {Guess::PlainArray, usual}, expand_push},

    {StringCharAt, {in_bounds, usual}, expand_char_at},
    {StringCharCodeAt, {in_bounds, usual}, expand_char_code_at},
    {StringCodePointAt, {in_bounds, usual}, expand_code_point_at},
    {StringFromCharCode, {numbers}, expand_from_char_code},
    {StringLocaleCompare, {usual}, expand_locale_compare},

    {CursorKey, {nothing}, expand_cursor_key},
    {CursorValue, {nothing}, expand_cursor_value},
    {MapGet, {usual}, expand_map_get},
    {MapHas, {usual}, with<expand_collection_has, CellKind::Map>},
    {MapSet, {usual}, with<expand_collection_insert, CellKind::Map>},
    {MapSize, {usual}, with<expand_collection_size, CellKind::Map>},
    {SetAdd, {usual}, with<expand_collection_insert, CellKind::Set>},
    {SetHas, {usual}, with<expand_collection_has, CellKind::Set>},
    {SetSize, {usual}, with<expand_collection_size, CellKind::Set>},

    {TypedArrayLength, {usual}, expand_typed_array_length},
    {TypedArrayValues, {usual}, expand_typed_array_values},
    {GetInt8, {int32s, numbers}, with<expand_view_get, CellKind::Int8Array>},
    {GetUint8, {int32s, numbers}, with<expand_view_get, CellKind::Uint8Array>},
    {GetInt16, {int32s, numbers}, with<expand_view_get, CellKind::Int16Array>},
    {GetUint16, {int32s, numbers}, with<expand_view_get, CellKind::Uint16Array>},
    {GetInt32, {int32s, numbers}, with<expand_view_get, CellKind::Int32Array>},
    {GetUint32, {int32s, numbers}, with<expand_view_get, CellKind::Uint32Array>},
    {GetFloat32, {int32s, numbers}, with<expand_view_get, CellKind::Float32Array>},
    {GetFloat64, {int32s, numbers}, with<expand_view_get, CellKind::Float64Array>},
    {GetBigInt64, {int32s, numbers}, with<expand_view_get, CellKind::BigInt64Array>},
    {GetBigUint64, {int32s, numbers}, with<expand_view_get, CellKind::BigUint64Array>},
    {SetInt8, {int32s, numbers}, with<expand_view_set, CellKind::Int8Array>},
    {SetUint8, {int32s, numbers}, with<expand_view_set, CellKind::Uint8Array>},
    {SetInt16, {int32s, numbers}, with<expand_view_set, CellKind::Int16Array>},
    {SetUint16, {int32s, numbers}, with<expand_view_set, CellKind::Uint16Array>},
    {SetInt32, {int32s, numbers}, with<expand_view_set, CellKind::Int32Array>},
    {SetUint32, {int32s, numbers}, with<expand_view_set, CellKind::Uint32Array>},
    {SetFloat32, {int32s, numbers}, with<expand_view_set, CellKind::Float32Array>},
    {SetFloat64, {int32s, numbers}, with<expand_view_set, CellKind::Float64Array>},
    {SetBigInt64, {int32s, numbers}, with<expand_view_set, CellKind::BigInt64Array>},
    {SetBigUint64, {int32s, numbers}, with<expand_view_set, CellKind::BigUint64Array>},

    {IsFinite, {numbers}, expand_is_finite},
    {IsNaN, {numbers}, expand_is_nan},
    {NumberIsInteger, {int32s}, expand_is_integer},
    {MathAbs, {int32s, numbers}, expand_abs},
    {MathCeil, {int32s, numbers}, with<expand_rounding, Rounding::Up>},
    {MathClz32, {numbers}, expand_clz32},
    {MathFloor, {int32s, numbers}, with<expand_rounding, Rounding::Down>},
    {MathFround, {numbers}, expand_fround},
    {MathImul, {numbers}, expand_imul},
    {MathMax, {int32s, numbers}, expand_extreme},
    {MathMin, {int32s, numbers}, expand_extreme},
    {MathPow, {numbers}, expand_pow},
    {MathRandom, {nothing}, expand_random},
    {MathRound, {int32s, numbers}, with<expand_rounding, Rounding::HalfUp>},
    {MathSqrt, {numbers}, expand_sqrt},
    {MathTrunc, {int32s, numbers}, with<expand_rounding, Rounding::TowardZero>},
    {MathAcos, {numbers}, expand_library_function},
    {MathAcosh, {numbers}, expand_library_function},
    {MathAsin, {numbers}, expand_library_function},
    {MathAsinh, {numbers}, expand_library_function},
    {MathAtan, {numbers}, expand_library_function},
    {MathAtan2, {numbers}, expand_library_function},
    {MathAtanh, {numbers}, expand_library_function},
    {MathCbrt, {numbers}, expand_library_function},
    {MathCos, {numbers}, expand_library_function},
    {MathCosh, {numbers}, expand_library_function},
    {MathExp, {numbers}, expand_library_function},
    {MathExpm1, {numbers}, expand_library_function},
    {MathF16round, {numbers}, expand_library_function},
    {MathHypot, {numbers}, expand_library_function},
    {MathLog, {numbers}, expand_library_function},
    {MathLog10, {numbers}, expand_library_function},
    {MathLog1p, {numbers}, expand_library_function},
    {MathLog2, {numbers}, expand_library_function},
    {MathSign, {numbers}, expand_library_function},
    {MathSin, {numbers}, expand_library_function},
    {MathSinh, {numbers}, expand_library_function},
    {MathTan, {numbers}, expand_library_function},
    {MathTanh, {numbers}, expand_library_function},
};

}  // namespace

void expand_intrinsic(Builder& builder, const CallOperands& site, NativeFunction* function) {
  const Row* row = std::ranges::find(rows, function->id(), &Row::id);
  if (row == std::end(rows) || !builder.has(Feature::Intrinsics)) return;
  if (site.new_target != nullptr && !row->constructs) return;
  for (std::optional<Guess> guess : row->guesses) {
    if (guess && builder.may_guess(*guess))
      return row->expand({builder, builder.writer, site, function, *guess});
  }
}

}  // namespace hunch::internal::jit
