// Draws what `console.table` prints.
"use strict";

const { inspect } = require("web/inspect");
const { widthOf } = require("web/layout");

// The columns are pairs of a heading and cells, which may have holes.
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((width, cell) => Math.max(width, widthOf(cell)), widthOf(heading)),
  );
  const rule = (left, middle, right) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const row = (cells) =>
    `│ ${cells.map((cell, i) => cell + " ".repeat(widths[i] - widthOf(cell))).join(" │ ")} │`;
  return [
    rule("┌", "┬", "┐"),
    row(columns.map(([heading]) => heading)),
    rule("├", "┼", "┤"),
    ...columns[0][1].map((_, i) => row(columns.map(([, cells]) => cells[i] ?? ""))),
    rule("└", "┴", "┘"),
  ].join("\n");
}

function columnsOfEntries(items, hasKeys, show) {
  const indices = ["(iteration index)", items.map((_, i) => show(i))];
  if (!hasKeys) return [indices, ["Values", items.map(show)]];
  return [
    indices,
    ...["Key", "Values"].map((name, i) => [name, items.map((item) => show(item[i]))]),
  ];
}

function columnsOf(data, wanted, show) {
  const kind = native.classOf(data);
  if (kind === "Map" || kind === "Set") return columnsOfEntries([...data], kind === "Map", show);
  if (kind === "MapIterator" || kind === "SetIterator") {
    const { items, arePairs } = require("web/inspect-names").previewIterator(data);
    return columnsOfEntries(items, arePairs && kind === "MapIterator", show);
  }
  const named = Object.create(null);
  const primitives = [];
  Object.values(data).forEach((item, i) => {
    if (wanted === undefined && Object(item) !== item) primitives[i] = show(item);
    else {
      for (const key of wanted ?? Object.keys(item)) {
        (named[key] ??= [])[i] = Object.hasOwn(Object(item), key) ? show(item[key]) : "";
      }
    }
  });
  const values = primitives.length > 0 ? [["Values", primitives]] : [];
  return [["(index)", Object.keys(data)], ...Object.entries(named), ...values];
}

function drawTable(data, wanted, options) {
  function show(value) {
    const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
    const depth = isRecord && Object.keys(value).length > 2 ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...options });
  }
  return draw(columnsOf(data, wanted, show));
}

module.exports = { drawTable };
