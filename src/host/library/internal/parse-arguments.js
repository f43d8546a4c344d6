// util.parseArgs.
"use strict";

const { coded, wrongType, invalidValue, checkType, checkObject } = require("web/errors");

const fail = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);
const looksLikeOption = (text) => text.length > 1 && text.startsWith("-");

// What a prototype has does not count as a setting.
const ownProperties = (name, object) => ({ __proto__: null, ...checkObject(name, object) });

function readOption(name, given) {
  const option = ownProperties(`options.${name}`, given);
  const { type, short, multiple = false } = option;
  if (type !== "string" && type !== "boolean")
    throw wrongType(`options.${name}.type`, "('string|boolean')", type);
  if (short !== undefined && checkType(`options.${name}.short`, "string", short).length !== 1)
    throw invalidValue(`options.${name}.short`, short, "must be a single character");
  checkType(`options.${name}.multiple`, "boolean", multiple);
  if (option.default === undefined) return option;
  if (multiple && !Array.isArray(option.default))
    throw wrongType(`options.${name}.default`, "an instance of Array", option.default);
  for (const value of multiple ? option.default : [option.default])
    checkType(`options.${name}.default`, type, value);
  return option;
}

function tokenize(words, options) {
  const tokens = [];
  for (let next = 0; next < words.length;) {
    const index = next++;
    const word = words[index];
    // A string option that has no value of its own takes the next word.
    function addOption(name, rawName, inline) {
      const takesNext = inline === undefined && options.get(name)?.type === "string";
      const value = takesNext && next < words.length ? words[next++] : inline;
      const inlineValue = value === undefined ? undefined : !takesNext;
      tokens.push({ kind: "option", name, rawName, index, value, inlineValue });
    }
    if (word === "--") {
      tokens.push({ kind: "option-terminator", index });
      for (; next < words.length; next++)
        tokens.push({ kind: "positional", index: next, value: words[next] });
    } else if (!looksLikeOption(word)) {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word.startsWith("--")) {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word);
      addOption(name, `--${name}`, inline);
    } else {
      for (let i = 1; i < word.length; i++) {
        const name = options.keys().find((long) => options.get(long).short === word[i]) ?? word[i];
        const takesRest = options.get(name)?.type === "string" && i + 1 < word.length;
        addOption(name, `-${word[i]}`, takesRest ? word.slice(i + 1) : undefined);
        if (takesRest) break;
      }
    }
  }
  return tokens;
}

function checkUse({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const advice =
      ". To specify a positional argument starting with a '-', place it at the end of the " +
      `command after '--', as in '-- ${JSON.stringify(rawName)}'`;
    throw fail("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowPositionals ? advice : ""}`);
  }
  const spelling = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  if (option.type === "boolean") {
    if (value === undefined) return;
    throw fail("INVALID_OPTION_VALUE", `Option '${spelling}' does not take an argument`);
  }
  if (value === undefined)
    throw fail("INVALID_OPTION_VALUE", `Option '${spelling} <value>' argument missing`);
  if (inlineValue || !looksLikeOption(value)) return;
  const example = `'--${name}=-XYZ'${rawName.startsWith("--") ? "" : ` or '${rawName}-XYZ'`}`;
  throw fail(
    "INVALID_OPTION_VALUE",
    `Option '${rawName}' argument is ambiguous.\n` +
      `Did you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function parseArgs(given = {}) {
  const config = ownProperties("config", given);
  const flag = (name, fallback) => checkType(name, "boolean", config[name] ?? fallback);
  const isStrict = flag("strict", true);
  const allowPositionals = flag("allowPositionals", !isStrict);
  const allowNegative = flag("allowNegative", false);
  const words = config.args ?? require("process").argv.slice(native.runsFile ? 2 : 1);
  if (!Array.isArray(words)) throw wrongType("args", "an instance of Array", words);
  const entries = Object.entries(checkObject("options", config.options ?? {}));
  const options = new Map(entries.map(([name, option]) => [name, readOption(name, option)]));

  const tokens = tokenize(words, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      const reason = "This command does not take positional arguments";
      const message = `Unexpected argument '${token.value}'. ${reason}`;
      if (!allowPositionals) throw fail("UNEXPECTED_POSITIONAL", message);
      positionals.push(token.value);
    } else if (token.kind === "option") {
      const mayNegate = allowNegative && token.name.startsWith("no-") && token.value === undefined;
      const isNegated =
        mayNegate && (!isStrict || options.get(token.name.slice(3))?.type === "boolean");
      if (isNegated) token.name = token.name.slice(3);
      const option = options.get(token.name);
      if (isStrict) checkUse(token, option, allowPositionals);
      const value = token.value ?? !isNegated;
      if (option?.multiple) (values[token.name] ??= []).push(value);
      else if (token.name !== "__proto__") values[token.name] = value;
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return flag("tokens", false) ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
