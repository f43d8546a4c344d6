// The methods of iterators that are written in JavaScript.

function map(mapper) {
  const iterator = this,
    next = $openWithCallback(iterator, mapper);
  return $makeIterator(
    [iterator],
    (function* () {
      for (let value, i = 0; (value = $step(iterator, next)) !== $end; i++) {
        try {
          value = mapper(value, i);
        } catch (error) {
          $closeAndThrow(iterator, error);
        }
        yield value;
      }
    })(),
  );
}

function filter(predicate) {
  const iterator = this,
    next = $openWithCallback(iterator, predicate);
  return $makeIterator(
    [iterator],
    (function* () {
      for (let value, isKept, i = 0; (value = $step(iterator, next)) !== $end; i++) {
        try {
          isKept = predicate(value, i);
        } catch (error) {
          $closeAndThrow(iterator, error);
        }
        if (isKept) yield value;
      }
    })(),
  );
}

function take(limit) {
  const iterator = this,
    count = $checkLimit(iterator, limit),
    next = iterator.next;
  return $makeIterator(
    [iterator],
    (function* () {
      for (let i = 0; i < count; i++) {
        const value = $step(iterator, next);
        if (value === $end) return;
        yield value;
      }
      $close(iterator);
    })(),
  );
}

function drop(limit) {
  const iterator = this,
    count = $checkLimit(iterator, limit),
    next = iterator.next;
  return $makeIterator(
    [iterator],
    (function* () {
      for (let i = 0; i < count; i++) if (!$skip(iterator, next)) return;
      for (let value; (value = $step(iterator, next)) !== $end; ) yield value;
    })(),
  );
}

function flatMap(mapper) {
  const iterator = this,
    next = $openWithCallback(iterator, mapper),
    open = [iterator, undefined];
  return $makeIterator(
    open,
    (function* () {
      for (let value, i = 0; (value = $step(iterator, next)) !== $end; i++) {
        try {
          const inner = (open[1] = $flatten(mapper(value, i))),
            innerNext = inner.next;
          while ((value = $step(inner, innerNext)) !== $end) yield value;
        } catch (error) {
          $closeAndThrow(iterator, error);
        }
      }
    })(),
  );
}

function reduce(reducer) {
  const next = $openWithCallback(this, reducer);
  let i = arguments.length > 1 ? 0 : 1;
  let result = i === 0 ? arguments[1] : $step(this, next);
  if (result === $end) $throwTypeError("Reduce of a done iterator with no initial value");
  for (let value; (value = $step(this, next)) !== $end; i++) {
    try {
      result = reducer(result, value, i);
    } catch (error) {
      $closeAndThrow(this, error);
    }
  }
  return result;
}

function forEach(callback) {
  const next = $openWithCallback(this, callback);
  for (let value, i = 0; (value = $step(this, next)) !== $end; i++) {
    try {
      callback(value, i);
    } catch (error) {
      $closeAndThrow(this, error);
    }
  }
}

// (iterator, predicate, wanted): the first value for which it is as wanted, or `$end`.
function search(iterator, predicate, wanted) {
  const next = $openWithCallback(iterator, predicate);
  for (let value, isMet, i = 0; (value = $step(iterator, next)) !== $end; i++) {
    try {
      isMet = predicate(value, i);
    } catch (error) {
      $closeAndThrow(iterator, error);
    }
    if (!isMet === wanted) continue;
    $close(iterator);
    return value;
  }
  return $end;
}

function some(predicate) {
  return $search(this, predicate, true) !== $end;
}

function every(predicate) {
  return $search(this, predicate, false) === $end;
}

function find(predicate) {
  const value = $search(this, predicate, true);
  return value === $end ? undefined : value;
}

function dispose() {
  const close = $getMethod(this, "return");
  if (close !== undefined) $call(close, this);
}

function concat(...iterables) {
  const methods = [],
    open = [undefined];
  for (let i = 0; i < iterables.length; i++) {
    const method = $isObject(iterables[i]) ? $getMethod(iterables[i], $iterator) : undefined;
    if (method === undefined) $throwTypeError("Iterator.concat takes only iterable objects");
    $define(methods, i, method);
  }
  return $makeIterator(
    open,
    (function* () {
      for (let i = 0; i < iterables.length; i++) {
        const iterator = (open[0] = $call(methods[i], iterables[i]));
        if (!$isObject(iterator))
          $throwTypeError("Result of the Symbol.iterator method is not an object");
        for (let value, next = iterator.next; (value = $step(iterator, next)) !== $end; )
          yield value;
      }
    })(),
  );
}

function includes(wanted, skipped = 0) {
  $checkCount(this, skipped, false);
  for (let value, i = 0, next = this.next; (value = $step(this, next)) !== $end; i++) {
    // eslint-disable-next-line no-self-compare -- NaN is found too
    if (i < skipped || (value !== wanted && (value === value || wanted === wanted))) continue;
    $close(this);
    return true;
  }
  return false;
}

function chunks(size) {
  $checkCount(this, size, true);
  const iterator = this,
    next = iterator.next,
    open = [iterator];
  return $makeIterator(
    open,
    (function* () {
      let chunk = [];
      for (let value; (value = $step(iterator, next)) !== $end; ) {
        $define(chunk, chunk.length, value);
        if (chunk.length < size) continue;
        yield chunk;
        chunk = [];
      }
      open[0] = undefined;
      if (chunk.length > 0) yield chunk;
    })(),
  );
}

function windows(size, undersized = "only-full") {
  $checkCount(this, size, true);
  try {
    if (undersized !== "only-full" && undersized !== "allow-partial") {
      $throwTypeError("The second argument must be 'only-full' or 'allow-partial'");
    }
  } catch (error) {
    $closeAndThrow(this, error);
  }
  const iterator = this,
    next = iterator.next,
    open = [iterator];
  return $makeIterator(
    open,
    (function* () {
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
    })(),
  );
}

async function asyncDispose() {
  const close = $getMethod(this, "return");
  if (close !== undefined) await $call(close, this);
}
