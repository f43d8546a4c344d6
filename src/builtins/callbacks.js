// The methods with a callback that arrays and typed arrays have in common. They are written in
// JavaScript so that the compiler can inline one together with its callback. For `$open`, see
// callback_method.h.

function forEach(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = 0; i < length; i++) {
    if (i in array) $call(callback, thisArg, array[i], i, array);
  }
}

function some(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = 0; i < length; i++) {
    if (i in array && $call(callback, thisArg, array[i], i, array)) return true;
  }
  return false;
}

function every(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = 0; i < length; i++) {
    if (i in array && !$call(callback, thisArg, array[i], i, array)) return false;
  }
  return true;
}

function find(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = 0; i < length; i++) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) return value;
  }
}

function findIndex(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = 0; i < length; i++) {
    if ($call(callback, thisArg, array[i], i, array)) return i;
  }
  return -1;
}

function findLast(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = array[i];
    if ($call(callback, thisArg, value, i, array)) return value;
  }
}

function findLastIndex(callback, thisArg) {
  const { array, length } = $open(this, callback);
  for (let i = length - 1; i >= 0; i--) {
    if ($call(callback, thisArg, array[i], i, array)) return i;
  }
  return -1;
}

function reduce(callback, accumulator) {
  const { array, length } = $open(this, callback);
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
}

function reduceRight(callback, accumulator) {
  const { array, length } = $open(this, callback);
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
}
