// Converts between time values and their fields.
#include "builtins/date/calendar.h"

#include <chrono>
#include <cmath>

namespace hunch::internal::builtins {
namespace {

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
