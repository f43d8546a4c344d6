// The methods of Intl.Locale that tell what is usual in its region.
#include <unicode/calendar.h>
#include <unicode/timezone.h>

#include <algorithm>

#include "base/ascii.h"
#include "builtins/date/zone_names.h"
#include "builtins/intl/date_pattern.h"
#include "builtins/intl/locale.h"

namespace hunch::internal::builtins::intl {
namespace {

// The language, in the region whose habits apply: that of "rg", the tag's own, that of "sd", or
// else the likely one.
LanguageTag in_preferred_region(const LanguageTag& tag) {
  auto region_in = [&](const char* key) {
    std::string value = tag.keyword(key).value_or("");
    std::string region = value.substr(0, is_region(value.substr(0, 3)) ? 3 : 2);
    return is_region(region) && value.size() > region.size() ? to_upper_ascii(region) : "";
  };
  LanguageTag likely = tag;
  likely.add_likely_subtags();
  for (const std::string& region : {region_in("rg"), tag.region, region_in("sd"), likely.region}) {
    if (!region.empty()) return {.language = tag.language, .region = region};
  }
  return {.language = tag.language, .region = "001"};
}

// The keyword's value alone if the tag has one, or else `Result<Strings> usual(tag)`.
template <typename Usual>
Result<Value> list_values(Runtime& runtime, const Call& call, const char* key, Usual usual) {
  const LanguageTag& tag = TRY(this_formatter<LocaleData>(runtime, call))->tag;
  OptionalText value = tag.keyword(key);
  return to_array(runtime, value ? Strings{*value} : TRY(usual(tag)));
}

// ICU counts from Sunday.
int standard_day(int icu_day) { return icu_day == UCAL_SUNDAY ? 7 : icu_day - 1; }

}  // namespace

Result<Value> get_calendars(Runtime& runtime, const Call& call) {
  return list_values(runtime, call, "ca", [](const LanguageTag& tag) -> Result<Strings> {
    return calendars_of(in_preferred_region(tag).to_icu(), /*only_usual=*/true);
  });
}

Result<Value> get_collations(Runtime& runtime, const Call& call) {
  return list_values(runtime, call, "co", [](const LanguageTag& tag) -> Result<Strings> {
    return collations_of(tag.to_icu());
  });
}

Result<Value> get_hour_cycles(Runtime& runtime, const Call& call) {
  return list_values(runtime, call, "hc", [&](const LanguageTag& tag) -> Result<Strings> {
    return Strings{std::string(TRY(default_hour_cycle(runtime, in_preferred_region(tag))))};
  });
}

Result<Value> get_numbering_systems(Runtime& runtime, const Call& call) {
  return list_values(runtime, call, "nu", [](const LanguageTag& tag) -> Result<Strings> {
    return Strings{default_numbering_system(tag.to_icu())};
  });
}

Result<Value> get_text_info(Runtime& runtime, const Call& call) {
  const LanguageTag& tag = TRY(this_formatter<LocaleData>(runtime, call))->tag;
  ResolvedOptions info;
  info.add_text("direction", tag.to_icu().isRightToLeft() ? "rtl" : "ltr");
  return info.to_object(runtime);
}

Result<Value> get_time_zones(Runtime& runtime, const Call& call) {
  const LanguageTag& tag = TRY(this_formatter<LocaleData>(runtime, call))->tag;
  if (tag.region.empty()) return Value();
  Strings names;
  for (const PrimaryZone& zone : primary_zones()) {
    if (zone.region == tag.region) names.push_back(zone.name);
  }
  return to_array(runtime, names);
}

Result<Value> get_week_info(Runtime& runtime, const Call& call) {
  const LanguageTag& tag = TRY(this_formatter<LocaleData>(runtime, call))->tag;
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::Calendar> calendar(icu::Calendar::createInstance(
      *icu::TimeZone::getGMT(), in_preferred_region(tag).to_icu(), status));
  TRY(check(runtime, status));
  const auto* chosen = std::ranges::find(weekdays, tag.keyword("fw").value_or(""));
  int first_day = chosen != std::end(weekdays) ? chosen - weekdays + 1
                                               : standard_day(calendar->getFirstDayOfWeek(status));
  Array* weekend = Array::create(runtime);
  for (auto day : {UCAL_MONDAY, UCAL_TUESDAY, UCAL_WEDNESDAY, UCAL_THURSDAY, UCAL_FRIDAY,
                   UCAL_SATURDAY, UCAL_SUNDAY}) {
    if (calendar->getDayOfWeekType(day, status) == UCAL_WEEKDAY) continue;
    TRY(weekend->append(runtime, Value::int32(standard_day(day))));
  }
  Object* info = Object::create(runtime);
  info->define_directly(PropertyKey::from_ascii(runtime, "firstDay"), Value::int32(first_day));
  info->define_directly(PropertyKey::from_ascii(runtime, "weekend"), weekend);
  return info;
}

}  // namespace hunch::internal::builtins::intl
