// Checks Date.parse against a reading of the standard's format by a regular expression, and that
// each date which it finds survives being printed and parsed again.
#include <cstdlib>
#include <string>

#include "fuzzing.h"
#include "hunch/hunch.hpp"

namespace hunch::fuzz {
namespace {

constexpr std::string_view parse_and_check = R"js(
  const day = /(\d{4}|(?!-0{6})[+-]\d{6})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?)?/;
  const clock = /T([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{3}))?)?/;
  const zone = /Z|([+-])([01]\d|2[0-3]):([0-5]\d)/;
  const standard = RegExp(`^${day.source}(?:${clock.source}(?:${zone.source}))?$`);

  function timeOf([, year, month = 1, date = 1, hour = 0, minute = 0, second = 0, ms = 0, ...offset]) {
    const ahead = offset[0] ? (offset[0] + 1) * (offset[1] * 60 + +offset[2]) : 0;
    // The calendar repeats after 400 years, and Date.UTC would move the years 0 to 99.
    const cycles = Math.floor(year / 400) - 1;
    const time = Date.UTC(year - cycles * 400, month - 1, date, hour, minute - ahead, second, ms);
    return new Date(time + cycles * 146097 * 864e5).getTime();
  }

  function expect(text, time, tolerance = 0) {
    const found = Date.parse(text);
    if (Object.is(found, time) || Math.abs(found - time) <= tolerance) return;
    throw new Error(`${text} is ${found}, not ${time}`);
  }

  (text) => {
    const date = new Date(text);
    const time = date.getTime();
    expect(text, new Date(time).getTime());
    const fields = standard.exec(text);
    if (fields) expect(text, timeOf(fields));
    if (Number.isNaN(time)) return;
    expect(date.toISOString(), time);
    // As in V8, the other forms cannot name an early year.
    if (date.getUTCFullYear() <= 100) return;
    expect(date.toUTCString(), time - date.getUTCMilliseconds());
    // It leaves out the seconds of an old zone's offset, which may take it past the first date.
    if (Math.abs(time) < 8.64e15 - 6e4) expect(date.toString(), time, 6e4);
  }
)js";

}  // namespace

void check_input(std::string_view input) {
  static Runtime runtime;
  static Value check = [] {
    setenv("TZ", "America/St_Johns", 1);  // it has summer time, and offsets in minutes and seconds
    return Context(runtime).eval(parse_and_check);
  }();
  check(std::string(input));
}

}  // namespace hunch::fuzz
