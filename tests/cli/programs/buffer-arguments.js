// Buffer's methods follow each of their arguments, or throw.
const { isAscii, isUtf8, transcode } = require("buffer");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const letters = () => Buffer.from("abcabc");
show("fill with bad hex", () => Buffer.alloc(4, "zz", "hex"));
show("fill with nothing", () => letters().fill(Buffer.alloc(0)));
show("fill with empty text", () => letters().fill(""));
show("fill, forwarded", () => Buffer.alloc(4).fill("6162", "hex", undefined));
show("fill a range", () => letters().fill("é", 1, 4));
show("fill with other values", () => [-1, 257, true, null].map((value) => Buffer.alloc(1, value)));
const own = Buffer.from("abcdef");
show("fill from itself", () => own.fill(own.subarray(1, 4), 2).toString());
show("fill past the end", () => letters().fill(0, 0, 7));

show("includes undefined", () => letters().includes(undefined));
for (const from of [undefined, 2, -2, -99, 99, NaN, null, 1.9]) {
  show(`search from ${from}`, () =>
    ["bc", 0x161, "", Buffer.from("ca")].flatMap((value) => [
      letters().indexOf(value, from),
      letters().lastIndexOf(value, from),
    ]),
  );
}
show("search up to", () => [letters().indexOf("c", 0, 2), letters().lastIndexOf("c", 5, 4)]);
show("search in UTF-16", () => Buffer.from("\u6100\0a", "utf16le").indexOf("a", "utf16le"));
show("search far", () => Buffer.alloc(2e6).fill("xy", 786431, 786433).indexOf("xy"));

show("copy from below zero", () => letters().copy(Buffer.alloc(4), 0, -1));
show("copy from past the end", () => letters().copy(Buffer.alloc(4), 0, 7));
show("copy into an array", () => letters().copy([]));
show("copy onto itself", () => [own.copy(own, 1, 0, 4), `${own}`]);
show("compare ranges", () => [
  letters().compare(letters(), 3, 6, 0, 3),
  letters().compare(own, 0, 0),
]);
show("compare past the end", () => letters().compare(own, 0, 7));
show("concat", () =>
  [2, 5].map((size) => Buffer.concat([Buffer.of(1), Uint8Array.of(2, 3)], size)),
);
show("concat text", () => Buffer.concat(["a"]));

show("write, forwarded", () => Buffer.alloc(4).write("6162", 0, "hex", undefined));
for (const encoding of ["utf8", "utf16le", "latin1", "base64"]) {
  const bytes = Buffer.alloc(5);
  show(`write ${encoding}`, () => [bytes.write("ab€cdefg", encoding), bytes]);
}
show("write past the end", () => letters().write("a", 7));
show("text of a range", () =>
  [[1, 3], [-1, 2], [4], [3, 1], ["1", NaN]].map((range) => letters().toString("latin1", ...range)),
);
show("unknown encoding", () => letters().toString("utf-7"));
show("lengths", () =>
  ["utf8", "ucs2", "hex", "base64", "what"].map((name) => Buffer.byteLength("é😀\ud800abc=", name)),
);
show("lenient base64", () =>
  ["Y W\nJj", "YQ=YQ", "-_+/", "Y"].map((text) => Buffer.from(text, "base64")),
);
show("lenient hex", () => ["abz1", "abc"].map((text) => Buffer.from(text, "hex")));
const long = `${"a".repeat(2047)}😀é`.repeat(400);
for (const encoding of ["base64", "base64url", "hex", "latin1"]) {
  const again = Buffer.from(Buffer.from(long).toString(encoding), encoding);
  show(`long ${encoding}`, () => again.toString() === long);
}

show("from objects", () =>
  [{ length: 1, 0: 7 }, { length: "1" }, new String("a"), Uint16Array.of(258)].map((value) =>
    Buffer.from(value),
  ),
);
show("from a number", () => Buffer.from(1));
show("from outside a buffer", () => Buffer.from(new ArrayBuffer(2), 1, 2));
show("copyBytesFrom", () => Buffer.copyBytesFrom(Uint16Array.of(1, 258, 3), 1, 1));
show("validity", () => [
  isAscii(own),
  isAscii(Buffer.of(128)),
  isUtf8(Buffer.from("é")),
  isUtf8(Buffer.of(0xc3)),
]);
show("transcode", () => transcode(Buffer.from("é€"), "utf8", "latin1"));

for (const [type, value] of Object.entries({
  Int16: -2,
  UInt16: 0xfffe,
  Int32: -70000,
  UInt32: 0xfffffefd,
  Float: 1.5,
  Double: -Math.PI,
  BigInt64: -258n,
  BigUInt64: 2n ** 63n + 1n,
  Int: -(2 ** 35) - 1,
  UInt: 2 ** 39 + 1,
})) {
  for (const order of ["LE", "BE"]) {
    const bytes = Buffer.alloc(9);
    const [write, read] = [`write${type}${order}`, `read${type}${order}`];
    show(type + order, () => [bytes[write](value, 1, 5), bytes.toString("hex"), bytes[read](1, 5)]);
  }
}
for (const offset of [-1, 1.5, 5, "1"])
  show(`read at ${offset}`, () => letters().readInt16LE(offset));
show("read from too few", () => letters().readDoubleLE());
show("write too much", () => letters().writeUInt8(256));
