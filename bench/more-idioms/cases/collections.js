// Everyday operations on arrays, maps and sets.

idioms["group-by"] = () => {
  const some = records.slice(0, 32);
  return (i) => Object.groupBy(some, (r) => (r.id + i) % 3 ? "kept" : "left").kept.length;
};

idioms["group-in-map"] = () => {
  const some = records.slice(0, 32);
  return () => {
    const groups = new Map();
    for (const r of some) {
      if (!groups.has(r.id % 5)) groups.set(r.id % 5, []);
      groups.get(r.id % 5).push(r);
    }
    return groups.size;
  };
};

idioms["set-operations"] = () => {
  const [left, right] = [new Set(range(16)), new Set(range(16, (i) => 2 * i))];
  return () => left.union(right).size + left.intersection(right).size;
};

idioms["iterator-helpers"] = () => {
  const some = range(16);
  return () => some.values().filter((n) => n % 2).map((n) => n * n).take(5).toArray().length;
};

idioms["sorted-copy"] = () => {
  const some = records.slice(0, 24);
  return (i) => some.toSorted((a, b) => (a.name < b.name ? -1 : 1)).at(i % 24).id;
};

idioms["copy-with"] = () => {
  const some = range(12);
  return (i) => some.with(i % 12, -1).toReversed().findLastIndex((n) => n < 0);
};

idioms["swap-by-pattern"] = () => {
  const some = range(64);
  return (i) => {
    const [a, b] = [i & 63, (i * 7) & 63];
    [some[a], some[b]] = [some[b], some[a]];
    return some.length;
  };
};

idioms["matrix"] = () => (i) => {
  const rows = Array.from({ length: 6 }, () => new Array(6).fill(i));
  return rows[0].map((_, column) => rows.map((row) => row[column]))[5][5];
};

idioms["flatten"] = () => {
  const nested = [[1, 2, [3, 4]], 5, [[6], [7, [8]]]];
  return () => nested.flat(Infinity).length;
};

idioms["queue"] = () => (i) => {
  const queue = [1];
  let sum = 0;
  while (queue.length > 0) {
    const n = queue.shift();
    sum += n;
    if (n < 16) queue.push(2 * n, 2 * n + 1);
  }
  return sum + i;
};

idioms["largest"] = () => {
  const some = records.slice(0, 16);
  return () => Math.max(...some.map((r) => r.price));
};

idioms["copy-map"] = () => {
  const map = new Map(words.slice(0, 12).map((word, i) => [word, i]));
  return (i) => new Map(map).set("more", i).size;
};

idioms["sorted-entries"] = () => {
  const map = new Map(words.slice(0, 12).map((word, i) => [word, (i * 7) % 12]));
  return () => [...map].sort(([, a], [, b]) => b - a)[0][1];
};

idioms["typed-copy"] = () => {
  const [from, to] = [new Float32Array(16).fill(1.5), new Float32Array(256)];
  return (i) => (to.set(from, (i & 15) * 16), to.slice(0, 4)[1]);
};

idioms["typed-reduce"] = () => {
  const bytes = Uint8Array.from(range(64));
  return () => bytes.map((n) => n ^ 5).reduce((a, b) => a + b, 0);
};

idioms["truncate-and-refill"] = () => {
  const list = [];
  return (i) => {
    list.length = 0;
    for (let n = 0; n < 12; n++) list.push(records[(i + n) & 1023]);
    return list.reverse()[0].id;
  };
};
