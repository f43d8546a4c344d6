// Rarer operations on objects and arrays, which are easy to make very slow.

idioms["small-integer-keys"] = () => (i) => keep(i, { 200: i, 404: 1, 500: 2 });

idioms["spread-integer-keys"] = () => {
  const byId = { ...range(1000) };
  return (i) => keep(i, { ...byId, [i & 511]: i });
};

idioms["constant-array-in-function"] = () => {
  const look = Function("i", `return [${range(256)}][i & 255];`);
  return (i) => look(i);
};

idioms["spread-large-set"] = () => {
  const all = new Set(range(2000));
  return (i) => keep(i, [...all]);
};

idioms["map-values-to-array"] = () => {
  const all = new Map(range(2000, (i) => [i, i]));
  return (i) => keep(i, Array.from(all.values()));
};

idioms["index-of-double"] = () => {
  const all = range(8192, (i) => i + 0.5);
  return (i) => all.indexOf(8191.5 - i);
};

idioms["includes-integer"] = () => {
  const all = range(8192);
  return (i) => +all.includes(8191 - i);
};

idioms["deep-subclass-new"] = () => {
  let Last = class {};
  for (let i = 0; i < 16; i++) Last = class extends Last {};
  return (i) => keep(i, new Last());
};

idioms["for-of-holes"] = () => {
  const all = Array(64);
  return () => {
    let n = 0;
    for (const item of all) n += item === undefined ? 1 : 0;
    return n;
  };
};

idioms["store-booleans"] = () => {
  const flags = new Uint8Array(64);
  return (i) => {
    for (let k = 0; k < 64; k++) flags[k] = (i + k) % 3 === 0;
    return flags[1];
  };
};

idioms["push-two"] = () => (i) => {
  const points = [];
  for (let k = 0; k < 16; k++) points.push(i, k);
  return points.length;
};

idioms["resize-and-view"] = () => {
  const buffer = new ArrayBuffer(8, { maxByteLength: 4096 });
  return (i) => {
    buffer.resize(i + 8);
    return new Uint8Array(buffer).length;
  };
};
