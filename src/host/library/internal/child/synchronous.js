// spawnSync, execSync and execFileSync. The child is served by an event loop of its own, so nothing
// else runs meanwhile.
"use strict";

const { Buffer } = require("buffer");
const { coded } = require("internal/checks");
const {
  splitArguments,
  readPlan,
  readMaxBuffer,
  start,
  startFailure,
} = require("internal/child/plan");
const { toBytes } = require("internal/fs/arguments");
const { nameOf } = require("internal/process/signals");
const { hasFailed, codeOf } = require("internal/system");
const { files } = native;

const scratch = Buffer.allocUnsafeSlow(1 << 16);

class Run {
  result = { status: null, signal: null, pid: 0 };
  parts; // of what each pipe gave
  failure; // the first, as an error number
  #waits = new Map(); // ids in the loop, by this process's ends of the pipes
  #size = 0;
  #hasExited = false;

  constructor(loop, plan, input, maxBuffer) {
    Object.assign(this, { loop, plan, maxBuffer });
    const { ends, status, pid } = start(plan, loop, (code, signal) => {
      this.#hasExited = true;
      Object.assign(this.result, signal ? { signal: nameOf(signal) } : { status: code });
    });
    for (const end of ends) if (end !== undefined) this.#waits.set(end, 0);
    this.failure = status;
    if (status !== undefined) return;

    this.result.pid = pid;
    this.parts = ends.map((end, i) => (end === undefined || i === 0 ? null : []));
    this.parts.forEach((parts, i) => parts && this.#read(ends[i], parts));
    if (ends[0] !== undefined) this.#write(ends[0], input);
    if (!plan.timeout) return;
    const timeOut = () => this.#fail(-native.machine.errors().ETIMEDOUT);
    loop.setKeepsAlive(loop.setAlarm(timeOut, native.now() + plan.timeout), false);
  }

  closeAll() {
    for (const end of this.#waits.keys()) this.#close(end);
  }

  #close(end) {
    if (this.#waits.get(end) !== 0) this.loop.stop(this.#waits.get(end));
    this.#waits.delete(end);
    files.close(end);
  }

  #fail(status) {
    this.failure ??= status;
    if (!this.#hasExited) native.process.kill(this.result.pid, this.plan.killSignal);
    this.closeAll();
  }

  #await(end, writes, callback) {
    if (!this.#waits.has(end)) return;
    const id = this.loop.awaitDescriptor(end, writes, callback);
    if (hasFailed(id)) this.#fail(id);
    else this.#waits.set(end, id);
  }

  #read(end, parts) {
    this.#await(end, false, () => {
      const count = files.read(end, scratch, -1);
      if (count <= 0 && codeOf(count) !== "EAGAIN") return this.#close(end);
      if (count > 0) parts.push(Buffer.from(scratch.subarray(0, count)));
      this.#size += Math.max(count, 0);
      if (this.#size > this.maxBuffer) return this.#fail(-native.machine.errors().ENOBUFS);
      return this.#read(end, parts);
    });
  }

  // A child need not read all of its input.
  #write(end, bytes) {
    this.#await(end, true, () => {
      const result = files.write(end, bytes, -1);
      const count = codeOf(result) === "EAGAIN" ? 0 : result;
      if (hasFailed(count) || count === bytes.length) this.#close(end);
      else this.#write(end, bytes.subarray(count));
    });
  }
}

function spawnSync(command, args, options) {
  const plan = readPlan(command, args, options);
  const { input, encoding = "buffer" } = plan.options;
  const isText = encoding !== null && encoding !== "buffer";
  if (plan.places.includes("ipc"))
    throw coded(Error, "ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
  const bytes = toBytes(input ?? "", isText ? encoding : "utf8", "options.input");
  if (input !== undefined && input !== null) plan.places[0] = "pipe";
  const maxBuffer = readMaxBuffer(plan.options);

  let run;
  native.runApart((loop) => {
    run = new Run(loop, plan, bytes, maxBuffer);
    if (run.parts === undefined) run.closeAll();
  });

  const join = (parts) => (isText ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts));
  const output = run.parts?.map((parts) => parts && join(parts)) ?? null;
  const error = run.failure && { error: startFailure(run.failure, "spawnSync", plan) };
  const { status, signal, pid } = run.result;
  return { ...error, status, signal, output, pid, stdout: output?.[1], stderr: output?.[2] };
}

function execFileSync(file, givenArguments, givenOptions) {
  const [args, options] = splitArguments(givenArguments, givenOptions);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) require("process").stderr.write(result.stderr);
  if (result.error === undefined && result.status === 0) return result.stdout;
  const remark = result.stderr?.length > 0 ? `\n${result.stderr}` : "";
  const error = result.error ?? new Error(`Command failed: ${[file, ...args].join(" ")}${remark}`);
  throw Object.assign(error, result);
}

const execSync = (command, options) =>
  execFileSync(command, [], { ...options, shell: options?.shell || true });

module.exports = { spawnSync, execFileSync, execSync };
