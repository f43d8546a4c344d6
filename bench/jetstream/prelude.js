// Runs in the engine before a workload, and gives it what JetStream's own shell would. The cost is
// JetStream's score turned back into milliseconds.
function prepareWorkload(resources, worstCount) {
  const write = globalThis.print ?? console.log;
  globalThis.console = Object.fromEntries(
    ["log", "warn", "error", "debug", "info"].map((name) => [name, () => {}]),
  );
  console.assert = (holds, message) => {
    if (!holds) throw new Error(`Assertion failed: ${message}`);
  };
  globalThis.self = globalThis;
  for (const name of ["process", "require", "module", "exports", "Buffer", "global"])
    delete globalThis[name];
  const texts = new Map();
  globalThis.ShellPrefetchedResources = {};
  for (const [name, text] of Object.entries(resources)) {
    const bytes = new Int8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    texts.set((ShellPrefetchedResources[name] = bytes), text);
  }
  globalThis.ShellTextDecoder = class {
    decode(bytes) {
      return decodeURIComponent(escape(texts.get(bytes)));
    }
  };
  const mean = (times) => times.reduce((a, b) => a + b) / times.length;
  globalThis.top = {
    currentReject: (error) => write(`failed: ${error}`),
    currentResolve([first, ...rest]) {
      rest.sort((a, b) => b - a);
      const parts = [first];
      if (worstCount) parts.push(mean(rest.slice(0, worstCount)));
      if (rest.length) parts.push(mean(rest));
      write(
        `first, worst and average iteration, ms: ${parts.map((time) => time.toFixed(1)).join(" ")}`,
      );
      write(`${Math.exp(mean(parts.map(Math.log)))} ok`);
    },
  };
}
