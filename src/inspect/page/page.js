// The page of `hunch explain --html`. All that comes from the program goes in as text, not markup.
"use strict";

const longestLine = 600;
const linesShown = 1200; // of a longer file
const mostListed = 300; // functions, findings and classes

const loaded = new Map();
// Null for what the page had no room for.
function load(id) {
  if (!loaded.has(id)) {
    loaded.set(id, JSON.parse(document.getElementById(id)?.textContent ?? "null"));
  }
  return loaded.get(id);
}

const index = load("index");
const state = { tab: "Findings", function: 0, compilation: undefined, pass: 0, class: 0 };
const $ = (id) => document.getElementById(id);

// The name is like "div.row.marked". Properties may be left out.
function element(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (rest[0]?.constructor === Object) Object.assign(node, rest.shift());
  for (const child of rest.flat()) if (child) node.append(child);
  return node;
}

const duration = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const fraction = (time) => time / (index.milliseconds.total || 1);
const percent = (time) => `${(100 * fraction(time)).toFixed(1)}%`;
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", part) : part));
const nothing = (text) => element("div.empty", text);
const leftOut = () => nothing("Left out to keep the page small: only the hottest code has this.");
const andMore = (list) => list.length > mostListed && nothing(`${list.length - mostListed} more`);
const link = (text, onclick) => element("button.link", { onclick }, text);

function share(time, most) {
  const style = `--heat: ${time ? 0.1 + (0.6 * time) / most : 0}`;
  return element("span.gutter.share", { style }, time && percent(time));
}

function placeLink(place) {
  if (!place) return null;
  const own = index.functions[state.function].file;
  const isOwn = index.files[own].name === place.file;
  const file = isOwn ? own : index.files.findIndex(({ name }) => name === place.file);
  const text = `${baseName(place.file)}:${place.line}:${place.column}`;
  return file < 0 ? element("span.dim", text) : link(text, () => showSource(file, place.line));
}

// The source.

const keywords =
  "async await break case catch class const continue default delete do else export extends false " +
  "finally for function if import in instanceof let new null of return static super switch this " +
  "throw true try typeof undefined var void while yield";
const token = new RegExp(
  String.raw`(?<comment>//.*|/\*.*?(?:\*/|$)|^\s*\*[ /].*)|(?<string>(["'\x60])(?:\\.|(?!\3).)*\3)|` +
    String.raw`(?<![\w$.])(?:(?<number>\d[\w.]*)|(?<keyword>${keywords.replaceAll(" ", "|")})\b)`,
  "g",
);

function highlight(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(token)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(text.slice(end, match.index), element(`span.${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return element("span", parts, text.slice(end));
}

// Of the findings on a line, the problems and the notes on the current function show.
function remarksByLine(file, isInside) {
  const remarks = new Map();
  for (const finding of index.findings) {
    const { line } = finding.place;
    if (index.functions[finding.owner].file !== file || !(finding.advice || isInside(line)))
      continue;
    if (!remarks.has(line)) remarks.set(line, []);
    if (remarks.get(line).length < 4) remarks.get(line).push(finding);
  }
  return remarks;
}

function showSource(file, marked) {
  const source = index.files[file];
  source.text ??= load(`file-${file}`).split(/\r\n|[\n\r\u2028\u2029]/);
  const times = new Map(source.lines);
  const most = source.lines.reduce((most, [, time]) => Math.max(most, time), 0);
  const current = index.functions[state.function];
  const isInside = (line) =>
    file === current.file && line >= current.line && line <= current.lastLine;
  const remarks = remarksByLine(file, isInside);

  const first = Math.max(1, Math.min(marked - linesShown / 4, source.text.length - linesShown + 1));
  const rows = source.text.slice(first - 1, first - 1 + linesShown).flatMap((text, i) => {
    const line = first + i;
    const look = line === marked ? "marked" : isInside(line) ? "" : "outside";
    const shown = text.length > longestLine ? text.slice(0, longestLine) + "…" : text;
    const number = element("span.gutter", `${line}`);
    return [
      element(`div.row.${look}`, share(times.get(line), most), number, highlight(shown)),
      ...(remarks.get(line) ?? []).map(({ advice, reason }) =>
        element(`div.remark.${advice ? "problem" : ""}`, prose(reason)),
      ),
    ];
  });
  $("source-title").replaceChildren(element("b", source.name));
  $("source").replaceChildren(...rows);
  $("source").querySelector(".marked")?.scrollIntoView({ block: "center" });
}

// The views.

function findingCard(finding) {
  const { kind, place, count, milliseconds, advice, related } = finding;
  const open = () => selectFunction(finding.owner, { line: place.line });
  return element(
    `div.finding.${advice ? "problem" : ""}`,
    element(
      "div.top",
      element("span.tag", kind.replaceAll("-", " ")),
      link(`${finding.function}, ${baseName(place.file)}:${place.line}:${place.column}`, open),
      count > 1 && element("span.dim", `${count} times`),
      element("span.cost", `${duration(milliseconds)} · ${percent(milliseconds)}`),
    ),
    element("p", prose(finding.reason)),
    element("pre", highlight(place.source)),
    related.length &&
      element(
        "ul",
        related.map(({ label, place }) => element("li", label, " ", placeLink(place))),
      ),
    advice && element("p", element("b", "To change: "), prose(advice)),
  );
}

function findingsView() {
  const group = (title, findings) =>
    findings.length
      ? [element("h2", title), ...findings.slice(0, mostListed).map(findingCard), andMore(findings)]
      : [];
  return element(
    "div.padded",
    index.findings.every(({ advice }) => !advice) && element("h2", "There is nothing to change."),
    group(
      "Worth changing, the costliest first",
      index.findings.filter(({ advice }) => advice),
    ),
    group(
      "Also worth knowing",
      index.findings.filter(({ advice }) => !advice),
    ),
  );
}

// Each entry ends with its line, which a click shows.
function listingView(part, describe) {
  const details = load(`function-${state.function}`);
  if (!details) return leftOut();
  const rows = details[part].map((entry) => {
    const line = entry.at(-1);
    const onclick = () => showSource(index.functions[state.function].file, line);
    const row = element("div.row", { onclick }, element("span.gutter", `${line}`), describe(entry));
    row.dataset.line = line;
    return row;
  });
  return element("div", rows, rows.length === details.limit && nothing("The rest is left out."));
}

const treeView = () =>
  listingView("tree", ([depth, kind, detail]) => [
    element("span.gutter", { style: "width: auto; padding: 0" }, "│ ".repeat(depth)),
    element("span.keyword", kind),
    ` ${detail}`,
  ]);

const bytecodeView = () =>
  listingView("bytecode", ([offset, text]) => {
    const [op] = text.split(" ", 1);
    return [
      element("span.gutter", `@${offset}`),
      element("span.keyword", op),
      text.slice(op.length),
    ];
  });

// The viewer puts the opcodes of the graph into innerHTML, after it has made arrows.
const escapeOpcode = (text) =>
  text
    .replace(" <- ", " ← ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");

const withoutStates = (text) => escapeOpcode(text.replace(/(,| <-) state#\d+$/, ""));

// A pass that changed nothing has no blocks of its own.
function passForViewer({ rows, passes }, number) {
  const [name, isLowered, blocks] = passes.findLast((pass, i) => i <= number && pass[2].length);
  const instruction = (escape) => (row) => {
    const [id, opcode, type, attribute] = rows[row];
    return {
      id,
      ptr: id + 1,
      opcode: escape(opcode),
      type,
      attributes: attribute ? [attribute] : [],
    };
  };
  const mir = blocks.map(([id, loopDepth, attributes, predecessors, successors, listed]) => {
    const instructions = state.showsStates
      ? listed.map(instruction(escapeOpcode))
      : listed
          .filter((row) => rows[row][3] !== "RecoveredOnBailout")
          .map(instruction(withoutStates));
    return { id, ptr: id + 1, loopDepth, attributes, predecessors, successors, instructions };
  });
  const lir = (isLowered ? blocks : []).map((block) => {
    return { id: block[0], ptr: block[0] + 1, instructions: block.at(-1).map(instruction(String)) };
  });
  return { name, mir: { blocks: mir }, lir: { blocks: lir } };
}

let shownGraph = null; // its view carries over to the next pass

// The viewer measures what it draws, so the viewport must be in the document.
function drawGraph(viewport, details) {
  const kept = shownGraph?.details === details && shownGraph.graph.exportState();
  try {
    const graph = new window.IonGraph(viewport, passForViewer(details, state.pass));
    shownGraph = { details, graph };
    if (kept) {
      const isStillThere = graph.blocksByPtr.has(kept.lastSelectedBlockPtr);
      graph.restoreState(kept, { preserveSelectedBlockPosition: isStillThere });
    } else {
      graph.zoom = Math.max(0.7, Math.min(1, viewport.clientWidth / graph.size.x));
      graph.updatePanAndZoom();
    }
  } catch (error) {
    shownGraph = null;
    viewport.replaceChildren(element("div.empty.failure", `The viewer cannot draw this: ${error}`));
  }
}

function graphView(details) {
  const passes = details.passes.map(([name, , blocks], pass) => {
    const size = blocks.flatMap((block) => block[5]).length;
    return element(
      `button.choice.pass.${blocks.length ? "" : "unchanged"}`,
      { onclick: () => update({ pass }), ariaCurrent: pass === state.pass },
      element("span", name),
      size && element("span.dim", { title: "nodes" }, `${size}`),
    );
  });
  const onchange = ({ target }) => update({ showsStates: target.checked });
  const toggle = element("input", { type: "checkbox", checked: state.showsStates, onchange });
  const viewport = element("div.viewport");
  queueMicrotask(() => viewport.isConnected && drawGraph(viewport, details));
  const option = element("label.choice.dim", { style: "margin-top: 10px" }, "Frame states", toggle);
  return element("div.two", element("div", passes, option), viewport);
}

function assumptionItem({ text, holds, place }) {
  const verdict = !holds && element("b.bad", " broken");
  return element("div.call", text, verdict, " ", placeLink(place));
}

function inliningView() {
  const { calls, assumptions, function: name } = index.compilations[state.compilation];
  const items = calls.map(({ callee, target, depth, objection, place }) =>
    element(
      "div.call",
      { style: `padding-left: ${depth * 20 - 16}px` },
      element("span.dim", "└ "),
      target === null ? callee : link(callee, () => selectFunction(target)),
      objection
        ? element("span.bad", ` not inlined: ${objection} `)
        : element("span.good", " inlined "),
      placeLink(place),
    ),
  );
  return element(
    "div.padded",
    element("h2", "Calls with a known target"),
    element("div.call", name),
    items,
    element("h2", "Assumptions"),
    assumptions.length ? assumptions.map(assumptionItem) : element("span.dim", "None"),
  );
}

function ancestry(number) {
  const chain = [];
  for (; number !== null; number = index.classes[number].parent) chain.push(index.classes[number]);
  return chain;
}

function classDetails() {
  const chain = ancestry(state.class);
  const table = new Map();
  for (const holder of chain.toReversed()) {
    for (const method of holder.methods) {
      table.set(method.key, { ...method, holder, overrides: table.get(method.key)?.holder });
    }
  }
  const methods = [...table.values()].map(({ key, holder, overrides, isFinal, place }) =>
    element(
      "tr",
      element("td", element("code", key)),
      element(`td.${holder === chain[0] ? "" : "dim"}`, holder.name),
      element("td", placeLink(place)),
      element("td.good", isFinal && "assumed not overridden"),
      element("td.dim", overrides && `overrides that of ${overrides.name}`),
    ),
  );
  const dependents = chain[0].dependents.slice(0, mostListed).map(([compilation, numbers]) => {
    const { owner, function: name, assumptions } = index.compilations[compilation];
    const open = () => selectFunction(owner, { compilation, tab: "Inlining" });
    const items = numbers.map((number) => element("li", assumptionItem(assumptions[number])));
    return element(
      "div",
      link(`${name}: ${describeCompilation(compilation)}`, open),
      element("ul", items),
    );
  });
  return element(
    "div.padded",
    element("h2", chain.map(({ name }) => name).join(" extends "), " ", placeLink(chain[0].place)),
    methods.length ? element("table.methods", methods) : element("span.dim", "No methods"),
    element("h2", "Code that depends on it"),
    dependents.length ? dependents : element("span.dim", "None"),
  );
}

function classesView() {
  if (!index.classes.length) return nothing("No class of the program has had an instance.");
  const depths = [];
  const choices = index.classes.map(({ name, parent, dependents }, number) => {
    depths[number] = parent === null ? 0 : depths[parent] + 1;
    const style = `padding-left: ${10 + 12 * Math.min(depths[number], 8)}px`;
    return element(
      "button.choice.class",
      { style, onclick: () => update({ class: number }), ariaCurrent: number === state.class },
      name,
      dependents.length && element("span.dim", { title: "dependents" }, `${dependents.length}`),
    );
  });
  return element(
    "div.two",
    { style: "grid-template-columns: 210px 1fr" },
    element("div", choices),
    classDetails(),
  );
}

function machineCodeView({ assembly }) {
  const times = new Map(index.compilations[state.compilation].samples);
  const most = Math.max(...times.values());
  const indent = () => element("span.gutter", { style: "width: 92px" });
  // By `AssemblyLine::Kind`.
  const kinds = [
    (offset, text, comment) => [element("b", ` ${text}${comment && ` (${comment})`}:`)],
    (offset, text, comment) => [
      indent(),
      element("span.good", text),
      element("span.dim", `  ${comment}`),
    ],
    (offset, text) => [indent(), element("span.comment", `; ${text}`)],
    (offset, text, comment) => [
      share(times.get(offset), most),
      element("span.gutter", offset.toString(16).padStart(4, "0")),
      text.padEnd(40),
      comment && element("span.number", ` ; ${comment}`),
    ],
  ];
  return element(
    "div",
    assembly.map(([kind, ...line]) => element("div.row", kinds[kind](...line))),
  );
}

const withDetails = (view) => () => {
  const details = load(`compilation-${state.compilation}`);
  return details ? view(details) : leftOut();
};

const tabs = {
  Findings: { view: findingsView },
  "Syntax tree": { view: treeView, subject: "function" },
  Bytecode: { view: bytecodeView, subject: "function" },
  Graph: { view: withDetails(graphView), subject: "compilation" },
  Inlining: { view: inliningView, subject: "compilation" },
  Classes: { view: classesView },
  "Machine code": { view: withDetails(machineCodeView), subject: "compilation" },
};

// The frame.

function describeCompilation(number) {
  const { owner, loop, bytes, discardedBecause } = index.compilations[number];
  return [
    `version ${index.functions[owner].compilations.indexOf(number) + 1}`,
    loop && `entered from the loop at line ${loop.line}`,
    bytes === null ? "abandoned" : `${bytes} bytes`,
    discardedBecause && `thrown away: ${discardedBecause}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function subjectBar(subject) {
  const { name, compilations } = index.functions[state.function];
  if (!subject) return [];
  if (subject === "function" || !compilations.length) return [element("b", name)];
  const options = compilations.map((value) =>
    element("option", { value, selected: value === state.compilation }, describeCompilation(value)),
  );
  const onchange = ({ target }) => update({ compilation: Number(target.value), pass: 0 });
  return [element("b", name), element("select", { onchange, ariaLabel: "Compilation" }, options)];
}

function update(changes) {
  Object.assign(state, changes);
  const { view, subject } = tabs[state.tab];
  for (const button of $("tabs").children) button.ariaSelected = button.textContent === state.tab;
  for (const button of $("functions").children) {
    button.ariaCurrent = Number(button.value) === state.function;
  }
  const listPosition = $("view").querySelector(".two > div")?.scrollTop;
  const lacksCode = subject === "compilation" && state.compilation === undefined;
  $("subject").replaceChildren(...subjectBar(subject));
  $("view").replaceChildren(lacksCode ? nothing("It was never compiled on its own.") : view());
  if (changes.tab || subject) $("view").scrollTo(0, 0);
  if (!changes.tab) $("view").querySelector(".two > div")?.scrollTo(0, listPosition);
}

function selectFunction(number, { line, ...changes } = {}) {
  const chosen = index.functions[number];
  update({ function: number, compilation: chosen.compilations.at(-1), pass: 0, ...changes });
  showSource(chosen.file, line ?? chosen.line);
}

function listFunctions() {
  const wanted = $("filter").value.toLowerCase();
  const numbers = [...index.functions.keys()].filter((number) =>
    index.functions[number].name.toLowerCase().includes(wanted),
  );
  const buttons = numbers.slice(0, mostListed).map((value) => {
    const { name, file, line, milliseconds } = index.functions[value];
    return element(
      "button.function",
      { value, onclick: () => selectFunction(value), ariaCurrent: value === state.function },
      element("span", name),
      element("span.dim", percent(milliseconds)),
      element("small.dim", `${baseName(index.files[file].name)}:${line}`),
      element("div.meter", { style: `width: ${100 * fraction(milliseconds)}%` }),
    );
  });
  $("functions").replaceChildren(...buttons, andMore(numbers) || "");
}

function showSummary() {
  const { total, ...parts } = index.milliseconds;
  const each = (make) => Object.entries(parts).map(([name, time]) => make(name, time));
  $("summary").append(
    element("b", duration(total)),
    element(
      "div.split",
      each((name, time) => element(`span.${name}`, { style: `flex: ${fraction(time)}` })),
    ),
    ...each((name, time) =>
      element("span", element(`span.dot.${name}`), `${name} ${percent(time)}`),
    ),
  );
}

showSummary();
if (index.functions.length) {
  for (const tab of Object.keys(tabs)) {
    $("tabs").append(element("button", { role: "tab", onclick: () => update({ tab }) }, tab));
  }
  $("filter").oninput = listFunctions;
  listFunctions();
  selectFunction(0);
} else {
  $("view").append(nothing("The program ended before anything was compiled or sampled."));
}
