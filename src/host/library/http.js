// node:http loads, but Hunch has no network.
"use strict";

const { absent } = require("internal/absent");

const names = `Agent ClientRequest IncomingMessage OutgoingMessage Server ServerResponse
  createServer get request validateHeaderName validateHeaderValue`;
const methods = `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY
  MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT
  SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE`;

module.exports = {
  ...absent("http", "network", names),
  METHODS: methods.split(/\s+/),
};
