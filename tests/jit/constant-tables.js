// An array literal of constants is read from a table only while nothing has changed it.

for (const length of [4, 100]) {
  const literal = `[${Array.from({ length }, (_, i) => (i === 2 ? "'two'" : i * 1.5))}]`;
  const CHANGES = {
    "table[1] = 'new'": ["new", length],
    "alias[1] = 'new'": ["new", length],
    "table.length = 1": [undefined, 1],
    "table.shift()": ["two", length - 1],
    "table.pop()": [1.5, length - 1],
    "delete table[1]": [undefined, length],
    "table[1e7] = 0": [1.5, 1e7 + 1],
    "Reflect.apply(change, undefined, [table])": ["new", length],
    "if (changes) change(table)": ["new", length],
    "for (let i = 0; i < 2; i++) { if (i === 1) return [table[index], table.length]; table[1] = 'new'; }": ["new", length],
  };
  for (const [change, expected] of Object.entries(CHANGES)) {
    test(`${length} constants, and ${change}`, () => {
      const look = Function("change", `return function look(index, changes) {
        const table = ${literal}, alias = changes ? table : [0, 0];
        if (table[index] !== 1.5) return "stale";
        ${change};
        return [table[index], table.length];
      }`)((table) => { table[1] = "new"; });
      compile(look, 1, true);
      assertEqual([look(1, true), look(1, true)], [expected, expected]);
    });
  }

  test(`${length} constants, and an index that is not among them`, () => {
    const look = Function(`return function look(index) { return ${literal}[index]; }`)();
    compile(look, 1);
    assertEqual([look(2), look(length), look(-1), look("length")], ["two", undefined, undefined, length]);
    compile(look, length);
    Object.defineProperty(Array.prototype, 500, { get() { return this.fill(7); }, configurable: true });
    const leaked = look(500);
    delete Array.prototype[500];
    assertEqual([leaked.length, leaked[1], look(1), look(500)], [length, 7, 1.5, undefined]);
  });

  test(`${length} constants make a new array each time`, () => {
    const make = Function(`return function make() { return ${literal}; }`)();
    compile(make);
    make()[1] = "new";
    assertEqual([make() === make(), make()[1], make().length], [false, 1.5, length]);
  });
}
