// Expands templates into source text. README.md describes the notation.
//
// A program uses only a few productions of each rule, and uses those often. One that mixed them all
// would soon make every guess fail, and then test nothing but generic code.

// Code calls only what has a lower rank than its own, so every program ends.
export const Rank = { accessor: 0, helper: 10, method: 20, constructor: 30, subject: 40 };

// A production that is available only where `condition(scope)` holds.
export const when = (condition, ...productions) =>
  productions.map((production) => ({ condition, production }));

export const above = (rank, ...productions) => when((scope) => scope.rank > rank, ...productions);

// A name of this kind from the scope, to read or to assign.
export const nameOf = (kind) =>
  when(
    (scope) => scope.names[kind].length > 0,
    (scope) => scope.random.pick(scope.names[kind]),
  );

export const NO_NAMES = {
  number: [],
  string: [],
  array: [],
  receiver: [],
  object: [],
  closure: [],
};

// What one program has chosen from the topics.
export class Grammar {
  #choices = new Map();
  #nameCount = 0;

  constructor(random, topics, allTopics) {
    this.random = random;
    this.topics = topics;
    this.allTopics = allTopics;
  }

  // The same answer throughout the program.
  once(key, choose) {
    if (!this.#choices.has(key)) this.#choices.set(key, choose());
    return this.#choices.get(key);
  }

  freshName(prefix) {
    return prefix + this.#nameCount++;
  }

  productionsOf(rule) {
    return this.once(`@${rule}`, () => {
      const chosen = this.topics.flatMap((topic) => this.#choose(topic, rule));
      if (chosen.length > 0) return chosen;
      // A topic may use a rule that only others have. The first of those provides it.
      const provider = this.allTopics.find((topic) => topic.always?.[rule] ?? topic.some?.[rule]);
      return provider ? this.#choose(provider, rule) : [];
    });
  }

  #choose(topic, rule) {
    const optional = topic.some?.[rule];
    const chosen = [
      ...(topic.always?.[rule] ?? []).flat(),
      ...(optional ? this.random.few(3, optional.flat()) : []),
    ];
    return chosen.map((entry) => ({ topic, production: entry, ...(entry.condition && entry) }));
  }
}

// A place in a program, and what code may do there.
export class Scope {
  names = NO_NAMES;
  counters = []; // of the loops around, which are only read
  rank = Rank.subject;
  depth = 1; // how much deeper an expression may nest
  nesting = 0; // the same for statements
  result = "@stored"; // what the function returns
  label = null; // of a loop around
  isInLoop = false;
  isStrict = false;
  isAsync = false;
  isGenerator = false;
  hasThis = false;

  constructor(grammar) {
    this.grammar = grammar;
    this.random = grammar.random;
  }

  with(changes) {
    return Object.assign(new Scope(this.grammar), this, changes);
  }

  // With a new name, which is used more often than all others of its kinds together. Faults need
  // several uses of one value.
  focusedOn(name, ...kinds) {
    const names = { ...this.names };
    for (const kind of kinds) {
      const others = [...new Set(names[kind])];
      names[kind] = [...others, ...Array(2 * others.length + 1).fill(name)];
    }
    return this.with({ names });
  }

  expand(template) {
    if (typeof template === "function") return template(this);
    return template.replace(/@(?:\{([^}]*)\}|(\w+))/g, (hole, words, rule) =>
      rule ? this.#produce(rule) : this.#pickWord(words),
    );
  }

  #pickWord(words) {
    const chosen = this.grammar.once(words, () => this.random.few(4, words.split(/\s+/)));
    return this.expand(this.random.pick(chosen));
  }

  #available(rule) {
    // An accessor may run at any property access, so it keeps to the core of the grammar.
    return this.grammar
      .productionsOf(rule)
      .filter(({ topic }) => topic.isCore || this.rank > Rank.accessor)
      .filter(({ condition }) => !condition || condition(this));
  }

  #produce(rule) {
    const leaves = this.#available(`${rule}Leaf`);
    const isNested = leaves.length > 0;
    const mayDescend = !isNested || (this.depth > 0 && !this.random.oneIn(6));
    const branches = mayDescend ? this.#available(rule) : [];
    if (branches.length === 0 && !isNested) throw new Error(`Nothing can produce @${rule} here`);
    if (branches.length === 0) return this.expand(this.random.pick(leaves).production);
    const inner = isNested ? this.with({ depth: this.depth - 1 }) : this;
    return inner.expand(this.random.pick(branches).production);
  }
}
