// Rarer operations on functions and source text, which are easy to make very slow.

idioms["spread-stored-array"] = () => {
  const lists = range(16, (i) => [i, 2, 3]),
    add = (a, b, c) => a + b + c;
  return (i) => add(...lists[i & 15]);
};

idioms["static-callback"] = () => {
  class Hub {
    static listener = null;
  }
  return (i) => {
    Hub.listener = () => i;
    return Hub.listener();
  };
};

idioms["function-to-string"] = () => {
  const long = Function(`/* ${sentence.repeat(200)} */`);
  return () => long.toString().length;
};

idioms["function-constructor-cycle"] = () => {
  const texts = range(512, (i) => `return a * ${i} + Math.max(a, 3);`);
  return (i) => Function("a", texts[i & 511])(1);
};

idioms["function-constructor-long"] = () => {
  const text = range(400, (i) => `a += a & ${i};`).join("") + "return a;";
  return () => Function("a", text)(0);
};

idioms["eval-cycle"] = () => {
  const texts = range(512, (i) => `${i} * 2 + Math.max(1, 3)`);
  return (i) => (0, eval)(texts[i & 511]);
};
