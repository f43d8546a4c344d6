// The functions through which a protocol's methods are called.

// Each method gets code of its own from this, and so feedback of its own.
function makeDispatcher(key, findOrThrow) {
  return (value, ...rest) => $call($apply, value?.[key] ?? findOrThrow(value), value, rest);
}
