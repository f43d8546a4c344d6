// What `inspect` shows of each kind of object.
//
// A shape has a `label` that is enough if there is nothing else, or an `opening`. It may have a
// function for the `contents` that come before its properties, and the `keys` of those.
"use strict";

const names = require("web/inspect-names");
const { count, showHex } = require("web/inspect-text");

// The first of some items, and a count of the rest.
function showSome(inspector, items, total, showItem) {
  const parts = [];
  for (const item of items) {
    if (parts.length >= inspector.options.maxArrayLength) break;
    parts.push(showItem(item));
  }
  if (total > parts.length) parts.push(`... ${count(total - parts.length, "more item")}`);
  return parts;
}

function showElements(inspector, array) {
  const parts = [];
  let indices; // listed only if there is a hole
  let passed = 0;
  let next = 0;
  while (next < array.length && parts.length < inspector.options.maxArrayLength) {
    if (Object.hasOwn(array, next)) {
      parts.push(inspector.showSlot(array, next++, false));
      passed++;
      continue;
    }
    indices ??= Object.getOwnPropertyNames(array);
    const present = /^\d+$/.test(indices[passed]) ? Number(indices[passed]) : array.length;
    const gap = Math.max(present - next, 1);
    parts.push(inspector.style(`<${count(gap, "empty item")}>`, "undefined"));
    next += gap;
  }
  if (next < array.length) parts.push(`... ${count(array.length - next, "more item")}`);
  return parts;
}

function shapeOfArray(inspector, array, title) {
  return {
    opening: title.isJust("Array") ? "[" : `${title.text(array.length)} [`,
    isList: true,
    keys: native.namedKeys(array, inspector.options.showHidden),
    contents: array.length === 0 ? undefined : () => showElements(inspector, array),
  };
}

// Some attributes of a view or a buffer, whatever its class overrides.
const showFields = (inspector, object, Class, fields) =>
  fields.map(
    (name) => `[${name}]: ${inspector.showChild(Reflect.get(Class.prototype, name, object))}`,
  );

function shapeOfTypedArray(inspector, array, title) {
  const { showHidden } = inspector.options;
  const Class = globalThis[title.kind];
  const length = Reflect.get(Class.prototype, "length", array);
  const fields = ["BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset", "buffer"];
  // A detached one cannot be iterated.
  const items = length === 0 ? [] : Class.prototype.values.call(array);
  const contents = () => [
    ...showSome(inspector, items, length, (item) => inspector.showChild(item)),
    ...(showHidden ? showFields(inspector, array, Class, fields) : []),
  ];
  return {
    opening: `${title.text(length)} [`,
    isList: true,
    keys: native.namedKeys(array, showHidden),
    contents: length === 0 && !showHidden ? undefined : contents,
  };
}

function shapeOfCollection(inspector, collection, title) {
  const { prototype } = title.kind === "Map" ? Map : Set;
  const size = Reflect.get(prototype, "size", collection);
  const show = (value) => inspector.showChild(value);
  const showItem = title.kind === "Set" ? show : ([key, value]) => `${show(key)} => ${show(value)}`;
  const contents = () =>
    showSome(inspector, prototype[Symbol.iterator].call(collection), size, showItem);
  return { opening: `${title.text(size)} {`, contents: size === 0 ? undefined : contents };
}

function shapeOfIterator(inspector, iterator, title) {
  const { items, arePairs } = names.previewIterator(iterator);
  return {
    opening: `[${title.kind.slice(0, 3)} ${arePairs ? "Entries" : "Iterator"}] {`,
    contents: () => showSome(inspector, items, items.length, (item) => inspector.showChild(item)),
  };
}

function shapeOfError(inspector, error, title) {
  const label = names.describeError(error, title, inspector.style);
  const isInLabel = (key) =>
    ["name", "message", "stack"].includes(key) &&
    names.readSafely(() => label.includes(error[key]));
  const keys = inspector
    .keysOf(error)
    .filter((key) => inspector.options.showHidden || !isInLabel(key));
  for (const key of ["cause", "errors", "error", "suppressed"]) {
    if (Object.hasOwn(error, key) && !keys.includes(key)) keys.push(key);
  }
  return { label: inspector.indented(label), keys };
}

function shapeOfWrapper(inspector, wrapper, title) {
  const { kind, name } = title;
  const primitive = globalThis[kind].prototype.valueOf.call(wrapper);
  const subclass = name === kind ? "" : ` (${name ?? "null prototype"})`;
  const text = `[${kind}${subclass}: ${require("web/inspect").inspect(primitive)}]`;
  return {
    label: inspector.style(text, kind.toLowerCase()),
    keys: kind === "String" ? native.namedKeys(wrapper, inspector.options.showHidden) : undefined,
  };
}

const prefixOf = (title) => (title.isJust(title.kind) ? "" : `${title.text()} `);
const holding = (title, contents) => ({ opening: `${title.text()} {`, contents });

function shapeOfBuffer(inspector, buffer, title) {
  const special = (text) => inspector.style(text, "special");
  const bytes = () => `<${showHex(buffer, inspector.options.maxArrayLength)}>`;
  return holding(title, () => [
    buffer.detached ? special("(detached)") : `${special("[Uint8Contents]")}: ${bytes()}`,
    ...showFields(inspector, buffer, globalThis[title.kind], ["byteLength"]),
  ]);
}

function showPromise(inspector, promise) {
  const [state, result] = native.promiseParts(promise);
  if (state === "pending") return inspector.style("<pending>", "special");
  const text = inspector.showChild(result);
  return state === "fulfilled" ? text : `${inspector.style("<rejected>", "special")} ${text}`;
}

function showExport(inspector, namespace, name) {
  try {
    return inspector.showProperty(namespace, name);
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    return `${name}: ${inspector.style("<uninitialized>", "special")}`;
  }
}

// The items have no order of their own, so they are shown in that of their texts.
function showWeakItems(inspector, collection, isMap) {
  const items = native.weakItems(collection);
  const places = Array.from({ length: items.length / 2 }, (_, index) => index * 2);
  const show = (place) => inspector.showChild(items[place]);
  const showEntry = (place) => `${show(place)} => ${show(place + 1)}`;
  const parts = showSome(inspector, places, places.length, isMap ? showEntry : show);
  const rest = parts.splice(Math.max(inspector.options.maxArrayLength, 0));
  return [...parts.sort(), ...rest];
}

const shapeOfWeakCollection = (inspector, collection, title) =>
  holding(title, () =>
    inspector.options.showHidden
      ? showWeakItems(inspector, collection, title.kind === "WeakMap")
      : [inspector.style("<items unknown>", "special")],
  );

// By the names that `native.classOf` gives.
const shapers = {
  __proto__: null,
  Array: shapeOfArray,
  Error: shapeOfError,
  Map: shapeOfCollection,
  Set: shapeOfCollection,
  MapIterator: shapeOfIterator,
  SetIterator: shapeOfIterator,
  WeakMap: shapeOfWeakCollection,
  WeakSet: shapeOfWeakCollection,
  ArrayBuffer: shapeOfBuffer,
  SharedArrayBuffer: shapeOfBuffer,
  Boolean: shapeOfWrapper,
  Number: shapeOfWrapper,
  String: shapeOfWrapper,
  Symbol: shapeOfWrapper,
  BigInt: shapeOfWrapper,
  Arguments: () => ({ opening: "[Arguments] {" }),
  Function: (inspector, callable, title) => ({
    label: inspector.style(names.describeFunction(callable, title), "special"),
  }),
  RegExp: (inspector, pattern, title) => ({
    label: inspector.style(prefixOf(title) + String(new RegExp(pattern)), "regexp"),
  }),
  Date: (inspector, date, title) => ({
    label: inspector.style(prefixOf(title) + (new Date(date).toJSON() ?? "Invalid Date"), "date"),
  }),
  DataView: (inspector, view, title) =>
    holding(title, () =>
      showFields(inspector, view, DataView, ["byteLength", "byteOffset", "buffer"]),
    ),
  Promise: (inspector, promise, title) => holding(title, () => [showPromise(inspector, promise)]),
  Module: (inspector, namespace, title) => ({
    ...holding(title, () =>
      Object.getOwnPropertyNames(namespace).map((name) => showExport(inspector, namespace, name)),
    ),
    keys: [],
  }),
};

function shapeOf(inspector, object, title) {
  const shaper = shapers[title.kind];
  if (shaper !== undefined) return shaper(inspector, object, title);
  if (ArrayBuffer.isView(object)) return shapeOfTypedArray(inspector, object, title);
  if (title.name !== "Object" && names.isInstance(object, Error))
    return shapeOfError(inspector, object, title);
  return { opening: title.isJust("Object") ? "{" : `${title.text(undefined, "Object")} {` };
}

module.exports = { shapeOf };
