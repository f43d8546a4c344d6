// Views of the samples: the flame graph, and functions and lines by own and total time.

const narrowestBar = 0.003; // of the width
const barHeight = 22;

const sortedChildren = (bar) => [...bar.children.values()].sort((a, b) => b.total - a.total);

function pathOf(bar) {
  return bar.parent ? [...pathOf(bar.parent), sortedChildren(bar.parent).indexOf(bar)] : [];
}

function openBar(bar) {
  const place = bar.place ?? index.functions[bar.number]?.place;
  const isShown = place && fileOf(place).owner !== "engine";
  go({
    zoom: pathOf(bar),
    ...(isShown && { place, function: bar.number ?? functionAround(place) }),
  });
}

function flameView() {
  if (flameRoot.total === 0) return nothing("The program ended before it was sampled.");
  const zoomed = (state.zoom ?? []).reduce((bar, i) => sortedChildren(bar)[i] ?? bar, flameRoot);
  const status = element("div.bar.status", { ariaLive: "polite" });
  const describe = ({ name, total, own }) =>
    status.replaceChildren(
      element("b", name),
      element("span.dim", `total ${percent(total)} (${duration(total)}), own ${percent(own)}`),
    );
  const graph = element("div.flames");
  const buttons = new Map();
  let deepest = 0;

  function add(bar, depth, left, width) {
    const style = `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * barHeight}px`;
    const isChosen = bar === zoomed;
    const button = element(
      `button.flame.${bar.owner}`,
      {
        style,
        bar,
        tabIndex: isChosen ? 0 : -1,
        ariaCurrent: isChosen,
        onclick: () => openBar(bar),
      },
      bar.name,
      element("small", ` ${percent(bar.total)}`),
    );
    if (isChosen) button.id = "zoomed";
    button.onfocus = button.onpointerenter = () => describe(bar);
    buttons.set(bar, graph.appendChild(button));
    deepest = Math.max(deepest, depth);
  }
  function addTree(bar, depth, left) {
    add(bar, depth, left, bar.total / zoomed.total);
    for (const child of sortedChildren(bar)) {
      if (child.total < zoomed.total * narrowestBar) break;
      addTree(child, depth + 1, left);
      left += child.total / zoomed.total;
    }
  }
  const callers = [];
  for (let bar = zoomed.parent; bar; bar = bar.parent) callers.unshift(bar);
  callers.forEach((bar, depth) => add(bar, depth, 0, 1));
  addTree(zoomed, callers.length, 0);
  graph.style.height = `${(deepest + 1) * barHeight}px`;

  graph.onkeydown = (event) => {
    const { bar } = event.target;
    const row = bar.parent ? sortedChildren(bar.parent) : [];
    const moves = {
      ArrowUp: bar.parent,
      ArrowDown: sortedChildren(bar).find((child) => buttons.has(child)),
      ArrowLeft: row[row.indexOf(bar) - 1],
      ArrowRight: row[row.indexOf(bar) + 1],
    };
    if (!(event.key in moves)) return;
    buttons.get(moves[event.key])?.focus();
    event.preventDefault();
  };
  describe(zoomed);
  const keys = { user: "your code", package: "packages", engine: "built-ins", chore: "other" };
  const legend = Object.entries(keys).map(([owner, text]) =>
    element("span", element(`span.dot.${owner}`), text),
  );
  return [
    status,
    element("div.padded", { id: "flames" }, graph),
    element(
      "div.bar.legend",
      legend,
      element("span.dim.hint", "Callers are above. Choose a bar to zoom"),
    ),
  ];
}

// An entry has `own`, `total` and `place`.
function timeTable({ id, entries, nameOf, choose, isCurrent }) {
  const order = state.order === "total" ? "total" : "own";
  const sorted = entries.toSorted((a, b) => b[order] - a[order] || b.total - a.total);
  const most = (key) => entries.reduce((most, entry) => Math.max(most, entry[key]), 0);
  const [mostOwn, mostTotal] = [most("own"), most("total")];

  function makeList() {
    const wanted = filter.value.toLowerCase();
    const matches = (entry) =>
      `${nameOf(entry).textContent} ${fileOf(entry.place).name}`.toLowerCase().includes(wanted);
    const shown = wanted ? sorted.filter(matches) : sorted;
    if (shown.length === 0) return nothing(wanted ? "Nothing matches the filter." : "No samples.");
    const row = (at) =>
      element(
        "div.entry",
        meter(shown[at].own, mostOwn),
        meter(shown[at].total, mostTotal),
        nameOf(shown[at]),
        element("span.dim.where", formatPlace(shown[at].place)),
      );
    const current = shown.findIndex(isCurrent);
    const count = shown.length;
    return list({
      id,
      label: id,
      count,
      row,
      choose: (at) => choose(shown[at]),
      current,
      rowHeight: 26,
    });
  }

  const filter = element("input", {
    id: "filter",
    type: "search",
    value: state.filter ?? "",
    placeholder: "Filter by name or file",
    ariaLabel: "Filter",
    oninput() {
      amend({ filter: filter.value });
      filter.parentNode.nextSibling.replaceWith(makeList());
    },
  });
  const heading = (key, text, title) =>
    element(
      "button.order",
      { id: `by-${key}`, title, ariaPressed: order === key, onclick: () => go({ order: key }) },
      text,
    );
  return [
    element(
      "div.bar.headings",
      heading("own", "Own", "Its own time, with the built-ins that it calls. These add up."),
      heading("total", "Total", "With all that it calls"),
      filter,
    ),
    makeList(),
  ];
}

const functionsView = () =>
  timeTable({
    id: "functions",
    entries: index.functions.filter(({ place }) => fileOf(place).owner !== "engine"),
    nameOf: ({ name }) => element("span.text", name),
    choose: ({ number }) => openFunction(number),
    isCurrent: ({ number }) => number === state.function,
  });

async function linesView() {
  await Promise.all([...new Set(linesWithTime.map(({ place }) => fileOf(place)))].map(textOf));
  return timeTable({
    id: "lines",
    entries: linesWithTime,
    nameOf: ({ place }) =>
      element("code.text", (fileOf(place).text?.[place[1] - 1] ?? "").slice(0, 400).trim()),
    choose: ({ place }) => go({ place, function: functionAround(place) }),
    isCurrent: ({ place }) => place[0] === state.place?.[0] && place[1] === state.place[1],
  });
}
