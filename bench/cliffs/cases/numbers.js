// Rarer operations on BigInts, which are easy to make very slow.

idioms["bigint-low-bits"] = () => {
  const mask = (1n << 100000n) - 1n;
  return (i) => Number(mask & BigInt(i));
};

idioms["bigint-fnv-hash"] = () => (i) => {
  let hash = 0xcbf29ce484222325n;
  for (let k = 0; k < 32; k++) hash = BigInt.asUintN(64, (hash ^ BigInt(i + k)) * 0x100000001b3n);
  return Number(hash & 255n);
};

idioms["bigint-typed-array"] = () => {
  const totals = new BigInt64Array(64);
  return () => {
    for (let k = 0; k < 64; k++) totals[k] += 3n;
    return 1;
  };
};

idioms["bigint-to-string"] = () => (i) => (BigInt(i) * 1000000007n).toString().length;
idioms["bigint-from-string"] = () => {
  const texts = range(1024, (i) => `${i}1234567890`);
  return (i) => keep(i, BigInt(texts[i]));
};
idioms["bigint-add-256"] = () => {
  const large = 2n ** 255n;
  return (i) => keep(i, large + large - 19n);
};
idioms["bigint-power-modulo"] = () => (i) => {
  let value = BigInt(i);
  for (let k = 0; k < 16; k++) value = (value * value + 1n) % 2305843009213693951n;
  return keep(i, value);
};
idioms["integer-to-string"] = () => {
  let next = 0;
  return (i) => keep(i, String((next = (next + 7) & 0xfffffff)));
};
idioms["double-to-string"] = () => {
  let next = 0;
  return (i) => keep(i, String(++next / 7));
};
idioms["integer-to-hex"] = () => (i) => (i * 2654435).toString(16).length;
idioms["fraction-to-base-36"] = () => (i) => (i / 1031).toString(36).charCodeAt(0);
idioms["to-precision"] = () => (i) => (i / 7).toPrecision(4).length;
idioms["parse-long-double"] = () => {
  const texts = range(1024, (i) => String(i / 7));
  return (i) => Number(texts[i]);
};
