// Intl.NumberFormat.
#include <unicode/ucurr.h>

#include <algorithm>

#include "base/ascii.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/numbers.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

bool is_unit(std::string_view unit) {
  constexpr std::string_view per = "-per-";
  auto is_simple = [](std::string_view name) {
    return std::ranges::binary_search(simple_units(), name);
  };
  size_t middle = unit.find(per);
  if (middle == unit.npos) return is_simple(unit);
  return is_simple(unit.substr(0, middle)) && is_simple(unit.substr(middle + per.size()));
}

struct NumberOptions {
  Result<void> read(Runtime& runtime, OptionReader& options);
  std::string skeleton() const;
  void list(ResolvedOptions& resolved) const;

  OptionalText numbering_system;
  std::string_view style;
  std::string currency;
  std::string_view currency_display;
  std::string_view currency_sign;
  std::string unit;
  std::string_view unit_display;
  DigitOptions digits;
  std::string_view grouping;  // empty for none
  std::string_view sign_display;

 private:
  Result<void> read_style(Runtime& runtime, OptionReader& options);
  Result<void> read_grouping(Runtime& runtime, OptionReader& options);
};

Result<void> NumberOptions::read_style(Runtime& runtime, OptionReader& options) {
  style = TRY(options.choice("style", {"decimal", "percent", "currency", "unit"}, "decimal"));
  currency = to_upper_ascii(TRY(options.text("currency", is_currency)).value_or(""));
  if (style == "currency" && currency.empty()) {
    return throw_type_error(runtime, "The style \"currency\" needs a currency code");
  }
  currency_display =
      TRY(options.choice("currencyDisplay", {"code", "symbol", "narrowSymbol", "name"}, "symbol"));
  currency_sign = TRY(options.choice("currencySign", {"standard", "accounting"}, "standard"));
  unit = TRY(options.text("unit", is_unit)).value_or("");
  if (style == "unit" && unit.empty()) {
    return throw_type_error(runtime, "The style \"unit\" needs a unit");
  }
  unit_display = TRY(options.choice("unitDisplay", {"short", "narrow", "long"}, "short"));
  return {};
}

Result<void> NumberOptions::read_grouping(Runtime& runtime, OptionReader& options) {
  grouping = digits.is_compact() ? "min2" : "auto";
  Value value = TRY(options.get("useGrouping"));
  if (value.is_undefined()) return {};
  if (value.is_true() || !to_boolean(value)) {
    grouping = value.is_true() ? "always" : "";
  } else if (String* text = TRY(to_string(runtime, value));
             !text->equals("true") && !text->equals("false")) {
    constexpr std::string_view choices[] = {"min2", "auto", "always"};
    const auto* found =
        std::ranges::find_if(choices, [&](auto name) { return text->equals(name); });
    if (found == std::end(choices)) return options.throw_invalid("useGrouping", text);
    grouping = *found;
  }
  options.add_to_key("useGrouping", grouping);
  return {};
}

Result<void> NumberOptions::read(Runtime& runtime, OptionReader& options) {
  numbering_system = TRY(options.text("numberingSystem", is_keyword_value));
  TRY(read_style(runtime, options));
  TRY(digits.read_notation(options));
  if (style == "currency" && digits.is_standard()) {
    UErrorCode ignored = U_ZERO_ERROR;
    std::u16string code(currency.begin(), currency.end());
    int places = ucurr_getDefaultFractionDigits(code.c_str(), &ignored);
    TRY(digits.read_digits(runtime, options, places, places));
  } else {
    TRY(digits.read_digits(runtime, options, 0, style == "percent" ? 0 : 3));
  }
  TRY(digits.read_compact_display(options));
  TRY(read_grouping(runtime, options));
  sign_display = TRY(
      options.choice("signDisplay", {"auto", "never", "always", "exceptZero", "negative"}, "auto"));
  return {};
}

std::string NumberOptions::skeleton() const {
  auto width = [](std::string_view display) -> std::string_view {
    if (display == "code") return "iso-code";
    if (display == "name" || display == "long") return "full-name";
    return display.starts_with("narrow") ? "narrow" : "short";
  };
  std::string text = digits.skeleton();
  if (style == "percent") text += " percent";
  if (style == "unit") text += fmt::format(" unit/{} unit-width-{}", unit, width(unit_display));
  if (style == "currency") {
    text += fmt::format(" currency/{} unit-width-{}", currency, width(currency_display));
  }
  text += fmt::format(" group-{} sign-", grouping.empty()       ? "off"
                                         : grouping == "always" ? "on-aligned"
                                                                : grouping);
  std::string sign(sign_display == "exceptZero" ? "except-zero" : sign_display);
  if (style != "currency" || currency_sign != "accounting" || sign == "never") return text + sign;
  return text + (sign == "auto" ? "accounting" : "accounting-" + sign);
}

void NumberOptions::list(ResolvedOptions& resolved) const {
  resolved.add_text("style", style);
  if (style == "currency") {
    resolved.add_text("currency", currency);
    resolved.add_text("currencyDisplay", currency_display);
    resolved.add_text("currencySign", currency_sign);
  } else if (style == "unit") {
    resolved.add_text("unit", unit);
    resolved.add_text("unitDisplay", unit_display);
  }
  digits.list_digits(resolved);
  if (grouping.empty()) resolved.add_flag("useGrouping", false);
  resolved.add_text("useGrouping", grouping);
  digits.list_notation(resolved);
  resolved.add_text("signDisplay", sign_display);
  digits.list_rounding(resolved);
}

std::string_view name_field_with_unit(int32_t field, std::u16string_view text) {
  return field == UNUM_PERCENT_FIELD ? "unit" : name_number_field(field, text);
}

class NumberFormat : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::NumberFormatPrototype;
  static constexpr size_t footprint = NumberWriter::footprint;

  static Result<NumberFormat*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader reader(runtime);
    TRY(reader.open(locales, given, OptionReader::Primitives::Converted));
    NumberOptions options;
    TRY(options.read(runtime, reader));
    return find_or_build<NumberFormat>(runtime, reader.key(), [&](NumberFormat& format) {
      return format.build(runtime, ResolvedLocale(reader.locale()), options);
    });
  }

  Result<Value> format(Runtime& runtime, Value value, Form form) const {
    Decimal number = TRY(Decimal::from(runtime, value));
    Output output(runtime, form);
    TRY(writer_->write(runtime, output, number, namer_));
    return output.finish();
  }

  Result<Value> format_range(Runtime& runtime, const Decimal& start, const Decimal& end,
                             Form form) {
    UErrorCode status = U_ZERO_ERROR;
    icu::number::FormattedNumberRange range = writer_->format_range(*this, start, end, status);
    std::u16string_view text = text_of(range, status);
    TRY(check(runtime, status));
    if (form == Form::Text) return String::try_create(runtime, text);
    Output output(runtime, form);
    TRY(output.add_range(text, fields_of(range, UFIELD_CATEGORY_NUMBER, namer_),
                         sources_of(range, UFIELD_CATEGORY_NUMBER_RANGE_SPAN)));
    return output.finish();
  }

 private:
  Result<void> build(Runtime& runtime, ResolvedLocale locale, const NumberOptions& options) {
    std::string numbering_system = locale.choose_numbering_system(options.numbering_system);
    resolved.add_text("locale", locale.tag());
    resolved.add_text("numberingSystem", numbering_system);
    options.list(resolved);
    if (options.style == "unit") namer_ = name_field_with_unit;
    UErrorCode status = U_ZERO_ERROR;
    writer_.emplace(options.skeleton(), locale.to_icu(), status, options.style == "percent");
    return check(runtime, status);
  }

  Output::FieldNamer namer_ = name_number_field;
  std::optional<NumberWriter> writer_;
};

Result<Value> format(Runtime& runtime, const Call& call) {
  return bound_formatter<NumberFormat>(call)->format(runtime, call[0], Form::Text);
}

Result<Value> format_to_parts(Runtime& runtime, const Call& call) {
  return TRY(this_formatter<NumberFormat>(runtime, call))->format(runtime, call[0], Form::Parts);
}

template <Form form>
Result<Value> format_range(Runtime& runtime, const Call& call) {
  NumberFormat* format = TRY(this_formatter<NumberFormat>(runtime, call));
  auto [start, end] = TRY(read_range(runtime, call));
  return format->format_range(runtime, start, end, form);
}

}  // namespace

Result<Value> format_number(Runtime& runtime, Value numeric, Value locales, Value options) {
  auto create = [&] { return NumberFormat::create(runtime, locales, options); };
  return TRY(find_for_method<NumberFormat>(runtime, Shortcut::Number, locales, options, create))
      ->format(runtime, numeric, Form::Text);
}

}  // namespace intl

HUNCH_INTL_CLASS(NumberFormat, number_format, 0, construct_in_old_way,
                 accessor("format", intl::get_bound_method<intl::NumberFormat, intl::format, 1>),
                 method("formatToParts", 1, intl::format_to_parts),
                 method("formatRange", 2, intl::format_range<intl::Form::Text>),
                 method("formatRangeToParts", 2, intl::format_range<intl::Form::Parts>));

}  // namespace hunch::internal::builtins
