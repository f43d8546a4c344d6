// The variables of the environment, as the process has them now.
"use strict";

const variables = {};
for (const entry of native.process.environment()) {
  const end = entry.indexOf("=");
  if (end > 0) variables[entry.slice(0, end)] = entry.slice(end + 1);
}

function announce(name) {
  native.process.setVariable(name, Object.hasOwn(variables, name) ? variables[name] : undefined);
  if (name === "TZ") native.process.resetTimeZone();
  return true;
}

// An assignment ends in `defineProperty`, of the object that it was made to. So one to an object
// that inherits from this stays there.
const env = new Proxy(variables, {
  defineProperty(target, name, descriptor) {
    const { writable, enumerable, configurable } = descriptor;
    if (!("value" in descriptor) || [writable, enumerable, configurable].includes(false)) {
      const message = "'process.env' only accepts a configurable, writable and enumerable value";
      throw require("web/errors").coded(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", message);
    }
    const value = `${descriptor.value}`;
    const plain = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(target, `${name}`, plain);
    return announce(name);
  },
  deleteProperty: (target, name) =>
    typeof name === "symbol" || (delete target[name] && announce(name)),
});
require("web/native").setCloner(env, () => ({ ...variables }));

module.exports = env;
