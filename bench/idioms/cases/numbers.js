// Everyday operations on numbers and dates.

idioms["number-to-string"] = () => (i) => String(i / 7).length;

idioms["number-to-fixed"] = () => (i) => (i / 7).toFixed(2).length;

idioms["number-parse"] = () => {
  const texts = range(1024, (i) => String(i * 1.25));
  return (i) => parseInt(texts[i], 10) + parseFloat(texts[i]) + Number(texts[i]);
};

idioms["number-to-locale"] = () => (i) => (i * 1000).toLocaleString("en-US").length || 1;

idioms["math-functions"] = () => (i) =>
  Math.round(
    Math.sin(i) + Math.exp(i / 512) + Math.log(i + 1) + Math.pow(i, 1.5) + Math.hypot(i, 2),
  );

idioms["bigint-64"] = () => {
  let state = 1n;
  return () => Number((state = BigInt.asUintN(64, state * 6364136223846793005n + 1n)) >> 60n);
};

idioms["bigint-modular"] = () => {
  const prime = 2n ** 255n - 19n;
  let value = 9n;
  return () => Number((value = (value * value + 3n) % prime) & 1n);
};

idioms["date-fields"] = () => (i) => {
  const date = new Date(1.7e12 + i * 8.64e7);
  return date.getFullYear() + date.getMonth() + date.getDate();
};

idioms["date-iso"] = () => (i) => Date.parse(new Date(1.7e12 + i * 1e6).toISOString()) % 7;
