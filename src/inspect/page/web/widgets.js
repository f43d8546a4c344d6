// The parts that views are made of. All that comes from the program goes in as text, not markup.

const $ = (id) => document.getElementById(id);
// These would turn the text after them around.
const harmless = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

// The name is like "div.row.marked". Properties may be left out.
function element(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (rest[0]?.constructor === Object) Object.assign(node, rest.shift());
  for (const child of rest.flat(2)) {
    if (child) node.append(typeof child === "string" ? harmless(child) : child);
  }
  return node;
}

const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", part) : part));
const sentence = (text) => prose(text[0].toUpperCase() + text.slice(1) + ".");
const nothing = (...text) => element("div.empty", text);
const leftOut = () => nothing("Left out to keep the page small: only the hottest code has this.");
const link = (text, onclick) => element("button.link", { onclick }, text);
const placeLink = (place) => place && link(formatPlace(place), () => go({ place }));

function heat(time, most) {
  if (fraction(time) < 0.0005) time = 0;
  const style = `--heat: ${time ? 0.12 + (0.5 * time) / most : 0}`;
  return element("span.gutter.heat", { style }, time && percent(time));
}

function meter(time, most) {
  const style = `--size: ${(100 * time) / (most || 1)}%`;
  return element("span.meter", { style, title: duration(time) }, percent(time));
}

const keywords =
  "async await break case catch class const continue default delete do else export extends false " +
  "finally for function if import in instanceof let new null of return static super switch this " +
  "throw true try typeof undefined var void while yield";
const token = new RegExp(
  String.raw`(?<comment>//.*|/\*.*?(?:\*/|$)|^\s*\*[ /].*)|(?<string>(["'\x60])(?:\\.|(?!\3)[^\\])*\3)|` +
    String.raw`(?<![\w$.])(?:(?<number>\d[\w.]*)|(?<keyword>${keywords.replaceAll(" ", "|")})\b)`,
  "g",
);

function colour(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(token)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(text.slice(end, match.index), element(`span.${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

// Marks the word that starts at an offset, if one is given.
function highlight(text, offset = -1) {
  if (offset < 0 || offset >= text.length) return element("span.text", colour(text));
  const [word] = /^(?:[\w$]+|.)/su.exec(text.slice(offset));
  const after = text.slice(offset + word.length);
  return element("span.text", colour(text.slice(0, offset)), element("mark", word), colour(after));
}

// A list of any length, whose rows are made when they come near the view. It is one stop for Tab;
// the arrow keys move through it, and Enter or a click chooses a row.
function list({ id, label, count, row, choose, current = -1, rowHeight = 20 }) {
  const chunkSize = 64;
  const box = element("div.list", { id, tabIndex: 0, role: "listbox", ariaLabel: label });
  const watcher = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && fill(entry.target.number)),
    { root: box, rootMargin: "400px" },
  );
  const chunks = Array.from({ length: Math.ceil(count / chunkSize) }, (_, number) => {
    const style = `height: ${Math.min(chunkSize, count - number * chunkSize) * rowHeight}px`;
    return element("div", { number, style });
  });
  for (const chunk of chunks) watcher.observe(box.appendChild(chunk));

  function fill(number) {
    const chunk = chunks[number];
    if (!chunk || chunk.firstChild) return;
    chunk.style.height = "";
    for (let at = number * chunkSize; at < Math.min(count, (number + 1) * chunkSize); at++) {
      chunk.append(Object.assign(row(at), { id: `${id}-${at}`, role: "option", at }));
    }
  }

  let cursor = current;
  function moveTo(at, block) {
    box.querySelector('[aria-selected="true"]')?.removeAttribute("aria-selected");
    cursor = Math.max(0, Math.min(count - 1, at));
    const number = Math.floor(cursor / chunkSize);
    [number - 1, number, number + 1].forEach(fill);
    const target = chunks[number].children[cursor % chunkSize];
    target.ariaSelected = true;
    box.setAttribute("aria-activedescendant", target.id);
    if (block) target.scrollIntoView({ block, inline: "start" });
  }

  box.onclick = ({ target }) => {
    const chosen = target.closest('[role="option"]');
    if (!chosen || target.closest("button") || !getSelection().isCollapsed) return;
    moveTo(chosen.at);
    choose?.(cursor);
  };
  box.onkeydown = (event) => {
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 20,
      PageUp: -20,
      End: count,
      Home: -count,
    };
    if (event.target !== box || count === 0) return;
    if (event.key in steps) moveTo(cursor + steps[event.key], "nearest");
    else if (event.key === "Enter" && cursor >= 0) choose?.(cursor);
    else return;
    event.preventDefault();
  };
  // For when it is in the document.
  box.settle = (top) => {
    if (top !== undefined) box.scrollTop = top;
    if (current >= 0 && current < count) moveTo(current, top === undefined ? "center" : "nearest");
  };
  return box;
}
