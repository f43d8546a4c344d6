// CryptoJS: derive keys, then encrypt, sign, encode and decrypt messages.
/* global CryptoJS */
const { int, list } = makeRandom(14);
const { AES, HmacSHA256, MD5, PBKDF2, SHA512, enc } = CryptoJS;

let hash;
let bytes = 0;
for (let user = 0; user < 20; user++) {
  const key = PBKDF2(`secret ${user}`, "salt", { keySize: 8, iterations: 600 });
  for (let i = 0; i < 40; i++) {
    const message = list(int(100, 700), () => int(0, 1e6).toString(36)).join(" ");
    const iv = MD5(message);
    const sealed = AES.encrypt(message, key, { iv }).toString();
    const opened = AES.decrypt(sealed, key, { iv }).toString(enc.Utf8);
    bytes += opened.length;
    hash = fnv1a(`${HmacSHA256(sealed, key)} ${SHA512(opened)}`, hash);
  }
}
console.log(`crypto-js bytes=${bytes} hash=${hash}`);
