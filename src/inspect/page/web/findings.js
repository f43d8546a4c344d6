// The report: the costliest lines, each with its cause and what to change.

const notesAtOnce = 50;

async function excerpt(place) {
  const line = (await textOf(fileOf(place)))?.[place[1] - 1];
  if (!line) return null;
  const column = place[2] - 1;
  const start = Math.max(Math.min(line.search(/\S/), column), line.length > 140 ? column - 50 : 0);
  return element("pre", highlight(line.slice(start, start + 140), column - start));
}

// How the input grew, from the first tenth of the runs to the last.
function growth({ first, average, last, unit }) {
  const step = (name, size) =>
    element(
      "div",
      element("span.dim", name),
      element("span.track", element("span", { style: `width: ${(100 * size) / last}%` })),
      `${Math.round(size).toLocaleString("en")} ${unit}`,
    );
  return element(
    "div.growth",
    step("at first", first),
    step("on average", average),
    step("at last", last),
  );
}

async function findingCard(finding, rank) {
  const { kind, place, count, milliseconds, advice, related, owner, work } = finding;
  const { name } = index.functions[owner];
  const item = ({ label, place }) => element("li", prose(label), " ", placeLink(place));
  return element(
    `article.finding.${advice ? "problem" : ""}`,
    { style: `--size: ${100 * Math.min(1, fraction(milliseconds))}%` },
    element(
      "div.top",
      rank && element("span.rank", `${rank}`),
      link(`${formatPlace(place)}, in ${name}`, () => go({ place, function: owner })),
      element("span.tag", kind.replaceAll("-", " ").replace("built in", "built-in")),
      count > 1 && element("span.dim", `${count} times`),
      element("span.cost", element("b", percent(milliseconds)), ` ${duration(milliseconds)}`),
    ),
    element("p", sentence(finding.reason)),
    await excerpt(place),
    work?.grows && growth(work),
    related.length && element("ul", related.map(item)),
    advice && element("p.advice", element("b", "To change: "), prose(advice)),
    lineAt(place).holders.length && link("Machine code →", () => openMachineCode(place)),
  );
}

function notesView(notes) {
  const cards = element("div");
  const more = element("button.more", { id: "more" });
  const update = () => {
    const left = notes.length - cards.childElementCount;
    more.textContent = `Show ${left > notesAtOnce ? `${notesAtOnce} of ` : ""}${left} smaller findings and notes`;
    more.hidden = left === 0;
  };
  more.onclick = async () => {
    document.body.ariaBusy = true;
    const next = notes.slice(cards.childElementCount, cards.childElementCount + notesAtOnce);
    const made = await Promise.all(next.map((note) => findingCard(note)));
    cards.append(...made);
    made[0].querySelector("button").focus();
    update();
    document.body.ariaBusy = false;
  };
  update();
  return [cards, more];
}

async function findingsView() {
  const main = index.findings.filter(({ isMain }) => isMain);
  const notices = [
    index.failed && "The program failed, so this may not be all of its work.",
    ...index.warnings,
  ];
  return element(
    "div.padded",
    notices.map((text) => text && element("p.notice", text)),
    element("h2", index.verdict ?? "Where the time went, the costliest first"),
    await Promise.all(main.map((finding, i) => findingCard(finding, i + 1))),
    notesView(index.findings.filter(({ isMain }) => !isMain)),
  );
}
