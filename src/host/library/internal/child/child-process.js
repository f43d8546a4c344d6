// ChildProcess: a running child, its pipes and its end.
"use strict";

const EventEmitter = require("events");
const { AbortError, readSignal, onAbort } = require("internal/checks");
const { start, startFailure } = require("internal/child/plan");
const { nameOf, toSignal } = require("internal/process/signals");
const { hasFailed, codeOf, briefFailure } = require("internal/system");
const { loop } = native;

const launch = Symbol("launch");
const handedOver = new WeakSet();

class ChildProcess extends EventEmitter {
  connected = false;
  exitCode = null;
  signalCode = null;
  killed = false;
  #id = 0; // in the loop, while it runs
  #openCount = 1; // the process, and each pipe that is read

  [launch](plan) {
    const signal = readSignal(plan.options);
    const { ends, status, id, pid } = start(plan, loop, (code, number) => {
      this.#finish(number ? null : code, number ? nameOf(number) : null);
    });
    Object.assign(this, { pid, spawnfile: plan.file, spawnargs: plan.args });
    this.stdio = plan.places.map((place, i) => this.#connect(place, ends[i], i));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    if (status !== undefined) {
      native.addTick(() => this.#finish(status, null, startFailure(status, "spawn", plan)));
      return this;
    }

    this.#id = id;
    native.addTick(() => this.emit("spawn"));
    const abort = () => this.kill(plan.killSignal) && this.emit("error", new AbortError(signal));
    if (signal) this.once("exit", onAbort(signal, abort));
    if (plan.timeout) {
      const alarm = loop.setAlarm(() => this.kill(plan.killSignal), native.now() + plan.timeout);
      this.once("exit", () => loop.stop(alarm));
    }
    return this;
  }

  #connect(place, end, index) {
    // The output of another child is now this one's to read.
    if (typeof place === "object" && place.fd > 2 && place.readable) handedOver.add(place.pause());
    if (end === undefined) return null;
    const DescriptorStream = require("internal/descriptor-stream");
    const stream =
      place === "ipc"
        ? require("internal/child/channel").connect(this, end)
        : new DescriptorStream(end, { readable: index > 0, writable: index === 0 || index > 2 });
    if (index > 0) {
      this.#openCount++;
      stream.on("close", () => this.#countClosed());
    }
    return place === "ipc" ? null : stream;
  }

  #finish(exitCode, signalCode, error) {
    this.#id = 0;
    Object.assign(this, { exitCode, signalCode });
    this.stdin?.destroy();
    // Output that nobody reads would keep "close" from coming.
    native.addTick(() => {
      for (const stream of this.stdio.slice(1)) {
        if (handedOver.has(stream)) stream.destroy();
        else if (stream?.listenerCount("readable") === 0) stream.resume();
      }
    });
    if (error) this.emit("error", error);
    else this.emit("exit", exitCode, signalCode);
    this.#countClosed();
  }

  #countClosed() {
    if (--this.#openCount === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  kill(signal = "SIGTERM") {
    const number = toSignal(signal);
    if (this.#id === 0) return false;
    const status = native.process.kill(this.pid, number);
    if (!hasFailed(status)) this.killed = true;
    else if (codeOf(status) !== "ESRCH") this.emit("error", briefFailure(status, "kill"));
    return !hasFailed(status);
  }

  ref() {
    loop.setKeepsAlive(this.#id, true);
  }

  unref() {
    loop.setKeepsAlive(this.#id, false);
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

module.exports = { ChildProcess, launch };
