// What a program does with its functions: it warms them on ordinary values, and then surprises them
// with other values and with changes that break what their compiled code assumed.
import { times } from "./random.mjs";

const USUAL = "i|i|i|i & 7|(i & 7) + 1|(i & 3) + 1|i % 3|-1 - (i & 3)|i * 0.5|i * 12|3".split("|");

const INTEGER_SURPRISES = "0 0 0 1 -1 -8 8 9 31 32 65536 2147483647 -2147483648".split(" ");

const OTHER_SURPRISES = [
  ..."-0 0.5 -1.5 NaN Infinity 4294967295 2**53 1e21".split(" "),
  ...'undefined null true false "3" "x" "" "\\u1234" 1n [] [4] Symbol.species'.split(" "),
  "{ valueOf() { g0++; return 3; } }",
  "{ valueOf: () => tick(1.5) }",
];

const PLAIN = ["0", "1", "0.5", "4.5"];

const SURPRISES = [...INTEGER_SURPRISES, ...OTHER_SURPRISES];

export class Schedule {
  // `warmth` is the number of calls that makes a function hot.
  constructor(scope, world, subjectCount, warmth) {
    this.scope = scope;
    this.random = scope.random;
    this.warmth = warmth;
    this.subjects = times(subjectCount, (index) => `f${index}`);
    this.helpers = ["h0", "h1", "h2", "test0", "test1"].filter((helper) => world.has(helper));
    this.changes = world.changes();
    this.usesFuse = world.has("tick|fuse");
    this.usesLaps = world.has("laps");
  }

  phases() {
    const { random } = this;
    const some = (names) => names.filter(() => !random.oneIn(3));
    return [
      this.#newHabits(),
      ...times(random.pick([0, 0, 0, 1, 2, 4]), () => this.#change()),
      ...some(this.helpers).map((helper) => this.#burst(helper, OTHER_SURPRISES)),
      ...(this.usesLaps && random.oneIn(2) ? [this.#longLoop()] : []),
      ...some(this.subjects.slice(0, -1)).map((subject) => this.#warm(subject, 0.1)),
      this.#warm("probe", 1.2),
      this.#sweep("probe"),
      this.#warm(this.subjects.at(-1), 1),
      ...(random.oneIn(2) ? [this.#sweep(this.subjects.at(-1))] : []),
      ...times(5, () => [
        this.#surprise(),
        this.#warm(this.#subject(), random.pick([0.02, 0.1, 0.5, 1])),
      ]).flat(),
    ];
  }

  #subject() {
    return this.random.oneIn(2) ? this.subjects.at(-1) : this.random.pick(this.subjects);
  }

  #newHabits() {
    const values = times(3, (at) =>
      at === 0 && this.random.oneIn(2) ? "i" : this.random.pick(USUAL),
    );
    return `usual = (i) => [${values.join(", ")}];`;
  }

  #warm(subject, share) {
    return `run(${subject}, ${Math.ceil(share * this.warmth)});`;
  }

  // Values for some of the arguments, by position.
  #replacements(surprises) {
    const certain = this.random.below(3);
    const positions = [0, 1, 2].filter((at) => at === certain || this.random.oneIn(3));
    return `{ ${positions.map((at) => `${at}: ${this.random.pick(surprises)}`).join(", ")} }`;
  }

  // Compiled code is kept through its first two exits.
  #burst(subject, surprises) {
    return times(2, () => `run(${subject}, 3, ${this.#replacements(surprises)});`).join("\n");
  }

  // One integer as each argument in turn.
  #sweep(subject) {
    const value = this.random.oneIn(2) ? 0 : this.random.pick(INTEGER_SURPRISES);
    return times(3, (at) => `run(${subject}, 1, { ${at}: ${value} });`).join("\n");
  }

  // The same arguments for so long that code is compiled anew, from feedback that has gone stale.
  #dwell(subject) {
    const values = times(3, () => this.random.pick(this.random.oneIn(2) ? PLAIN : SURPRISES));
    return `run(${subject}, ${this.warmth}, [${values.join(", ")}]);`;
  }

  #changeText() {
    return this.scope.expand(this.random.pick(this.changes));
  }

  #change() {
    return `try {\n${this.#changeText()};\n} catch (error) { failed(error); }`;
  }

  #changeInTheMiddle() {
    return `fuse = ${this.random.below(9)};\neffect = () => {\n${this.#changeText()};\n};`;
  }

  #longLoop() {
    return `laps = ${this.warmth};\nrun(${this.subjects.at(-1)}, 2);\nlaps = 3;`;
  }

  #surprise() {
    const subject = this.#subject();
    return this.random.pick([
      () => this.#sweep(subject),
      () => this.#burst(subject, INTEGER_SURPRISES),
      () => this.#burst(subject, SURPRISES),
      () => `run(${subject}, ${this.warmth >> 1}, ${this.#replacements(SURPRISES)}, 8);`,
      () => this.#newHabits(),
      () => this.#change(),
      () => `${this.#change()}\n${this.#dwell(subject)}`,
      () => `${this.#change()}\n${this.#change()}\n${this.#dwell("probe")}`,
      () => `${this.#change()}\n${this.#dwell("probe")}\n${this.#warm("probe", 0.5)}`,
      () => `${this.#change()}\n${this.#burst(subject, SURPRISES)}`,
      () => (this.usesFuse ? this.#changeInTheMiddle() : this.#change()),
      ...(this.usesLaps ? [() => this.#longLoop()] : []),
    ])();
  }
}
