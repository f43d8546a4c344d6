// Hot calls, loads and type tests agree with a reflective walk while a hierarchy changes at random.
"use strict";

function randomFrom(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 12) % limit;
  };
}

function expectedValue(receiver, key) {
  for (let object = receiver; object !== null; object = Reflect.getPrototypeOf(object)) {
    const property = Reflect.getOwnPropertyDescriptor(object, key);
    if (property !== undefined) return property.get ? Reflect.apply(property.get, receiver, []) : property.value;
  }
  return undefined;
}

function expectedInstance(object, prototype) {
  while (object !== null) {
    object = Reflect.getPrototypeOf(object);
    if (object === prototype) return true;
  }
  return false;
}

// Compiled afresh for each seed, with the classes as constants.
const makeSites = (classes) =>
  new Function(
    "A", "B", "C",
    `return {
      call: (o) => (o.method === undefined ? undefined : o.method()),
      load: (o) => o.field,
      has: (o) => "field" in o,
      types: (o) => (o instanceof A) + 2 * (o instanceof B) + 4 * (o instanceof C),
    }`,
  )(...classes);

function explore(seed, steps) {
  const random = randomFrom(seed);
  const pick = (list) => list[random(list.length)];
  const classes = [class {}];
  for (let i = 1; i < 7; i++) classes.push(class extends pick(classes) {});
  const prototypes = classes.map((type) => type.prototype);
  const instances = classes.map((Type) => new Type());
  const sites = makeSites(classes);

  let serial = 0;
  const freshMethod = () => {
    const result = ++serial;
    return random(2) === 0 ? () => result : () => -result;
  };
  const define = (object, key, descriptor) =>
    Reflect.defineProperty(object, key, { configurable: true, ...descriptor });
  const reparent = (object, parent, wrap) => {
    // A proxy would hide a cycle from the engine's own check.
    const [real, ancestor] = [object, parent].map((each) => prototypes.indexOf(each));
    if (real === -1 || ancestor < real) Reflect.setPrototypeOf(object, wrap(parent));
  };
  const changes = [
    (object) => Reflect.set(object, "method", freshMethod()),
    (object) => Reflect.set(object, "field", ++serial),
    (object) => define(object, "method", { value: freshMethod(), writable: random(4) !== 0 }),
    (object) => define(object, "field", { get: freshMethod() }),
    (object, method = freshMethod()) => define(object, "method", { get: () => method }),
    (object) => delete object.method,
    (object) => delete object.field,
    (object) => (object["padding" + random(3)] = 0),
    (object) => reparent(object, pick(prototypes), (parent) => parent),
    (object) => reparent(object, pick(prototypes), (parent) => Object.create(parent)),
    (object) => reparent(object, pick(prototypes), (parent) => new Proxy(Object.create(parent), {})),
    (object) => Reflect.setPrototypeOf(object, null),
    () => (instances[random(instances.length)] = Object.create(pick(prototypes))),
  ];

  for (let step = 0; step < steps; step++) {
    pick(changes)(pick(random(3) === 0 ? instances : prototypes));
    for (const object of instances) {
      const result = expectedValue(object, "method")?.();
      const field = expectedValue(object, "field");
      let types = 0;
      for (let i = 0; i < 3; i++) types += expectedInstance(object, prototypes[i]) << i;
      for (let i = 0; i < 4; i++) {
        const agrees =
          sites.call(object) === result &&
          sites.load(object) === field &&
          sites.has(object) === (field !== undefined) &&
          sites.types(object) === types;
        if (!agrees) throw new Error(`seed ${seed} disagrees at step ${step}`);
      }
    }
  }
}

test("random changes", () => {
  for (let seed = 1; seed <= 4; seed++) explore(seed, 50);
});
