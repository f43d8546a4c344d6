// What compiled code makes without the runtime, or does not make at all, is right when it is seen.

const settle = (fn, ...rounds) => assertSettles(fn, (i) => Reflect.apply(fn, undefined, rounds[i % rounds.length]));

test("objects that have met are one object after a guard fails", () => {
  function bump(isFirst, step) {
    const point = isFirst ? { x: 1, y: [2] } : { x: 3, y: [4] };
    const same = point;
    point.x += step;
    return `${same.x} ${same.y[0]}`;
  }
  settle(bump, [true, 1], [false, 1]);
  assertEqual([bump(false, "a"), bump(true, 0.5)], ["3a 4", "1.5 2"]);
});

test("an object that was seen before the paths met keeps its identity", () => {
  const holder = { last: null };
  function isKept(keeps) {
    const point = keeps ? (holder.last = { x: 1 }) : { x: 2 };
    return point === holder.last;
  }
  settle(isKept, [true], [false]);
  assertEqual([isKept(true), isKept(false)], [true, false]);
});

test("a key that is added after paths have met has its value", () => {
  function extend(grows, isFirst, isOdd, shows) {
    const record = { k: 1 };
    let result = 0;
    if (grows) {
      if (isFirst) {
        record.p = 1;
        if (isOdd) { record.q = 2; return 7; }
      } else {
        record.p = 3;
      }
      if (isOdd) record.q = 5;
      else record.q = 6;
      result = record.q;
    }
    return shows ? JSON.stringify(record) : result;
  }
  const rounds = [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 1, 0], [1, 1, 0, 0], [1, 1, 1, 0]];
  settle(extend, ...rounds);
  assertEqual(rounds.map((round) => Reflect.apply(extend, undefined, round)), [0, 6, 5, 6, 7]);
  assertEqual(extend(1, 0, 1, 1), '{"k":1,"p":3,"q":5}');
});

test("a guard that fails after a threaded jump sees the flag of its own path", () => {
  function tell(a, b) {
    let isLarge = false;
    if (a > 1) isLarge = true;
    const result = isLarge ? b + 1 : b - 1;
    return `${isLarge} ${result}`;
  }
  settle(tell, [2, 1], [0, 1]);
  assertEqual(tell(2, "a"), "true a1");
  settle(tell, [2, 1], [0, 1]);
  assertEqual(tell(0, 0.5), "false -0.5");
});

test("each run of a literal makes a new regular expression", () => {
  const make = () => /a(b)/g;
  compile(make);
  const changed = make().compile("c", "y");
  changed.lastIndex = 3;
  const fresh = make();
  assertEqual([fresh.source, fresh.flags, fresh.lastIndex], ["a(b)", "g", 0]);
  assertEqual([fresh.exec("cab").index, fresh.lastIndex, RegExp.$1], [1, 3, "b"]);
});

test("`Object.create` makes heirs that see changes, and can be replaced", () => {
  const parent = { x: 1 };
  const read = () => Object.create(parent).x;
  compile(read);
  parent.x = 2;
  assertEqual(read(), 2);
  compile(read);
  const original = Object.create;
  Object.create = () => ({ x: 3 });
  try {
    assertEqual(read(), 3);
  } finally {
    Object.create = original;
  }
});

test("a conversion meets a value of another type", () => {
  const convert = (a, b, c, d) => [Number(a), String(b), typeof Object(c), Boolean(d)];
  settle(convert, [1, "a", {}, 1]);
  assertEqual(convert("2", Symbol("s"), 1, ""), [2, "Symbol(s)", "object", false]);
  assertEqual(convert(-0, null, undefined, NaN), [-0, "null", "object", false]);
  assertThrows(TypeError, () => convert(Symbol()));
});

test("a method that is replaced by other closures of its code, and then frozen", () => {
  class Base {}
  const heir = new (class extends Base {})();
  function swap(value) {
    Base.prototype.get = () => value;
    return heir.get();
  }
  settle(swap, [1], [2]);
  assertEqual(swap(3), 3);
  Object.freeze(Base.prototype);
  assertEqual(swap(4), 3);
});

test("pushing several items on an array that is full or cannot grow", () => {
  const push = (items) => items.push(1, 2, 3);
  const roomy = () => Object.assign([0, 0, 0, 0], { length: 0 });
  assertSettles(push, () => Reflect.apply(push, undefined, [roomy()]));
  const full = [0];
  assertEqual([push(full), full], [4, [0, 1, 2, 3]]);
  assertThrows(TypeError, () => push(Object.preventExtensions(roomy())));
});

test("a short buffer is detached under a loop", () => {
  function read(bytes, edit) {
    const seen = [];
    for (let i = 0; i < 2; i++) seen.push(bytes[i]), edit(bytes);
    return seen;
  }
  settle(read, [Uint8Array.of(1, 2), () => {}]);
  assertEqual(read(Uint8Array.of(1, 2), (bytes) => bytes.buffer.detached || bytes.buffer.transfer()), [1, undefined]);
});
