// The declarations that a program needs, directly or through others, and what goes with them.
import { TOPICS } from "./topics.mjs";

const patterns = new Map();

// `names` are separated by bars.
export function mentions(text, names) {
  if (!patterns.has(names)) patterns.set(names, new RegExp(`\\b(?:${names})\\b`));
  return patterns.get(names).test(text);
}

export class World {
  #written = new Map();

  constructor(scope) {
    this.scope = scope;
  }

  provideFor(text) {
    for (const topic of TOPICS) {
      for (const [names, template] of Object.entries(topic.declarations ?? {})) {
        if (this.#written.has(names) || !mentions(text, names)) continue;
        const setup = topic.setups?.[names];
        const parts = {
          declaration: this.scope.expand(template),
          setup: setup && this.scope.expand(setup),
        };
        this.#written.set(names, parts);
        this.provideFor(`${parts.declaration}\n${parts.setup ?? ""}`);
      }
    }
  }

  // The values of one of the topics' tables, for what is declared, in the order of the topics.
  #select(table) {
    return TOPICS.flatMap((topic) => Object.entries(topic[table] ?? {})).filter(([names]) =>
      this.#written.has(names),
    );
  }

  has(names) {
    return this.#written.has(names);
  }

  changes() {
    return this.#select("changes").flatMap(([, templates]) => templates);
  }

  summaries() {
    return this.#select("summaries").map(
      ([, text]) => `try { ${text}; } catch (error) { failed(error); }`,
    );
  }

  write(part) {
    return this.#select("declarations").flatMap(([names]) => this.#written.get(names)[part] ?? []);
  }
}
