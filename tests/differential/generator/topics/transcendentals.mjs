// The functions whose last digits differ between engines, but must not between tiers.

export default {
  name: "transcendentals",
  weight: 1,
  isOwn: true,
  always: {
    number: ["((+@number) ** @{2 2 0.5 3 (-1) @local})", "Math.pow(@number, @{2 0.5 @local})"],
  },
  some: {
    number: [
      "Math.@{sin cos exp log log2 cbrt atan tanh}(@number)",
      "Math.@{atan2 hypot}(@number, @number)",
      "(Math.random() < 1 ? @number : 0)",
    ],
  },
};
