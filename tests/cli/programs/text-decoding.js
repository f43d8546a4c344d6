// TextDecoder and StringDecoder give the same text however the bytes are cut.
const { StringDecoder } = require("string_decoder");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const decode = (label, bytes, options, rest) =>
  escape(new TextDecoder(label, options).decode(Uint8Array.from(bytes), rest));

for (const label of ["unicode", " ISO_8859-1\n", "x-cp1252", "unicode11utf8", "sjis", "utf-7"])
  show(escape(label), () => new TextDecoder(label).encoding);
show("never a first byte", () => decode("utf-8", [0x61, 0xc0], { fatal: true }, { stream: true }));
show("overlong start", () => decode("utf-8", [0xe0, 0x80], {}, { stream: true }));
show("cut UTF-8", () => decode("utf-8", [0xf0, 0x9f, 0x98]));
show("cut UTF-16", () => decode("utf-16le", [0x3d, 0xd8, 0x00]));
show("lone surrogate", () => decode("utf-16be", [0xd8, 0x3d, 0x00, 0x61]));
show("fatal UTF-16", () => decode("utf-16le", [0x00, 0xdc], { fatal: true }));
show("marks", () =>
  [false, true].map((ignoreBOM) => decode("utf-16le", [255, 254, 255, 254], { ignoreBOM })),
);
show("text instead of bytes", () => new TextDecoder().decode("a"));

for (const [label, hex] of Object.entries({
  "utf-8": "efbbbf61c3a9e282acf09f9880ff62",
  "utf-16le": "fffe61003dd800de",
  latin1: "61808199ff",
  "koi8-r": "f0d2c9",
  ibm866: "8f1a1c7f",
  shift_jis: "93fa967b61",
  gbk: "d6d0cec481308130",
  "euc-kr": "c7d1b1db",
  big5: "a4a4a4e5",
})) {
  const decoder = new TextDecoder(label);
  const bytes = Uint8Array.fromHex(hex);
  const parts = Array.from(bytes, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  show(label, () => [escape(parts.join("") + decoder.decode()), escape(decoder.decode(bytes))]);
}

for (const encoding of ["utf8", "UCS-2", "base64", "base64url", "hex", "binary"]) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from("é😀€", encoding === "UCS-2" ? encoding : "utf8").subarray(0, -1);
  const parts = Array.from(bytes, (byte) => decoder.write(Buffer.of(byte)));
  show(decoder.encoding, () => [escape(parts.join("")), escape(decoder.end())]);
}

show("encodeInto", () => new TextEncoder().encodeInto("a😀é", new Uint8Array(6)));
show("encode a lone surrogate", () => new TextEncoder().encode("\ud800é"));
show("btoa", () => btoa("\xff\0a"));
show("btoa of more than a byte", () => btoa("€"));
for (const text of [" YQ = =", "YQ", "YQ=", "Y", "-_"]) show(`atob ${text}`, () => atob(text));
