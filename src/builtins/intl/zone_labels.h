// What people call a time zone. Offsets come from the system's files, but the words for them come
// from ICU, whose own copy of the rules is older.
#pragma once

#include <unicode/uversion.h>

#include <cstdint>
#include <memory>
#include <string>

U_NAMESPACE_BEGIN
class TimeZone;
U_NAMESPACE_END

namespace hunch::internal::builtins::intl {

// ICU's idea of the zone with this name or offset.
std::unique_ptr<icu::TimeZone> icu_zone_named(const std::string& name);
// A time, and the offset that the system's files give for it.
struct Moment {
  double local_time() const { return time + offset; }

  double time;
  int32_t offset;
};
// Null if `known` has those offsets. Otherwise a zone that has, and whose labels are true.
std::unique_ptr<icu::TimeZone> corrected_zone(const icu::TimeZone& known, Moment first,
                                              Moment second);

// "Central European Summer Time"
std::string long_zone_label(const std::string& name, double time, int32_t offset);

// For a system whose zone file is a copy, with no name.
std::string guess_host_zone_name();

}  // namespace hunch::internal::builtins::intl
