// Intl.RelativeTimeFormat.
#include <unicode/decimfmt.h>
#include <unicode/reldatefmt.h>

#include <cmath>

#include "builtins/intl/numbers.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

struct Unit {
  std::string_view plural;
  URelativeDateTimeUnit id;

  std::string_view singular() const { return plural.substr(0, plural.size() - 1); }
};

Result<const Unit*> read_unit(Runtime& runtime, Value value) {
  static constexpr Unit units[] = {
      {"seconds", UDAT_REL_UNIT_SECOND},   {"minutes", UDAT_REL_UNIT_MINUTE},
      {"hours", UDAT_REL_UNIT_HOUR},       {"days", UDAT_REL_UNIT_DAY},
      {"weeks", UDAT_REL_UNIT_WEEK},       {"months", UDAT_REL_UNIT_MONTH},
      {"quarters", UDAT_REL_UNIT_QUARTER}, {"years", UDAT_REL_UNIT_YEAR}};
  String* name = TRY(to_string(runtime, value));
  for (const Unit& unit : units) {
    if (name->equals(unit.plural) || name->equals(unit.singular())) return &unit;
  }
  return throw_range_error(runtime, "Invalid unit: {}", describe(name));
}

class RelativeTimeFormat : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::RelativeTimeFormatPrototype;
  static constexpr size_t footprint = 12 << 10;

  static Result<RelativeTimeFormat*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Converted));
    OptionalText numbering_system = TRY(options.text("numberingSystem", is_keyword_value));
    std::string_view style = TRY(options.choice("style", {"long", "short", "narrow"}, "long"));
    std::string_view numeric = TRY(options.choice("numeric", {"always", "auto"}, "always"));
    return find_or_build<RelativeTimeFormat>(runtime, options.key(), [&](auto& format) {
      ResolvedLocale locale(options.locale());
      std::string chosen = locale.choose_numbering_system(numbering_system);
      format.resolved.add_text("locale", locale.tag());
      format.resolved.add_text("style", style);
      format.resolved.add_text("numeric", numeric);
      format.resolved.add_text("numberingSystem", chosen);
      format.allows_words_ = numeric == "auto";
      return format.open(runtime, locale.to_icu(), style);
    });
  }

  Result<Value> format(Runtime& runtime, double amount, const Unit& unit, Form form) const {
    UErrorCode status = U_ZERO_ERROR;
    // ICU would also say "tomorrow" for 1.004 days.
    icu::FormattedRelativeDateTime formatted =
        allows_words_ && amount == std::trunc(amount)
            ? formatter_->formatToValue(amount, unit.id, status)
            : formatter_->formatNumericToValue(amount, unit.id, status);
    std::u16string_view text = text_of(formatted, status);
    TRY(check(runtime, status));
    if (form == Form::Text) return String::try_create(runtime, text);

    std::vector<Output::Span> fields =
        fields_of(formatted, UFIELD_CATEGORY_NUMBER, name_number_field);
    auto start = static_cast<int32_t>(text.size());
    int32_t end = fields.empty() ? start : 0;
    for (const Output::Span& field : fields) {
      start = std::min(start, field.start);
      end = std::max(end, field.end);
    }
    for (Output::Span& field : fields) field = {field.start - start, field.end - start, field.name};
    Output output(runtime, form);
    TRY(output.add("literal", text.substr(0, start)));
    output.label("unit", unit.singular());
    TRY(output.add(text.substr(start, end - start), std::move(fields)));
    output.label("unit", {});
    TRY(output.add("literal", text.substr(end)));
    return output.finish();
  }

 private:
  Result<void> open(Runtime& runtime, const icu::Locale& locale, std::string_view style) {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::NumberFormat> numbers(icu::NumberFormat::createInstance(locale, status));
    TRY(check(runtime, status));
    numbers->setRoundingMode(icu::NumberFormat::kRoundHalfUp);
    if (auto* decimal = dynamic_cast<icu::DecimalFormat*>(numbers.get())) {
      decimal->setMinimumGroupingDigits(UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
    }
    auto width = style == "long"    ? UDAT_STYLE_LONG
                 : style == "short" ? UDAT_STYLE_SHORT
                                    : UDAT_STYLE_NARROW;
    formatter_ = std::make_unique<icu::RelativeDateTimeFormatter>(
        locale, numbers.release(), width, UDISPCTX_CAPITALIZATION_NONE, status);
    return check(runtime, status);
  }

  bool allows_words_ = false;
  std::unique_ptr<icu::RelativeDateTimeFormatter> formatter_;
};

template <Form form>
Result<Value> format(Runtime& runtime, const Call& call) {
  auto* format = TRY(this_formatter<RelativeTimeFormat>(runtime, call));
  double amount = TRY(to_number(runtime, call[0]));
  const Unit* unit = TRY(read_unit(runtime, call[1]));
  if (!std::isfinite(amount)) return throw_range_error(runtime, "The amount must be finite");
  return format->format(runtime, amount, *unit, form);
}

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(RelativeTimeFormat, relative_time_format, 0, construct_only,
                 method("format", 2, intl::format<intl::Form::Text>),
                 method("formatToParts", 2, intl::format<intl::Form::Parts>));

}  // namespace hunch::internal::builtins
