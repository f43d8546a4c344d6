// What a program does with its functions: it warms them on ordinary values, and then surprises them
// with other values and with changes that break what their compiled code assumed.
import { times } from "./random.mjs";

const USUAL = "i|i|i|i & 7|(i & 7) + 1|(i & 3) + 1|i % 3|-1 - (i & 3)|i * 0.5|i * 12|3".split("|");

const INTEGER_SURPRISES = "0 0 0 1 -1 -8 8 9 31 32 65536 2147483647 -2147483648".split(" ");

const SURPRISES = [
  ..."-0 0.5 -1.5 NaN Infinity 4294967295 2**53 1e21".split(" "),
  ...'undefined null true false "3" "x" "" "\\u1234" 1n [] [4] Symbol.species'.split(" "),
  "{ valueOf() { g0++; return 3; } }",
  "{ valueOf: () => tick(1.5) }",
];

export class Schedule {
  // `subjects` are the functions to make hot, and `helpers` those that they share. `changes` are
  // templates. `scale` multiplies the number of ordinary calls.
  constructor(scope, { subjects, helpers, changes, scale, usesFuse, usesLaps }) {
    Object.assign(this, { scope, subjects, helpers, changes, scale, usesFuse, usesLaps });
    this.random = scope.random;
    this.usual = this.#chooseUsual();
  }

  phases() {
    const { random } = this;
    return [
      ...times(random.pick([0, 0, 1, 3, 6]), () => this.#change()),
      ...this.helpers.filter(() => random.oneIn(2)).map((helper) => this.#burst(helper, SURPRISES)),
      ...(this.usesLaps && random.oneIn(2) ? [this.#longLoop()] : []),
      ...this.subjects.filter(() => random.oneIn(2)).map((subject) => this.#warm(subject, 40)),
      this.#warm(this.subjects.at(-1), 300),
      ...times(6, () => [
        this.#surprise(),
        this.#warm(this.#subject(), random.pick([6, 30, 120, 200])),
      ]).flat(),
    ];
  }

  #chooseUsual() {
    return times(3, (position) =>
      position === 0 && this.random.oneIn(2) ? "i" : this.random.pick(USUAL),
    );
  }

  #subject() {
    return this.random.oneIn(2) ? this.subjects.at(-1) : this.random.pick(this.subjects);
  }

  #run(subject, count, values) {
    return `run(${subject}, ${count}, (i) => [${values.join(", ")}]);`;
  }

  #warm(subject, count) {
    return this.#run(subject, Math.ceil(count * this.scale), this.usual);
  }

  #mixIn(surprises, write = (surprise) => surprise) {
    const certain = this.random.below(this.usual.length);
    return this.usual.map((value, position) =>
      position === certain || this.random.oneIn(3)
        ? write(this.random.pick(surprises), value)
        : value,
    );
  }

  // Compiled code is kept through its first two exits.
  #burst(subject, surprises) {
    return times(2, () => this.#run(subject, 3, this.#mixIn(surprises))).join("\n");
  }

  #changeText() {
    return this.scope.expand(this.random.pick(this.random.pick(this.changes)));
  }

  #change() {
    return `attempt(() => {\n${this.#changeText()};\n});`;
  }

  #longLoop() {
    const calls = this.#run(this.subjects.at(-1), 2, this.usual);
    return `laps = ${Math.ceil(400 * this.scale)};\n${calls}\nlaps = 3;`;
  }

  #newHabits(subject) {
    this.usual = this.#chooseUsual();
    return this.#warm(subject, 8);
  }

  #surprise() {
    const { random } = this;
    const subject = this.#subject();
    const anything = [...INTEGER_SURPRISES, ...SURPRISES];
    const nowAndThen = (surprise, value) => `i & 15 ? ${value} : ${surprise}`;
    const inTheMiddle = () =>
      `fuse = ${random.below(9)};\neffect = () => {\n${this.#changeText()};\n};`;
    return random.pick([
      () => this.usual.map((_, at) => this.#run(subject, 1, this.usual.with(at, "0"))).join("\n"),
      () => this.#burst(subject, INTEGER_SURPRISES),
      () => this.#burst(subject, anything),
      () => this.#run(subject, 100, this.#mixIn(anything, nowAndThen)),
      () => this.#newHabits(subject),
      () => this.#change(),
      () => `${this.#change()}\n${this.#change()}`,
      () => (this.usesFuse ? inTheMiddle() : this.#change()),
      ...(this.usesLaps ? [() => this.#longLoop()] : []),
    ])();
  }
}
