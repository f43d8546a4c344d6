// A function on its way to the processor: syntax tree, bytecode, inlining and machine code.

function describeCompilation(number) {
  const { owner, loop, bytes, discardedBecause } = index.compilations[number];
  const { name, compilations } = index.functions[owner];
  return [
    `${owner === state.function ? "" : "inlined into "}${name}`,
    `version ${compilations.indexOf(number) + 1}`,
    loop && `from the loop at line ${loop[1]}`,
    bytes === null ? "abandoned" : `${bytes} bytes, ${percent(timeIn(number))}`,
    discardedBecause && `thrown away: ${discardedBecause}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function subjectBar(...rest) {
  return element("div.bar", element("b", index.functions[state.function].name), rest);
}

// For a view of the chosen compilation, which may be that of a caller.
const ofCompilation = (view) => async () => {
  const { holders } = index.functions[state.function];
  const onLine = state.place ? lineAt(state.place).holders.map(({ number }) => number) : [];
  const choices = [...new Set([...holders, ...onLine])];
  // A line may have no code of its own, and a function that ran only briefly none at all.
  const chosen =
    state.compilation ??
    choices.reduce((best, next) => (timeIn(next) >= timeIn(best) ? next : best), choices[0]);
  if (!index.compilations[chosen]) {
    return [subjectBar(), nothing("It ran only in the interpreter, so it has no machine code.")];
  }
  const options = [...new Set([...choices, chosen])].map((value) =>
    element("option", { value, selected: value === chosen }, describeCompilation(value)),
  );
  const onchange = ({ target }) => go({ compilation: Number(target.value) });
  const select = element(
    "select",
    { id: "compilation", onchange, ariaLabel: "Compilation" },
    options,
  );
  return [subjectBar(select), await view(chosen)];
};

// Each entry ends with its place.
const listingView = (part, describe) => async () => {
  const details = await load("function", state.function);
  if (!details) return [subjectBar(), leftOut()];
  const entries = details[part];
  const row = (at) =>
    element("div.row", element("span.gutter", `${entries[at].at(-1)[1]}`), describe(entries[at]));
  const choose = (at) => go({ place: entries[at].at(-1), row: at });
  const isCut = entries.length === details.limit;
  return [
    subjectBar(isCut && element("span.dim", `only the first ${details.limit} rows`)),
    list({ id: part, label: part, count: entries.length, row, choose, current: state.row }),
  ];
};

const treeView = listingView("tree", ([depth, kind, detail]) => [
  element("span.nesting", { style: `width: ${depth * 14}px` }),
  element("span.keyword", kind),
  ` ${detail}`,
]);

const bytecodeView = listingView("bytecode", ([offset, text]) => {
  const [op] = text.split(" ", 1);
  return [element("span.gutter", `@${offset}`), element("span.keyword", op), text.slice(op.length)];
});

function assumptionItem({ text, holds, place }) {
  return element("div.call", text, !holds && element("b.bad", " broken"), " ", placeLink(place));
}

const inliningView = ofCompilation((number) => {
  const { calls, assumptions, owner } = index.compilations[number];
  const items = calls.map(({ callee, target, depth, objection, place }) =>
    element(
      "div.call",
      { style: `padding-left: ${depth * 16 - 12}px` },
      element("span.dim", "└ "),
      target === null ? callee : link(index.functions[target].name, () => openFunction(target)),
      objection
        ? element("span.bad", ` not inlined: ${objection} `)
        : element("span.good", " inlined "),
      placeLink(place),
    ),
  );
  return element(
    "div.padded",
    element("h2", `Calls with a known target, in this code of ${index.functions[owner].name}`),
    items.length ? items : element("span.dim", "None"),
    element("h2", "Assumptions"),
    assumptions.length ? assumptions.map(assumptionItem) : element("span.dim", "None"),
  );
});

// As `AssemblyLine::Kind` has them.
const [labelRow, sourceRow, nodeRow, instructionRow] = [0, 1, 2, 3];

// Gives each row its time, and the places that it comes from, the innermost first.
function annotate(assembly, samples) {
  let places = [];
  const rows = assembly.map(([kind, offset, text, comment, ...own]) => {
    if (kind === sourceRow) places = own;
    if (kind === labelRow && text.startsWith("exits")) places = [];
    return { kind, offset, text, comment, places, time: 0 };
  });
  const instructions = rows.filter(({ kind }) => kind === instructionRow);
  let at = 0;
  for (const [offset, time] of samples) {
    while (instructions[at + 1]?.offset <= offset) at++;
    instructions[at].time += time;
  }
  return rows;
}

const machineCodeView = ofCompilation(async (number) => {
  const assembly = await load("code", number);
  if (!assembly) return index.compilations[number].bytes ? leftOut() : nothing("It was abandoned.");
  const rows = annotate(assembly, index.compilations[number].samples);
  const [file, line] = state.place ?? [];
  const isOfLine = ({ places }) => places.some((place) => place[0] === file && place[1] === line);
  const hottest = (some) => some.reduce((a, b) => (b.time > a.time ? b : a), some[0]);
  const instructions = rows.filter(({ kind }) => kind === instructionRow);
  const most = hottest(instructions).time;
  const ofLine = instructions.filter(isOfLine);

  const parts = ({ kind, offset, text, comment, time }) => {
    if (kind === labelRow) return element("b", ` ${text}${comment && ` (${comment})`}:`);
    const hexadecimal = kind === instructionRow && offset.toString(16).padStart(4, "0");
    const gutters = [heat(time, most), element("span.gutter", hexadecimal)];
    if (kind === sourceRow)
      return [gutters, element("b.good", text), element("span.dim", `  ${comment}`)];
    if (kind === nodeRow) return [gutters, element("span.comment", `; ${text}`)];
    return [gutters, text.padEnd(34), comment && element("span.number", ` ; ${comment}`)].flat();
  };
  const row = (at) => element(`div.row.${isOfLine(rows[at]) ? "marked" : ""}`, parts(rows[at]));
  const choose = (at) => {
    const place = rows[at].places.find((each) => fileOf(each).owner !== "engine");
    if (place) go({ place, compilation: number, row: at });
  };
  const current = state.row ?? rows.indexOf(hottest(ofLine.length ? ofLine : instructions));
  return [
    !ofLine.length &&
      element(
        "div.bar.dim",
        `Line ${line} has no instruction of its own here. This is the hottest.`,
      ),
    list({ id: `code${number}`, label: "Machine code", count: rows.length, row, choose, current }),
  ];
});
