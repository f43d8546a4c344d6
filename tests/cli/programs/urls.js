// URL, URLSearchParams, node:url and node:querystring.
const querystring = require("querystring");
const url = require("url");

function show(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, "throws", typeof error.code === "string" ? error.code : error.name);
  }
}

for (const [input, base] of [
  [" HTTP://us er:p@ss@ExAmPle.com:80/a/./b/%2e%2E/c d?e f'#g h\t "],
  ["https:\\\\bücher.example\\ä"],
  ["http://0x7f.1/"],
  ["http://1.2.3.256/"],
  ["http://[0:0:1:0:0:0:1.2.3.4]:8/"],
  ["http://a b/"],
  ["http://a:65536/"],
  ["file:///C|/../x"],
  ["file://localhost"],
  ["mailto:a b ?c"],
  ["x:/.//p"],
  ["../../c?d", "ws://h/a/b/?q#f"],
  ["", "http://h/a?q#f"],
  ["//other", "https://h"],
  ["http:p", "http://h/a/"],
  ["#f", "about:blank"],
  ["p", "about:blank"],
  ["/d", "file:///C:/a"],
  ["p"],
]) {
  show(JSON.stringify(input), () => new URL(input, base).href);
}
console.log(new URL("https://u:p@h:1/a?b=c#d"), new URL("blob:https://h/x").origin);
console.log(URL.canParse("a", "b"), URL.parse("a"), JSON.stringify(URL.parse("a", "b:/")));

for (const [part, value] of [
  ["protocol", "wss"],
  ["protocol", "x"],
  ["username", "a:b"],
  ["password", ""],
  ["host", "Ö:80x"],
  ["hostname", "a:1"],
  ["port", "99999"],
  ["port", ""],
  ["pathname", "x?/../y#"],
  ["search", "?#"],
  ["hash", "#"],
  ["href", "no"],
]) {
  show(part, () => Object.assign(new URL("http://u:p@h:443/a?b#c"), { [part]: value }).href);
}

const linked = new URL("http://h/?b=1&a=%zz+%C3%A9&b=%FF&&c#f");
const params = linked.searchParams;
params.append("d e", "~&\ud800");
params.sort();
params.delete("b", "1");
console.log(linked.href, params, params.keys(), params.size);
linked.search = "x=1&y=2&x=3";
params.set("x", 4);
console.log(`${linked}`, [...params], params.has("y", "3"), params.getAll("x"), params.get("z"));
console.log(`${new URLSearchParams({ a: [1, 2] })}`, `${new URLSearchParams(new Map([[1, 2]]))}`);
show("not a pair", () => new URLSearchParams([[1]]));

show("to a file URL", () => url.pathToFileURL("/a b/%#?\\\n~é/").href);
show("from a file URL", () => url.fileURLToPath("file:///a%20b/%25"));
show("on Windows", () => [
  url.fileURLToPath("file://h/s/a", { windows: true }),
  `${url.pathToFileURL("C:\\a b", { windows: true })}`,
]);
for (const text of ["file://h/a", "file:///a%2Fb", "http://h/"])
  show(text, () => url.fileURLToPath(text));
show("domains", () => [
  url.domainToASCII("Español.com"),
  url.domainToUnicode("xn--espaol-zwa.com"),
  url.domainToASCII("a b"),
]);
show("format", () =>
  url.format(new URL("https://a:b@測試?c#d"), { auth: false, fragment: false, unicode: true }),
);
show("options", () => url.urlToHttpOptions(new URL("http://a%20:b@[::1]:8/c?d")));

for (const text of [
  "HTTP://a%40:b@Host:8/p q?r=1#s",
  "//h/p",
  "/p?x",
  "mailto:a@b.c",
  "http://[::1]",
  "a\\b?c\\d",
  "git+ssh://g@h/r",
])
  show(text, () => JSON.stringify(url.parse(text, text === "/p?x")));
show("format parts", () =>
  url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a#", query: { b: [1, 2] } }),
);
for (const [from, to] of [
  ["/a/b/c", "d"],
  ["http://h/a/b?q", "../../c"],
  ["a/b", "../../c"],
  ["http://h/a?q#f", "#g"],
  ["https://h/a", "//i"],
  ["http://h/a", "?b"],
])
  show(`${from} ${to}`, () => url.resolve(from, to));

show("parse", () => querystring.parse("a=1&a=2&b&=c&d=%zz+%C3%A9&__proto__=x"));
show("parse with options", () =>
  querystring.parse("a:+;b:2;c:3", ";", ":", {
    maxKeys: 2,
    decodeURIComponent: (text) => `<${text}>`,
  }),
);
show("stringify", () =>
  querystring.stringify({ a: [1, "é "], b: null, c: [], d: Infinity, e: 1n }),
);
