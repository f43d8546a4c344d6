// Intl.DurationFormat.
#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <cmath>

#include "builtins/intl/list_joiner.h"
#include "builtins/intl/numbers.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

enum UnitIndex : uint8_t { Days = 3, Hours, Minutes, Seconds, Milliseconds, UnitCount = 10 };
struct Unit {
  const char* name;
  const char* display_option;
  int64_t nanoseconds;  // zero if its length varies

  std::string_view singular() const { return {name, std::string_view(name).size() - 1}; }
};
constexpr Unit units[UnitCount] = {
    {"years", "yearsDisplay", 0},
    {"months", "monthsDisplay", 0},
    {"weeks", "weeksDisplay", 0},
    {"days", "daysDisplay", 86'400'000'000'000},
    {"hours", "hoursDisplay", 3'600'000'000'000},
    {"minutes", "minutesDisplay", 60'000'000'000},
    {"seconds", "secondsDisplay", 1'000'000'000},
    {"milliseconds", "millisecondsDisplay", 1'000'000},
    {"microseconds", "microsecondsDisplay", 1000},
    {"nanoseconds", "nanosecondsDisplay", 1},
};

struct Duration {
  static Result<Duration> from(Runtime& runtime, Value value);

  // Of this unit and all smaller ones.
  __int128 nanoseconds_from(size_t first) const {
    __int128 total = 0;
    for (size_t i = first; i < UnitCount; i++) {
      total += static_cast<__int128>(amounts[i]) * units[i].nanoseconds;
    }
    return total;
  }

  std::array<double, UnitCount> amounts = {};  // without their sign
  bool is_negative = false;
};

Result<Duration> Duration::from(Runtime& runtime, Value value) {
  if (value.is_string()) return throw_range_error(runtime, "A duration cannot be given as text");
  if (!value.is_object()) return throw_is_not(runtime, value, "a duration");
  Duration duration;
  bool has_any = false;
  bool is_positive = false;
  bool is_too_long = false;
  constexpr uint8_t by_name[] = {3, 4, 8, 7, 5, 1, 9, 6, 2, 0};
  for (size_t index : by_name) {
    const Unit& unit = units[index];
    Value given = TRY(value.as_object()->get(runtime, PropertyKey::from_ascii(runtime, unit.name)));
    if (given.is_undefined()) continue;
    double amount = TRY(to_number(runtime, given));
    if (!std::isfinite(amount) || amount != std::trunc(amount)) {
      return throw_range_error(runtime, "The {} of a duration must be an integer", unit.name);
    }
    has_any = true;
    is_positive |= amount > 0;
    duration.is_negative |= amount < 0;
    amount = duration.amounts[index] = std::fabs(amount);
    // The exact limit follows. This keeps its sum from overflowing.
    is_too_long |= unit.nanoseconds == 0 ? amount >= 0x1p32 : amount * unit.nanoseconds > 1e30;
  }
  if (!has_any) return throw_is_not(runtime, value, "a duration");
  if (is_positive && duration.is_negative) {
    return throw_range_error(runtime, "The parts of a duration must have the same sign");
  }
  if (is_too_long ||
      duration.nanoseconds_from(Days) / units[Seconds].nanoseconds > max_safe_integer) {
    return throw_range_error(runtime, "The duration is too long");
  }
  return duration;
}

struct UnitStyle {
  // Part of a clock, such as "1:05", or of a fraction.
  bool is_numeric() const { return style == "numeric" || style == "2-digit"; }

  std::string_view style;
  bool is_always_shown = false;
};
using UnitStyles = std::array<UnitStyle, UnitCount>;

// GetDurationUnitOptions
Result<UnitStyle> read_unit_style(Runtime& runtime, OptionReader& options, size_t index,
                                  std::string_view base_style, bool follows_numeric) {
  static constexpr std::string_view styles[] = {"long", "short", "narrow", "numeric", "2-digit"};
  bool is_on_clock = index >= Hours && index <= Seconds;
  size_t style_count = is_on_clock ? 5 : index > Seconds ? 4 : 3;
  UnitStyle unit = {TRY(options.choice(units[index].name, std::span(styles, style_count))), true};
  if (unit.style.empty()) {
    bool is_digital = base_style == "digital";
    bool is_numeric = is_digital ? index >= Hours : follows_numeric;
    unit = {is_numeric ? "numeric" : is_digital ? "short" : base_style, is_numeric && is_on_clock};
  }
  bool is_fraction = unit.is_numeric() && !is_on_clock;
  unit.is_always_shown =
      TRY(options.choice(units[index].display_option, {"auto", "always"},
                         unit.is_always_shown && !is_fraction ? "always" : "auto")) == "always";
  if (is_fraction && unit.is_always_shown) {
    return throw_range_error(runtime, "Numeric {} cannot always be shown", units[index].name);
  }
  if (follows_numeric && !unit.is_numeric()) {
    return throw_range_error(runtime, "The {} must be numeric too", units[index].name);
  }
  if (follows_numeric && is_on_clock) unit.style = "2-digit";
  return unit;
}

class DurationFormat : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::DurationFormatPrototype;
  static constexpr size_t footprint = ListJoiner::footprint + (2 << 10);

  static Result<DurationFormat*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Refused));
    OptionalText numbering_system = TRY(options.text("numberingSystem", is_keyword_value));
    std::string_view style =
        TRY(options.choice("style", {"long", "short", "narrow", "digital"}, "short"));
    UnitStyles styles;
    for (size_t i = 0; i < UnitCount; i++) {
      bool follows_numeric = i > 0 && styles[i - 1].is_numeric();
      styles[i] = TRY(read_unit_style(runtime, options, i, style, follows_numeric));
    }
    std::optional<int> fraction_digits = TRY(options.integer("fractionalDigits", 0, 9));
    return find_or_build<DurationFormat>(runtime, options.key(), [&](DurationFormat& format) {
      format.styles_ = styles;
      format.fraction_digits_ = fraction_digits;
      return format.build(runtime, ResolvedLocale(options.locale()), numbering_system, style);
    });
  }

  Result<Value> format(Runtime& runtime, const Duration& duration, Form form) {
    // Each item of the list is a run of units: one, or those of the clock.
    std::vector<std::pair<size_t, size_t>> items;
    for (size_t index = 0; index < UnitCount && !is_in_fraction(index); index++) {
      bool is_zero = has_fraction(index) ? duration.nanoseconds_from(index) == 0
                                         : duration.amounts[index] == 0;
      if (is_zero && !styles_[index].is_always_shown) continue;
      if (!items.empty() && styles_[items.back().first].is_numeric()) {
        items.back().second = index;
      } else {
        items.emplace_back(index, index);
      }
    }
    Output output(runtime, form);
    TRY(joiner_->join(output, items.size(), nullptr, [&](size_t item) -> Result<void> {
      auto [first, last] = items[item];
      for (size_t index = first; index <= last; index++) {
        if (index != first) TRY(output.add("literal", clock_separator_));
        TRY(write_unit(runtime, output, duration, index, index == items[0].first));
      }
      return {};
    }));
    return output.finish();
  }

 private:
  Result<void> build(Runtime& runtime, ResolvedLocale locale, const OptionalText& numbering_system,
                     std::string_view style) {
    std::string chosen = locale.choose_numbering_system(numbering_system);
    resolved.add_text("locale", locale.tag());
    resolved.add_text("numberingSystem", chosen);
    resolved.add_text("style", style);
    for (size_t i = 0; i < UnitCount; i++) {
      resolved.add_text(units[i].name, styles_[i].style);
      resolved.add_text(units[i].display_option, styles_[i].is_always_shown ? "always" : "auto");
    }
    resolved.add_number("fractionalDigits", fraction_digits_);

    UErrorCode status = U_ZERO_ERROR;
    locale_ = locale.to_icu();
    joiner_.emplace(locale_, "unit", style == "digital" ? "short" : style, status);
    icu::UnicodeString separator;
    clock_separator_ =
        view_of(icu::DateFormatSymbols(locale_, status).getTimeSeparatorString(separator));
    return check(runtime, status);
  }

  bool is_in_fraction(size_t index) const {
    return index >= Milliseconds && index < UnitCount && styles_[index].is_numeric();
  }
  bool has_fraction(size_t index) const { return is_in_fraction(index + 1); }

  std::string skeleton_for(size_t index) const {
    std::string_view style = styles_[index].style;
    std::string text =
        styles_[index].is_numeric()
            ? fmt::format("group-off integer-width/*{}", style == "2-digit" ? "00" : "0")
            : fmt::format("unit/{} unit-width-{}", units[index].singular(),
                          style == "long" ? "full-name" : style);
    if (!has_fraction(index)) return text;
    return text + " rounding-mode-down ." +
           (fraction_digits_ ? std::string(*fraction_digits_, '0') : std::string(9, '#'));
  }

  // Only the first unit that shows has the sign.
  Result<void> write_unit(Runtime& runtime, Output& output, const Duration& duration, size_t index,
                          bool is_first) {
    if (writers_[index] == nullptr) {
      UErrorCode status = U_ZERO_ERROR;
      auto writer = std::make_unique<NumberWriter>(skeleton_for(index), locale_, status);
      TRY(check(runtime, status));
      writers_[index] = std::move(writer);
      charge(NumberWriter::footprint);
    }
    bool has_sign = is_first && duration.is_negative;
    Decimal amount = {has_sign ? -duration.amounts[index] : duration.amounts[index]};
    if (has_fraction(index) || duration.amounts[index] > max_safe_integer) {
      __int128 total = has_fraction(index) ? duration.nanoseconds_from(index)
                                           : static_cast<__int128>(duration.amounts[index]) *
                                                 units[index].nanoseconds;
      amount.digits =
          fmt::format("{}{}e-{}", has_sign ? "-" : "", total, 3 * (UnitCount - 1 - index));
    }
    output.label("unit", units[index].singular());
    TRY(writers_[index]->write(runtime, output, amount, name_number_field));
    output.label("unit", {});
    return {};
  }

  UnitStyles styles_;
  std::optional<int> fraction_digits_;
  icu::Locale locale_;
  std::u16string clock_separator_;
  std::optional<ListJoiner> joiner_;
  std::array<std::unique_ptr<NumberWriter>, UnitCount> writers_;  // made on first use
};

template <Form form>
Result<Value> format(Runtime& runtime, const Call& call) {
  DurationFormat* format = TRY(this_formatter<DurationFormat>(runtime, call));
  return format->format(runtime, TRY(Duration::from(runtime, call[0])), form);
}

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(DurationFormat, duration_format, 0, construct_only,
                 method("format", 1, intl::format<intl::Form::Text>),
                 method("formatToParts", 1, intl::format<intl::Form::Parts>));

}  // namespace hunch::internal::builtins
