// node:console.
"use strict";

module.exports = native.console;
