// The program's classes, their methods, and the code that depends on them.

function ancestry(number) {
  const chain = [];
  for (; number !== null; number = index.classes[number].parent) chain.push(index.classes[number]);
  return chain;
}

function classDetails(number) {
  const chain = ancestry(number);
  const heirs = index.classes.filter((_, other) => ancestry(other).includes(chain[0], 1));
  const table = new Map();
  for (const holder of chain.toReversed()) {
    for (const method of holder.methods) {
      table.set(method.key, { ...method, holder, overrides: table.get(method.key)?.holder });
    }
  }
  const methods = [...table.values()].map(({ key, holder, overrides, isFinal, place }) => {
    const overriders = heirs.filter((heir) => heir.methods.some((method) => method.key === key));
    const names = overriders.map(({ name }) => name).join(", ");
    return element(
      "div.call",
      element(`code.${holder === chain[0] ? "" : "dim"}`, `${holder.name}.${key} `),
      placeLink(place),
      isFinal && !names && element("span.good", " assumed not overridden"),
      names && element("span.bad", ` overridden in ${names}`),
      overrides && element("span.dim", ` overrides that of ${overrides.name}`),
    );
  });
  const dependents = chain[0].dependents.map(([compilation, numbers]) => {
    const { owner, assumptions } = index.compilations[compilation];
    const open = () => openFunction(owner, { compilation, tab: "Inlining" });
    const items = numbers.map((each) => element("li", assumptionItem(assumptions[each])));
    return element("div", link(index.functions[owner].name, open), element("ul", items));
  });
  return element(
    "div.padded",
    element("h2", chain.map(({ name }) => name).join(" extends "), " ", placeLink(chain[0].place)),
    methods.length ? methods : element("span.dim", "No methods"),
    element("h2", "Code that depends on it"),
    dependents.length ? dependents : element("span.dim", "None"),
  );
}

function classesView() {
  const { classes } = index;
  if (!classes.length) return nothing("No class of the program has had an instance.");
  const current = classes[state.class] ? state.class : 0;
  const row = (at) =>
    element(
      "div.choice",
      { style: `padding-left: ${12 * Math.min(ancestry(at).length, 8)}px` },
      element("span.text", classes[at].name),
      element("span.dim", { title: "dependents" }, `${classes[at].dependents.length || ""}`),
    );
  const choose = (at) => go({ class: at, place: classes[at].place });
  return element(
    "div.two",
    list({
      id: "classes",
      label: "Classes",
      count: classes.length,
      row,
      choose,
      current,
      rowHeight: 24,
    }),
    classDetails(current),
  );
}
