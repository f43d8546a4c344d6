// Intl.DisplayNames.
#include <unicode/dtptngen.h>
#include <unicode/locdspnm.h>
#include <unicode/ucurr.h>

#include "base/ascii.h"
#include "builtins/intl/formatter.h"
#include "builtins/intl/output.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

std::optional<UDateTimePatternField> field_named(std::string_view name) {
  constexpr std::pair<std::string_view, UDateTimePatternField> fields[] = {
      {"era", UDATPG_ERA_FIELD},
      {"year", UDATPG_YEAR_FIELD},
      {"quarter", UDATPG_QUARTER_FIELD},
      {"month", UDATPG_MONTH_FIELD},
      {"weekOfYear", UDATPG_WEEK_OF_YEAR_FIELD},
      {"weekday", UDATPG_WEEKDAY_FIELD},
      {"day", UDATPG_DAY_FIELD},
      {"dayPeriod", UDATPG_DAYPERIOD_FIELD},
      {"hour", UDATPG_HOUR_FIELD},
      {"minute", UDATPG_MINUTE_FIELD},
      {"second", UDATPG_SECOND_FIELD},
      {"timeZoneName", UDATPG_ZONE_FIELD}};
  for (auto [field_name, field] : fields) {
    if (name == field_name) return field;
  }
  return {};
}

class DisplayNames : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::DisplayNamesPrototype;
  static constexpr size_t footprint = 4 << 10;

  static Result<DisplayNames*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Refused));
    std::string_view style = TRY(options.choice("style", {"narrow", "short", "long"}, "long"));
    std::string_view type = TRY(options.choice(
        "type", {"language", "region", "script", "currency", "calendar", "dateTimeField"}));
    if (type.empty()) return throw_type_error(runtime, "Intl.DisplayNames needs a type");
    std::string_view fallback = TRY(options.choice("fallback", {"code", "none"}, "code"));
    std::string_view dialects =
        TRY(options.choice("languageDisplay", {"dialect", "standard"}, "dialect"));
    return find_or_build<DisplayNames>(runtime, options.key(), [&](DisplayNames& names) {
      ResolvedLocale locale(options.locale());
      names.resolved.add_text("locale", locale.tag());
      names.resolved.add_text("style", names.style_ = style);
      names.resolved.add_text("type", names.type_ = type);
      names.resolved.add_text("fallback", fallback);
      if (type == "language") names.resolved.add_text("languageDisplay", dialects);
      names.falls_back_ = fallback == "code";
      return names.open(runtime, locale.to_icu(), dialects == "dialect");
    });
  }

  Result<Value> name_of(Runtime& runtime, String* given) const {
    OptionalText code;
    if (given->length() <= longest_identifier) code = canonical_code(given->to_utf8());
    if (!code) return throw_range_error(runtime, "Invalid {}: {}", type_, describe(given));
    icu::UnicodeString name = look_up(*code);
    if (!name.isEmpty()) return String::try_create(runtime, view_of(name));
    return falls_back_ ? String::from_utf8(runtime, *code) : Value();
  }

 private:
  Result<void> open(Runtime& runtime, const icu::Locale& locale, bool has_dialects) {
    UErrorCode status = U_ZERO_ERROR;
    if (type_ == "dateTimeField") {
      fields_.reset(icu::DateTimePatternGenerator::createInstance(locale, status));
      charge(40 << 10);
      return check(runtime, status);
    }
    // In place of a language that it does not know, ICU puts its code, and still names the region.
    UDisplayContext contexts[] = {
        has_dialects ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
        style_ == "long" ? UDISPCTX_LENGTH_FULL : UDISPCTX_LENGTH_SHORT,
        falls_back_ && type_ == "language" ? UDISPCTX_SUBSTITUTE : UDISPCTX_NO_SUBSTITUTE};
    names_.reset(icu::LocaleDisplayNames::createInstance(locale, contexts, std::size(contexts)));
    return check(runtime, names_ != nullptr ? status : U_MEMORY_ALLOCATION_ERROR);
  }

  // None if it is not well formed.
  OptionalText canonical_code(const std::string& code) const {
    if (type_ == "language") {
      std::optional<LanguageTag> tag = LanguageTag::parse(code);
      if (!tag || tag->text() != tag->base_name()) return {};
      tag->canonicalize();
      return tag->text();
    }
    if (type_ == "region" && is_region(code)) return to_upper_ascii(code);
    if (type_ == "currency" && is_currency(code)) return to_upper_ascii(code);
    if (type_ == "calendar" && is_keyword_value(code)) return to_lower_ascii(code);
    if (type_ == "dateTimeField" && field_named(code)) return code;
    if (type_ == "script" && is_script(code)) {
      return to_upper_ascii(code.substr(0, 1)) + to_lower_ascii(code.substr(1));
    }
    return {};
  }

  // Empty if there is no name.
  icu::UnicodeString look_up(const std::string& code) const {
    icu::UnicodeString name;
    if (type_ == "language") {
      return names_->localeDisplayName(LanguageTag::parse(code)->to_icu(), name);
    }
    if (type_ == "region") return names_->regionDisplayName(code.c_str(), name);
    if (type_ == "script") return names_->scriptDisplayName(code.c_str(), name);
    if (type_ == "currency") return currency_name(code);
    if (type_ == "calendar") {
      const char* icu_name = uloc_toLegacyType("calendar", code.c_str());
      return icu_name != nullptr ? names_->keyValueDisplayName("calendar", icu_name, name) : name;
    }
    auto width = style_ == "long"    ? UDATPG_WIDE
                 : style_ == "short" ? UDATPG_ABBREVIATED
                                     : UDATPG_NARROW;
    return fields_->getFieldDisplayName(*field_named(code), width);
  }

  icu::UnicodeString currency_name(const std::string& code) const {
    auto width = style_ == "long"    ? UCURR_LONG_NAME
                 : style_ == "short" ? UCURR_SYMBOL_NAME
                                     : UCURR_NARROW_SYMBOL_NAME;
    std::u16string wide_code(code.begin(), code.end());
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const char16_t* name = ucurr_getName(wide_code.c_str(), names_->getLocale().getName(), width,
                                         nullptr, &length, &status);
    // It hands back the code itself if it has no name.
    if (U_FAILURE(status) || name == wide_code.c_str()) return {};
    return {name, length};
  }

  std::string_view style_;
  std::string_view type_;
  bool falls_back_ = false;
  std::unique_ptr<icu::LocaleDisplayNames> names_;
  std::unique_ptr<icu::DateTimePatternGenerator> fields_;
};

Result<Value> name_of(Runtime& runtime, const Call& call) {
  DisplayNames* names = TRY(this_formatter<DisplayNames>(runtime, call));
  return names->name_of(runtime, TRY(to_string(runtime, call[0])));
}

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(DisplayNames, display_names, 2, construct_only, method("of", 1, intl::name_of));

}  // namespace hunch::internal::builtins
