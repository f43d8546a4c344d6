// The methods of typed arrays that take a callback, in JavaScript so that both can be inlined.
#pragma once

namespace hunch::internal::builtins::typed_array_scripts {

#define HUNCH_PREAMBLE                 \
  "const length = $typedLength(this);" \
  "if (typeof callback !== 'function') $requireCallable(callback);"
#define HUNCH_METHOD(body) "function (callback, thisArg) {" HUNCH_PREAMBLE body "}"
#define HUNCH_REDUCTION(body) "function (callback, accumulator) {" HUNCH_PREAMBLE body "}"

inline constexpr char for_each[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) $call(callback, thisArg, this[i], i, this);
)");

inline constexpr char map[] = HUNCH_METHOD(R"(
  const result = $typedSpeciesCreate(this, length);
  for (let i = 0; i < length; i++) result[i] = $call(callback, thisArg, this[i], i, this);
  return result;
)");

inline constexpr char filter[] = HUNCH_METHOD(R"(
  const kept = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if ($call(callback, thisArg, value, i, this)) $define(kept, count++, value);
  }
  return $typedStore($typedSpeciesCreate(this, count), kept, count);
)");

inline constexpr char some[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if ($call(callback, thisArg, this[i], i, this)) return true;
  }
  return false;
)");

inline constexpr char every[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if (!$call(callback, thisArg, this[i], i, this)) return false;
  }
  return true;
)");

inline constexpr char find[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if ($call(callback, thisArg, value, i, this)) return value;
  }
)");

inline constexpr char find_index[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if ($call(callback, thisArg, this[i], i, this)) return i;
  }
  return -1;
)");

inline constexpr char find_last[] = HUNCH_METHOD(R"(
  for (let i = length - 1; i >= 0; i--) {
    const value = this[i];
    if ($call(callback, thisArg, value, i, this)) return value;
  }
)");

inline constexpr char find_last_index[] = HUNCH_METHOD(R"(
  for (let i = length - 1; i >= 0; i--) {
    if ($call(callback, thisArg, this[i], i, this)) return i;
  }
  return -1;
)");

inline constexpr char reduce[] = HUNCH_REDUCTION(R"(
  let i = 0;
  if (arguments.length < 2) {
    if (length === 0) $throwTypeError("Reduce of empty array with no initial value");
    accumulator = this[i++];
  }
  for (; i < length; i++) accumulator = callback(accumulator, this[i], i, this);
  return accumulator;
)");

inline constexpr char reduce_right[] = HUNCH_REDUCTION(R"(
  let i = length - 1;
  if (arguments.length < 2) {
    if (length === 0) $throwTypeError("Reduce of empty array with no initial value");
    accumulator = this[i--];
  }
  for (; i >= 0; i--) accumulator = callback(accumulator, this[i], i, this);
  return accumulator;
)");

#undef HUNCH_REDUCTION
#undef HUNCH_METHOD
#undef HUNCH_PREAMBLE

inline constexpr char from[] = R"(function (items, mapper, thisArg) {
  if (!$isConstructor(this)) $throwTypeError("TypedArray.from must be called on a constructor");
  if (mapper !== undefined && typeof mapper !== "function") $requireCallable(mapper);
  const method = $getMethod(items, $iterator);
  const source = method !== undefined ? $iterateToArray(items, method) : $toObject(items);
  const length = $toLength(source.length);
  const result = $typedCreate(this, length);
  if (mapper === undefined) return $typedStore(result, source, length);
  for (let i = 0; i < length; i++) result[i] = $call(mapper, thisArg, source[i], i);
  return result;
})";

}  // namespace hunch::internal::builtins::typed_array_scripts
