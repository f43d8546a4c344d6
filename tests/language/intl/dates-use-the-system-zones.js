const moment = new Date("2020-01-15T20:30:45Z");

test("options choose the zone and the components", () => {
  const inTokyo = (options) => ({ timeZone: "Asia/Tokyo", ...options });
  assertEqual(moment.toLocaleDateString("en-US", inTokyo()), "1/16/2020");
  assertEqual(moment.toLocaleDateString("en-US", { timeZone: "america/new_york" }), "1/15/2020");
  assertEqual(moment.toLocaleDateString("de", inTokyo({ dateStyle: "long" })), "16. Januar 2020");
  assertEqual(moment.toLocaleTimeString("en-US", inTokyo()), "5:30:45 AM");
  assertEqual(moment.toLocaleTimeString("en-US", inTokyo({ hour12: false })), "05:30:45");
  assertEqual(moment.toLocaleTimeString("en-GB", { timeZone: "+05:30", timeStyle: "short" }), "02:00");
  assertEqual(moment.toLocaleDateString("en-CA", inTokyo()), "2020-01-16");
  assertEqual(moment.toLocaleDateString("en-CA", inTokyo({ dateStyle: "short" })), "2020-01-16");
  assertEqual(moment.toLocaleDateString("en-u-ca-buddhist", inTokyo({ year: "numeric" })), "2563 BE");
});

test("only names of the database are zones", () => {
  for (const timeZone of ["Nowhere/Else", "/etc/localtime", "../zoneinfo/UTC", "posix/UTC", "UTC\0", "+24"]) {
    assertThrows(RangeError, () => moment.toLocaleString("en", { timeZone }), "Invalid time zone");
  }
});

test("rules that are newer than ICU's, with true labels", () => {
  const noon = (timeZone, day) =>
    new Date(`${day}T12:00Z`).toLocaleTimeString("en-GB", { timeZone, hour: "numeric", timeZoneName: "long" });
  assertEqual(noon("America/Mexico_City", "2022-07-01"), "07 Central Daylight Time");
  assertEqual(noon("America/Mexico_City", "2023-07-01"), "06 Central Standard Time");
  assertEqual(noon("Africa/Cairo", "2023-07-01"), "15 Eastern European Summer Time");
  assertEqual(noon("Europe/Berlin", "3000-07-01"), "14 Central European Summer Time");
  assert(noon("Asia/Almaty", "2024-07-01").startsWith("17 "));

  const cairo = new Intl.DateTimeFormat("en-GB", { timeZone: "Africa/Cairo", hour: "numeric", timeZoneName: "shortOffset" });
  const parts = cairo.formatRangeToParts(new Date("2023-01-01T12:00Z"), new Date("2023-07-01T12:00Z"));
  const shown = parts.filter(({ type }) => type === "hour" || type === "timeZoneName");
  assertEqual(shown.map(({ value }) => value), ["14", "GMT+2", "15", "GMT+3"]);
});

test("what a formatter remembers of one date does not show in another", () => {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "medium", timeZone: "UTC" });
  for (let i = 0; i < 300; i++) {
    const date = new Date(i * 29_876_543_210);
    const [weekday, day, month, year, clock] = date.toUTCString().split(/,? /);
    assert(RegExp(`^${weekday}\\w+,? ${+day} ${month}\\w* ${year} at ${clock}$`).test(format.format(date)), date);
  }
});

test("fractions of seconds", () => {
  const { format } = new Intl.DateTimeFormat("en", { second: "numeric", fractionalSecondDigits: 2 });
  assertEqual([1234, 1009, 1999, 1234].map(format), ["1.23", "1.00", "1.99", "1.23"]);
});

test("the default zone is that of Date", () => {
  const options = { hour: "numeric", hourCycle: "h23" };
  assertEqual(Number(moment.toLocaleTimeString("en", options)), moment.getHours());
});

test("parts, ranges and resolved options", () => {
  const format = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
  assertEqual(format.formatToParts(moment).map(({ type }) => type), ["month", "literal", "day"]);
  assertEqual(format.formatRange(moment, +moment + 2 * 864e5).replace(/\s/g, " "), "Jan 15 – 17");
  assertEqual(format.formatRange(moment, +moment + 1), "Jan 15");
  assertEqual(format.resolvedOptions(), {
    locale: "en", calendar: "gregory", numberingSystem: "latn", timeZone: "UTC", month: "short", day: "numeric",
  });
  assertThrows(RangeError, () => format.format(NaN), "Invalid time");
});

test("a format in another calendar does not confuse the dates that it has written", () => {
  const write = (calendar, days) => {
    const { format } = new Intl.DateTimeFormat("en", { calendar, dateStyle: "long", timeZone: "UTC" });
    return days.map((day) => format(new Date(day)));
  };
  assertEqual(write("hebrew", ["2023-03-01", "2024-03-18", "2023-03-01"]), ["8 Adar 5783", "8 Adar II 5784", "8 Adar 5783"]);
  assertEqual(write("japanese", ["2019-04-01", "2019-05-01", "2019-04-01"]), ["April 1, 31 Heisei", "May 1, 1 Reiwa", "April 1, 31 Heisei"]);
});
