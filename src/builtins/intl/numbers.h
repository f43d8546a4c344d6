// What the formatters of numbers share: the options for digits, the values, and their parts.
#pragma once

#include <unicode/numberformatter.h>
#include <unicode/numberrangeformatter.h>

#include "builtins/intl/formatter.h"
#include "builtins/intl/output.h"

namespace hunch::internal::builtins::intl {

// The notation, and how many digits show.
class DigitOptions {
 public:
  Result<void> read_notation(OptionReader& options);
  Result<void> read_compact_display(OptionReader& options);
  // SetNumberFormatDigitOptions, with the defaults for the digits of the fraction.
  Result<void> read_digits(Runtime& runtime, OptionReader& options, int least, int most);

  bool is_standard() const { return notation_ == "standard"; }
  bool is_compact() const { return notation_ == "compact"; }

  void list_notation(ResolvedOptions& resolved) const;
  void list_digits(ResolvedOptions& resolved) const;
  void list_rounding(ResolvedOptions& resolved) const;
  // In the language of ICU's number skeletons.
  std::string skeleton() const;

 private:
  struct Range {
    int least;
    int most;
  };
  std::string precision() const;

  std::string_view notation_;
  std::string_view compact_display_;
  int integer_digits_ = 1;
  std::optional<Range> fraction_digits_;
  std::optional<Range> significant_digits_;
  int increment_ = 1;
  std::string_view rounding_mode_;
  std::string_view priority_;
  std::string_view trailing_zeros_;
};

// A number, or a BigInt or a string with more digits than a number has.
struct Decimal {
  // ToIntlMathematicalValue
  static Result<Decimal> from(Runtime& runtime, Value value);

  double number = 0;  // if there are no digits
  std::string digits;
};

// The two arguments of `formatRange` or `selectRange`.
Result<std::pair<Decimal, Decimal>> read_range(Runtime& runtime, const Call& call);

// Writes numbers, and ranges of them, as a skeleton says.
class NumberWriter {
 public:
  static constexpr size_t footprint = 32 << 10;

  // The skeleton has no `scale`.
  NumberWriter(std::string skeleton, const icu::Locale& locale, UErrorCode& status,
               bool is_in_hundredths = false);

  icu::number::FormattedNumber format(const Decimal& value, UErrorCode& status) const;
  // The first use charges the owner for what it makes.
  icu::number::FormattedNumberRange format_range(Formatter& owner, const Decimal& start,
                                                 const Decimal& end, UErrorCode& status);
  Result<void> write(Runtime& runtime, Output& output, const Decimal& value,
                     Output::FieldNamer namer) const;

 private:
  std::string skeleton_;
  icu::Locale locale_;
  bool is_in_hundredths_;
  icu::number::LocalizedNumberFormatter formatter_;
  std::unique_ptr<icu::number::LocalizedNumberRangeFormatter> range_formatter_;
};

// A `FieldNamer`. It takes NaN for an integer, and a percentage for no unit.
std::string_view name_number_field(int32_t field, std::u16string_view text);

// The units that the standard allows, in order.
std::span<const std::string_view> simple_units();

}  // namespace hunch::internal::builtins::intl
