// Texts that cross the blocks in which they are converted, against the same a character at a time.
const assert = require("node:assert");
const { isUtf8 } = require("node:buffer");

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (items) => items[below(items.length)];
const alphabets = [
  ["a", "\0", "\x7f"],
  ["a", "\x80", "é", "\xff"],
  ["a", "é", "\u0100", "ж", "\u07ff"],
  ["a", "ж", "\u0800", "我", "\ud7ff", "\ue000"],
  ["a", "我", "👍", "\u{10000}", "\u{10ffff}", "\ud800", "\udfff", "\uffff"],
];
const lengthNearBlocks = () => Math.max(pick([0, 64, 128, 256, 384]) + below(9) - 4, 0);
function makeText(alphabet) {
  const rarity = pick([1, 3, 100]);
  const next = () => (below(rarity) === 0 ? pick(alphabet) : "b");
  return Array.from({ length: lengthNearBlocks() }, next).join("");
}
const hexOf = (character) =>
  character < "\x80"
    ? character.charCodeAt(0).toString(16).padStart(2, "0")
    : encodeURIComponent(character).replaceAll("%", "").toLowerCase();

let checked = 0;
for (let round = 0; round < 300; round++) {
  const text = makeText(alphabets[round % alphabets.length]);
  const characters = [...text.toWellFormed()];
  const bytes = Buffer.from(text);
  assert.equal(bytes.toString("hex"), characters.map(hexOf).join(""));
  assert.equal(Buffer.byteLength(text), bytes.length);
  assert.equal(bytes.toString(), text.toWellFormed());

  const room = below(bytes.length + 2);
  const fits = { read: 0, written: 0 };
  for (const character of characters) {
    if (fits.written + hexOf(character).length / 2 > room) break;
    fits.read += character.length;
    fits.written += hexOf(character).length / 2;
  }
  const target = Buffer.alloc(room, 1);
  assert.equal(target.write(text), fits.written);
  // Node 26 may stop a character before the room is used up.
  if (process.versions.hunch) assert.deepEqual(new TextEncoder().encodeInto(text, target), fits);
  assert.deepEqual(target, Buffer.alloc(room, 1).fill(bytes, 0, fits.written));

  const damaged = Buffer.from(bytes.subarray(0, bytes.length - below(2)));
  const wrong = [0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xc1, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5];
  damaged[pick([below(damaged.length + 1), damaged.length - 1, 126, 127, 128])] = pick(wrong);
  let expected;
  try {
    expected = decodeURIComponent(damaged.toString("hex").replace(/../g, "%$&"));
  } catch {
    assert.ok(damaged.toString().includes("\ufffd"));
  }
  assert.equal(isUtf8(damaged), expected !== undefined);
  if (expected !== undefined) assert.equal(damaged.toString(), expected);
  checked++;
}
console.log(checked);

for (const size of [0, 191, 192, 197, 198, 384, 1000]) {
  const bytes = Buffer.from(Array.from({ length: size }, () => below(256)));
  for (const [encoding, group] of Object.entries({ base64: 3, base64url: 3, hex: 1 })) {
    let digits = "";
    for (let i = 0; i < size; i += group) digits += bytes.toString(encoding, i, i + group);
    assert.equal(bytes.toString(encoding), digits);
    assert.deepEqual(Buffer.from(digits, encoding), bytes);
  }
  const digits = btoa(bytes.toString("latin1"));
  assert.equal(atob(digits.replace(/.{300}/g, "$&\n")), bytes.toString("latin1"));
  assert.deepEqual(Buffer.from(bytes.toString("base64url"), "base64"), bytes);
  assert.deepEqual(Buffer.from(bytes.toString("hex").toUpperCase(), "hex"), bytes);
  for (const stranger of "-_:@[`{,.") {
    assert.throws(() => atob(`${digits.slice(0, 99)}${stranger}${digits.slice(100)}`));
  }
  console.log(size, Buffer.from(bytes.toString("hex").replace(/(?<=^.{301})./, "g"), "hex").length);
}

const haystack = Buffer.from(`${"ab".repeat(500)}abc${"x".repeat(500)}a`);
console.log(["abc", "ac", "xa", "a", "xab"].map((pattern) => haystack.indexOf(pattern, 1)));
