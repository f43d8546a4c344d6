test("tags", () => {
  assertEqual(Intl.getCanonicalLocales(["EN-us", "iw", "he", "de-u-kn-true-co-phonebk", "sh-YU"]), [
    "en-US", "he", "de-u-co-phonebk-kn", "sr-Latn-RS",
  ]);
  for (const tag of ["", "en_US", "en-", "en-u", "de-1996-1996", "x-private", "en-x" + "-a".repeat(600)]) {
    assertThrows(RangeError, () => Intl.getCanonicalLocales(tag), "Invalid language tag");
  }
});

test("the first locale that has data is chosen, with the keywords that apply", () => {
  const resolve = (locales, options) => new Intl.NumberFormat(locales, options).resolvedOptions().locale;
  assertEqual(resolve(["xx", "de-XY-u-kn-nu-arab"]), "de-u-nu-arab");
  assertEqual(resolve("de-u-nu-arab", { numberingSystem: "latn" }), "de");
  assertEqual(resolve("de-x-u-nu-arab"), "de");
  assertEqual(resolve("xx"), resolve());
  assertEqual(Intl.Collator.supportedLocalesOf(["xx", "zh-TW"]), ["zh-TW"]);
});

test("Locale", () => {
  const locale = new Intl.Locale("zh", { region: "tw", hourCycle: "h23" });
  assertEqual([String(locale), locale.maximize().baseName], ["zh-TW-u-hc-h23", "zh-Hant-TW"]);
  assertEqual(new Intl.Locale("de").getWeekInfo(), { firstDay: 1, weekend: [6, 7] });
  assertEqual(new Intl.Locale("ar").getTextInfo(), { direction: "rtl" });
  assertEqual(new Intl.Locale("ja-JP").getTimeZones(), ["Asia/Tokyo"]);
});

test("names", () => {
  const name = (type, code, fallback) => new Intl.DisplayNames("de", { type, fallback }).of(code);
  assertEqual([name("region", "fr"), name("language", "es"), name("currency", "usd")], [
    "Frankreich", "Spanisch", "US-Dollar",
  ]);
  assertEqual([name("currency", "qqq"), name("currency", "qqq", "none")], ["QQQ", undefined]);
  assert(Intl.supportedValuesOf("timeZone").includes("America/Ciudad_Juarez"));
});
