test("a chain too long to watch is walked, and its changes are seen", () => {
  class Root {}
  Root.prototype.found = 1;
  let last = Root.prototype;
  for (let i = 0; i < 4200; i++) last = Object.create(last);
  const read = (object) => [object.found, object.missing, object[0], object instanceof Root];
  for (let i = 0; i < 5; i++) assertEqual(read(last), [1, undefined, undefined, true]);
  Object.assign(Root.prototype, { found: 2, missing: 3, 0: 4 });
  assertEqual(read(last), [2, 3, 4, true]);
});
