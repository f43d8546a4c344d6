// Reads what node:child_process is asked to run, and starts it.
"use strict";

const checks = require("internal/checks");
const { toSignal } = require("internal/process/signals");
const { toPath, toText, hasFailed, briefFailure } = require("internal/system");
const { coded, invalidValue, checkType, checkObject, checkCount, readFlag } = checks;
const { files } = native;

function checkWord(name, word) {
  if (!checkType(name, "string", word).includes("\0")) return word;
  throw invalidValue(name, word, "must be a string without null bytes");
}

// The arguments may be left out. Gives them and the options.
function splitArguments(args, options) {
  if (Array.isArray(args)) return [args, checkObject("options", options)];
  return [[], checkObject("options", args ?? options)];
}

// "pipe", "ignore", "ipc", a descriptor, or a stream that has one.
function readPlace(given, index) {
  const place = given ?? (index < 3 ? "pipe" : "ignore");
  if (place === "inherit") return index;
  if (place === "overlapped") return "pipe";
  if (["pipe", "ignore", "ipc"].includes(place) || typeof place.fd === "number") return place;
  if (typeof place === "number") return checkCount("stdio", place);
  throw invalidValue("stdio", place);
}

function readPlaces(stdio) {
  const given = typeof stdio === "string" && stdio !== "ipc" ? [stdio, stdio, stdio] : stdio;
  if (!Array.isArray(given)) throw invalidValue("stdio", stdio);
  const places = Array.from({ length: Math.max(given.length, 3) }, (unused, i) =>
    readPlace(given[i], i),
  );
  if (places.indexOf("ipc") !== places.lastIndexOf("ipc")) {
    throw coded(Error, "ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
  }
  return places;
}

// Inherited properties count too.
function readEnvironment(variables, places) {
  const entries = [];
  for (const name in variables) {
    if (variables[name] !== undefined)
      entries.push(checkWord("options.env", `${name}=${variables[name]}`));
  }
  if (places.includes("ipc")) entries.unshift(`NODE_CHANNEL_FD=${places.indexOf("ipc")}`);
  return entries;
}

function readPlan(command, givenArguments, givenOptions) {
  const [rest, options] = splitArguments(givenArguments, givenOptions);
  if (checkWord("file", command) === "") throw invalidValue("file", command, "cannot be empty");
  let words = [command, ...rest.map((word) => checkWord("args", `${word}`))];
  if (options.shell) {
    const shell = options.shell === true ? "/bin/sh" : checkWord("options.shell", options.shell);
    words = [shell, "-c", words.join(" ")];
  }
  const optional = (name, read) =>
    (options[name] ?? null) === null ? undefined : read(`options.${name}`, options[name]);
  const places = readPlaces(options.stdio ?? "pipe");
  const { serialization = "json" } = options;
  if (serialization !== "json" && (serialization !== "advanced" || places.includes("ipc"))) {
    throw invalidValue("options.serialization", serialization, "must be 'json' in Hunch");
  }
  return {
    file: words[0],
    args: [optional("argv0", checkWord) ?? words[0], ...words.slice(1)],
    cwd: optional("cwd", (name, path) => toText(toPath(path, name))) || undefined,
    environment: readEnvironment(options.env ?? require("process").env, places),
    uid: optional("uid", checkCount),
    gid: optional("gid", checkCount),
    detached: optional("detached", () => readFlag(options, "detached")),
    timeout: optional("timeout", checkCount),
    killSignal: toSignal(options.killSignal ?? "SIGTERM"),
    places,
    options,
  };
}

function readMaxBuffer({ maxBuffer = 1024 * 1024 }) {
  if (typeof maxBuffer === "number" && maxBuffer >= 0) return maxBuffer;
  throw checks.outOfRange("options.maxBuffer", "a positive number", maxBuffer);
}

// Gives the id in the loop and the child's own, or else an error; and either way, for each place
// that is a pipe, this process's end of it.
function start(plan, loop, onExit) {
  const pairs = plan.places.map((place) =>
    place === "pipe" || place === "ipc" ? files.socketpair() : [],
  );
  const descriptors = plan.places.map(
    (place, i) => pairs[i][1] ?? (place === "ignore" ? -1 : (place.fd ?? place)),
  );
  const [id, pid] =
    pairs.find(([end]) => hasFailed(end)) ?? loop.spawn({ ...plan, descriptors }, onExit);
  for (const pair of pairs) if (pair.length === 2) files.close(pair[1]);
  const ends = pairs.map((pair) => (pair.length === 2 ? pair[0] : undefined));
  return hasFailed(id) ? { ends, status: id } : { ends, id, pid };
}

function startFailure(status, caller, { file, args }) {
  return Object.assign(briefFailure(status, `${caller} ${file}`), {
    path: file,
    spawnargs: args.slice(1),
  });
}

module.exports = { splitArguments, readPlan, readMaxBuffer, start, startFailure };
