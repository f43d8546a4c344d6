// The methods of arrays that take a callback. They call a helper only off the ordinary path.

function open(callback) {
  const array = $isObject(this) ? this : $toObject(this);
  let length = array.length;
  if (typeof length !== "number" || (length | 0) !== length || length < 0) {
    length = $toLength(length);
  }
  if (typeof callback !== "function") $requireCallable(callback);
  return { array, length };
}

function map(callback, thisArg) {
  const { array, length } = $open(this, callback);
  const result = $speciesCreate(array, length);
  for (let i = 0; i < length; i++) {
    if (i in array) $define(result, i, $call(callback, thisArg, array[i], i, array));
  }
  return result;
}

function filter(callback, thisArg) {
  const { array, length } = $open(this, callback);
  const result = $speciesCreate(array, 0);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) $define(result, count++, value);
  }
  return result;
}

function flatMap(callback, thisArg) {
  const { array, length } = $open(this, callback);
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
}

// In these two, the iterator method has been read already and must not be read again. So the loop
// runs over a stand-in, which calls it.
function from(items, mapper, thisArg) {
  if (mapper !== undefined) {
    if (typeof mapper !== "function") $requireCallable(mapper);
  } else if (this === $Array) {
    const copy = $tryCopyArray(items);
    if (copy !== undefined) return copy;
  }
  const Result = this === $Array || !$isConstructor(this) ? $Array : this;
  const method = $getMethod(items, $iterator);
  if (method !== undefined && mapper === undefined && Result === $Array) {
    return $iterateToArray(items, method);
  }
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
}

function fromAsync(items, mapper, thisArg) {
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
}
