// node:dns/promises loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `Resolver getServers lookup lookupService resolve resolve4 resolve6 resolveAny
  resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa
  resolveSrv resolveTxt reverse setDefaultResultOrder setServers`;

module.exports = absent("dns/promises", "network", names);
