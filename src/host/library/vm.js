// node:vm.
"use strict";

const { absent, lacking } = require("internal/absent");
const { hasBytes, noBytes } = require("web/codecs");
const {
  coded,
  wrongType,
  invalidValue,
  checkType,
  checkObject,
  checkInteger,
} = require("web/errors");

const constants = Object.freeze({
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default"),
  DONT_CONTEXTIFY: Symbol("vm_context_no_contextify"),
});

// From what `createContext` returned to its engine's context, and its sandbox if it has one.
const contexts = new WeakMap();
const main = { engine: native.vm.mainContext };

const toOptions = (options = {}) =>
  typeof options === "string" ? { filename: options } : checkObject("options", options);

function isContext(object) {
  if (Object(object) !== object) checkObject("object", object);
  return contexts.has(object);
}

function findContext(name, object) {
  if (!isContext(object)) throw wrongType(name, "an vm.Context", object);
  return contexts.get(object);
}

// Until a context sets a hook of its own, its stacks go through that of the main one.
function lendStackHook(ErrorOfContext) {
  const define = (descriptor) =>
    Object.defineProperty(ErrorOfContext, "prepareStackTrace", {
      ...descriptor,
      configurable: true,
    });
  define({
    get: () => Error.prepareStackTrace,
    set: (value) => void define({ value, writable: true }),
  });
}

function createContext(object = {}, options = {}) {
  if (object !== constants.DONT_CONTEXTIFY && isContext(object)) return object;
  const { codeGeneration = {}, microtaskMode } = checkObject("options", options);
  const { strings = true } = checkObject("options.codeGeneration", codeGeneration);
  checkType("options.codeGeneration.strings", "boolean", strings);
  if (microtaskMode !== undefined) throw lacking("options.microtaskMode", "queue for such jobs");
  const engine = native.vm.createContext();
  if (!strings) engine.forbidEval();
  const global = engine.global();
  lendStackHook(global.Error);
  // As in Node, there is a console, which prints nothing.
  const silent = Object.fromEntries(Object.keys(native.console).map((name) => [name, () => {}]));
  Object.defineProperty(global, "console", { value: silent, writable: true, configurable: true });
  if (object === constants.DONT_CONTEXTIFY) {
    contexts.set(global, { engine });
    return global;
  }
  contexts.set(object, {
    engine,
    sandbox: new (require("internal/sandbox").Sandbox)(object, global),
  });
  return object;
}

const createContextForRun = (object, options) =>
  createContext(object, {
    codeGeneration: options?.contextCodeGeneration,
    microtaskMode: options?.microtaskMode,
  });

const within = ({ sandbox }, action) => (sandbox ? sandbox.run(action) : action());

// The text, moved to where the options say that it starts.
function place(code, { lineOffset = 0, columnOffset = 0, cachedData }) {
  for (const [name, offset] of Object.entries({ lineOffset, columnOffset })) {
    if (checkInteger(`options.${name}`, offset, -(2 ** 31), 2 ** 31 - 1) < 0)
      throw lacking(`options.${name}`, "negative offsets");
  }
  if (cachedData !== undefined && !hasBytes(cachedData))
    throw wrongType(
      "options.cachedData",
      "an instance of Buffer, TypedArray, or DataView",
      cachedData,
    );
  if (lineOffset + columnOffset === 0) return code;
  return "\n".repeat(lineOffset) + " ".repeat(columnOffset) + code.replace(/^#!/, "//");
}

const wantsOwnLoader = (code, { importModuleDynamically }) =>
  typeof importModuleDynamically === "function" && /\bimport\s*\(/.test(code);

// In any other context `import()` fails when it is called, as in Node without a flag.
function checkLoader(context, wantsOwn) {
  if (wantsOwn && context === main)
    throw lacking("options.importModuleDynamically", "loader for a single script");
}

// A function has no image of its own, so any is rejected, as one from another Node would be.
function describeCache({ cachedData, produceCachedData }) {
  return {
    ...(cachedData !== undefined && { cachedDataRejected: true }),
    ...(produceCachedData && { cachedDataProduced: false }),
  };
}

class Script {
  #compiled;
  #wantsOwnLoader;

  constructor(source, given) {
    const code = `${source}`;
    const options = toOptions(given);
    const { filename = "evalmachine.<anonymous>" } = options;
    const { cachedData, produceCachedData } = options;
    this.#compiled = native.vm.compile(
      place(code, options),
      checkType("options.filename", "string", filename),
      cachedData === undefined ? noBytes : require("internal/encodings").bytesOf(cachedData),
    );
    this.#wantsOwnLoader = wantsOwnLoader(code, options);
    this.sourceMapURL = code.includes(" sourceMappingURL=")
      ? [...code.matchAll(/^\/\/[#@] sourceMappingURL=(\S+)/gm)].at(-1)?.[1]
      : undefined;
    if (cachedData !== undefined) this.cachedDataRejected = !this.#compiled.wasLoaded();
    else if (produceCachedData)
      Object.assign(this, { cachedData: this.createCachedData(), cachedDataProduced: true });
  }

  createCachedData() {
    return require("buffer").Buffer.from(this.#compiled.save());
  }

  runInContext(object, options) {
    return this.#run(findContext("contextifiedObject", object), options);
  }

  runInNewContext(object, options) {
    return this.runInContext(createContextForRun(object, options), options);
  }

  runInThisContext(options) {
    return this.#run(main, options);
  }

  #run(context, options) {
    const { timeout, breakOnSigint, displayErrors = true } = toOptions(options);
    checkType("options.displayErrors", "boolean", displayErrors);
    checkLoader(context, this.#wantsOwnLoader);
    const { engine } = context;
    if (breakOnSigint) throw lacking("options.breakOnSigint", "way to stop only an inner script");
    if (timeout === undefined)
      return within(context, () => engine.run(this.#compiled, displayErrors));
    checkInteger("options.timeout", timeout, 1, 2 ** 32 - 1);
    function fail() {
      const message = `Script execution timed out after ${timeout}ms`;
      throw coded(Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", message);
    }
    return within(context, () => engine.runWithLimit(this.#compiled, displayErrors, timeout, fail));
  }
}

function compileFunction(code, parameters = [], options = {}) {
  checkType("code", "string", code);
  if (!Array.isArray(parameters)) throw wrongType("params", "an instance of Array", parameters);
  const { filename = "", parsingContext, contextExtensions = [] } = checkObject("options", options);
  parameters.forEach((name, i) => {
    if (!/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(checkType(`params[${i}]`, "string", name)))
      throw invalidValue(`params[${i}]`, name, "must be an identifier");
  });
  const context =
    parsingContext === undefined ? main : findContext("options.parsingContext", parsingContext);
  checkLoader(context, wantsOwnLoader(code, options));
  const body = place(code, options);
  return within(context, () => {
    // This also shows that the body is whole, and cannot close what it is wrapped in below.
    const plain = context.engine.compileFunction(body, parameters, filename);
    if (contextExtensions.length === 0) return Object.assign(plain, describeCache(options));
    const scopes = contextExtensions.map((scope, i) => {
      checkObject(`options.contextExtensions[${i}]`, scope);
      return `with (this[${i}]) `;
    });
    const wrapper = `${scopes.join("")}return function (${parameters}) {${body}\n}`;
    const extended = context.engine.compileFunction(wrapper, [], filename).call(contextExtensions);
    return Object.assign(extended, describeCache(options));
  });
}

module.exports = {
  Script,
  compileFunction,
  constants,
  createContext,
  createScript: (code, options) => new Script(code, options),
  isContext,
  runInContext: (code, object, options) => new Script(code, options).runInContext(object, options),
  runInNewContext: (code, object, options) =>
    new Script(code, options).runInNewContext(object, options),
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(options),
  ...absent("vm", "measure of one context's memory", "measureMemory"),
};
