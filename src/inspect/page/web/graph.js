// The compiler's graph after each pass, drawn by the Iongraph viewer.

// The viewer puts the opcodes of the graph into innerHTML, after it has made arrows.
const escapeOpcode = (text) =>
  harmless(text)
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
      type: harmless(type),
      attributes: attribute ? [attribute] : [],
    };
  };
  const mir = blocks.map(([id, loopDepth, attributes, predecessors, successors, listed]) => {
    const instructions = state.states
      ? listed.map(instruction(escapeOpcode))
      : listed
          .filter((row) => rows[row][3] !== "RecoveredOnBailout")
          .map(instruction(withoutStates));
    return { id, ptr: id + 1, loopDepth, attributes, predecessors, successors, instructions };
  });
  const lir = (isLowered ? blocks : []).map((block) => {
    return {
      id: block[0],
      ptr: block[0] + 1,
      instructions: block.at(-1).map(instruction(harmless)),
    };
  });
  return { name, mir: { blocks: mir }, lir: { blocks: lir } };
}

// The viewer links the operands only of nodes, and not those of lowered instructions.
function linkVariables(viewport, graph) {
  for (const cell of viewport.querySelectorAll(".ig-ins-lir td:nth-child(2)")) {
    const parts = cell.textContent.split(/(?<=←.*)\bv(\d+)/).map((part, i) => {
      if (i % 2 === 0) return part;
      const use = element("span.ig-use.ig-highlightable", `v${part}`);
      use.dataset.igUse = part;
      use.onpointerdown = (event) => event.stopPropagation();
      use.onclick = () => graph.jumpToInstruction(Number(part), { zoom: 1 });
      return use;
    });
    cell.replaceChildren(...parts);
  }
}

function addGraphKeys(viewport, graph) {
  const rows = [...viewport.querySelectorAll(".ig-ins")];
  let at = -1;
  const moveTo = (next) => {
    rows[at]?.classList.remove("cursor");
    at = Math.max(0, Math.min(rows.length - 1, next));
    rows[at].classList.add("cursor");
    graph.jumpToInstruction(Number(rows[at].dataset.igInsId), { animate: false });
  };
  const zoom = (factor) => {
    graph.zoom *= factor;
    moveTo(at);
  };
  const actions = {
    ArrowDown: () => moveTo(at + 1),
    ArrowUp: () => moveTo(at - 1),
    PageDown: () => moveTo(at + 20),
    PageUp: () => moveTo(at - 20),
    Enter: () => rows[at]?.querySelector(".ig-ins-num").click(),
    "+": () => zoom(1.25),
    "-": () => zoom(0.8),
  };
  viewport.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const operand = rows[at]?.querySelectorAll(".ig-use")[event.key - 1]?.dataset.igUse;
    if (operand) moveTo(rows.findIndex((row) => row.dataset.igInsId === operand));
    else if (event.key in actions) actions[event.key]();
    else return;
    event.preventDefault();
  };
}

let shownGraph = null; // its view carries over to the next pass

// The viewer measures what it draws, so the viewport must be in the document.
function drawGraph(viewport, details, pass) {
  const kept = shownGraph?.details === details && shownGraph.graph.exportState();
  try {
    const graph = new window.IonGraph(viewport, passForViewer(details, pass));
    shownGraph = { details, graph };
    linkVariables(viewport, graph);
    addGraphKeys(viewport, graph);
    if (kept) {
      const isStillThere = graph.blocksByPtr.has(kept.lastSelectedBlockPtr);
      graph.restoreState(kept, { preserveSelectedBlockPosition: isStillThere });
      const followed = kept.highlightedInstructions.at(-1);
      if (followed) graph.jumpToInstruction(followed.ptr - 1, { animate: false });
    } else {
      graph.zoom = Math.max(0.7, Math.min(1, viewport.clientWidth / graph.size.x));
      graph.updatePanAndZoom();
    }
  } catch (error) {
    shownGraph = null;
    viewport.replaceChildren(element("div.empty.failure", `The viewer cannot draw this: ${error}`));
  }
}

const graphView = ofCompilation(async (compilation) => {
  const details = await load("graphs", compilation);
  if (!details) return leftOut();
  const { passes } = details;
  const current = Math.min(state.pass ?? 0, passes.length - 1);
  const row = (at) => {
    const [name, , blocks] = passes[at];
    const size = blocks.flatMap((block) => block[5]).length;
    const nodes = element("span.dim", { title: "nodes" }, size ? `${size}` : "same");
    return element(`div.choice.${size ? "" : "dim"}`, element("span.text", name), nodes);
  };
  const choose = (pass) => go({ compilation, pass });
  const onchange = ({ target }) => go({ compilation, pass: current, states: target.checked });
  const toggle = element("input", {
    id: "states",
    type: "checkbox",
    checked: state.states,
    onchange,
  });
  const viewport = element("div.viewport", { id: "graph", tabIndex: 0, ariaLabel: "Graph" });
  viewport.settle = () => drawGraph(viewport, details, current);
  const keys = "↑ ↓ move, 1 to 9 go to an operand, Enter follows a node, + − zoom";
  return [
    element(
      "div.two",
      list({
        id: "passes",
        label: "Passes",
        count: passes.length,
        row,
        choose,
        current,
        rowHeight: 24,
      }),
      viewport,
    ),
    element(
      "div.bar.legend",
      element("label", toggle, " Frame states"),
      element("span.dim.hint", keys),
    ),
  ];
});
