// Time values, which count milliseconds since 1970, and their fields in the Gregorian calendar.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hunch::internal::builtins {

inline constexpr int64_t ms_per_minute = 60'000;
inline constexpr int64_t ms_per_day = 24 * 60 * ms_per_minute;
inline constexpr double max_time = 8.64e15;

// In the order of Date's arguments. Months count from zero, and days from one.
enum DateField : uint8_t { Year, Month, Day, Hour, Minute, Second, Millisecond, Weekday };
using DateFields = std::array<double, Weekday + 1>;

// For a whole number that is not far outside the range of dates.
DateFields split_time(double time);
// Fields may be fractional or out of range, and the weekday is ignored. NaN if any is not finite.
double make_time(const DateFields& fields);
// TimeClip
double clip_time(double time);

inline constexpr std::string_view month_names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

}  // namespace hunch::internal::builtins
