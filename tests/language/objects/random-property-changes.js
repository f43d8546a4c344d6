// Objects and arrays agree with a simple model while they move between kinds of storage.
"use strict";

let seed = 7;
function random(limit) {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 8) % limit;
}

test("named keys keep their values and their order", () => {
  for (const range of [4, 40, 300]) {
    const object = {};
    const order = [];
    const values = [];
    for (let step = 0; step < 900; step++) {
      const number = random(range);
      const key = "k" + number;
      const isShrinking = step > 500;
      if (random(8) < (isShrinking ? 7 : 1)) {
        delete object[key];
        if (values[number] !== undefined) order.splice(order.indexOf(key), 1);
        values[number] = undefined;
      } else {
        if (values[number] === undefined) order.push(key);
        object[key] = values[number] = { step };
      }
      const probe = random(range);
      assert(object["k" + probe] === values[probe]);
      if (step % 100 === 0) assertEqual(Object.keys(object), order);
    }
  }
});

test("elements keep their values through dense and sparse storage", () => {
  for (const range of [50, 6000, 1e7]) {
    const array = [];
    const model = {};
    let length = 0;
    for (let step = 0; step < 1000; step++) {
      const index = random(range);
      const action = random(200);
      if (action === 0) {
        array.length = length = index;
        for (const key in model) if (Number(key.slice(1)) >= length) delete model[key];
      } else if (action < 30) {
        delete array[index];
        delete model["k" + index];
      } else {
        array[index] = model["k" + index] = { step };
        length = Math.max(length, index + 1);
      }
    }
    assertEqual(array.length, length);
    const indexes = Object.keys(model).map((key) => Number(key.slice(1)));
    assertEqual(Object.keys(array), indexes.sort((a, b) => a - b).map(String));
    for (const index of indexes) assert(array[index] === model["k" + index]);
  }
});

test("a long queue keeps its order", () => {
  const queue = [];
  let added = 0;
  let taken = 0;
  for (let step = 0; step < 6000; step++) {
    if (random(10) < (step < 3000 ? 8 : 2)) queue.push({ number: added++ });
    else if (taken < added) assertEqual(queue.shift().number, taken++);
  }
  assertEqual(queue.length, added - taken);
});
