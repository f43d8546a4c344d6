// Lays the parts of an inspected object out in lines, as Node does.
"use strict";

const systemCommand = /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)/;
const controlSequence = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/;
const shortEscape = /\x1b[(#)]?[0-9A-PR-TZcf-nq-uy=><~]/;
const escapeSequence = new RegExp(
  `${systemCommand.source}|${controlSequence.source}|${shortEscape.source}`,
  "g",
);
const stripEscapes = (text) => text.replace(escapeSequence, "");

// In columns of a terminal.
function widthOf(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of stripEscapes(text).normalize())
    width += native.columnsOf(character.codePointAt(0));
  return width;
}

const gap = ", ".length;

// Aims at a square on the screen, where a character is two and a half times as high as it is wide.
function countColumns(widths, partCount, options, indent) {
  const total = widths.reduce((sum, width) => sum + width + gap, 0);
  const widest = widths.reduce((a, b) => Math.max(a, b)) + gap;
  const areAlike = total / widest > 5 || widest - gap <= 6;
  if (widest * 3 + indent >= options.breakLength || !areAlike) return 1;
  const effectiveWidth = Math.max(widest - 3 - Math.sqrt(widest - total / partCount), 1);
  return Math.min(
    Math.round(Math.sqrt(2.5 * effectiveWidth * widths.length) / effectiveWidth),
    Math.floor((options.breakLength - indent) / widest),
    options.compact * 4,
    15,
  );
}

// Joins the short items of a long list into rows. Returns the same array if it leaves them alone.
function arrangeInRows(parts, options, indent, alignsRight) {
  const items = parts.length > options.maxArrayLength ? parts.slice(0, -1) : parts;
  const widths = items.map(widthOf);
  const columns = countColumns(widths, parts.length, options, indent);
  if (columns <= 1) return parts;

  const columnWidths = new Array(columns).fill(0);
  widths.forEach(
    (width, i) => (columnWidths[i % columns] = Math.max(columnWidths[i % columns], width)),
  );
  const rows = [];
  for (let first = 0; first < items.length; first += columns) {
    const cells = items.slice(first, first + columns).map((item, column, row) => {
      const padding = " ".repeat(columnWidths[column] - widths[first + column]);
      if (column === row.length - 1) return alignsRight ? padding + item : item;
      return alignsRight ? `${padding}${item}, ` : `${item}, ${padding}`;
    });
    rows.push(cells.join(""));
  }
  return rows.concat(parts.slice(items.length));
}

// `used` is what the line needs apart from the parts and their separators. A part that is far too
// long is not read, since that would copy the text of a deep object once for each level.
function fitsOnOneLine(parts, used, options) {
  const mostBytesOfColour = 20; // for each character
  let room = options.breakLength - used - parts.length;
  for (const part of parts) {
    if (part.length > (options.colors ? room * mostBytesOfColour : room)) return false;
    room -= options.colors ? stripEscapes(part).length : part.length;
  }
  return room >= 0;
}

// Unlike `join`, this copies no part.
function concatenate(parts, separator) {
  let text = parts[0] ?? "";
  for (let i = 1; i < parts.length; i++) text += separator + parts[i];
  return text;
}

module.exports = { stripEscapes, widthOf, arrangeInRows, fitsOnOneLine, concatenate };
