// The shortest way from one list to another, by Myers's algorithm.
"use strict";

// Time and memory grow with the square of this. Past it, all between the shared ends counts as
// changed.
const mostEdits = 2000;

const onlyInActual = 1;
const onlyInExpected = -1;
const inBoth = 0;

// Row `edits` says, for each diagonal from -edits to edits, how far into `a` it has got.
const reach = (row, diagonal) => row[diagonal + (row.length >> 1)] ?? -1;
const comesFromAbove = (row, diagonal) => reach(row, diagonal - 1) < reach(row, diagonal + 1);

function search(a, b, areSame) {
  const rows = [];
  for (let edits = 0; edits <= mostEdits; edits++) {
    const previous = rows.at(-1) ?? [];
    const row = new Int32Array(2 * edits + 1);
    rows.push(row);
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      let x = comesFromAbove(previous, diagonal)
        ? reach(previous, diagonal + 1)
        : reach(previous, diagonal - 1) + 1;
      while (x < a.length && x - diagonal < b.length && areSame(a[x], b[x - diagonal])) x++;
      row[diagonal + edits] = x;
      if (x >= a.length && x - diagonal >= b.length) return rows;
    }
  }
  return undefined;
}

function retrace(a, b, rows) {
  const steps = [];
  let [x, y] = [a.length, b.length];
  for (const row of rows.slice(0, -1).reverse()) {
    const isFromAbove = comesFromAbove(row, x - y);
    const start = isFromAbove ? reach(row, x - y + 1) : reach(row, x - y - 1) + 1;
    for (; x > start; y--) steps.push([inBoth, a[--x]]);
    steps.push(isFromAbove ? [onlyInExpected, b[--y]] : [onlyInActual, a[--x]]);
  }
  while (x > 0) steps.push([inBoth, a[--x]]);
  return steps.reverse();
}

// Pairs of one of the three marks and an item.
function findDifference(a, b, areSame = Object.is) {
  const rows = search(a, b, areSame);
  if (rows !== undefined) return retrace(a, b, rows);
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && areSame(a[start], b[start])) start++;
  while (start + end < shortest && areSame(a.at(-1 - end), b.at(-1 - end))) end++;
  const mark = (sign, list, from, to) => list.slice(from, to).map((item) => [sign, item]);
  return mark(inBoth, a, 0, start).concat(
    mark(onlyInActual, a, start, a.length - end),
    mark(onlyInExpected, b, start, b.length - end),
    mark(inBoth, a, a.length - end),
  );
}

module.exports = { findDifference, inBoth, onlyInActual };
