// Makes ICU's zones agree with the system's.
#include "builtins/intl/zone_labels.h"

#include <unicode/locid.h>
#include <unicode/rbtz.h>
#include <unicode/ucal.h>

#include "builtins/date/calendar.h"
#include "builtins/date/time_zone.h"

namespace hunch::internal::builtins::intl {
namespace {

struct Offsets {
  int32_t standard = 0;
  int32_t saving = 0;
  bool was_known = false;
  bool keeps_name = true;
};

// A zone that has taken up or dropped summer time keeps its names. One that has moved has none.
Offsets explain_offset(const icu::TimeZone& known, Moment moment) {
  constexpr int32_t hour = 60 * ms_per_minute;
  Offsets old;
  UErrorCode status = U_ZERO_ERROR;
  known.getOffset(moment.time, /*local=*/false, old.standard, old.saving, status);
  icu::UnicodeString id;
  if (known.getID(id) != UCAL_UNKNOWN_ZONE_ID) {
    int32_t saving = moment.offset - old.standard;
    if (saving == old.saving || saving == 0 || saving == hour) {
      return {old.standard, saving, saving == old.saving};
    }
  }
  return {.standard = moment.offset, .keeps_name = false};
}

}  // namespace

std::unique_ptr<icu::TimeZone> icu_zone_named(const std::string& name) {
  bool is_offset = name.starts_with('+') || name.starts_with('-');
  std::string id = is_offset ? "GMT" + name : name;
  return std::unique_ptr<icu::TimeZone>(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(id)));
}

std::unique_ptr<icu::TimeZone> corrected_zone(const icu::TimeZone& known, Moment first,
                                              Moment second) {
  if (first.time > second.time) std::swap(first, second);
  Offsets early = explain_offset(known, first);
  Offsets late = first.time == second.time ? early : explain_offset(known, second);
  if (early.was_known && late.was_known) return nullptr;

  icu::UnicodeString id;
  if (early.keeps_name && late.keeps_name) known.getID(id);
  auto zone = std::make_unique<icu::RuleBasedTimeZone>(
      id, new icu::InitialTimeZoneRule(u"early", early.standard, early.saving));
  UErrorCode status = U_ZERO_ERROR;
  if (first.time != second.time) {
    zone->addTransitionRule(
        new icu::TimeArrayTimeZoneRule(u"late", late.standard, late.saving, &second.time, 1,
                                       icu::DateTimeRule::UTC_TIME),
        status);
  }
  zone->complete(status);
  return zone;
}

std::string long_zone_label(const std::string& name, double time, int32_t offset) {
  std::unique_ptr<icu::TimeZone> zone = icu_zone_named(name);
  Offsets offsets = explain_offset(*zone, {time, offset});
  if (!offsets.keeps_name) return "GMT" + format_offset(offset / ms_per_minute);
  icu::UnicodeString label;
  zone->getDisplayName(offsets.saving != 0, icu::TimeZone::LONG, icu::Locale::getUS(), label);
  std::string text;
  return label.toUTF8String(text);
}

std::string guess_host_zone_name() {
  std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::detectHostTimeZone());
  icu::UnicodeString id;
  std::string name;
  return zone->getID(id).toUTF8String(name);
}

}  // namespace hunch::internal::builtins::intl
