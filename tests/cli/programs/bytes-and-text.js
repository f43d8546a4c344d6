const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name} ${error.code}`;
  }
};

const text = Buffer.from("größe 日本 😀");
for (const encoding of ["utf8", "hex", "base64", "base64url", "latin1", "ascii", "utf16le"]) {
  const encoded = text.toString(encoding);
  console.log(encoding, JSON.stringify(encoded), Buffer.from(encoded, encoding));
}
console.log(Buffer.from("QU Jj-_\nZA", "base64"), Buffer.from("0aFzz", "hex"), Buffer.from([257, -1]));
console.log(Buffer.concat([text, text], 4), Buffer.alloc(5, "ab"), Buffer.alloc(60), Buffer.alloc(0));
console.log(text.indexOf("日"), text.lastIndexOf(0xc3), text.includes("x"), text.indexOf("e", -15));
console.log(text.slice(1, 4), text.map((byte) => byte & 1).length, JSON.stringify(text.subarray(-2)));
console.log(Buffer.compare(text, Buffer.from("h")), text.equals(Buffer.from(text)), Buffer.byteLength("é"));

const numbers = Buffer.alloc(8);
console.log(numbers.writeInt16BE(-2), numbers.writeUIntLE(0x010203040506, 2, 6), numbers);
console.log(numbers.readInt32BE(), numbers.readUint16LE(1), numbers.readBigInt64LE(), numbers.readFloatLE(4));
console.log(attempt(() => numbers.readInt32LE(5)), attempt(() => numbers.writeUInt8(256)));
console.log(numbers.write("日本語", 1), numbers.toString("utf8", 1, 7), numbers.swap32());
console.log(attempt(() => Buffer.from(1)), attempt(() => text.toString("morse")));

const decoder = new TextDecoder();
const bytes = new TextEncoder().encode("\ufeffa😀\ud800");
console.log([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })));
console.log(decoder.decode(Uint8Array.of(0xf0, 0x9f, 0x41, 0xff)), new TextDecoder("latin1").decode(Uint8Array.of(0x80)));
console.log(attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff))));
console.log(new TextEncoder().encodeInto("a😀b", new Uint8Array(4)));
console.log(btoa("é!"), atob(" 6S E="), attempt(() => btoa("日")), attempt(() => atob("a")));
console.log(Buffer.from("abab").lastIndexOf("b", null), Buffer.from({ [Symbol.toPrimitive]: () => "6162" }, "hex"));
console.log(Buffer.from("\u6100\u6100\0a", "utf16le").indexOf("a", 0, "utf16le"));
