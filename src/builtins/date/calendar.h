// Time values, which count milliseconds since 1970, and their fields in the Gregorian calendar.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace hunch::internal::builtins {

inline constexpr int64_t ms_per_minute = 60'000;
inline constexpr int64_t ms_per_day = 24 * 60 * ms_per_minute;
inline constexpr double max_time = 8.64e15;

// In the order of Date's arguments. Months count from zero, and days from one.
enum DateField : uint8_t { Year, Month, Day, Hour, Minute, Second, Millisecond, Weekday };
using DateFields = std::array<double, Weekday + 1>;

// The standard library's calendar ends at the year 32767, so whole cycles are counted apart.
inline constexpr int years_per_cycle = 400;
inline constexpr int days_per_cycle = 146'097;

// For a whole number that is not far outside the range of dates. It is inline, so that a caller who
// wants one field computes no other.
[[gnu::always_inline]] inline DateFields split_time(double time) {
  using namespace std::chrono;
  milliseconds since_epoch(static_cast<int64_t>(time));
  days day_count = floor<days>(since_epoch);
  sys_days day_in_cycle(day_count % days_per_cycle);
  year_month_day date(day_in_cycle);
  hh_mm_ss clock(since_epoch - day_count);
  int64_t cycles = day_count.count() / days_per_cycle;
  return {static_cast<double>(static_cast<int>(date.year()) + cycles * years_per_cycle),
          static_cast<double>(static_cast<unsigned>(date.month()) - 1),
          static_cast<double>(static_cast<unsigned>(date.day())),
          static_cast<double>(clock.hours().count()),
          static_cast<double>(clock.minutes().count()),
          static_cast<double>(clock.seconds().count()),
          static_cast<double>(clock.subseconds().count()),
          static_cast<double>(weekday(day_in_cycle).c_encoding())};
}

// Fields may be fractional or out of range, and the weekday is ignored. NaN if any is not finite.
double make_time(const DateFields& fields);
// TimeClip
double clip_time(double time);

inline constexpr std::string_view month_names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

}  // namespace hunch::internal::builtins
