// Stand-ins for what Node has and Hunch lacks. Packages may import them and even extend them, since
// many do so without ever using them.
"use strict";

function lacking(name, feature) {
  const message = `Cannot use ${name}: Hunch has no ${feature}`;
  return require("web/errors").coded(Error, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message);
}

// An object with a function for each of the names, which are parted by white space.
function absent(owner, feature, names) {
  const functions = {};
  for (const name of names.trim().split(/\s+/)) {
    functions[name] = Object.defineProperty(
      function () {
        throw lacking(`${owner}.${name}`, feature);
      },
      "name",
      { value: name },
    );
  }
  return functions;
}

module.exports = { absent, lacking };
