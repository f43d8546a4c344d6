// The methods of maps and sets that take a callback.

function mapForEach(callback, thisArg) {
  const cursor = $mapCursor(this);
  if (typeof callback !== "function") $requireCallable(callback);
  for (let key; (key = $nextKey(cursor)) !== cursor; ) {
    $call(callback, thisArg, $currentValue(cursor), key, this);
  }
}

function setForEach(callback, thisArg) {
  const cursor = $setCursor(this);
  if (typeof callback !== "function") $requireCallable(callback);
  for (let key; (key = $nextKey(cursor)) !== cursor; ) $call(callback, thisArg, key, key, this);
}
