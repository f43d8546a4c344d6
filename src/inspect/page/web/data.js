// The page's data, and what is worked out from it. A place is [file's id, line, column].
"use strict";

const pieces = new Map();

async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// Null for what the page had no room for.
function load(kind, number) {
  const id = `${kind}-${number}`;
  if (!pieces.has(id)) {
    const holder = document.getElementById(id);
    pieces.set(id, holder && unpack(holder.textContent));
  }
  return pieces.get(id);
}

let index;
const files = new Map();
const linesWithTime = [];
let flameRoot;

const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const fileOf = (place) => files.get(place[0]);
const formatPlace = (place) => `${fileOf(place).label}:${place[1]}`;
const fraction = (time) => time / (index.milliseconds.run || 1);
const percent = (time) => `${(100 * fraction(time)).toFixed(1)}%`;
const duration = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

function lineAt([id, number]) {
  const { lines } = files.get(id);
  if (!lines.has(number)) {
    lines.set(number, { place: [id, number, 0], own: 0, total: 0, findings: [], holders: [] });
  }
  return lines.get(number);
}

async function textOf(file) {
  file.text ??= (await load("file", file.id))?.split(/\r\n|[\n\r\u2028\u2029]/);
  return file.text;
}

// A file's label is as much of its path as tells it from the others.
function labelFiles() {
  const tail = (file, count) => file.name.split("/").slice(-count).join("/");
  let unlabelled = index.files;
  for (let count = 1; unlabelled.length > 0; count++) {
    const groups = Map.groupBy(unlabelled, (file) => tail(file, count));
    unlabelled = [];
    for (const [label, group] of groups) {
      if (group.length === 1) group[0].label = label;
      else if (group.some((file) => file.name !== label)) unlabelled.push(...group);
      else group.forEach((file, i) => (file.label = `${label} #${i + 1}`));
    }
  }
}

function flameChild(parent, key, make) {
  if (!parent.children.has(key)) {
    parent.children.set(key, { ...make(), parent, own: 0, total: 0, children: new Map() });
  }
  return parent.children.get(key);
}

// Own time includes that of built-ins and the shell's library, which is not the user's to change.
function addStacks() {
  const { frames, leaves } = index.stacks;
  flameRoot = { name: "the whole run", owner: "root", own: 0, total: 0, children: new Map() };
  const bars = [flameRoot];
  for (const [caller, number, place] of frames.slice(1)) {
    const make = () => ({ name: index.functions[number].name, number, owner: fileOf(place).owner });
    bars.push(flameChild(bars[caller], number, make));
  }
  for (const [node, label, time] of leaves) {
    const owner = label.startsWith("(") ? "chore" : "engine";
    const make = () => ({ name: label.replaceAll("`", ""), owner, place: frames[node][2] });
    const leaf = label ? flameChild(bars[node], label, make) : bars[node];
    leaf.own += time;
    for (let bar = leaf; bar; bar = bar.parent) bar.total += time;

    const seen = new Set();
    for (let at = node; at !== 0; at = frames[at][0]) {
      const [, number, place] = frames[at];
      if (fileOf(place).owner === "engine") continue;
      const isNewest = seen.size === 0;
      for (const account of [index.functions[number], lineAt(place)]) {
        if (isNewest) account.own += time;
        if (!seen.has(account)) account.total += time;
        seen.add(account);
      }
    }
  }
}

async function loadIndex() {
  index = await load("index", 0);
  for (const file of index.files) files.set(file.id, Object.assign(file, { lines: new Map() }));
  labelFiles();
  index.functions.forEach((each, number) => {
    Object.assign(each, { number, own: 0, total: 0, holders: new Set(each.compilations) });
  });
  addStacks();
  for (const { place, milliseconds } of index.lines) {
    if (place) lineAt(place).charged = milliseconds;
  }
  for (const finding of index.findings) lineAt(finding.place).findings.push(finding);
  index.compilations.forEach(({ lines, calls }, number) => {
    for (const [id, line, time] of lines) lineAt([id, line]).holders.push({ number, time });
    for (const { target, objection } of calls) {
      if (!objection) index.functions[target].holders.add(number);
    }
  });
  for (const file of files.values()) {
    for (const line of file.lines.values()) if (line.total > 0) linesWithTime.push(line);
  }
}

const timeIn = (number) =>
  index.compilations[number].samples.reduce((sum, [, time]) => sum + time, 0);

// Of the compilations that hold a line, the one where it took longest, or else the latest.
function bestHolder(place) {
  const { holders } = lineAt(place);
  return holders.reduce((best, next) => (next.time >= best.time ? next : best), holders[0])?.number;
}

// The innermost.
function functionAround([id, line]) {
  const size = ({ place, lastLine }) => lastLine - place[1];
  return index.functions
    .filter(({ place, lastLine }) => place[0] === id && place[1] <= line && line <= lastLine)
    .sort((a, b) => size(a) - size(b) || b.total - a.total)[0]?.number;
}
