// node:url.
"use strict";

const { exportLazily } = require("internal/lazy");
const { coded, wrongType, invalidValue, checkType, checkObject } = require("web/errors");
const { domainToUnicode: decodeDomain } = require("web/native");
const { URL } = require("web/url");

// Other implementations of URL will do.
const isURL = (value) =>
  Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined;

function domainToASCII(domain) {
  const text = `${domain}`;
  if (/^(?!\[).*[:@]/s.test(text)) return "";
  return URL.parse(`ws://${text}`)?.hostname ?? "";
}

const domainToUnicode = (domain) => decodeDomain(domainToASCII(domain));

const badPath = (reason) =>
  coded(TypeError, "ERR_INVALID_FILE_URL_PATH", `File URL path ${reason}`);

// The path is still percent-encoded.
function encodedPathOf(given, windows) {
  const url = typeof given === "string" ? new URL(given) : given;
  if (!isURL(url)) throw wrongType("path", "of type string or an instance of URL", url);
  if (url.protocol !== "file:")
    throw coded(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  const { hostname, pathname } = url;
  if (!windows) {
    if (hostname === "") return pathname;
    const message = 'File URL host must be "localhost" or empty on linux';
    throw coded(TypeError, "ERR_INVALID_FILE_URL_HOST", message);
  }
  const path = pathname.replaceAll("/", "\\");
  if (hostname !== "") return `\\\\${domainToUnicode(hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw badPath("must be absolute");
  return path.slice(1);
}

function fileURLToPath(url, options) {
  const path = encodedPathOf(url, options?.windows);
  if ((options?.windows ? /%2f|%5c/i : /%2f/i).test(path))
    throw badPath(`must not include encoded ${options?.windows ? "\\ or /" : "/"} characters`);
  return decodeURIComponent(path);
}

function fileURLToPathBuffer(url, options) {
  const { Buffer } = require("buffer");
  const pieces = encodedPathOf(url, options?.windows).split(/%([0-9a-f]{2})/i);
  return Buffer.concat(pieces.map((piece, i) => Buffer.from(piece, i % 2 ? "hex" : "utf8")));
}

// These would mean something in a URL, or be dropped from it.
const escapePath = (path) =>
  path.replace(/[\0- %#?[\\\]|~]/g, (mark) => (mark === "~" ? "%7E" : encodeURIComponent(mark)));

function windowsPathToURL(path) {
  const slashed = path
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\/(UNC\/)?/, (_, unc) => (unc ? "//" : ""));
  const share = /^\/\/([^/]+)(\/.*)$/s.exec(slashed);
  if (share) return new URL(`file://${share[1]}${escapePath(share[2])}`);
  if (!/^[a-z]:\//i.test(slashed))
    throw invalidValue("path", path, "must start with a drive or a server and its share");
  return new URL(`file:///${escapePath(slashed.replace(/\/+/g, "/"))}`);
}

function pathToFileURL(path, options) {
  checkType("path", "string", path);
  if (options?.windows) return windowsPathToURL(path);
  const resolved = require("path").resolve(path);
  const ending = path.endsWith("/") && resolved !== "/" ? "/" : "";
  return new URL(`file://${escapePath(resolved)}${ending}`);
}

function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } =
    checkObject("url", url);
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.startsWith("[") ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ""}${search || ""}`,
    href,
    ...(port !== "" && { port: Number(port) }),
    ...((username || password) && {
      auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}`,
    }),
  };
}

function format(url, options) {
  if (!(url instanceof URL)) return require("internal/legacy-url").format(url);
  const { auth, fragment, search, unicode } = options ? checkObject("options", options) : {};
  const copy = new URL(url.href);
  if (!(auth ?? true)) copy.username = copy.password = "";
  if (!(fragment ?? true)) copy.hash = "";
  if (!(search ?? true)) copy.search = "";
  const { href, hostname } = copy;
  if (!unicode || hostname === "") return href;
  const start = copy.username || copy.password ? href.indexOf("@") + 1 : href.indexOf("//") + 2;
  return href.slice(0, start) + decodeDomain(hostname) + href.slice(start + hostname.length);
}

module.exports = {
  URL,
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  fileURLToPathBuffer,
  format,
  pathToFileURL,
  urlToHttpOptions,
};
exportLazily(module.exports, {
  "internal/legacy-url": ["Url", "parse", "resolve", "resolveObject"],
  "web/search-params": ["URLSearchParams"],
});
