// What every program starts with: the means to run its functions and to report what they did.
//
// Each run prints a digest of the results so far, and the last result. What other engines may word
// differently is on lines that start with "message". Calls go through `Reflect.apply` so that
// the compiler's time is not spent on inlining the harness into itself.

// Without the paths, which differ from run to run.
const MIX_STACK =
  "    wording = mix(wording, `${error.stack.match(/at [\\w. ]*|:\\d+:\\d+/g)}`);\n";

export const harness = (comparesStacks) => `\
const seen = [null, null, null, null];
const float = new Float64Array(1), halves = new Int32Array(float.buffer);
let digest = 0, wording = 0, lastMessage, messageCount = 0, usual;
function mix(sum, text) {
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619);
  return sum;
}
function show(value) {
  if (value === 0) return 1 / value < 0 ? "-0" : "0";
  if (typeof value === "function" || typeof value === "symbol") return typeof value;
  if (typeof value === "object") return value === null ? "null" : "object";
  return typeof value === "number" ? \`\${value}\` : \`\${typeof value} \${value}\`;
}
function log(value) {
  if (typeof value === "number" && value === value) {
    float[0] = value;
    digest = Math.imul((digest >>> 15) ^ digest ^ halves[1], 16777619) + halves[0] + 1 | 0;
  } else if (typeof value === "string" || typeof value === "bigint") {
    digest = mix(digest + 1, typeof value === "string" ? value : \`\${value}n\`);
  } else {
    const code = value === null ? 9 : value !== value ? 10 : (typeof value).charCodeAt(0);
    digest = (Math.imul(digest, 31) + (value === true ? 11 : code)) | 0;
  }
}
function caught(error) {
  if (!(error instanceof Error)) return error;
  wording = (wording * 31 + error.message.length) | 0;
  if (error.message !== lastMessage) {
    wording = mix(wording, (lastMessage = error.message));
    if (messageCount++ < 20) console.log("message", JSON.stringify(lastMessage));
${comparesStacks ? MIX_STACK : ""}\
  }
  return error.name.length;
}
function failed(error) {
  log(caught(error));
}
function logAll(values) {
  for (let i = 0; i < values.length; i++) Reflect.apply(log, null, [values[i]]);
}
function record(result) {
  log(result);
  for (let k = 0; k < 4; k++) if (seen[k] !== null) log(seen[k]);
}
function run(subject, count, replacements, period = 1) {
  let result;
  for (let i = 1; i <= count; i++) {
    const values = Reflect.apply(usual, null, [i]);
    Object.assign(values, i % period === 0 && replacements);
    try {
      result = Reflect.apply(subject, undefined, values);
    } catch (error) {
      result = Reflect.apply(caught, null, [error]);
    }
    Reflect.apply(record, null, [result]);
  }
  console.log(\`\${digest} \${Reflect.apply(show, null, [result])}\`);
}`;

export const EPILOGUE = "console.log(`${digest}\\nmessage ${wording}`);";

// Lets the jobs that a phase has started run.
export const PAUSE = "for (let i = 0; i < 30; i++) await 0;";
