// BigInts, which are cut to 64 bits or fewer wherever they are kept.

export default {
  name: "big-integers",
  weight: 2,
  always: {
    bigLeaf: ["BigInt(@local | 0)", "wide", "@{0n 1n 3n (-7n) 4294967296n 9223372036854775807n}"],
    big: ["(@big @{+ - * & | ^ / %} @big)"],
    number: ["Number(@big % 1000n)"],
    value: ["@big"],
  },
  some: {
    big: [
      "(@big @{<< >>} @{0n 1n 13n 32n 63n 64n (-1n)})",
      "(@big & @{255n 0xffffffffn 0x7fffffffffffffffn 0xffffffffffffffffn})",
      "((@big & @{255n 0xffffffffn}) @{+ - * ^} @bigLeaf)",
      "(@{- ~} @big)",
      "BigInt.as@{Int Uint}N(@{1 8 32 63 64}, @big)",
      "longs[@local & 3]",
    ],
    number: ["Number(@big)", "Number(BigInt.as@{Int Uint}N(@{31 32 33 64}, @big))"],
    condition: ["(@big @{< === == >=} @{@big @number})", "(!@big)"],
    action: [
      "wide = BigInt.as@{Int Uint}N(64, @big);",
      "longs[@local & 3] @{= += ^=} @big;",
      "wide@{++ --};",
      "try { BigInt(@local @{/ % *} @{@local 1}); } catch (error) { failed(error); }",
    ],
  },
  declarations: { wide: "var wide = 5n;", longs: "const longs = new Big@{Int Uint}64Array(4);" },
  changes: { wide: ["wide = @{-(2n**63n) 2n**64n 2n**130n 0n 1}"], longs: ["longs.buffer.transfer()"] },
  summaries: { wide: "logAll([wide])", longs: "logAll(longs)" },
};
