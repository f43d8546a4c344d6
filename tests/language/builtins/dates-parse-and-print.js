// These hold in every time zone.

test("text with an offset", () => {
  const expected = Date.UTC(2024, 0, 5, 20, 30);
  const texts = [
    "2024-01-05T20:30Z",
    "2024-01-05T21:30:00.0009+01:00",
    "2024-01-05 20:30:00Z",
    "2024-01-05 15:30:00 -0500",
    "Fri, 05 Jan 2024 20:30:00 GMT",
    "Fri Jan 05 2024 21:30:00 GMT+0100 (Central (European) Time)",
    "January 5, 2024 3:30 PM EST",
    "5-Jan-24 20:30 UTC",
    "Fri Jan 5 20:30:00 UTC 2024",
    "1/5/2024 12:30 pm GMT-8",
  ];
  for (const text of texts) assertEqual(Date.parse(text), expected, text);
});

test("only a bare ISO date is in UTC", () => {
  assertEqual(Date.parse("2024-01"), Date.UTC(2024, 0));
  for (const text of ["2024-01-05T00:00", "2024/1/5", "2024-1-5", "Jan 5 2024", "01.05.2024"]) {
    assertEqual(Date.parse(text), new Date(2024, 0, 5).getTime(), text);
  }
});

test("loose text is read as V8 reads it", () => {
  const read = (text) => new Date(text).toISOString();
  assertEqual(read("-000500-03-04 05:06:07Z"), "-000500-03-04T05:06:07.000Z");
  assertEqual(read("-000500-03-04Z"), "-000500-03-04T00:00:00.000Z");
  assertEqual(read("1 Jan 0049 UTC"), "2049-01-01T00:00:00.000Z");
  assertEqual(read("2024-01-05 20:30:15.5 +01:30"), "2024-01-05T19:00:15.500Z");
  for (const text of ["2024-01-05T20", "2024-01-05T20:30Z ", "Jan 5 -2024", "Jan 5 2024 1:2:3,4"]) {
    assertEqual(Date.parse(text), NaN, text);
  }
});

test("text that is no date", () => {
  const texts = ["", "soon", "2024-13-01", "2024-01-32", "2024-01-05T24:01", "-000000-01-01", "1/5/2024 x"];
  for (const text of texts) assertEqual(Date.parse(text), NaN, text);
});

test("the ends of time", () => {
  assertEqual(new Date(8.64e15).toISOString(), "+275760-09-13T00:00:00.000Z");
  assertEqual(new Date(-8.64e15).toUTCString(), "Tue, 20 Apr -271821 00:00:00 GMT");
  assertEqual(new Date(-1).toISOString(), "1969-12-31T23:59:59.999Z");
  assertEqual(String(new Date(8.64e15 + 1)), "Invalid Date");
});

test("local time survives a round trip all year", () => {
  for (let day = 1; day < 366; day += 9) {
    const date = new Date(2024, 0, day, 12, 34, 56);
    assertEqual([date.getHours(), date.getMinutes()], [12, 34]);
    assertEqual(Date.parse(date.toString()), date.getTime());
  }
});

test("locales", () => {
  assertEqual(new Date(2024, 0, 5, 15, 4, 5).toLocaleString("en-US"), "1/5/2024, 3:04:05 PM");
  assertEqual(new Date(1500, 0, 5, 12).toLocaleDateString("de-DE"), "5.1.1500");
});
