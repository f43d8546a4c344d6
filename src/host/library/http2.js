// node:http2 loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer
  getDefaultSettings getPackedSettings getUnpackedSettings`;

module.exports = {
  ...absent("http2", "network", names),
  constants: {},
};
