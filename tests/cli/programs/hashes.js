// node:crypto: hashes, HMAC, key derivation and random values.
const crypto = require("crypto");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const { createHash, createHmac } = crypto;
for (const name of ["md5", "SHA1", "sha-256", "RSA-SHA256", "sha3-224", "blake2s256", "none"])
  show(name, () => createHash(name).update("é").update("6162", "hex").digest("base64url"));
show("one call", () => [crypto.hash("sha1", Uint16Array.of(1)), crypto.hash("md5", "", "buffer")]);
show("chosen length", () => createHash("shake256", { outputLength: 3 }).digest());
show("fixed length", () => createHash("sha1", { outputLength: 3 }));
show("listed", () => crypto.getHashes().includes("sha512"));

const first = createHash("md5").update("a");
show("copy", () => [first.copy().update("b").digest("hex"), first.digest("hex")]);
show("digest again", () => first.digest());
show("update afterwards", () => first.update("a"));
show("a number", () => createHash("md5").update(1));

for (const key of ["", "key", Buffer.alloc(200, 1)])
  show("HMAC", () => createHmac("sha256", key).update("text").digest("hex"));
show("encoded key", () => createHmac("md5", "6b", { encoding: "hex" }).digest("hex"));
show("HMAC of nothing known", () => createHmac("none", "key"));

const secret = crypto.createSecretKey("6b", "hex");
show("secret key", () => [
  secret.export({ format: "jwk" }),
  createHmac("md5", secret).digest("hex"),
]);

show("pbkdf2", () => crypto.pbkdf2Sync("secret", "", 2, 8, "sha512"));
show("hkdf", () => crypto.hkdfSync("sha256", "key", "salt", "", 8));
show("scrypt", () => crypto.scryptSync("secret", "salt", 8, { cost: 16 }));
show("scrypt past its memory", () => crypto.scryptSync("secret", "salt", 8, { maxmem: 1000 }));
show("equal", () => [1, 2].map((byte) => crypto.timingSafeEqual(Buffer.of(1), Buffer.of(byte))));
show("unequal lengths", () => crypto.timingSafeEqual(Buffer.of(1), Buffer.of()));

show("part filled", () => [...crypto.randomFillSync(new BigUint64Array(4), 1, 2)].map(Boolean));
show("past the end", () => crypto.randomFillSync(Buffer.alloc(4), 2, 3));
show("integers", () =>
  [...new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2)))].sort(),
);
show("empty range", () => crypto.randomInt(0));

crypto.randomBytes(3, (error, bytes) => {
  console.log(error, bytes.length);
  const sink = createHash("md5").setEncoding("hex").on("data", console.log);
  require("stream").Readable.from(["a", "b"]).pipe(sink);
});
