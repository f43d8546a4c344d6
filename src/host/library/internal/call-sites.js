// Where the running code was called from.
"use strict";

const { checkType, checkObject, checkInteger } = require("web/errors");

// The calls that led to that of `callee`, newest first.
function captureSites(callee, count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  try {
    Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: count });
    Error.captureStackTrace(holder, callee);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

// util.getCallSites
function getCallSites(count = 10, options = {}) {
  if (typeof count === "object") [count, options] = [10, count];
  const { sourceMap = false } = checkObject("options", options);
  if (checkType("options.sourceMap", "boolean", sourceMap))
    throw require("internal/absent").lacking("options.sourceMap", "source maps");
  return captureSites(getCallSites, checkInteger("frameCount", count, 1, 200)).map((site) => ({
    __proto__: null,
    functionName: site.getFunctionName() ?? "",
    scriptName: site.getFileName() ?? "",
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
}

// Undefined if the file cannot be read.
function readLine(name, number) {
  try {
    const path = name.startsWith("file:") ? new (require("web/url").URL)(name) : name;
    const text = require("fs").readFileSync(path, "utf8");
    return text.replace(/^\ufeff/, "").split(/\r\n|[\n\r\u2028\u2029]/, number)[number - 1];
  } catch {
    return undefined;
  }
}

// The text of the running call of `callee`, as far as its first line goes, or undefined.
function quoteCall(callee) {
  const [site] = captureSites(callee, 1);
  if (!/^(\/|file:)/.test(site?.getFileName())) return undefined;
  const line = readLine(site.getFileName(), site.getLineNumber());
  if (line === undefined) return undefined;
  let start = site.getColumnNumber() - 1;
  while (start > 0 && /[\w$.]/.test(line[start - 1])) start--;
  const rest = line.slice(start);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/(["'`])(?:\\.|(?!\1)[^\\])*\1|[()]/g)) {
    if (token === "(") depth++;
    if (token === ")" && --depth === 0) return rest.slice(0, index + 1);
  }
  return rest;
}

module.exports = { getCallSites, quoteCall };
