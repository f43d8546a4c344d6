// The methods of arrays that take a callback. They are written in JavaScript so that the compiler
// can inline one together with its callback, and they call a helper only off the ordinary path.
#pragma once

namespace hunch::internal::builtins::array_scripts {

#define HUNCH_PREAMBLE                                                         \
  "const array = $isObject(this) ? this : $toObject(this);"                    \
  "let length = array.length;"                                                 \
  "if (typeof length !== 'number' || (length | 0) !== length || length < 0) {" \
  "  length = $toLength(length);"                                              \
  "}"                                                                          \
  "if (typeof callback !== 'function') $requireCallable(callback);"
#define HUNCH_METHOD(body) "function (callback, thisArg) {" HUNCH_PREAMBLE body "}"
#define HUNCH_REDUCTION(body) "function (callback, accumulator) {" HUNCH_PREAMBLE body "}"

inline constexpr char for_each[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if (i in array) $call(callback, thisArg, array[i], i, array);
  }
)");

inline constexpr char map[] = HUNCH_METHOD(R"(
  const result = $speciesCreate(array, length);
  for (let i = 0; i < length; i++) {
    if (i in array) $define(result, i, $call(callback, thisArg, array[i], i, array));
  }
  return result;
)");

inline constexpr char filter[] = HUNCH_METHOD(R"(
  const result = $speciesCreate(array, 0);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) $define(result, count++, value);
  }
  return result;
)");

inline constexpr char some[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if (i in array && $call(callback, thisArg, array[i], i, array)) return true;
  }
  return false;
)");

inline constexpr char every[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if (i in array && !$call(callback, thisArg, array[i], i, array)) return false;
  }
  return true;
)");

inline constexpr char find[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) return value;
  }
)");

inline constexpr char find_index[] = HUNCH_METHOD(R"(
  for (let i = 0; i < length; i++) {
    if ($call(callback, thisArg, array[i], i, array)) return i;
  }
  return -1;
)");

inline constexpr char find_last[] = HUNCH_METHOD(R"(
  for (let i = length - 1; i >= 0; i--) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) return value;
  }
)");

inline constexpr char find_last_index[] = HUNCH_METHOD(R"(
  for (let i = length - 1; i >= 0; i--) {
    if ($call(callback, thisArg, array[i], i, array)) return i;
  }
  return -1;
)");

inline constexpr char flat_map[] = HUNCH_METHOD(R"(
  const result = $speciesCreate(array, 0);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in array)) continue;
    const mapped = $call(callback, thisArg, array[i], i, array);
    if ($isObject(mapped) && $isArray(mapped)) {
      const mappedLength = $toLength(mapped.length);
      for (let j = 0; j < mappedLength; j++) {
        if (j in mapped) $define(result, count++, mapped[j]);
      }
    } else {
      $define(result, count++, mapped);
    }
  }
  return result;
)");

inline constexpr char reduce[] = HUNCH_REDUCTION(R"(
  let i = 0;
  if (arguments.length < 2) {
    while (i < length && !(i in array)) i++;
    if (i >= length) $throwTypeError("Reduce of empty array with no initial value");
    accumulator = array[i++];
  }
  for (; i < length; i++) {
    if (i in array) accumulator = callback(accumulator, array[i], i, array);
  }
  return accumulator;
)");

inline constexpr char reduce_right[] = HUNCH_REDUCTION(R"(
  let i = length - 1;
  if (arguments.length < 2) {
    while (i >= 0 && !(i in array)) i--;
    if (i < 0) $throwTypeError("Reduce of empty array with no initial value");
    accumulator = array[i--];
  }
  for (; i >= 0; i--) {
    if (i in array) accumulator = callback(accumulator, array[i], i, array);
  }
  return accumulator;
)");

#undef HUNCH_REDUCTION
#undef HUNCH_METHOD
#undef HUNCH_PREAMBLE

// In these two, the iterator method has been read already and must not be read again. So the loop
// runs over a stand-in, which calls it.

inline constexpr char from[] = R"(function (items, mapper, thisArg) {
  if (mapper !== undefined) {
    if (typeof mapper !== "function") $requireCallable(mapper);
  } else if (this === $Array) {
    const copy = $tryCopyArray(items);
    if (copy !== undefined) return copy;
  }
  const Result = this === $Array || !$isConstructor(this) ? $Array : this;
  const method = $getMethod(items, $iterator);
  let result;
  let i = 0;
  if (method !== undefined) {
    result = new Result();
    for (const value of { [$iterator]: () => $call(method, items) }) {
      $define(result, i, mapper === undefined ? value : $call(mapper, thisArg, value, i));
      i++;
    }
  } else {
    const source = $toObject(items);
    const length = $toLength(source.length);
    result = new Result(length);
    for (; i < length; i++) {
      $define(result, i, mapper === undefined ? source[i] : $call(mapper, thisArg, source[i], i));
    }
  }
  result.length = i;
  return result;
})";

inline constexpr char from_async[] = R"(function (items, mapper, thisArg) {
  const Result = $isConstructor(this) ? this : $Array;
  return (async () => {
    if (mapper !== undefined) $requireCallable(mapper);
    let key = $asyncIterator;
    let method = $getMethod(items, key);
    if (method === undefined) {
      key = $iterator;
      method = $getMethod(items, key);
    }
    let result;
    let i = 0;
    if (method !== undefined) {
      result = new Result();
      for await (const value of { __proto__: null, [key]: () => $call(method, items) }) {
        $define(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
        i++;
      }
    } else {
      const source = $toObject(items);
      const length = $toLength(source.length);
      result = new Result(length);
      for (; i < length; i++) {
        const value = await source[i];
        $define(result, i, mapper === undefined ? value : await $call(mapper, thisArg, value, i));
      }
    }
    result.length = i;
    return result;
  })();
})";

}  // namespace hunch::internal::builtins::array_scripts
