// Rarer operations that are easy to make very slow, on Node's globals. jsc and qjs lack those.

idioms["clone-numbers"] = () => {
  const all = range(1000);
  return () => structuredClone(all).length;
};

idioms["buffer-to-latin1"] = () => {
  const bytes = Buffer.alloc(16384, "abc");
  return () => bytes.toString("latin1").length;
};

idioms["buffer-utf16"] = () => {
  const text = sentence.repeat(75);
  return () => Buffer.from(text, "utf16le").toString("utf16le").length;
};

idioms["buffer-byte-length"] = () => {
  const text = sentence.repeat(150);
  return () => Buffer.byteLength(text);
};

idioms["buffer-equals"] = () => {
  const [a, b] = range(2, () => Buffer.alloc(16384, "abc"));
  return () => +a.equals(b);
};

idioms["buffer-fill-pattern"] = () => {
  const bytes = Buffer.alloc(16384);
  return () => bytes.fill("abc").length;
};

idioms["base64-globals"] = () => {
  const text = sentence.repeat(150);
  return () => atob(btoa(text)).length;
};

idioms["buffer-write-long-text"] = () => {
  const bytes = Buffer.alloc(16),
    text = sentence.repeat(500);
  return () => bytes.write(text);
};

idioms["decode-latin1"] = () => {
  const decoder = new TextDecoder("latin1"),
    bytes = Buffer.alloc(16384, "abc");
  return () => decoder.decode(bytes).length;
};
