// Intl.PluralRules.
#include <unicode/plurrule.h>

#include "builtins/intl/numbers.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

class PluralRules : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::PluralRulesPrototype;
  static constexpr size_t footprint = NumberWriter::footprint;

  static Result<PluralRules*> create(Runtime& runtime, Value locales, Value given) {
    OptionReader options(runtime);
    TRY(options.open(locales, given, OptionReader::Primitives::Converted));
    std::string_view type = TRY(options.choice("type", {"cardinal", "ordinal"}, "cardinal"));
    DigitOptions digits;
    TRY(digits.read_notation(options));
    TRY(digits.read_compact_display(options));
    TRY(digits.read_digits(runtime, options, 0, 3));
    return find_or_build<PluralRules>(runtime, options.key(), [&](PluralRules& rules) {
      return rules.build(runtime, ResolvedLocale(options.locale()), type, digits);
    });
  }

  Result<Value> select(Runtime& runtime, const Decimal& value) const {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString category = rules_->select(writer_->format(value, status), status);
    TRY(check(runtime, status));
    return String::intern(runtime, view_of(category));
  }

  Result<Value> select_range(Runtime& runtime, const Decimal& start, const Decimal& end) {
    UErrorCode status = U_ZERO_ERROR;
    icu::number::FormattedNumberRange range = writer_->format_range(*this, start, end, status);
    if (range.getIdentityResult(status) != UNUM_IDENTITY_RESULT_NOT_EQUAL) {
      return select(runtime, start);
    }
    icu::UnicodeString category = rules_->select(range, status);
    TRY(check(runtime, status));
    return String::intern(runtime, view_of(category));
  }

 private:
  Result<void> build(Runtime& runtime, const ResolvedLocale& locale, std::string_view type,
                     const DigitOptions& digits) {
    UErrorCode status = U_ZERO_ERROR;
    writer_.emplace(digits.skeleton(), locale.to_icu(), status);
    rules_.reset(icu::PluralRules::forLocale(
        locale.to_icu(), type == "ordinal" ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, status));
    TRY(check(runtime, status));
    Strings categories;
    for (const char* category : {"zero", "one", "two", "few", "many", "other"}) {
      if (rules_->isKeyword(category)) categories.emplace_back(category);
    }
    resolved.add_text("locale", locale.tag());
    resolved.add_text("type", type);
    digits.list_notation(resolved);
    digits.list_digits(resolved);
    resolved.add_list("pluralCategories", categories);
    digits.list_rounding(resolved);
    return {};
  }

  std::unique_ptr<icu::PluralRules> rules_;
  std::optional<NumberWriter> writer_;
};

Result<Value> select(Runtime& runtime, const Call& call) {
  PluralRules* rules = TRY(this_formatter<PluralRules>(runtime, call));
  return rules->select(runtime, TRY(Decimal::from(runtime, call[0])));
}

Result<Value> select_range(Runtime& runtime, const Call& call) {
  PluralRules* rules = TRY(this_formatter<PluralRules>(runtime, call));
  auto [start, end] = TRY(read_range(runtime, call));
  return rules->select_range(runtime, start, end);
}

}  // namespace
}  // namespace intl

HUNCH_INTL_CLASS(PluralRules, plural_rules, 0, construct_only, method("select", 1, intl::select),
                 method("selectRange", 2, intl::select_range));

}  // namespace hunch::internal::builtins
