// The methods of typed arrays that take a callback.
#pragma once

#include "builtins/callback_scripts.h"

namespace hunch::internal::builtins::typed_array_scripts {

struct Kind {
  static constexpr bool has_holes = false;
  static constexpr std::string_view preamble = "const array = this, length = $typedLength(array);";
};
using Common = CallbackScripts<Kind>;

inline constexpr auto map = callback_method<Kind>(R"(
  const result = $typedSpeciesCreate(array, length);
  for (let i = 0; i < length; i++) result[i] = $call(callback, thisArg, array[i], i, array);
  return result;
)");

inline constexpr auto filter = callback_method<Kind>(R"(
  const kept = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) $define(kept, count++, value);
  }
  return $typedStore($typedSpeciesCreate(array, count), kept, count);
)");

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
