// Everyday operations on arrays and typed arrays.

idioms["array-chain"] = () => {
  const some = records.slice(0, 16);
  return () =>
    some
      .filter((r) => r.active)
      .map((r) => r.price)
      .reduce((a, b) => a + b, 0);
};

idioms["array-spread"] = () => {
  const some = range(8);
  return (i) => keep(i, [...some, i, ...some]);
};

idioms["array-concat"] = () => {
  const some = range(8);
  return (i) => keep(i, some.concat(some, i));
};

idioms["array-slice"] = () => {
  const some = range(16);
  return (i) => keep(i, some.slice(2, 10));
};

idioms["array-splice"] = () => {
  const some = range(32);
  return (i) => some.splice(i & 15, 1, i).length;
};

idioms["array-includes"] = () => {
  const some = words.slice(0, 32);
  return (i) => +some.includes(words[i & 63]);
};

idioms["array-index-of"] = () => {
  const some = range(256);
  return (i) => some.indexOf(i & 255);
};

idioms["array-from"] = () => (i) =>
  keep(
    i,
    Array.from({ length: 8 }, (_, k) => k),
  );

idioms["array-fill"] = () => (i) => keep(i, new Array(32).fill(0));

idioms["array-join"] = () => {
  const some = words.slice(0, 8);
  return () => some.join(", ").length;
};

idioms["array-sort"] = () => {
  const some = range(32, (i) => (i * 7919) % 101);
  return () => some.slice().sort((a, b) => a - b)[3];
};

idioms["array-flat-map"] = () => {
  const some = records.slice(0, 8);
  return () => some.flatMap((r) => r.tags).length;
};

idioms["array-entries"] = () => {
  const some = range(16);
  return () => {
    let sum = 0;
    for (const [k, value] of some.entries()) sum += k * value;
    return sum;
  };
};

idioms["double-array-dot"] = () => {
  const a = range(256, (i) => i * 0.5),
    b = range(256, (i) => i + 0.25);
  return () => {
    let sum = 0;
    for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
    return sum;
  };
};

idioms["typed-array-new"] = () => (i) => keep(i, new Float32Array(16));

idioms["typed-array-subarray"] = () => {
  const bytes = new Uint8Array(256),
    to = new Uint8Array(32);
  return (i) => (to.set(bytes.subarray(i & 63, (i & 63) + 32)), 1);
};

idioms["data-view"] = () => {
  const view = new DataView(new ArrayBuffer(8192));
  return (i) => (view.setUint32(i * 4, i), view.getUint16(i * 4 + 2) + view.getUint8(i));
};
