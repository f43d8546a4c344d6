// Strings: building, comparing and indexing them, and matching patterns.
import { nameOf, when } from "../grammar.mjs";
import { loop } from "./control.mjs";

export default {
  name: "strings",
  weight: 3,
  always: { value: ["@string"], string: ["text", "words[@local & @{1 3}]"] },
  some: {
    string: [
      "(@string + @{@string @number})",
      "(@number + @string)",
      "`${@value}-`",
      "`${@string}${@number}`",
      "@{String(@value) (@local|0).toString(16)}",
      "String.fromCharCode(@{@number 97+(@local&7)})",
      "@string.charAt(@index)",
      "@string.@{slice substring}(@local & 3)",
      "@string.@{toUpperCase() trim() concat(@string)}",
      "@string.replace(/[a-c]/@{g i}, '-')",
      "(@condition ? @string : @string)",
      "tag`a${@number}b`",
    ],
    number: [
      "@string.length",
      "@string.@{charCodeAt codePointAt}(@{@index @index @number})",
      "@string.indexOf(@string)",
      "(@{+ ~}@string.slice(0, 2))",
      "parseInt(@string, 16)",
      "Number(@{@number @string})",
      "((pattern) => pattern.test(@string) + pattern.lastIndex)(/[b-e]/@{g y})",
      "(single[@string] ?? 0)",
    ],
    value: ["@string[@{@index @number}]", "@string.at(@index)", "/(a)|\\d/.exec(@string)?.[1]"],
    condition: [
      "(@string @{=== !== == < >=} @string)",
      "(@string @{== != ===} @{@value null})",
      "(!@string)",
      "Boolean(@{@string @value})",
      "(@{@string text[@local&3] text.charAt(@index)} @{=== != < >=} @{'a' 'e' text[1]})",
      "@string.@{startsWith includes}(@string)",
      "/^[a-e]/.test(@string)",
    ],
    action: [when(nameOf("string")[0].condition, "s = @storedString;", "s = trim(s + @string);")],
    compound: [
      loop("for (let _ = 0; _ < text.length; _++)", "text.charCodeAt(_)"),
      loop("for (const _ of words[@local & 3])", "_.length"),
      "switch (@string) {\ncase 'ab':\n@action\ncase 'x':\n@action\nbreak;\ndefault:\n@action\n}",
    ],
  },
  declarations: {
    text: 'var text = "abcdefgh";',
    words: 'var words = ["ab", "x", "7", ["a", "b"].join("")];',
    tag: "function tag(parts, a) { return parts[a & 1]; }",
  },
  changes: {
    text: [
      "text = 'a\\u{1f600}' + text.slice(0, 6)",
      "text = @{'' 'ab' 12 Object('boxed')}",
      "String.prototype.@{charAt charCodeAt indexOf} = (a) => 3",
      "String.prototype[9] = 'z'",
    ],
    words: ["words[@{0 1}] = @{null 3 text+text+text Object('ab')}"],
  },
};
