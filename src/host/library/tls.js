// node:tls loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `SecureContext Server TLSSocket checkServerIdentity connect createSecureContext
  createServer getCiphers`;

module.exports = absent("tls", "network", names);
