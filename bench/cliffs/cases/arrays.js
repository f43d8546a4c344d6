// The methods of arrays, maps and sets, on short and long inputs.

const shuffled = (length) => range(length, (i) => ((i * 2654435761) >>> 7) % 100003);

idioms["sort-numbers-long"] = () => {
  const all = shuffled(2000);
  return () => all.slice().sort((a, b) => a - b)[7];
};
idioms["sort-doubles-descending"] = () => {
  const all = shuffled(200).map((n) => n / 8);
  return () => all.toSorted((a, b) => b - a)[7];
};
idioms["sort-by-field"] = () => {
  const all = shuffled(200).map((id) => ({ id }));
  return () => all.toSorted((a, b) => a.id - b.id)[7].id;
};
idioms["sort-five"] = () => {
  const all = shuffled(5).map((id) => ({ id }));
  return () => all.slice().sort((a, b) => a.id - b.id)[1].id;
};
idioms["sort-words"] = () => {
  const all = words.slice(0, 200);
  return () => all.toSorted()[7].length;
};
idioms["sort-numbers-as-text"] = () => {
  const all = shuffled(200);
  return () => all.toSorted()[7];
};
idioms["sort-typed-array"] = () => {
  const all = new Float64Array(shuffled(1000));
  return () => all.toSorted()[7];
};
idioms["index-of-object"] = () => {
  const all = records.slice(0, 24);
  return (i) => all.indexOf(records[i & 31]);
};
idioms["index-of-word-long"] = () => (i) => words.indexOf(words[i]);
idioms["last-index-of-integer"] = () => {
  const all = range(4096);
  return (i) => all.lastIndexOf(i);
};
idioms["includes-keyword"] = () => {
  const all = ["if", "else", "for", "while", "return", "class"];
  return (i) => +all.includes(words[i]);
};
idioms["typed-index-of"] = () => {
  const all = new Int32Array(range(4096));
  return (i) => all.indexOf(4095 - i);
};
idioms["join-integers"] = () => {
  const all = shuffled(200);
  return () => all.join().length;
};
idioms["join-words-long"] = () => () => words.join(" ").length;
idioms["join-letters"] = () => {
  const all = [...sentence];
  return () => all.join("").length;
};
idioms["concat-long"] = () => {
  const all = range(500);
  return (i) => keep(i, all.concat(all));
};
idioms["flat-pairs"] = () => {
  const all = range(64, (i) => [i, i]);
  return () => all.flat().length;
};
idioms["fill-long"] = () => (i) => keep(i, new Array(2000).fill(0));
idioms["reverse-long"] = () => {
  const all = range(1000);
  return () => all.reverse()[0];
};
idioms["shift-and-push"] = () => {
  const all = range(20);
  return (i) => (all.push(i), all.shift());
};
idioms["unshift-and-pop"] = () => {
  const all = range(20);
  return (i) => (all.unshift(i), all.pop());
};
idioms["splice-insert-remove"] = () => {
  const all = range(40);
  return (i) => (all.splice(i & 31, 0, i), all.splice(7, 1).length);
};
idioms["array-with"] = () => {
  const all = range(16);
  return (i) => keep(i, all.with(i & 15, i));
};
idioms["array-to-string"] = () => (i) => `${[i, 2, 3]}`.length;
idioms["truncate-by-length"] = () => {
  const all = [];
  return (i) => (all.push(i), all.push(i), (all.length = 0));
};
idioms["set-from-long-array"] = () => {
  const all = shuffled(1000);
  return () => new Set(all).size;
};
idioms["set-from-words"] = () => {
  const all = words.slice(0, 100);
  return () => new Set(all).size;
};
idioms["set-copy"] = () => {
  const all = new Set(range(200));
  return () => new Set(all).size;
};
idioms["map-copy"] = () => {
  const all = new Map(range(200, (i) => [words[i], i]));
  return () => new Map(all).size;
};
idioms["map-small"] = () => (i) => new Map().set("a", i).set("b", 2).size;
idioms["map-grow"] = () => () => {
  const map = new Map();
  for (let k = 0; k < 500; k++) map.set(k * 7, k);
  return map.size;
};
idioms["map-fresh-keys"] = () => {
  const map = new Map(range(1024, (i) => ["key:" + i, i]));
  return (i) => map.get("key:" + i);
};
idioms["map-entries-to-array"] = () => {
  const all = new Map(range(100, (i) => [i, i]));
  return (i) => keep(i, [...all]);
};
idioms["set-union"] = () => {
  const [a, b] = [new Set(range(100)), new Set(shuffled(100))];
  return () => a.union(b).size;
};
idioms["frozen-index-of"] = () => {
  const all = Object.freeze(range(100));
  return (i) => all.indexOf(i & 127);
};
idioms["join-holes"] = () => () => Array(41).join("-").length;
idioms["values-by-id"] = () => {
  const byId = { ...range(1000) };
  return () => Object.values(byId).length;
};
idioms["keys-of-array"] = () => {
  const all = range(1000);
  return () => Object.keys(all).length;
};
idioms["typed-fill"] = () => {
  const all = new Int32Array(1000);
  return (i) => all.fill(i).length;
};
idioms["typed-sort-by-difference"] = () => {
  const all = new Int32Array(shuffled(100));
  return () => all.toSorted((a, b) => a - b)[7];
};
idioms["typed-to-text"] = () => {
  const bytes = new Uint8Array(1000).fill(65);
  return () => String.fromCharCode.apply(null, bytes).length;
};
idioms["largest-of-spread"] = () => {
  const all = shuffled(1000);
  return () => Math.max(...all);
};
