// Everyday operations on maps and sets.

idioms["map-get-string"] = () => {
  const map = new Map(words.map((word, i) => [word, i]));
  return (i) => map.get(words[i]);
};

idioms["map-get-object"] = () => {
  const map = new Map(records.map((record, i) => [record, i]));
  return (i) => map.get(records[i]);
};

idioms["map-lru"] = () => {
  const map = new Map(range(64, (i) => [-i - 1, i]));
  return (i) => (map.delete(map.keys().next().value), map.set(i, i).size);
};

idioms["map-iterate"] = () => {
  const map = new Map(range(16, (i) => [i, i]));
  return () => {
    let sum = 0;
    for (const [key, value] of map) sum += key + value;
    return sum;
  };
};

idioms["set-unique"] = () => {
  const some = range(16, (i) => i % 10);
  return () => [...new Set(some)].length;
};

idioms["weak-map"] = () => {
  const map = new WeakMap();
  return (i) => {
    const key = {};
    map.set(key, i);
    return map.get(key);
  };
};
