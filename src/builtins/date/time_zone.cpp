// Asks CCTZ for offsets from UTC, and remembers the periods for which they hold.
#include "builtins/date/time_zone.h"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "builtins/date/calendar.h"
#include "builtins/intl/zone_labels.h"
#include "platform/cancellation.h"
#include "platform/zone_files.h"
#include "runtime/runtime.h"

namespace hunch::internal::builtins {
namespace {

class LocalTime : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Dates;
  explicit LocalTime(Runtime&) {}

  void reset() {
    zone_.reset();
    labels.clear();
  }
  TimeZone& zone() { return zone_ ? *zone_ : zone_.emplace(TimeZone::of_host()); }

  std::map<std::pair<int32_t, bool>, std::string> labels;  // by offset, and whether it is summer

 private:
  std::optional<TimeZone> zone_;
};

bool is_utc(std::string_view name) { return name == "UTC" || name == "Etc/UTC"; }

}  // namespace

std::optional<TimeZone> TimeZone::load(const std::string& name) {
  TimeZone zone(name);
  if (is_utc(name)) return zone;
  platform::CancellationHold hold;
  hold.engage();
  cctz::time_zone rules;
  if (!cctz::load_time_zone(name, &rules)) return {};
  zone.rules_ = std::make_shared<const cctz::time_zone>(rules);
  return zone;
}

TimeZone TimeZone::of_host() {
  platform::CancellationHold hold;
  hold.engage();
  std::string setting = platform::host_zone_setting();
  bool is_path = setting.starts_with('/');
  std::string name = is_path ? platform::zone_name_in_path(setting) : setting;
  if (setting.empty() || is_utc(name)) return TimeZone();
  if (std::optional<TimeZone> zone = load(setting)) {
    zone->name_ = name.empty() ? intl::guess_host_zone_name() : name;
    return *zone;
  }
  // Of a rule such as "JST-9" only the standard offset is kept, as in Node.
  int32_t minutes = platform::host_standard_offset_in_minutes();
  return minutes == 0 ? TimeZone() : TimeZone(format_offset(minutes), minutes * ms_per_minute);
}

TimeZone::Period TimeZone::period_at(double time) {
  constexpr size_t most_periods = 256;
  if (rules_ == nullptr) return {.offset = fixed_offset_};
  auto found = std::ranges::upper_bound(periods_, time, {}, &Period::end);
  if (found != periods_.end() && found->start <= time) return *found;
  Period period = look_up(time);
  if (periods_.size() == most_periods) {
    periods_.clear();
    found = periods_.end();
  }
  periods_.insert(found, period);
  return period;
}

TimeZone::Period TimeZone::look_up(double time) const {
  auto second = static_cast<int64_t>(std::floor(time / 1000));
  auto instant = [](int64_t count) {
    return cctz::time_point<cctz::seconds>(cctz::seconds(count));
  };
  cctz::time_zone::absolute_lookup now = rules_->lookup(instant(second));
  Period period = {.offset = now.offset * 1000, .is_summer = now.is_dst};

  // CCTZ knows the offset at any time, but lists the changes for only four centuries.
  constexpr int64_t year_2400 = 13'569'465'600;
  if (second >= year_2400) {
    period.start = static_cast<double>(second) * 1000;
    period.end = period.start + 1000;
    return period;
  }
  auto time_of = [&](cctz::civil_second local) {
    return static_cast<double>(local - cctz::civil_second(1970) - now.offset) * 1000;
  };
  cctz::time_zone::civil_transition change;
  if (rules_->prev_transition(instant(second + 1), &change)) period.start = time_of(change.to);
  if (rules_->next_transition(instant(second), &change)) period.end = time_of(change.from);
  period.end = std::min(period.end, year_2400 * 1000.0);
  return period;
}

std::string format_offset(int32_t minutes) {
  return fmt::format("{}{:02}:{:02}", minutes < 0 ? '-' : '+', std::abs(minutes) / 60,
                     std::abs(minutes) % 60);
}

TimeZone& local_time_zone(Runtime& runtime) { return runtime.service<LocalTime>().zone(); }

void reset_local_time_zone(Runtime& runtime) { runtime.service<LocalTime>().reset(); }

double to_local_time(Runtime& runtime, double time) {
  if (std::isnan(time)) return time;
  return time + local_time_zone(runtime).period_at(time).offset;
}

double from_local_time(Runtime& runtime, double local_time) {
  if (!(std::fabs(local_time) <= max_time + ms_per_day)) return NAN;
  TimeZone& zone = local_time_zone(runtime);
  // No offset is as much as a day, and no zone changes its clocks twice in two days.
  TimeZone::Period before = zone.period_at(local_time - ms_per_day);
  if (local_time - before.offset < before.end) return local_time - before.offset;
  int32_t after = zone.period_at(local_time + ms_per_day).offset;
  auto holds = [&](int32_t offset) { return zone.period_at(local_time - offset).offset == offset; };
  return local_time - (!holds(before.offset) && holds(after) ? after : before.offset);
}

std::string local_time_name(Runtime& runtime, double time) {
  auto& local = runtime.service<LocalTime>();
  TimeZone::Period period = local.zone().period_at(time);
  std::string& label = local.labels[{period.offset, period.is_summer}];
  if (label.empty()) label = intl::long_zone_label(local.zone().name(), time, period.offset);
  return label;
}

}  // namespace hunch::internal::builtins
