test("a long array agrees with a plain model under any mix of operations", () => {
  const array = [];
  let model = [];
  for (let step = 0, seed = 1; step < 1500; step++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    const item = { step };
    const choice = (seed >>> 8) % 8;
    if (choice < 3) {
      array.unshift(item, step);
      model = [item, step].concat(model);
    } else if (choice === 3) {
      array.splice(2, 1, item, item, step);
      model = model.slice(0, 2).concat(item, item, step, model.slice(3));
    } else if (choice === 4) {
      array.push(item);
      model = model.concat(item);
    } else {
      assertEqual(array.shift(), model[0]);
      model = model.slice(1);
    }
  }
  assertEqual(array, model);
});
