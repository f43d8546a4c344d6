// What the tests of graphs are written with.
/* exported optimizes */
"use strict";

var optimizes;

{
  // Gives each distinct match the next number, in order of appearance.
  const renumber = (text, pattern, prefix) => {
    const numbers = new Map();
    return text.replace(pattern, (name) => {
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      return prefix + numbers.get(name);
    });
  };

  // A test that only the next node uses is shown in its place.
  const inlineTests = (text) =>
    text.replace(/^ +(v\d+) = (.*) : boolean\n( +(?:Guard|Branch|Verify).*?) \1\b/gm, (whole, name, test, user) =>
      text.split(new RegExp(`${name}\\b`)).length === 3 ? `${user} ${test}` : whole,
    );

  // Leaves out frame states, and whatever depends on addresses or on the order of cell kinds.
  const tidy = (listing) => {
    let text = listing
      .replace(/^graph of .*\n/, "")
      .replace(/^.* = (FrameState|ObjectState|VirtualObject).*\n| \(v\d+\)/gm, "")
      .replace(/Verify\[\d+\]/g, "Verify")
      .replace(/HasKind\[\d+\.\.\d+\]/g, "HasKind")
      // The hash of a shape's address, which may have any sign and length, counts as a cell.
      .replace(/(Int32Multiply \S+ -?\d{10} .*\n.* Int32Add \S+) -?\d+/g, "$1 1000000")
      .replace(/0x[\da-f]+/g, "address");
    text = renumber(inlineTests(text), /\bv\d+/g, "v");
    text = renumber(text, /\bb\d+/g, "b");
    return renumber(text, /@[\da-f]+|-?\b\d{7,9}\b/g, "cell");
  };

  // Compiles `code` and its `twin`, which must not be optimized in the same way, and prints their
  // graphs. Both are warmed up with the arguments that `warm` returns, unless the twin has its own
  // `warmTwin`. One graph `has` or `lacks` a pattern, `inLoops` or anywhere, and the twin's does the
  // opposite. Then `check` tries both, while they are compiled.
  optimizes = (title, { code, twin, warm, warmTwin = warm, has, lacks, inLoops, check }) =>
    test(title, () => {
      const graphs = [compile(code, ...warm()), compile(twin, ...warmTwin())];
      const [own, other] = graphs.map((graph) => (inLoops ? graph.loops : graph.all));
      assertHas(has ? own : other, has ?? lacks);
      assertLacks(has ? other : own, has ?? lacks);
      console.log(`# ${title}\n\n${tidy(graphs[0].all)}\ntwin\n${tidy(graphs[1].all)}`);
      check(code, twin);
    });
}
