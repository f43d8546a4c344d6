// Reads the options for digits, and says them in ICU's terms.
#include "builtins/intl/numbers.h"

#include <unicode/unum.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "runtime/long_work.h"
#include "runtime/values/bigint.h"

namespace hunch::internal::builtins::intl {
namespace {

constexpr std::string_view rounding_modes[] = {"ceil",       "floor",     "expand",
                                               "trunc",      "halfCeil",  "halfFloor",
                                               "halfExpand", "halfTrunc", "halfEven"};
constexpr std::string_view icu_rounding_modes[std::size(rounding_modes)] = {
    "ceiling",    "floor",   "up",        "down",     "half-ceiling",
    "half-floor", "half-up", "half-down", "half-even"};

bool is_increment(int number) {
  constexpr int increments[] = {1,   2,   5,   10,   20,   25,   50,  100,
                                200, 250, 500, 1000, 2000, 2500, 5000};
  return std::ranges::binary_search(increments, number);
}

icu::number::UnlocalizedNumberFormatter parse_skeleton(const std::string& skeleton,
                                                       UErrorCode& status) {
  return icu::number::NumberFormatter::forSkeleton(icu::UnicodeString::fromUTF8(skeleton), status);
}

Decimal times_hundred(const Decimal& value) {
  if (value.digits.empty() && (value.number == 0 || !std::isfinite(value.number))) return value;
  std::string digits = value.digits.empty() ? number_to_ascii(value.number) : value.digits;
  size_t mark = digits.find_first_of("eE");
  long exponent = mark != digits.npos ? std::strtol(&digits[mark + 1], nullptr, 10) : 0;
  return {0, fmt::format("{}e{}", digits.substr(0, mark), exponent + 2)};
}

// ICU cannot be interrupted.
constexpr uint32_t most_digits = 400'000;

Result<void> check_digits(Runtime& runtime, size_t count) {
  if (count <= most_digits) return {};
  return throw_range_error(runtime, "Cannot format more than {} digits", most_digits);
}

Result<Decimal> decimal_of(Runtime& runtime, const BigInt* number) {
  String* digits = TRY(number->to_string(runtime));
  TRY(check_digits(runtime, digits->length()));
  return Decimal{0, digits->to_utf8()};
}

Result<Decimal> decimal_in(Runtime& runtime, String* string) {
  Characters text = string->characters();
  double number = TRY(string_to_number(runtime, text));
  if (number == 0 || !std::isfinite(number)) return Decimal{number};
  auto is_space = [&](uint32_t index) { return is_string_white_space(text[index]); };
  uint32_t start = TRY(skip_while(runtime, 0, text.length(), is_space));
  uint32_t end = TRY(skip_while(runtime, start, text.length(), std::not_fn(is_space)));
  TRY(check_digits(runtime, end - start));
  std::string digits = string->substring(start, end)->to_utf8();
  bool has_radix = digits.find_first_of("xXoObB") == 1;
  return has_radix ? Decimal::from(runtime, TRY(to_bigint(runtime, string))) : Decimal{0, digits};
}

}  // namespace

Result<void> DigitOptions::read_notation(OptionReader& options) {
  notation_ = TRY(
      options.choice("notation", {"standard", "scientific", "engineering", "compact"}, "standard"));
  return {};
}

Result<void> DigitOptions::read_compact_display(OptionReader& options) {
  compact_display_ = TRY(options.choice("compactDisplay", {"short", "long"}, "short"));
  return {};
}

Result<void> DigitOptions::read_digits(Runtime& runtime, OptionReader& options, int least,
                                       int most) {
  integer_digits_ = TRY(options.integer("minimumIntegerDigits", 1, 21)).value_or(1);
  Value least_fraction = TRY(options.get("minimumFractionDigits"));
  Value most_fraction = TRY(options.get("maximumFractionDigits"));
  Value least_significant = TRY(options.get("minimumSignificantDigits"));
  Value most_significant = TRY(options.get("maximumSignificantDigits"));
  increment_ = TRY(options.integer("roundingIncrement", 1, 5000)).value_or(1);
  if (!is_increment(increment_)) {
    return options.throw_invalid("roundingIncrement", Value::int32(increment_));
  }
  rounding_mode_ = TRY(options.choice("roundingMode", rounding_modes, "halfExpand"));
  priority_ =
      TRY(options.choice("roundingPriority", {"auto", "morePrecision", "lessPrecision"}, "auto"));
  trailing_zeros_ = TRY(options.choice("trailingZeroDisplay", {"auto", "stripIfInteger"}, "auto"));
  if (increment_ != 1) most = least;

  bool has_significant = !least_significant.is_undefined() || !most_significant.is_undefined();
  bool has_fraction = !least_fraction.is_undefined() || !most_fraction.is_undefined();
  if (has_significant || priority_ != "auto") {
    int low =
        TRY(options.integer("minimumSignificantDigits", least_significant, 1, 21)).value_or(1);
    auto high = TRY(options.integer("maximumSignificantDigits", most_significant, low, 21));
    significant_digits_ = {low, high.value_or(21)};
  }
  if (priority_ != "auto" || (!has_significant && (has_fraction || !is_compact()))) {
    auto low = TRY(options.integer("minimumFractionDigits", least_fraction, 0, 100));
    auto high = TRY(options.integer("maximumFractionDigits", most_fraction, 0, 100));
    if (!low) low = std::min(least, high.value_or(least));
    fraction_digits_ = {*low, high.value_or(std::max(most, *low))};
    if (fraction_digits_->least > fraction_digits_->most) {
      return throw_range_error(runtime, "minimumFractionDigits is above maximumFractionDigits");
    }
  }
  if (!significant_digits_ && !fraction_digits_) {
    fraction_digits_ = {0, 0};
    significant_digits_ = {1, 2};
    priority_ = "morePrecision";
  }

  if (increment_ == 1) return {};
  if (significant_digits_) {
    return throw_type_error(runtime, "roundingIncrement cannot go with significant digits");
  }
  if (fraction_digits_->least != fraction_digits_->most) {
    return throw_range_error(runtime, "roundingIncrement needs a fixed number of fraction digits");
  }
  return {};
}

void DigitOptions::list_notation(ResolvedOptions& resolved) const {
  resolved.add_text("notation", notation_);
  if (is_compact()) resolved.add_text("compactDisplay", compact_display_);
}

void DigitOptions::list_digits(ResolvedOptions& resolved) const {
  resolved.add_number("minimumIntegerDigits", integer_digits_);
  if (fraction_digits_) {
    resolved.add_number("minimumFractionDigits", fraction_digits_->least);
    resolved.add_number("maximumFractionDigits", fraction_digits_->most);
  }
  if (significant_digits_) {
    resolved.add_number("minimumSignificantDigits", significant_digits_->least);
    resolved.add_number("maximumSignificantDigits", significant_digits_->most);
  }
}

void DigitOptions::list_rounding(ResolvedOptions& resolved) const {
  resolved.add_number("roundingIncrement", increment_);
  resolved.add_text("roundingMode", rounding_mode_);
  resolved.add_text("roundingPriority", priority_);
  resolved.add_text("trailingZeroDisplay", trailing_zeros_);
}

std::string DigitOptions::precision() const {
  if (increment_ != 1) {
    int places = fraction_digits_->most;
    std::string digits = fmt::format("{:0{}}", increment_, places + 1);
    if (places != 0) digits.insert(digits.size() - places, ".");
    return "precision-increment/" + digits;
  }
  auto spell = [](Range range, char required) {
    return std::string(range.least, required) + std::string(range.most - range.least, '#');
  };
  if (!fraction_digits_) return spell(*significant_digits_, '@');
  std::string text = '.' + spell(*fraction_digits_, '0');
  if (!significant_digits_) return text;
  return text + '/' + spell(*significant_digits_, '@') + (priority_ == "morePrecision" ? 'r' : 's');
}

std::string DigitOptions::skeleton() const {
  std::string text = precision() + (trailing_zeros_ == "auto" ? "" : "/w");
  size_t mode = std::ranges::find(rounding_modes, rounding_mode_) - rounding_modes;
  text += fmt::format(" rounding-mode-{} integer-width/*{}", icu_rounding_modes[mode],
                      std::string(integer_digits_, '0'));
  if (is_compact()) return fmt::format("{} compact-{}", text, compact_display_);
  return is_standard() ? text : fmt::format("{} {}", text, notation_);
}

Result<Decimal> Decimal::from(Runtime& runtime, Value value) {
  if (value.is_number()) return Decimal{value.as_number()};
  value = TRY(to_primitive(runtime, value, PreferredType::Number));
  if (value.is_bigint()) return decimal_of(runtime, value.as<BigInt>());
  if (value.is_string()) return decimal_in(runtime, TRY(value.as_string()->flat()));
  return Decimal{TRY(to_number(runtime, value))};
}

Result<std::pair<Decimal, Decimal>> read_range(Runtime& runtime, const Call& call) {
  if (call[0].is_undefined() || call[1].is_undefined()) {
    return throw_type_error(runtime, "A range needs a start and an end");
  }
  Decimal start = TRY(Decimal::from(runtime, call[0]));
  Decimal end = TRY(Decimal::from(runtime, call[1]));
  if (std::isnan(start.number) || std::isnan(end.number)) {
    return throw_range_error(runtime, "A range cannot start or end with NaN");
  }
  return std::pair(start, end);
}

NumberWriter::NumberWriter(std::string skeleton, const icu::Locale& locale, UErrorCode& status,
                           bool is_in_hundredths)
    : skeleton_(std::move(skeleton)),
      locale_(locale),
      is_in_hundredths_(is_in_hundredths),
      formatter_(parse_skeleton(skeleton_ + (is_in_hundredths ? " scale/100" : ""), status)
                     .locale(locale)) {}

icu::number::FormattedNumber NumberWriter::format(const Decimal& value, UErrorCode& status) const {
  if (!value.digits.empty()) return formatter_.formatDecimal(value.digits, status);
  // A NaN has no sign in JavaScript.
  return formatter_.formatDouble(std::isnan(value.number) ? NAN : value.number, status);
}

icu::number::FormattedNumberRange NumberWriter::format_range(Formatter& owner, const Decimal& start,
                                                             const Decimal& end,
                                                             UErrorCode& status) {
  if (range_formatter_ == nullptr) {
    range_formatter_ = std::make_unique<icu::number::LocalizedNumberRangeFormatter>(
        icu::number::NumberRangeFormatter::withLocale(locale_).numberFormatterBoth(
            parse_skeleton(skeleton_, status)));
    owner.charge(footprint);
  }
  // ICU 72 would apply a scale twice if the two ends are alike.
  auto convert = [&](const Decimal& given) {
    Decimal value = is_in_hundredths_ ? times_hundred(given) : given;
    return value.digits.empty() ? icu::Formattable(value.number)
                                : icu::Formattable(value.digits, status);
  };
  return range_formatter_->formatFormattableRange(convert(start), convert(end), status);
}

Result<void> NumberWriter::write(Runtime& runtime, Output& output, const Decimal& value,
                                 Output::FieldNamer namer) const {
  UErrorCode status = U_ZERO_ERROR;
  icu::number::FormattedNumber formatted = format(value, status);
  std::u16string_view text = text_of(formatted, status);
  TRY(check(runtime, status));
  if (!output.wants_parts()) return output.add({}, text);
  std::vector<Output::Span> fields = fields_of(formatted, UFIELD_CATEGORY_NUMBER, namer);
  for (Output::Span& field : fields) {
    if (std::isnan(value.number) && field.name == "integer") field.name = "nan";
  }
  return output.add(text, std::move(fields));
}

std::string_view name_number_field(int32_t field, std::u16string_view text) {
  switch (field) {
    case UNUM_INTEGER_FIELD:
      return text == u"∞" ? "infinity" : "integer";
    case UNUM_FRACTION_FIELD:
      return "fraction";
    case UNUM_DECIMAL_SEPARATOR_FIELD:
      return "decimal";
    case UNUM_GROUPING_SEPARATOR_FIELD:
      return "group";
    case UNUM_SIGN_FIELD:
      return text.find(u'+') != text.npos ? "plusSign" : "minusSign";
    case UNUM_EXPONENT_SYMBOL_FIELD:
      return "exponentSeparator";
    case UNUM_EXPONENT_SIGN_FIELD:
      return "exponentMinusSign";
    case UNUM_EXPONENT_FIELD:
      return "exponentInteger";
    case UNUM_CURRENCY_FIELD:
      return "currency";
    case UNUM_PERCENT_FIELD:
      return "percentSign";
    case UNUM_MEASURE_UNIT_FIELD:
      return "unit";
    case UNUM_COMPACT_FIELD:
      return "compact";
    case UNUM_APPROXIMATELY_SIGN_FIELD:
      return "approximatelySign";
    default:
      return "literal";
  }
}

std::span<const std::string_view> simple_units() {
  static constexpr std::string_view units[] = {
      "acre",        "bit",         "byte",        "celsius",
      "centimeter",  "day",         "degree",      "fahrenheit",
      "fluid-ounce", "foot",        "gallon",      "gigabit",
      "gigabyte",    "gram",        "hectare",     "hour",
      "inch",        "kilobit",     "kilobyte",    "kilogram",
      "kilometer",   "liter",       "megabit",     "megabyte",
      "meter",       "microsecond", "mile",        "mile-scandinavian",
      "milliliter",  "millimeter",  "millisecond", "minute",
      "month",       "nanosecond",  "ounce",       "percent",
      "petabyte",    "pound",       "second",      "stone",
      "terabit",     "terabyte",    "week",        "yard",
      "year"};
  return units;
}

}  // namespace hunch::internal::builtins::intl
