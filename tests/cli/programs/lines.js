const readline = require("node:readline");
const { PassThrough, Readable } = require("node:stream");

async function plain() {
  const euro = Buffer.from("€");
  const parts = ["a\r", "\nb\n\n", euro.subarray(0, 1), euro.subarray(1), "\rlast"];
  const input = Readable.from(parts.map((part) => Buffer.from(part)));
  console.log(await Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity })));

  const streams = { input: new PassThrough(), output: new PassThrough() };
  const asker = readline.promises.createInterface(streams);
  const answer = asker.question("Name? ");
  streams.input.write("Ada\n");
  console.log(`${streams.output.read()}`, await answer, asker.getPrompt());
  asker.close();
  console.log(await asker.question("Again? ").catch((error) => error.code));
}

async function terminal() {
  const input = new PassThrough();
  const completer = (line) => [["hello", "help"].filter((word) => word.startsWith(line)), line];
  const editor = readline.createInterface({
    input,
    output: new PassThrough(),
    terminal: true,
    completer,
  });
  editor.on("line", (line) => console.log(JSON.stringify(line))).prompt();
  const typed = [
    "ac\x1b[Db\r",
    "one two\x17😀\x7fthree\x01>\r",
    "\x1b[A\x1b[A!\r",
    "h",
    "\t",
    "\r",
    "x\x15y\x19\r",
  ];
  for (const keys of typed) {
    input.write(keys);
    await new Promise(setImmediate);
  }
  console.log(editor.history);
  input.on("keypress", (text, { name, ctrl, meta, shift }) =>
    console.log(text, name, ctrl, meta, shift),
  );
  editor.on("close", () => console.log("closed"));
  input.write("A\x1b[1;5C\x1bb\x1b[3~\x1bOP\x1b[Z\x03");
}

const screen = { write: (text) => console.log(JSON.stringify(text)) };
readline.cursorTo(screen, 1, 2);
readline.moveCursor(screen, -1, 2);
readline.clearLine(screen, 0);
plain().then(terminal);
