const namesIn = (error, count) =>
  error.stack.split("\n").slice(1, count + 1).map((line) => line.slice(7).replace(/ \(.*/, ""));
const caller = () => namesIn(new Error(), 2)[1];
const thrownBy = (action) => {
  try {
    action();
  } catch (error) {
    return error;
  }
};
// Often enough to be compiled and inlined.
const always = (expected, action) => {
  for (let i = 0; i < 40; i++) assertEqual(action(), expected);
};

test("a method is named for the class of its receiver", () => {
  class Cart {
    constructor() { this.made = caller(); }
    total() { return caller(); }
    get size() { return caller(); }
    static empty() { return caller(); }
  }
  class GiftCart extends Cart {}
  function Old() { this.made = caller(); }
  Old.prototype.run = function () { return caller(); };
  const tools = { pack() { return caller(); } };
  always(["new Cart", "new Old"], () => [new Cart().made, new Old().made]);
  always(["Cart.total", "GiftCart.total"], () => [new Cart().total(), new GiftCart().total()]);
  always(["get size", "GiftCart.empty"], () => [new Cart().size, GiftCart.empty()]);
  always(["Old.run", "Object.pack"], () => [new Old().run(), tools.pack()]);
  always(["pack", "Number.pack"], () => [(0, tools.pack)(), tools.pack.call(1)]);
});

test("built-ins that throw or call back have frames", () => {
  function fail() { throw new Error(); }
  const top = (count, action) => () => namesIn(thrownBy(action), count);
  always(["JSON.parse"], top(1, () => JSON.parse("{")));
  always(["JSON.parse"], top(1, () => JSON.parse.call(JSON, "{")));
  always(["JSON.parse"], top(1, JSON.parse.bind(JSON, "{")));
  always(["new Promise"], top(1, () => new Promise(5)));
  always(["fail", "Array.map"], top(2, () => [1].map(fail)));
  always(["fail", "String.replace"], top(2, () => "a".replace("a", fail)));
  always(["fail", "direct"], top(2, function direct() { fail.apply(null, []); }));
  always(["direct"], top(1, function direct() { new Math.max(); }));
});

test("the async functions that wait are listed", async () => {
  async function fetchRow() {
    await await null;
    return new Error();
  }
  async function passOn() { return fetchRow().then((error) => error); }
  class Page {
    async load() { return (await Promise.all([passOn()]))[0]; }
  }
  async function handle() { return await new Page().load(); }
  for (let i = 0; i < 40; i++) {
    const error = await handle();
    assertEqual(namesIn(error, 3), ["fetchRow", "async Page.load", "async handle"]);
    assert(/async handle \(.*calls\.js:56:/.test(error.stack), error.stack);
  }
});

test("a sourceURL comment names code, and a string does not", () => {
  const place = (error) => error.stack.split("\n")[1].match(/([\w.<>]+:\d+):\d+\)?$/)[1];
  assertEqual(place((0, eval)("\n\nnew Error()\n//# sourceURL=widget.js")), "widget.js:3");
  assertEqual(place(Function("//# sourceURL=a.js\nreturn new Error()")()), "a.js:4");
  assertEqual(place((0, eval)("'//# sourceURL=no.js'; new Error()")), "<eval>:1");
});

test("prepareStackTrace is given call sites, once", () => {
  class Shop {
    open() { return new Error(); }
  }
  let calls = 0;
  Error.prepareStackTrace = (error, sites) => {
    calls++;
    assert(new Error("inner").stack.startsWith("Error: inner\n"));
    return sites;
  };
  const error = [new Shop()].map((shop) => shop.open())[0];
  const [site, , builtin] = error.stack;
  assertEqual([error.stack.length > 2, calls], [true, 1]);
  Error.prepareStackTrace = () => { throw new RangeError(); };
  assertThrows(RangeError, () => new Error().stack);
  delete Error.prepareStackTrace;

  assertEqual([site.getTypeName(), site.getFunctionName(), site.getMethodName()], ["Shop", "open", "open"]);
  assertEqual([site.getLineNumber(), site.getColumnNumber()], [73, 21]);
  assertEqual([site.isToplevel(), site.isConstructor(), site.isEval()], [false, false, false]);
  assertEqual(String(site), `Shop.open (${site.getFileName()}:73:21)`);
  assertEqual([builtin.getFileName(), builtin.getLineNumber()], [null, null]);
  assertEqual(String(builtin), "Array.map (<anonymous>)");
  assertThrows(TypeError, () => site.getFileName.call({}));
});

test("compiling changes nothing of what shows beyond Reflect.apply", () => {
  const bound = Map.bind(null);
  const withUnknown = (callee) => Reflect.apply(callee, null, []);
  for (const action of [
    () => Reflect.apply(Map, null, [1]),
    () => Reflect.apply(JSON.parse, JSON, ["{"]),
    () => Reflect.apply(bound, null, []),
    () => Reflect.apply(Map.call, Map, []),
    () => Reflect.apply.call(null, Map, null, []),
    () => (withUnknown(() => {}), withUnknown(Map)),
  ]) {
    const names = () => namesIn(thrownBy(action), 2).join();
    always(names(), names);
  }
});
