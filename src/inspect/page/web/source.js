// The source, with each line's share of the time and what was found on it.

// A longer line, as minified code has, takes several rows.
const longestRow = 500;

// A line of the user's also answers for what packages did for it.
const timeOf = ({ own, charged = 0 }) => Math.max(own, charged);

function rowsOf(file) {
  return (file.rows ??= file.text.flatMap((text, i) =>
    Array.from({ length: Math.ceil(text.length / longestRow) || 1 }, (_, part) => ({
      line: i + 1,
      start: part * longestRow,
    })),
  ));
}

function remark(finding) {
  const { advice, reason, compilation, milliseconds, isMain } = finding;
  const holder = compilation !== null && index.compilations[compilation];
  const whose = holder && ` (in the code of ${index.functions[holder.owner].name})`;
  return element(
    `div.remark.${advice ? "problem" : ""}`,
    isMain && element("b", `${percent(milliseconds)} `),
    prose(reason),
    element("span.dim", whose),
  );
}

function openMachineCode(place) {
  const compilation = bestHolder(place);
  go({ tab: "Machine code", place, function: functionAround(place), compilation });
}

async function sourceView() {
  if (!state.place) return [nothing("No source to show.")];
  const [id, markedLine, column] = state.place;
  const file = files.get(id);
  const hint = element("span.dim.hint", "Choose a line for its machine code");
  const title = element("div.bar", element("b", { title: file.name }, file.label), hint);
  if (!(await textOf(file))) return [title, nothing(`The text of ${file.name} could not be had.`)];

  const rows = rowsOf(file);
  const holds = ({ line, start }, place) =>
    line === place[1] && Math.floor(Math.max(place[2] - 1, 0) / longestRow) * longestRow === start;
  const most = [...file.lines.values()].reduce((most, line) => Math.max(most, timeOf(line)), 0);
  const row = (at) => {
    const { line, start } = rows[at];
    const facts = file.lines.get(line) ?? { own: 0, findings: [] };
    const isMarked = holds(rows[at], state.place);
    const text = file.text[line - 1].slice(start, start + longestRow);
    // The chosen line shows all of its notes too.
    const shown = facts.findings.filter(
      (one) => (one.isMain || isMarked) && holds(rows[at], one.place),
    );
    return element(
      `div.line.${isMarked ? "marked" : ""}`,
      element(
        "div.row",
        heat(start === 0 && timeOf(facts), most),
        element("span.gutter", start === 0 ? `${line}` : "↳"),
        highlight(text, line === markedLine && column ? column - 1 - start : -1),
      ),
      shown.map(remark),
    );
  };
  const choose = (at) => openMachineCode([id, rows[at].line, rows[at].start && rows[at].start + 1]);
  const current = rows.findIndex((each) => holds(each, state.place));
  const label = `Lines of ${file.label}`;
  return [title, list({ id: `file${id}`, label, count: rows.length, row, choose, current })];
}
