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
