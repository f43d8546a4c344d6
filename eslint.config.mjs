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

export default [
  { ignores: ["build/", "**/fixtures/"] },
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["src/*/library/**"], languageOptions: { sourceType: "commonjs" } },
  { rules: slips },
  { ignores: ["tests/**", "!tests/language/harness.js"], rules: mistakes },
];
