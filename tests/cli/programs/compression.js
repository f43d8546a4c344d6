// node:zlib. Versions of zlib compress differently, so no test prints compressed bytes.
const { Readable } = require("stream");
const { promisify } = require("util");
const zlib = require("zlib");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

const text = Array.from({ length: 20000 }, (_, i) => i * i).join();
for (const [pack, unpack] of [
  ["deflate", "inflate"],
  ["deflateRaw", "inflateRaw"],
  ["gzip", "gunzip"],
  ["gzip", "unzip"],
  ["deflate", "unzip"],
])
  show(`${pack} ${unpack}`, () => `${zlib[`${unpack}Sync`](zlib[`${pack}Sync`](text))}` === text);
show("known bytes", () => `${zlib.inflateSync(Buffer.from("eJzT0yMAAGTvBe8=", "base64"))}`);
show("levels", () => [0, 9].map((level) => zlib.gzipSync(text, { level }).length > text.length));
show("no such level", () => zlib.gzipSync("", { level: 10 }));
show("crc32", () => [zlib.crc32("b", zlib.crc32("a")), zlib.crc32("", 5)]);

const member = zlib.gzipSync("ab");
show("two members", () => `${zlib.gunzipSync(Buffer.concat([member, member, Buffer.alloc(3)]))}`);
show("junk after gzip", () => zlib.gunzipSync(Buffer.concat([member, Buffer.from("junk")])));
show("junk after deflate", () => zlib.inflateSync(Buffer.concat([zlib.deflateSync("a"), member])));
show("cut short", () => zlib.gunzipSync(member.subarray(0, -4)));
show("cut short, allowed", () =>
  zlib.gunzipSync(member.subarray(0, -4), { finishFlush: zlib.constants.Z_SYNC_FLUSH }),
);
show("nothing", () => zlib.inflateSync(""));
show("too long", () => zlib.gunzipSync(member, { maxOutputLength: 1 }));
show("info", () => zlib.gunzipSync(member, { info: true }).engine.bytesWritten === member.length);

show("driven directly", () => new zlib.Gunzip()._processChunk(member, zlib.constants.Z_FINISH));

const dictionary = Buffer.from("a known phrase");
const packed = zlib.deflateSync("a known phrase!", { dictionary });
show("dictionary", () => `${zlib.inflateSync(packed, { dictionary })}`);
show("no dictionary", () => zlib.inflateSync(packed));

(async () => {
  console.log(await promisify(zlib.gunzip)(member));
  console.log(await promisify(zlib.gunzip)("junk").catch((error) => [error.message, error.errno]));

  const pieces = await Readable.from(text.match(/.{1,9000}/g))
    .pipe(zlib.createGzip())
    .pipe(zlib.createGunzip({ chunkSize: 1000 }))
    .toArray();
  console.log(pieces.join("") === text);

  const deflate = zlib.createDeflate();
  const output = [];
  deflate.on("data", (piece) => output.push(piece));
  deflate.write("so far");
  await new Promise((resolve) => deflate.params(0, 0, resolve));
  console.log(
    `${zlib.inflateSync(Buffer.concat(output), { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`,
  );
  await new Promise((resolve) => deflate.end("stored as it is").on("end", resolve));
  console.log(Buffer.concat(output).includes("stored as it is"));

  const unread = zlib.createInflate().end(zlib.deflateSync(Buffer.alloc(4e6)));
  await new Promise((resolve) => setTimeout(resolve, 20));
  console.log("waits for its reader", unread.readableLength < 2e5);

  await zlib
    .createGunzip()
    .end(member.subarray(0, 5))
    .toArray()
    .catch((error) => console.log(error.code));
})();
