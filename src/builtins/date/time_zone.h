// Time zones, from the system's zone files, and local time.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cctz {
class time_zone;
}
namespace hunch::internal {
class Runtime;
}

namespace hunch::internal::builtins {

class TimeZone {
 public:
  // From one change of the clocks to the next, or a part of that. All are in milliseconds.
  struct Period {
    double start = -INFINITY;
    double end = INFINITY;
    int32_t offset = 0;
    bool is_summer = false;
  };

  TimeZone() : TimeZone("UTC") {}
  explicit TimeZone(std::string name, int32_t fixed_offset = 0)
      : name_(std::move(name)), fixed_offset_(fixed_offset) {}
  // From a file of the database. None if it cannot be read.
  static std::optional<TimeZone> load(const std::string& name);
  // The one that `TZ` names, or else the system's.
  static TimeZone of_host();

  // "Asia/Tokyo" or "+05:30"
  const std::string& name() const { return name_; }
  Period period_at(double time);
  // A copy that is cheap to make and to keep.
  TimeZone without_periods() const {
    TimeZone zone(name_, fixed_offset_);
    zone.rules_ = rules_;
    return zone;
  }

 private:
  Period look_up(double time) const;

  std::string name_;
  int32_t fixed_offset_;
  std::shared_ptr<const cctz::time_zone> rules_;  // null if the offset is fixed
  std::vector<Period> periods_;                   // some that were asked for, in order
};

// "+05:30"
std::string format_offset(int32_t minutes);

// The host's zone is read when local time is first needed, and again after a reset.
TimeZone& local_time_zone(Runtime& runtime);
void reset_local_time_zone(Runtime& runtime);

// Both pass NaN through.
double to_local_time(Runtime& runtime, double time);
// A local time that happens twice or never is read with the offset from before the change.
double from_local_time(Runtime& runtime, double local_time);

// Such as "Central European Summer Time".
std::string local_time_name(Runtime& runtime, double time);

}  // namespace hunch::internal::builtins
