// Errors with the codes that Node gives them, and checks of arguments.
"use strict";

module.exports = { ...require("web/errors") };
