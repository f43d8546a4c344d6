// hunch tests/web/url-standard.js FOLDER: runs the URL Standard's test data against `URL`.
//
// The folder is url/resources of https://github.com/web-platform-tests/wpt, or tests/wpt of
// https://github.com/ada-url/ada.
"use strict";

const { readFileSync } = require("fs");

const folder = process.argv[2];
if (folder === undefined) throw new Error("Name the folder of the test data");

const parts = "href origin protocol username password host hostname port pathname search hash";

function findWrongPart(url, expected) {
  const part = parts.split(" ").find((name) => name in expected && url[name] !== expected[name]);
  return part && `${part} is ${url[part]}, not ${expected[part]}`;
}

function checkParsing(test) {
  const url = URL.parse(test.input, test.base ?? undefined);
  if (url === null || test.failure)
    return (url === null) !== Boolean(test.failure) && `gave ${url}`;
  if ("searchParams" in test && `${url.searchParams}` !== test.searchParams) return "searchParams";
  return findWrongPart(url, test) || findWrongPart(new URL(url.href), test);
}

function checkSetter({ part, href, new_value: value, expected }) {
  const url = new URL(href);
  url[part] = value;
  return findWrongPart(url, expected);
}

function checkDomain({ input, output }) {
  const host = URL.parse(`https://${input}/x`)?.host ?? null;
  return input !== "" && host !== output && `gave ${host}`;
}

const listSetters = (data) =>
  Object.entries(data).flatMap(([part, tests]) =>
    tests.map((test) => (typeof test === "string" ? test : { part, ...test })),
  );

const suites = [
  ["urltestdata.json", checkParsing],
  ["urltestdata-javascript-only.json", checkParsing],
  ["setters_tests.json", checkSetter, listSetters],
  ["toascii.json", checkDomain],
  ["IdnaTestV2.json", checkDomain],
];
for (const [file, check, list = (data) => data] of suites) {
  const data = JSON.parse(readFileSync(`${folder}/${file}`, "utf8"));
  const tests = list(data).filter((test) => typeof test !== "string");
  let passed = 0;
  for (const test of tests) {
    const fault = check(test);
    if (fault) console.log(`${file}: ${JSON.stringify(test)}: ${fault}`);
    else passed++;
  }
  console.log(`${file}: ${passed} of ${tests.length} pass`);
  if (passed < tests.length) process.exitCode = 1;
}
