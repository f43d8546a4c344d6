// Moment: parse timestamps, move them about the calendar, compare and format them.
/* global moment */
const { int, pick } = makeRandom(13);
const pad = (number) => String(number).padStart(2, "0");
const origin = moment.utc("2020-01-01");

let hash;
let days = 0;
for (let i = 0; i < 25000; i++) {
  const text = `${int(1995, 2035)}-${pad(int(1, 12))}-${pad(int(1, 28))}T${pad(int(0, 23))}:${pad(int(0, 59))}`;
  const start = i % 2 ? moment.utc(text) : moment.utc(text, "YYYY-MM-DD[T]HH:mm", true);
  const due = start.clone().add(int(1, 90), pick(["days", "weeks", "months"])).endOf(pick(["day", "isoWeek", "quarter"]));
  days += due.diff(start, "days");
  hash = fnv1a(`${due.format("dddd, MMMM Do YYYY, h:mm a [week] W")} ${start.from(origin)}`, hash);
}
console.log(`moment days=${days} hash=${hash}`);
