// Intl.Collator.
#include <algorithm>

#include "builtins/intl/formatter.h"
#include "builtins/intl/long_collation.h"
#include "builtins/intl/root_order.h"
#include "builtins/string/methods.h"

namespace hunch::internal::builtins {
namespace intl {
namespace {

struct CollatorOptions {
  std::string_view usage;
  OptionalText collation;
  OptionalText numeric;
  OptionalText case_first;
  std::string_view sensitivity;
  std::optional<bool> ignores_punctuation;
};

// ICU reads UTF-16. A short text is widened on the stack.
class WideText {
 public:
  Result<const char16_t*> of(Runtime& runtime, Characters text) {
    if (text.is_wide() || text.length() > std::size(units_))
      return TRY(widen(runtime, text)).data();
    text.copy_to(units_);
    return units_;
  }

 private:
  char16_t units_[128];
};

class Collator : public Formatter {
 public:
  static constexpr Intrinsic prototype = Intrinsic::CollatorPrototype;
  static constexpr size_t footprint = 2 << 10;

  [[gnu::noinline]] static Result<Collator*> create(Runtime& runtime, Value locales, Value given) {
    // Here alone an option comes before `localeMatcher`.
    OptionReader reader(runtime);
    TRY(reader.read_locales(locales));
    TRY(reader.open(given, OptionReader::Primitives::Converted));
    CollatorOptions options;
    options.usage = TRY(reader.choice("usage", {"sort", "search"}, "sort"));
    TRY(reader.read_matcher());
    options.collation = TRY(reader.text("collation", is_keyword_value));
    if (auto numeric = TRY(reader.flag("numeric"))) options.numeric = *numeric ? "true" : "false";
    std::string_view case_first = TRY(reader.choice("caseFirst", {"upper", "lower", "false"}));
    if (!case_first.empty()) options.case_first = case_first;
    options.sensitivity =
        TRY(reader.choice("sensitivity", {"base", "accent", "case", "variant"}, "variant"));
    options.ignores_punctuation = TRY(reader.flag("ignorePunctuation"));
    return find_or_build<Collator>(runtime, reader.key(), [&](Collator& collator) {
      return collator.build(runtime, ResolvedLocale(reader.locale()), options);
    });
  }

  // For the commonest case, without a call. The strings need not be flat.
  [[gnu::always_inline]] int32_t compare_quickly(String* left, String* right) const {
    if (!has_root_order_ || is_numeric_ || left->is_rope() || right->is_rope()) {
      return order_is_left_to_icu;
    }
    return compare_in_root_order<false>(left->characters(), right->characters(), ignores_case_);
  }

  Result<Value> compare(Runtime& runtime, String* left, String* right) const {
    if (left == right) return Value::int32(0);
    int32_t quick =
        has_root_order_ && is_numeric_
            ? compare_in_root_order<true>(left->characters(), right->characters(), ignores_case_)
            : compare_quickly(left, right);
    if (quick != order_is_left_to_icu) return Value::int32(quick);
    Result<Value> order = compare_by_icu(runtime, left->characters(), right->characters());
    keep_alive(this);
    return order;
  }

 private:
  [[gnu::noinline]] Result<Value> compare_by_icu(Runtime& runtime, Characters left,
                                                 Characters right) const {
    UCollator* collator = collator_.getAlias();
    if (std::max(left.length(), right.length()) > max_combining_run) {
      return Value::int32(TRY(compare_long_texts(runtime, collator, left, right)));
    }
    WideText wide_left;
    WideText wide_right;
    const char16_t* left_units = TRY(wide_left.of(runtime, left));
    const char16_t* right_units = TRY(wide_right.of(runtime, right));
    return Value::int32(
        ucol_strcoll(collator, left_units, left.length(), right_units, right.length()));
  }

  Result<void> build(Runtime& runtime, ResolvedLocale locale, const CollatorOptions& options) {
    bool is_search = options.usage == "search";
    OptionalText collation = locale.choose("co", options.collation, [&](const std::string& name) {
      return !is_search && contains(collations_of(locale.to_icu()), name);
    });
    locale.choose("kf", options.case_first, [](const std::string& value) {
      return value == "upper" || value == "lower" || value == "false";
    });
    locale.choose("kn", options.numeric,
                  [](const std::string& value) { return value.empty() || value == "false"; });
    LanguageTag tag = locale.effective();
    if (is_search) tag.keywords["co"] = "search";

    UErrorCode status = U_ZERO_ERROR;
    collator_.adoptInstead(ucol_open(tag.to_icu().getName(), &status));
    TRY(check(runtime, status));
    UCollator* collator = collator_.getAlias();
    auto set = [&](UColAttribute attribute, UColAttributeValue value) {
      ucol_setAttribute(collator, attribute, value, &status);
    };
    auto get = [&](UColAttribute attribute) {
      return ucol_getAttribute(collator, attribute, &status);
    };
    // Strings that are canonically equivalent must compare equal.
    set(UCOL_NORMALIZATION_MODE, UCOL_ON);
    std::string_view sensitivity = options.sensitivity;
    set(UCOL_STRENGTH, sensitivity == "variant"  ? UCOL_TERTIARY
                       : sensitivity == "accent" ? UCOL_SECONDARY
                                                 : UCOL_PRIMARY);
    if (sensitivity == "case") set(UCOL_CASE_LEVEL, UCOL_ON);
    if (options.ignores_punctuation) {
      set(UCOL_ALTERNATE_HANDLING,
          *options.ignores_punctuation ? UCOL_SHIFTED : UCOL_NON_IGNORABLE);
    }

    bool ignores_punctuation = get(UCOL_ALTERNATE_HANDLING) == UCOL_SHIFTED;
    is_numeric_ = get(UCOL_NUMERIC_COLLATION) == UCOL_ON;
    UColAttributeValue case_first = get(UCOL_CASE_FIRST);
    resolved.add_text("locale", locale.tag());
    resolved.add_text("usage", options.usage);
    resolved.add_text("sensitivity", sensitivity);
    resolved.add_flag("ignorePunctuation", ignores_punctuation);
    resolved.add_text("collation", collation.value_or("default"));
    resolved.add_flag("numeric", is_numeric_);
    resolved.add_text("caseFirst", case_first == UCOL_OFF           ? "false"
                                   : case_first == UCOL_UPPER_FIRST ? "upper"
                                                                    : "lower");

    const char* source = ucol_getLocaleByType(collator, ULOC_ACTUAL_LOCALE, &status);
    TRY(check(runtime, status));
    bool is_untailored = std::string_view(source).empty() || std::string_view(source) == "root";
    has_root_order_ = is_untailored && !collation && !is_search && !ignores_punctuation &&
                      case_first != UCOL_UPPER_FIRST;
    ignores_case_ = sensitivity == "base" || sensitivity == "accent";
    return {};
  }

  icu::LocalUCollatorPointer collator_;
  bool has_root_order_ = false;
  bool is_numeric_ = false;
  bool ignores_case_ = false;
};

Result<Value> compare(Runtime& runtime, const Call& call) {
  String* left = TRY(to_string(runtime, call[0]));
  String* right = TRY(to_string(runtime, call[1]));
  return bound_formatter<Collator>(call)->compare(runtime, left, right);
}

[[gnu::noinline]] Result<Value> compare_for_method(Runtime& runtime, const Call& call) {
  String* left = TRY(this_string(runtime, call));
  String* right = TRY(to_string(runtime, call[0]));
  auto create = [&] { return Collator::create(runtime, call[1], call[2]); };
  return TRY(find_for_method<Collator>(runtime, Shortcut::Compare, call[1], call[2], create))
      ->compare(runtime, left, right);
}

}  // namespace
}  // namespace intl

int32_t intl::order_in_default_locale(Runtime& runtime, String* left, String* right) {
  if (left == right) return 0;
  const auto& last = runtime.service<KeptFormatters>().last_use(Shortcut::Compare);
  if (last.formatter == nullptr || !last.locales.is_undefined()) return order_is_left_to_icu;
  return static_cast<Collator*>(last.formatter)->compare_quickly(left, right);
}

Result<Value> string_locale_compare(Runtime& runtime, const Call& call) {
  if (call.count == 1 && call.this_value.is_string() && call[0].is_string()) {
    int32_t order =
        intl::order_in_default_locale(runtime, call.this_value.as_string(), call[0].as_string());
    if (order != intl::order_is_left_to_icu) return Value::int32(order);
  }
  return intl::compare_for_method(runtime, call);
}

HUNCH_INTL_CLASS(Collator, collator, 0, construct_or_call,
                 accessor("compare", intl::get_bound_method<intl::Collator, intl::compare, 2>));

}  // namespace hunch::internal::builtins
