// node:net loads, but Hunch has no network. Only the tests of addresses work.
"use strict";

const { absent } = require("internal/absent");

const names = `BlockList Server Socket SocketAddress Stream connect createConnection createServer`;

const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);

function isIPv6(text) {
  const address = `${text}`.replace(/%[\da-z.:-]+$/i, "");
  const halves = address.replace(/(?<=:)[\d.]+$/, (end) => (isIPv4(end) ? "0:0" : end)).split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const isComplete =
    halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return isComplete && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

module.exports = {
  ...absent("net", "network", names),
  isIPv4,
  isIPv6,
  isIP: (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0),
};
