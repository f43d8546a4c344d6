import { readFileSync } from "node:fs";

// Tests of a language use its odd corners on purpose, so they get only the rules about plain slips.
const slips = {
  "no-debugger": "error",
  "no-extra-semi": "error",
  "no-mixed-spaces-and-tabs": "error",
  "no-trailing-spaces": "error",
};

const mistakes = {
  eqeqeq: "error",
  "no-const-assign": "error",
  "no-dupe-class-members": "error",
  "no-dupe-keys": "error",
  "no-fallthrough": "error",
  "no-self-compare": "error",
  "no-unreachable": "error",
  "no-unused-vars": ["error", { vars: "local", args: "none" }],
  "use-isnan": "error",
  "valid-typeof": "error",
};

// What the free names of the built-ins can be: the helpers, and the forms that are no calls.
const helpers = readFileSync(new URL("src/builtins/script_helpers.cpp", import.meta.url), "utf8");
const builtinNames = [...helpers.match(/\$\w+/g), "$call", "$define", "$generatorState", "$isDelegating", "$isObject", "$open", "$resume"];

export default [
  { ignores: ["build/", "**/fixtures/"] },
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["src/*/library/**"], languageOptions: { sourceType: "commonjs" } },
  { rules: slips },
  { ignores: ["tests/**", "!tests/language/harness.js"], rules: mistakes },
  {
    files: ["src/builtins/**"],
    languageOptions: { globals: Object.fromEntries(builtinNames.map((name) => [name, false])) },
    rules: { "no-undef": "error" },
  },
];
