// The built-ins that the compiler knows. A built-in's row gives it its id, with `known_as`, and
// jit/frontend/intrinsics/table.cpp says what becomes of a call of it.
#pragma once

#include <cstdint>

namespace hunch::internal {

// clang-format off
enum class BuiltinId : uint8_t {
  None,
  FunctionApply, FunctionBind, FunctionCall, ReflectApply,
  ObjectGetPrototypeOf, ObjectHasOwn, ObjectHasOwnProperty, ObjectIsPrototypeOf,
  Boolean, Number, Object, String, ObjectCreate,
  BigInt, BigIntAsIntN, BigIntAsUintN,
  IsFinite, IsNaN,  // the global functions and those of `Number`, which agree about numbers
  NumberIsInteger,  // and `isSafeInteger`, which agrees about int32s

  Array, ArrayAt, ArrayEntries, ArrayIsArray, ArrayKeys, ArrayPop, ArrayPush, ArrayValues,
  StringCharAt, StringCharCodeAt, StringCodePointAt, StringFromCharCode, StringLocaleCompare,
  MapGet, MapHas, MapIteratorNext, MapSet, MapSize, SetAdd, SetHas, SetIteratorNext, SetSize,

  TypedArrayLength, TypedArrayValues,
  GetInt8, GetUint8, GetInt16, GetUint16, GetInt32, GetUint32, GetFloat16, GetFloat32, GetFloat64,
  GetBigInt64, GetBigUint64,
  SetInt8, SetUint8, SetInt16, SetUint16, SetInt32, SetUint32, SetFloat16, SetFloat32, SetFloat64,
  SetBigInt64, SetBigUint64,

  MathAbs, MathAcos, MathAcosh, MathAsin, MathAsinh, MathAtan, MathAtan2, MathAtanh, MathCbrt,
  MathCeil, MathClz32, MathCos, MathCosh, MathExp, MathExpm1, MathF16round, MathFloor, MathFround,
  MathHypot, MathImul, MathLog, MathLog10, MathLog1p, MathLog2, MathMax, MathMin, MathPow,
  MathRandom, MathRound, MathSign, MathSin, MathSinh, MathSqrt, MathTan, MathTanh, MathTrunc,

  // For the built-ins that are written in JavaScript.
  CursorKey, CursorValue, FinishGenerator, SpeciesCreate,

  ProtocolSatisfies, Blackhole, Opaque,
};
// clang-format on

}  // namespace hunch::internal
