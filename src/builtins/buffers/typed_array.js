// The methods of typed arrays that take a callback.

function open(callback) {
  const array = this;
  const length = $typedLength(array);
  if (typeof callback !== "function") $requireCallable(callback);
  return { array, length };
}

function map(callback, thisArg) {
  const { array, length } = $open(this, callback);
  const result = $typedSpeciesCreate(array, length);
  for (let i = 0; i < length; i++) result[i] = $call(callback, thisArg, array[i], i, array);
  return result;
}

function filter(callback, thisArg) {
  const { array, length } = $open(this, callback);
  const kept = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) $define(kept, count++, value);
  }
  return $typedStore($typedSpeciesCreate(array, count), kept, count);
}

function from(items, mapper, thisArg) {
  if (!$isConstructor(this)) $throwTypeError("TypedArray.from must be called on a constructor");
  if (mapper !== undefined && typeof mapper !== "function") $requireCallable(mapper);
  const method = $getMethod(items, $iterator);
  const source = method !== undefined ? $iterateToArray(items, method) : $toObject(items);
  const length = $toLength(source.length);
  const result = $typedCreate(this, length);
  if (mapper === undefined) return $typedStore(result, source, length);
  for (let i = 0; i < length; i++) result[i] = $call(mapper, thisArg, source[i], i);
  return result;
}
