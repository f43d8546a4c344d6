// The tabs, and the selection, which lives in the address so that Back and reloading keep it.

const tabs = {
  Findings: findingsView,
  "Flame graph": flameView,
  Functions: functionsView,
  Lines: linesView,
  "Machine code": machineCodeView,
  Graph: graphView,
  Inlining: inliningView,
  Bytecode: bytecodeView,
  "Syntax tree": treeView,
  Classes: classesView,
};

let state;
let lastRender = Promise.resolve();
const shownKeys = {};

function readAddress() {
  const first = index.findings.find(({ isMain }) => isMain) ?? index.findings[0];
  const usual = { tab: "Findings", function: first?.owner ?? 0 };
  usual.place = first?.place ?? index.functions[0]?.place;
  try {
    const read = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    const fits =
      Object.hasOwn(tabs, read.tab) && index.functions[read.function] && fileOf(read.place);
    return fits ? read : usual;
  } catch {
    return usual; // there is none, or it is of another run
  }
}

const addressOf = (selection) => `#${encodeURIComponent(JSON.stringify(selection))}`;

// Changes the selection, with no step in the history.
function amend(changes) {
  history.replaceState(null, "", addressOf(Object.assign(state, changes)));
}

function go(changes) {
  const next = { ...state, row: undefined };
  if ("function" in changes) Object.assign(next, { compilation: undefined, pass: undefined });
  if (changes.tab) next.filter = undefined;
  Object.assign(next, changes);
  next.function ??= state.function;
  if (addressOf(next) === addressOf(state)) return;
  history.pushState(null, "", addressOf((state = next)));
  render();
}

function openFunction(number, changes) {
  go({ function: number, place: index.functions[number].place, ...changes });
}

// A pane is made anew only if its key has changed. Its focus and scrolling carry over by id.
async function fillPane(pane, key, view) {
  if (shownKeys[pane.id] === JSON.stringify(key)) return;
  shownKeys[pane.id] = JSON.stringify(key);
  const content = [await view()].flat(2).filter(Boolean);
  const focused = pane.contains(document.activeElement) && document.activeElement;
  const scrollers = [...pane.querySelectorAll(".list, .padded[id]")];
  const tops = new Map(scrollers.map(({ id, scrollTop }) => [id, scrollTop]));
  const isLocal = (id) => pane.id === "view" || focused?.id === id;
  pane.replaceChildren(...content);
  for (const part of pane.querySelectorAll(".list, .viewport, .padded[id]")) {
    const top = isLocal(part.id) ? tops.get(part.id) : undefined;
    if (part.settle) part.settle(top);
    else part.scrollTop = top ?? 0;
  }
  if (!focused) return;
  const heir =
    $(focused.id) ?? pane.querySelector(".list, #zoomed") ?? pane.querySelector("button");
  heir?.focus({ preventScroll: true });
}

function render() {
  document.body.ariaBusy = true;
  const thisRender = (lastRender = lastRender
    .then(async () => {
      for (const button of $("tabs").children) {
        const isChosen = button.textContent === state.tab;
        Object.assign(button, { ariaSelected: isChosen, tabIndex: isChosen ? 0 : -1 });
        if (isChosen) button.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
      // These stay as they are when one of their links only moves the source.
      const key =
        state.tab === "Findings"
          ? state.tab
          : state.tab === "Inlining" || state.tab === "Classes"
            ? { ...state, place: null }
            : state;
      const hasProgram = index.functions.length > 0 || state.tab === "Findings";
      await fillPane($("view"), key, hasProgram ? tabs[state.tab] : () => nothing("Nothing ran."));
      await fillPane($("source"), state.place ?? null, sourceView);
    })
    .catch(reportError));
  thisRender.then(() => (document.body.ariaBusy = lastRender !== thisRender));
}

function showSummary() {
  const words = { collecting: "garbage", outside: "loading and events" };
  const parts = ["compiled", "interpreted", "collecting", "compiling", "outside", "waiting"]
    .map((name) => [name, index.milliseconds[name]])
    .filter(([, time]) => fraction(time) >= 0.005);
  const stripes = parts.map(([name, time]) => element(`span.${name}`, { style: `flex: ${time}` }));
  const keys = parts.map(([name, time]) =>
    element(
      "span",
      element(`span.dot.${name}`),
      `${words[name] ?? name} ${Math.round(100 * fraction(time))}%`,
    ),
  );
  $("summary").append(
    element("b", duration(index.milliseconds.run)),
    element("div.split", stripes),
    ...keys,
  );
}

function showTabs() {
  const names = Object.keys(tabs);
  for (const tab of names) {
    $("tabs").append(element("button", { role: "tab", onclick: () => go({ tab }) }, tab));
  }
  $("tabs").onkeydown = (event) => {
    const at = names.indexOf(event.target.textContent);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    const tab = names.at(next % names.length);
    $("tabs").children[names.indexOf(tab)].focus();
    go({ tab });
    event.preventDefault();
  };
}

function followAddress() {
  state = readAddress();
  render();
}

loadIndex().then(() => {
  showSummary();
  showTabs();
  addEventListener("popstate", followAddress);
  followAddress();
});
