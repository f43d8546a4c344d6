// The methods of Iterator.prototype that are written in JavaScript.
#pragma once

namespace hunch::internal::builtins::iterator_scripts {

inline constexpr char map[] = R"js(function (mapper) {
  const iterator = this, next = $openWithCallback(iterator, mapper);
  return $makeIterator([iterator], function* () {
    for (let value, i = 0; (value = $step(iterator, next)) !== $end; i++) {
      try { value = mapper(value, i); } catch (error) { $closeAndThrow(iterator, error); }
      yield value;
    }
  }());
})js";

inline constexpr char filter[] = R"js(function (predicate) {
  const iterator = this, next = $openWithCallback(iterator, predicate);
  return $makeIterator([iterator], function* () {
    for (let value, isKept, i = 0; (value = $step(iterator, next)) !== $end; i++) {
      try { isKept = predicate(value, i); } catch (error) { $closeAndThrow(iterator, error); }
      if (isKept) yield value;
    }
  }());
})js";

inline constexpr char take[] = R"js(function (limit) {
  const iterator = this, count = $checkLimit(iterator, limit), next = iterator.next;
  return $makeIterator([iterator], function* () {
    for (let i = 0; i < count; i++) {
      const value = $step(iterator, next);
      if (value === $end) return;
      yield value;
    }
    $close(iterator);
  }());
})js";

inline constexpr char drop[] = R"js(function (limit) {
  const iterator = this, count = $checkLimit(iterator, limit), next = iterator.next;
  return $makeIterator([iterator], function* () {
    for (let i = 0; i < count; i++) if (!$skip(iterator, next)) return;
    for (let value; (value = $step(iterator, next)) !== $end; ) yield value;
  }());
})js";

inline constexpr char flat_map[] = R"js(function (mapper) {
  const iterator = this, next = $openWithCallback(iterator, mapper), open = [iterator, undefined];
  return $makeIterator(open, function* () {
    for (let value, i = 0; (value = $step(iterator, next)) !== $end; i++) {
      try {
        const inner = open[1] = $flatten(mapper(value, i)), innerNext = inner.next;
        while ((value = $step(inner, innerNext)) !== $end) yield value;
      } catch (error) {
        $closeAndThrow(iterator, error);
      }
    }
  }());
})js";

inline constexpr char reduce[] = R"js(function (reducer) {
  const next = $openWithCallback(this, reducer);
  let i = arguments.length > 1 ? 0 : 1;
  let result = i === 0 ? arguments[1] : $step(this, next);
  if (result === $end) $throwTypeError("Reduce of a done iterator with no initial value");
  for (let value; (value = $step(this, next)) !== $end; i++) {
    try { result = reducer(result, value, i); } catch (error) { $closeAndThrow(this, error); }
  }
  return result;
})js";

inline constexpr char for_each[] = R"js(function (callback) {
  const next = $openWithCallback(this, callback);
  for (let value, i = 0; (value = $step(this, next)) !== $end; i++) {
    try { callback(value, i); } catch (error) { $closeAndThrow(this, error); }
  }
})js";

// (iterator, predicate, wanted): the first value for which it is as wanted, or `$end`.
inline constexpr char search[] = R"js(function (iterator, predicate, wanted) {
  const next = $openWithCallback(iterator, predicate);
  for (let value, isMet, i = 0; (value = $step(iterator, next)) !== $end; i++) {
    try { isMet = predicate(value, i); } catch (error) { $closeAndThrow(iterator, error); }
    if (!isMet === wanted) continue;
    $close(iterator);
    return value;
  }
  return $end;
})js";

inline constexpr char some[] =
    "function (predicate) { return $search(this, predicate, true) !== $end; }";
inline constexpr char every[] =
    "function (predicate) { return $search(this, predicate, false) === $end; }";
inline constexpr char find[] = R"js(function (predicate) {
  const value = $search(this, predicate, true);
  return value === $end ? undefined : value;
})js";

inline constexpr char dispose[] = R"js(function () {
  const close = $getMethod(this, "return");
  if (close !== undefined) $call(close, this);
})js";

inline constexpr char concat[] = R"js(function (...iterables) {
  const methods = [], open = [undefined];
  for (let i = 0; i < iterables.length; i++) {
    const method = $isObject(iterables[i]) ? $getMethod(iterables[i], $iterator) : undefined;
    if (method === undefined) $throwTypeError("Iterator.concat takes only iterable objects");
    $define(methods, i, method);
  }
  return $makeIterator(open, function* () {
    for (let i = 0; i < iterables.length; i++) {
      const iterator = open[0] = $call(methods[i], iterables[i]);
      if (!$isObject(iterator)) $throwTypeError("Result of the Symbol.iterator method is not an object");
      for (let value, next = iterator.next; (value = $step(iterator, next)) !== $end; ) yield value;
    }
  }());
})js";

inline constexpr char includes[] = R"js(function (wanted, skipped = 0) {
  $checkCount(this, skipped, false);
  for (let value, i = 0, next = this.next; (value = $step(this, next)) !== $end; i++) {
    if (i < skipped || (value !== wanted && (value === value || wanted === wanted))) continue;
    $close(this);
    return true;
  }
  return false;
})js";

inline constexpr char chunks[] = R"js(function (size) {
  $checkCount(this, size, true);
  const iterator = this, next = iterator.next, open = [iterator];
  return $makeIterator(open, function* () {
    let chunk = [];
    for (let value; (value = $step(iterator, next)) !== $end; ) {
      $define(chunk, chunk.length, value);
      if (chunk.length < size) continue;
      yield chunk;
      chunk = [];
    }
    open[0] = undefined;
    if (chunk.length > 0) yield chunk;
  }());
})js";

inline constexpr char windows[] = R"js(function (size, undersized = "only-full") {
  $checkCount(this, size, true);
  try {
    if (undersized !== "only-full" && undersized !== "allow-partial") {
      $throwTypeError("The second argument must be 'only-full' or 'allow-partial'");
    }
  } catch (error) {
    $closeAndThrow(this, error);
  }
  const iterator = this, next = iterator.next, open = [iterator];
  return $makeIterator(open, function* () {
    const ring = [];
    for (let value, count = 0; (value = $step(iterator, next)) !== $end; ) {
      $define(ring, count++ % size, value);
      if (count < size) continue;
      const window = [];
      for (let i = 0; i < size; i++) $define(window, i, ring[(count + i) % size]);
      yield window;
    }
    open[0] = undefined;
    if (undersized === "allow-partial" && ring.length > 0 && ring.length < size) yield ring;
  }());
})js";

// An iterator is out of `open` while it steps, so that one that throws is not closed.
inline constexpr char zip_iterators[] = R"js(function (iterables, options, isKeyed) {
  const parts = $openZip(iterables, options, isKeyed);
  const mode = parts[0], open = parts[1], nexts = parts[2], padding = parts[3], keys = parts[4];
  const uneven = "The iterators have different lengths";
  return $makeIterator(open, function* () {
    try {
      for (let remaining = open.length; remaining > 0; ) {
        const row = isKeyed ? { __proto__: null } : [];
        for (let i = 0; i < open.length; i++) {
          const iterator = open[i];
          open[i] = undefined;
          let value = iterator === undefined ? $end : $step(iterator, nexts[i]);
          if (value !== $end) {
            open[i] = iterator;
          } else if (mode === "longest") {
            if (iterator !== undefined && --remaining === 0) return;
            value = i < padding.length ? padding[i] : undefined;
          } else {
            if (mode === "strict" && i > 0) $throwTypeError(uneven);
            for (let k = 1; mode === "strict" && k < open.length; k++) {
              const other = open[k];
              open[k] = undefined;
              if (!$skip(other, nexts[k])) continue;
              open[k] = other;
              $throwTypeError(uneven);
            }
            remaining = 0;
            break;
          }
          $define(row, isKeyed ? keys[i] : i, value);
        }
        if (remaining > 0) yield row;
      }
    } catch (error) {
      $closeAll(open, error);
    }
    $closeAll(open);
  }());
})js";

inline constexpr char zip[] =
    "function (iterables, options) { return $zip(iterables, options, false); }";
inline constexpr char zip_keyed[] =
    "function (iterables, options) { return $zip(iterables, options, true); }";

}  // namespace hunch::internal::builtins::iterator_scripts
