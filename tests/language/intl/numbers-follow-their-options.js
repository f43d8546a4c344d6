const format = (value, options, locale = "en-US") => value.toLocaleString(locale, options);
const partsOf = (parts) => parts.map((part) => Object.values(part).join(":"));

test("styles and digits", () => {
  assertEqual(format(1234.5, { style: "currency", currency: "usd" }), "$1,234.50");
  assertEqual(format(1234.5, { style: "currency", currency: "JPY" }), "¥1,235");
  assertEqual(format(-5, { style: "currency", currency: "USD", currencySign: "accounting" }), "($5.00)");
  assertEqual(format(0.256, { style: "percent" }), "26%");
  assertEqual(format(50, { style: "unit", unit: "kilometer-per-hour" }), "50 km/h");
  assertEqual(format(1234567n, { notation: "compact" }), "1.2M");
  assertEqual(format(7, { minimumIntegerDigits: 2, signDisplay: "always" }), "+07");
  assertEqual(format(1.07, { minimumFractionDigits: 2, roundingIncrement: 5 }), "1.05");
  assertEqual(format(2.5, { maximumFractionDigits: 0, roundingMode: "halfEven" }), "2");
  assertEqual([1.5, 2].toLocaleString("en-US", { minimumFractionDigits: 2 }), "1.50,2.00");
});

test("a kept formatter never answers for other options", () => {
  const options = { maximumFractionDigits: 0 };
  assertEqual(format(1234.56, options), "1,235");
  options.maximumFractionDigits = 1;
  assertEqual(format(1234.56, options), "1,234.6");
  options.useGrouping = false;
  assertEqual(format(1234.56, options), "1234.6");
  assertEqual(["de", "en", "de"].map((locale) => (0.5).toLocaleString(locale)), ["0,5", "0.5", "0,5"]);
  for (let i = 0; i < 150; i++) {
    const digits = { minimumIntegerDigits: 1 + (i % 15), minimumFractionDigits: 1 + Math.floor(i / 15) };
    const expected = `${"0".repeat(digits.minimumIntegerDigits)}.${"0".repeat(digits.minimumFractionDigits)}`;
    assertEqual(format(0, { ...digits, useGrouping: false }), expected);
  }
});

test("text keeps all its digits", () => {
  const { format } = new Intl.NumberFormat("en");
  assertEqual(format(" 12345678901234567890.125 "), "12,345,678,901,234,567,890.125");
  assertEqual([format("0x10"), format("1e400"), format("-0"), format("x")], ["16", "∞", "-0", "NaN"]);
  assertThrows(RangeError, () => format("0.5" + "1".repeat(400_000)), "digits");
});

test("parts and ranges", () => {
  const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" });
  assertEqual(partsOf(euros.formatToParts(-1234.5)), [
    "minusSign:-", "currency:€", "integer:1", "group:,", "integer:234", "decimal:.", "fraction:50",
  ]);
  assertEqual(partsOf(new Intl.NumberFormat("en").formatRangeToParts(3, 5)), [
    "integer:3:startRange", "literal:–:shared", "integer:5:endRange",
  ]);
  assertEqual(partsOf(euros.formatRangeToParts(3, 5))[0], "currency:€:startRange");
  const percent = new Intl.NumberFormat("en", { style: "percent" });
  assertEqual([percent.formatRange(0.3, "30e-2"), percent.formatRange(0.1, 0.145)], ["~30%", "10% – 15%"]);
});

test("wrong options are refused", () => {
  assertThrows(TypeError, () => format(1, { style: "currency" }), "currency code");
  assertThrows(RangeError, () => format(1, { style: "money" }), 'Invalid style: "money"');
  assertThrows(RangeError, () => format(1, { maximumFractionDigits: 101 }), "from 0 to 100");
});

test("plurals", () => {
  const select = (locale, options, ...numbers) =>
    numbers.map((number) => new Intl.PluralRules(locale, options).select(number));
  assertEqual(select("pl", {}, 1, 2, 5, 1.5), ["one", "few", "many", "other"]);
  assertEqual(select("en", { type: "ordinal" }, 1, 12, 23), ["one", "other", "few"]);
  assertEqual(select("en", { minimumFractionDigits: 1 }, 1), ["other"]);
});

test("relative times", () => {
  const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  assertEqual([-1, 1.004, 1000].map((days) => relative.format(days, "day")), [
    "yesterday", "in 1.004 days", "in 1,000 days",
  ]);
  assertEqual(partsOf(relative.formatToParts(3, "hours")), ["literal:in ", "integer:3:hour", "literal: hours"]);
});

test("durations", () => {
  const format = (style, duration) => new Intl.DurationFormat("en", { style }).format(duration);
  assertEqual(format("long", { days: 1, minutes: 46 }), "1 day, 46 minutes");
  assertEqual(format("digital", { seconds: -5, milliseconds: -250 }), "-0:00:05.25");
  assertThrows(RangeError, () => format("long", { days: 1, hours: -1 }), "same sign");
});
