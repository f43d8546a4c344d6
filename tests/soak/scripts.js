// What lives as long as a context of the soak, and the makers of the scripts that come and go.

function check(found, expected) {
  if (found !== expected) throw new Error(`found ${found}, expected ${expected}`);
}

class Shape {
  sides() {
    return 0;
  }
  doubled() {
    return 2 * this.sides();
  }
}

function sumOf(items, measure) {
  let sum = 0;
  for (let i = 0; i < 1200; i++) sum += measure(items[i % items.length]);
  return sum;
}

function visit(shape) {
  check(sumOf([shape], (item) => item.doubled() + (item instanceof Shape)), 9600);
}

var Sized, protocol, lastObject, lastFunction;
var settings = { scale: 1 };
const residents = Array.from({ length: 20 }, () => new (class extends Shape {})());
const notes = new WeakMap();
const recent = new Map();
const dictionary = {};
const registry = new FinalizationRegistry(() => {});
import("hunch:protocol").then((module) => {
  protocol = module.protocol;
  Sized = protocol("Sized", ["size"]);
});

// Each checks its own results. In the text of one, ID becomes the number of the round.
const parts = {
  classes() {
    class PolygonID extends Shape {
      #secretID = 1;
      fieldID = 3;
      sides() {
        return this.fieldID * this.#secretID;
      }
      methodID() {
        return 1;
      }
    }
    class TriangleID extends PolygonID {}
    class SquareID extends PolygonID {
      sides() {
        return super.sides() + 1;
      }
    }
    const shapes = [new TriangleID(), new SquareID()];
    let sum = 0;
    for (let i = 0; i < 2000; i++) {
      const shape = shapes[i & 1];
      sum += shape.doubled() + shape.methodID() + (shape instanceof SquareID) + (shape instanceof Shape);
      if (i === 1499) TriangleID.prototype.methodID = () => 2;
    }
    check(sum, 19250);
    check(sumOf(shapes, (shape) => shape.sides() * settings.scale), 4200);
    lastObject = shapes[1];
  },
  virtualCalls() {
    class RootID extends Shape {}
    const shapes = Array.from({ length: 20 }, () => new (class extends RootID { virtualID() { return 1; } })());
    RootID.prototype.virtualID = () => 0;
    check(sumOf(shapes, (shape) => shape.virtualID() + shape.doubled()), 1200);
    Object.setPrototypeOf(RootID.prototype, { doubled: () => 1 });
    check(sumOf(shapes, (shape) => shape.doubled()), 1200);
  },
  protocols() {
    class BoxID extends Shape {}
    class CrateID {}
    const Named = protocol("NamedID", ["nameID"], [Sized]);
    Sized.extend(BoxID, { size: () => 1 });
    Named.extend(CrateID, { size: () => 3, nameID: () => "crate" });
    const items = [new BoxID(), new CrateID()];
    check(sumOf(items, (item) => Sized.size(item) + Named.satisfies(item)), 3000);
  },
  oldObjects() {
    const Unknown = protocol("UnknownID", ["unknownID"]);
    check(sumOf(residents, (shape) => (shape.absentID ?? 1) + Unknown.satisfies(shape)), 1200);
    class StrangerID extends Shape {}
    check(sumOf(residents, (shape) => shape instanceof StrangerID), 0);
    const key = Symbol("keyID");
    check(sumOf(residents, (shape) => key in shape || "inID" in shape), 0);
    check(Object.assign(new Shape(), { addedID: 1 }).addedID, 1);
  },
  patterns() {
    const text = "wordID and more ".repeat(400);
    check(text.replace(/(?<groupID>wordID) /g, "$<groupID>").length, text.length - 400);
    check(text.split(new RegExp("WORDID|\\p{Script=Greek}", "iu")).length, 401);
  },
  names() {
    const parsed = JSON.parse('{"jsonID": 1, "nested": {"innerID": 2}}');
    const copy = { ...parsed, literalID: 3, [Symbol("symbolID")]: 4, [Symbol.for("sharedID")]: 5 };
    check(sumOf([copy], (item) => item.nested.innerID + item.literalID + (item.missingID ?? 0)), 6000);
    for (const key in copy) dictionary[key] = copy;
    for (const key in copy) delete dictionary[key];
    globalThis.globalID = 1;
    check(sumOf([0], () => globalID + (typeof undeclaredID).length), 12000);
    delete globalThis.globalID;
    Shape.prototype.passingID = 1;
    check(sumOf([new Shape()], (shape) => shape.passingID), 1200);
    delete Shape.prototype.passingID;
  },
  evaluation() {
    const localID = 2;
    lastFunction = eval("(item) => item * localID");
    check(sumOf([1], lastFunction) + sumOf([1], Function("argumentID", "return argumentID")), 3600);
    check(((strings) => strings[0])`templateID`, "templateID");
    try {
      eval("wrongID wrongID");
    } catch (error) {
      check(error.stack.includes("wrongID"), true);
    }
  },
  collections() {
    const key = { keyID: 1 };
    notes.set(key, new WeakRef(key));
    registry.register(key, "heldID", key);
    recent.set("entryID", key);
    if (recent.size > 8) recent.delete(recent.keys().next().value);
    (async function* () {
      yield await new Proxy(key, {}).keyID;
    })().next();
  },
};

function makeScript(round) {
  const calls = Object.entries(parts).map(([name, part]) => `({ ${part} }).${name}();`);
  return calls.join("\n").replaceAll("ID", String(round).replace("-", "_"));
}

function makeModule(round) {
  return `import { isa } from "hunch:protocol";
    export class Exported${round} extends Shape {}
    check(sumOf([Exported${round}], (Class) => isa(Class, Shape)), await 1200);`;
}
