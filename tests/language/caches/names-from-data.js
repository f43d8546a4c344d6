// Past some number of names, no more shapes or lookups are made for those that come from data.

const names = Array.from({ length: 12_000 }, (_, i) => `name ${i}`);

test("missing names, and inherited ones after them", () => {
  const prototype = {};
  const object = Object.create(prototype);
  const read = (name) => object[name];
  assert(names.every((name) => read(name) === undefined));
  for (const name of [names[0], names.at(-1)]) {
    prototype[name] = name;
    assertEqual(read(name), name);
    assert(name in object);
  }
  let assigned;
  Object.defineProperty(prototype, names.at(-2), { set: (value) => (assigned = value) });
  for (const name of names.slice(-3)) object[name] = 1;
  assertEqual(assigned, 1);
  assertEqual(Object.keys(object).join(), [names.at(-3), names.at(-1)].join());
});

test("objects that each begin with a name of their own", () => {
  const makers = [(name) => ({ [name]: 1, last: 2 }), (name) => JSON.parse(`{"${name}":1,"last":2}`)];
  for (const make of makers) {
    names.map(make).forEach((object, i) => {
      assertEqual(JSON.stringify(object), `{"${names[i]}":1,"last":2}`);
    });
  }
});
