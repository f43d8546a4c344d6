// url.parse, url.format and url.resolve, which are older than the URL Standard and more lenient.
"use strict";

const querystring = require("querystring");
const { coded, wrongType, checkType } = require("web/errors");

const fields = "protocol slashes auth host port hostname hash search query pathname path href";

function Url() {
  for (const field of fields.split(" ")) this[field] = null;
}

// These always have "//" before their host.
const isSlashed = (protocol) => /^(https?|ftp|gopher|file|wss?):$/.test(protocol);

const escapeUnsafe = (text) =>
  text.replace(/[\t\n\r "'<>\\^`{|}]/g, (mark) =>
    mark === "'" ? "%27" : encodeURIComponent(mark),
  );

const invalidUrl = (input) =>
  Object.assign(coded(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input });

// What precedes a mark, and the rest, which starts with it or is null.
function cut(text, mark) {
  const position = text.indexOf(mark);
  return position < 0 ? [text, null] : [text.slice(0, position), text.slice(position)];
}

function toHostname(text, input) {
  const lower = text.length > 255 ? "" : text.toLowerCase();
  if (/^\[.*\]$/.test(lower)) {
    if (/[\0\t\n\r #%/<>?@\\^|]/.test(lower)) throw invalidUrl(input);
    return lower;
  }
  const ascii = /[^\0-\x7f]/.test(lower) ? require("url").domainToASCII(lower) : lower;
  if ((ascii === "" && lower !== "") || /[\0\t\n\r #%/:<>?@[\\\]^|]/.test(ascii))
    throw invalidUrl(input);
  return ascii;
}

// Returns what follows the host.
function parseAuthority(url, text, input) {
  const size = text.search(/[#/?]|$/);
  const authority = text.slice(0, size).replace(/[\t\n\r]/g, "");
  const at = authority.lastIndexOf("@");
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [, host, rest] = /^([^ "%';<>\\^`{|}]*)(.*)$/s.exec(authority.slice(at + 1));
  const [, name, port] = /^(.*?)(?::(\d*))?$/s.exec(host);
  if (name.includes(":") && !name.startsWith("["))
    throw coded(
      TypeError,
      "ERR_INVALID_ARG_VALUE",
      `The argument 'url' ${input}. Invalid port in url`,
    );
  const hostname = toHostname(name, input);
  url.port = port || null;
  url.host = port ? `${hostname}:${port}` : hostname;
  url.hostname = hostname.replace(/^\[(.*)\]$/, "$1");
  const after = rest + text.slice(size);
  return hostname.startsWith("[") && !after.startsWith("/") ? `/${after}` : after;
}

function finish(url) {
  const hasPath = url.pathname !== null || url.search !== null;
  url.path = hasPath ? (url.pathname ?? "") + (url.search ?? "") : null;
  url.href = format(url);
  return url;
}

function parseInto(url, input, parsesQuery, slashesDenoteHost) {
  const trimmed = /[^\0- \xa0\ufeff](?:.*[^\0- \xa0\ufeff])?/s.exec(
    checkType("url", "string", input),
  );
  let rest = (trimmed?.[0] ?? "").replace(/^[^?#]*/, (front) => front.replaceAll("\\", "/"));
  const isPlainPath = !slashesDenoteHost && /^\/\/?(?!\/)[^?#@\s]*(\?[^#\s]*)?$/.test(rest);

  url.protocol = /^[a-z0-9.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length);
  const isScript = url.protocol === "javascript:";
  const mayHaveHost = slashesDenoteHost || url.protocol || /^\/\/[^@/]+@[^@/]/.test(rest);
  if (mayHaveHost && !isScript && rest.startsWith("//")) {
    url.slashes = true;
    rest = rest.slice(2);
  }
  if (url.slashes || (url.protocol && !isScript && !isSlashed(url.protocol)))
    rest = parseAuthority(url, rest, input);

  [rest, url.hash] = cut(isScript || isPlainPath ? rest : escapeUnsafe(rest), "#");
  [rest, url.search] = cut(rest, "?");
  url.query = url.search?.slice(1) ?? null;
  if (parsesQuery) url.query = querystring.parse(url.query);
  url.pathname = rest || (isSlashed(url.protocol) && url.hostname ? "/" : null);
  return finish(url);
}

function parse(input, parsesQuery, slashesDenoteHost) {
  return input instanceof Url ? input : parseInto(new Url(), input, parsesQuery, slashesDenoteHost);
}

function formatHost({ auth, host, hostname, port }) {
  if (!host && !hostname) return "";
  const credentials = auth ? `${querystring.escape(auth).replaceAll("%3A", ":")}@` : "";
  if (host) return credentials + host;
  const needsBrackets = hostname.includes(":") && !hostname.startsWith("[");
  return credentials + (needsBrackets ? `[${hostname}]` : hostname) + (port ? `:${port}` : "");
}

const startWith = (mark, text) => (text && !text.startsWith(mark) ? mark + text : text || "");

function format(given) {
  const url = typeof given === "string" ? parse(given) : given;
  if (typeof url !== "object" || url === null)
    throw wrongType("urlObject", "of type object or string", url);
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ":") : "";
  const host = formatHost(url);
  let pathname = (url.pathname || "").replace(/[#?]/g, encodeURIComponent);
  const hasSlashes = url.slashes || (isSlashed(protocol) && host !== "");
  if (hasSlashes) pathname = startWith("/", pathname);
  const slashes = hasSlashes || protocol === "file:" ? "//" : "";
  const query = querystring.stringify(url.query);
  const search = startWith("?", url.search || (query && `?${query}`)).replaceAll("#", "%23");
  return protocol + slashes + host + pathname + search + startWith("#", url.hash);
}

// A path that is not absolute keeps the ".." that it cannot resolve.
function removeDots(path, isAbsolute) {
  const segments = path.replace(/^\//, "").split("/");
  const kept = [];
  for (const segment of segments) {
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (segment !== "." && !(segment === ".." && isAbsolute)) kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1))) kept.push("");
  return (isAbsolute ? "/" : "") + kept.join("/");
}

function resolveObject(from, to) {
  if (!from) return to;
  const [base, relative] = [from, to].map((url) => parse(url, false, true));
  if (relative.protocol && relative.protocol !== base.protocol) return relative;
  const result = Object.assign(new Url(), base, { hash: relative.hash });
  const hasHost = relative.slashes || relative.host;
  if (hasHost) {
    const { auth, host, hostname, port } = relative;
    Object.assign(result, { auth: auth ?? (host === base.host ? base.auth : null) });
    Object.assign(result, { host, hostname, port, slashes: relative.slashes ?? base.slashes });
  }
  if (hasHost || relative.pathname) {
    const own = relative.pathname ?? (isSlashed(result.protocol) && result.host ? "/" : "");
    const folder = base.pathname?.slice(0, base.pathname.lastIndexOf("/") + 1) ?? "";
    const path = hasHost || own.startsWith("/") ? own : folder + own;
    result.pathname = path ? removeDots(path, path.startsWith("/") || Boolean(result.host)) : null;
  }
  if (hasHost || relative.pathname || relative.search !== null)
    Object.assign(result, { search: relative.search, query: relative.query });
  return finish(result);
}

const resolve = (from, to) => format(resolveObject(parse(from, false, true), to));

Object.assign(Url.prototype, {
  parse(input, parsesQuery, slashesDenoteHost) {
    return parseInto(this, input, parsesQuery, slashesDenoteHost);
  },
  format() {
    return format(this);
  },
  resolve(to) {
    return resolve(this, to);
  },
  resolveObject(to) {
    return resolveObject(this, to);
  },
});

module.exports = { Url, parse, format, resolve, resolveObject };
