// Writes dates as text.
#include "builtins/date/formats.h"

#include <fmt/core.h>

#include <cstdlib>

#include "builtins/date/calendar.h"
#include "builtins/date/time_zone.h"

namespace hunch::internal::builtins {
namespace {

class PrintedFields {
 public:
  explicit PrintedFields(double time) : fields_(split_time(time)) {}

  int operator[](DateField field) const { return static_cast<int>(fields_[field]); }
  std::string_view month() const { return month_names[(*this)[Month]]; }
  std::string_view weekday() const {
    constexpr std::string_view names[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    return names[(*this)[Weekday]];
  }
  std::string year() const {
    return fmt::format("{}{:04}", fields_[Year] < 0 ? "-" : "", std::abs((*this)[Year]));
  }
  std::string clock() const {
    return fmt::format("{:02}:{:02}:{:02}", (*this)[Hour], (*this)[Minute], (*this)[Second]);
  }

 private:
  DateFields fields_;
};

}  // namespace

String* format_local_date(Runtime& runtime, double time, DateParts parts) {
  double local_time = to_local_time(runtime, time);
  PrintedFields date(local_time);
  std::string text;
  if (parts != DateParts::Time) {
    text = fmt::format("{} {} {:02} {}", date.weekday(), date.month(), date[Day], date.year());
  }
  if (parts == DateParts::Both) text += ' ';
  if (parts != DateParts::Date) {
    int minutes = std::abs(static_cast<int>((local_time - time) / ms_per_minute));
    text += fmt::format("{} GMT{}{:02}{:02} ({})", date.clock(), local_time < time ? '-' : '+',
                        minutes / 60, minutes % 60, local_time_name(runtime, time));
  }
  return String::from_utf8(runtime, text);
}

String* format_utc_date(Runtime& runtime, double time) {
  PrintedFields date(time);
  return String::from_utf8(runtime, fmt::format("{}, {:02} {} {} {} GMT", date.weekday(), date[Day],
                                                date.month(), date.year(), date.clock()));
}

String* format_iso_date(Runtime& runtime, double time) {
  PrintedFields date(time);
  bool is_extended = date[Year] < 0 || date[Year] > 9999;
  std::string year = is_extended ? fmt::format("{:+07}", date[Year]) : date.year();
  return String::from_utf8(runtime, fmt::format("{}-{:02}-{:02}T{}.{:03}Z", year, date[Month] + 1,
                                                date[Day], date.clock(), date[Millisecond]));
}

}  // namespace hunch::internal::builtins
