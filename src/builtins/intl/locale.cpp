// Intl.Locale.
#include "builtins/intl/locale.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

Value create_locale(Runtime& runtime, Object* prototype, LanguageTag tag) {
  constexpr size_t bytes_per_character = 24;  // a keyword is a node of a map
  size_t footprint = tag.text().size() * bytes_per_character;
  auto* data = make<LocaleData>(runtime, std::move(tag));
  data->charge(footprint);
  return make_object<IntlObject>(runtime, prototype, LocaleData::prototype, data);
}

Result<void> apply_base_options(OptionReader& options, LanguageTag& tag) {
  if (auto language = TRY(options.text("language", is_language))) tag.language = *language;
  if (auto script = TRY(options.text("script", is_script))) tag.script = *script;
  if (auto region = TRY(options.text("region", is_region))) tag.region = *region;
  if (auto variants = TRY(options.text("variants", is_variant_list))) tag.variants = *variants;
  return {};
}

bool is_day_number(std::string_view text) {
  return text.size() == 1 && text[0] >= '0' && text[0] <= '7';
}

Result<void> apply_keyword_options(OptionReader& options, LanguageTag& tag) {
  auto set = [&](const char* key, std::string_view value) {
    if (!value.empty()) tag.keywords[key] = value;
  };
  set("ca", TRY(options.text("calendar", is_keyword_value)).value_or(""));
  set("co", TRY(options.text("collation", is_keyword_value)).value_or(""));
  auto is_day = [](std::string_view text) { return is_day_number(text) || is_keyword_value(text); };
  std::string day = TRY(options.text("firstDayOfWeek", is_day)).value_or("");
  set("fw", is_day_number(day) ? weekdays[(day[0] - '0' + 6) % 7] : day);
  set("hc", TRY(options.choice("hourCycle", {"h11", "h12", "h23", "h24"})));
  set("kf", TRY(options.choice("caseFirst", {"upper", "lower", "false"})));
  if (auto numeric = TRY(options.flag("numeric"))) set("kn", *numeric ? "true" : "false");
  set("nu", TRY(options.text("numberingSystem", is_keyword_value)).value_or(""));
  return {};
}

Result<Value> construct_locale(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  Object* prototype = TRY(prototype_for(runtime, call, LocaleData::prototype));
  if (!call[0].is_string() && !call[0].is_object()) {
    return throw_is_not(runtime, call[0], "a language tag or a locale");
  }
  const LocaleData* given = find_formatter<LocaleData>(call[0]);
  String* text = given != nullptr ? String::from_utf8(runtime, given->tag.text())
                                  : TRY(to_string(runtime, call[0]));
  OptionReader options(runtime);
  TRY(options.open(call[1], OptionReader::Primitives::Converted));
  LanguageTag tag = *LanguageTag::parse(TRY(canonical_tag(runtime, text)));
  TRY(apply_base_options(options, tag));
  TRY(apply_keyword_options(options, tag));
  if (!options.key().empty()) {
    tag = *LanguageTag::parse(TRY(canonical_tag(runtime, String::from_utf8(runtime, tag.text()))));
  }
  return create_locale(runtime, prototype, std::move(tag));
}

template <void (LanguageTag::*change)()>
Result<Value> changed_locale(Runtime& runtime, const Call& call) {
  LanguageTag tag = TRY(this_formatter<LocaleData>(runtime, call))->tag;
  (tag.*change)();
  return create_locale(runtime, intrinsic(runtime, LocaleData::prototype), std::move(tag));
}

// With a field or a method of the tag.
template <auto part>
Result<Value> get_part(Runtime& runtime, const Call& call) {
  std::string text = std::invoke(part, TRY(this_formatter<LocaleData>(runtime, call))->tag);
  return text.empty() ? Value() : String::from_utf8(runtime, text);
}

template <char first, char second>
Result<Value> get_keyword(Runtime& runtime, const Call& call) {
  OptionalText value = TRY(this_formatter<LocaleData>(runtime, call))->tag.keyword({first, second});
  return value ? String::from_utf8(runtime, *value) : Value();
}

Result<Value> get_numeric(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_formatter<LocaleData>(runtime, call))->tag.keyword("kn") == "");
}

constexpr PropertySpec statics[] = {prototype_property(Intrinsic::LocalePrototype)};

constexpr PropertySpec methods[] = {
    intrinsic_property("constructor", Intrinsic::LocaleConstructor),
    method("toString", 0, get_part<&LanguageTag::text>),
    method("maximize", 0, changed_locale<&LanguageTag::add_likely_subtags>),
    method("minimize", 0, changed_locale<&LanguageTag::remove_likely_subtags>),
    accessor("baseName", get_part<&LanguageTag::base_name>),
    accessor("language", get_part<&LanguageTag::language>),
    accessor("script", get_part<&LanguageTag::script>),
    accessor("region", get_part<&LanguageTag::region>),
    accessor("variants", get_part<&LanguageTag::variants>),
    accessor("calendar", get_keyword<'c', 'a'>),
    accessor("caseFirst", get_keyword<'k', 'f'>),
    accessor("collation", get_keyword<'c', 'o'>),
    accessor("firstDayOfWeek", get_keyword<'f', 'w'>),
    accessor("hourCycle", get_keyword<'h', 'c'>),
    accessor("numberingSystem", get_keyword<'n', 'u'>),
    accessor("numeric", get_numeric),
    method("getCalendars", 0, get_calendars),
    method("getCollations", 0, get_collations),
    method("getHourCycles", 0, get_hour_cycles),
    method("getNumberingSystems", 0, get_numbering_systems),
    method("getTextInfo", 0, get_text_info),
    method("getTimeZones", 0, get_time_zones),
    method("getWeekInfo", 0, get_week_info),
    to_string_tag("Intl.Locale"),
};

}  // namespace
}  // namespace intl

constinit const BuiltinObject locale_constructor =
    builtin_constructor("Locale", 1, intl::construct_locale, intl::statics);
constinit const BuiltinObject locale_prototype = {.properties = intl::methods};

}  // namespace hunch::internal::builtins
