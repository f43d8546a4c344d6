// The Intl object and its two functions.
#include <unicode/coll.h>
#include <unicode/ures.h>

#include <algorithm>

#include "builtins/date/zone_names.h"
#include "builtins/intl/numbers.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

Result<Value> get_canonical_locales(Runtime& runtime, const Call& call) {
  return to_array(runtime, TRY(canonical_locales(runtime, call[0])));
}

// Those that have a name.
Strings all_currencies() {
  Strings codes;
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUResourceBundlePointer english(ures_open(U_ICUDATA_NAME "-curr", "en", &status));
  icu::LocalUResourceBundlePointer names(
      ures_getByKey(english.getAlias(), "Currencies", nullptr, &status));
  while (U_SUCCESS(status) && ures_hasNext(names.getAlias())) {
    icu::LocalUResourceBundlePointer name(ures_getNextResource(names.getAlias(), nullptr, &status));
    if (name.isValid()) codes.emplace_back(ures_getKey(name.getAlias()));
  }
  return codes;
}

Result<Strings> supported_values(Runtime& runtime, String* key) {
  if (key->equals("calendar")) return all_calendars();
  if (key->equals("currency")) return all_currencies();
  if (key->equals("numberingSystem")) return all_numbering_systems();
  if (key->equals("unit")) return Strings(simple_units().begin(), simple_units().end());
  Strings values;
  if (key->equals("collation")) {
    UErrorCode status = U_ZERO_ERROR;
    values = strings_in(icu::Collator::getKeywordValues("collation", status), "co");
    std::erase_if(values, [](const auto& name) { return name == "standard" || name == "search"; });
  } else if (key->equals("timeZone")) {
    for (const PrimaryZone& zone : primary_zones()) values.push_back(zone.name);
  } else {
    return throw_range_error(runtime, "Invalid key: {}", describe(key));
  }
  return values;
}

Result<Value> supported_values_of(Runtime& runtime, const Call& call) {
  Strings values = TRY(supported_values(runtime, TRY(to_string(runtime, call[0]))));
  std::ranges::sort(values);
  return to_array(runtime, values);
}

constexpr PropertySpec properties[] = {
    method("getCanonicalLocales", 1, get_canonical_locales),
    method("supportedValuesOf", 1, supported_values_of),
    late_property<Intrinsic::CollatorConstructor>("Collator"),
    late_property<Intrinsic::DateTimeFormatConstructor>("DateTimeFormat"),
    late_property<Intrinsic::DisplayNamesConstructor>("DisplayNames"),
    late_property<Intrinsic::DurationFormatConstructor>("DurationFormat"),
    late_property<Intrinsic::ListFormatConstructor>("ListFormat"),
    late_property<Intrinsic::LocaleConstructor>("Locale"),
    late_property<Intrinsic::NumberFormatConstructor>("NumberFormat"),
    late_property<Intrinsic::PluralRulesConstructor>("PluralRules"),
    late_property<Intrinsic::RelativeTimeFormatConstructor>("RelativeTimeFormat"),
    late_property<Intrinsic::SegmenterConstructor>("Segmenter"),
    to_string_tag("Intl"),
};

}  // namespace
}  // namespace intl

constinit const BuiltinObject intl_object = {.properties = intl::properties};

}  // namespace hunch::internal::builtins
