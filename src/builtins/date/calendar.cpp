// Converts between time values and their fields.
#include "builtins/date/calendar.h"

#include <chrono>
#include <cmath>

namespace hunch::internal::builtins {
namespace {

// The standard library's calendar ends at the year 32767, so whole cycles are counted apart.
constexpr int years_per_cycle = 400;
constexpr int days_per_cycle = 146'097;

// To the first of a month.
double days_since_epoch(double year, double month) {
  double month_of_year = std::fmod(month, 12);
  if (month_of_year < 0) month_of_year += 12;
  year += (month - month_of_year) / 12;
  if (!(std::fabs(year) < 1e15)) return NAN;

  auto whole_year = static_cast<int64_t>(year);
  std::chrono::sys_days start = std::chrono::year(static_cast<int>(whole_year % years_per_cycle)) /
                                (static_cast<int>(month_of_year) + 1) / 1;
  int64_t days = whole_year / years_per_cycle * days_per_cycle + start.time_since_epoch().count();
  return static_cast<double>(days);
}

}  // namespace

DateFields split_time(double time) {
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

double make_time(const DateFields& fields) {
  auto whole = [&](DateField field) { return std::trunc(fields[field]); };
  // The standard fixes the order of these operations, and so how they round.
  double days = days_since_epoch(whole(Year), whole(Month)) + whole(Day) - 1;
  double time_of_day = whole(Hour) * (60 * ms_per_minute) + whole(Minute) * ms_per_minute +
                       whole(Second) * 1000 + whole(Millisecond);
  double time = days * ms_per_day + time_of_day;
  return std::isfinite(time) ? time : NAN;
}

double clip_time(double time) { return std::fabs(time) <= max_time ? std::trunc(time) + 0.0 : NAN; }

}  // namespace hunch::internal::builtins
