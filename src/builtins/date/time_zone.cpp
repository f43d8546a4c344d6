// Asks ICU for offsets from UTC, and remembers the periods for which they hold.
#include "builtins/date/time_zone.h"

#include <unicode/ucal.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "builtins/date/calendar.h"
#include "runtime/runtime.h"

namespace hunch::internal::builtins {
namespace {

class TimeZone : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Dates;

  // From one change of the clocks to the next.
  struct Period {
    double start = -INFINITY;
    double end = INFINITY;
    double offset = 0;
    bool is_summer = false;
  };

  explicit TimeZone(Runtime&) {
    UErrorCode status = U_ZERO_ERROR;
    calendar_.adoptInstead(ucal_open(nullptr, 0, "en_US", UCAL_GREGORIAN, &status));
  }

  Period period_at(double time) {
    auto found = std::ranges::upper_bound(periods_, time, {}, &Period::end);
    if (found != periods_.end() && found->start <= time) return *found;
    Period period = look_up(time);
    if (periods_.size() == max_periods) {
      periods_.clear();
      found = periods_.end();
    }
    periods_.insert(found, period);
    return period;
  }

  const std::u16string& name(bool is_summer) {
    std::u16string& cached = names_[is_summer ? 1 : 0];
    if (cached.empty() && calendar_.isValid()) {
      char16_t text[128];
      UErrorCode status = U_ZERO_ERROR;
      int32_t length =
          ucal_getTimeZoneDisplayName(calendar_.getAlias(), is_summer ? UCAL_DST : UCAL_STANDARD,
                                      "en_US", text, std::size(text), &status);
      if (U_SUCCESS(status)) cached.assign(text, length);
    }
    return cached;
  }

 private:
  static constexpr size_t max_periods = 1024;

  // Without ICU's data, local time is UTC.
  Period look_up(double time) {
    Period period;
    UCalendar* calendar = calendar_.getAlias();
    if (calendar == nullptr) return period;
    UErrorCode status = U_ZERO_ERROR;
    ucal_setMillis(calendar, time, &status);
    int32_t saving = ucal_get(calendar, UCAL_DST_OFFSET, &status);
    period.offset = ucal_get(calendar, UCAL_ZONE_OFFSET, &status) + saving;
    period.is_summer = saving != 0;
    ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE, &period.start,
                                   &status);
    ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_NEXT, &period.end, &status);
    return period;
  }

  icu::LocalUCalendarPointer calendar_;
  std::vector<Period> periods_;  // in order
  std::u16string names_[2];
};

}  // namespace

double to_local_time(Runtime& runtime, double time) {
  if (std::isnan(time)) return time;
  return time + runtime.service<TimeZone>().period_at(time).offset;
}

double from_local_time(Runtime& runtime, double local_time) {
  if (!(std::fabs(local_time) <= max_time + ms_per_day)) return NAN;
  auto& zone = runtime.service<TimeZone>();
  // No offset is as much as a day, so this starts early enough.
  TimeZone::Period period = zone.period_at(local_time - ms_per_day);
  while (local_time - period.offset >= period.end) {
    TimeZone::Period next = zone.period_at(period.end);
    if (local_time - next.offset < next.start) break;
    period = next;
  }
  return local_time - period.offset;
}

std::u16string time_zone_name(Runtime& runtime, double time) {
  auto& zone = runtime.service<TimeZone>();
  return zone.name(zone.period_at(time).is_summer);
}

}  // namespace hunch::internal::builtins
