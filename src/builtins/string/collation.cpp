// String.prototype.localeCompare. Of Intl's options it reads `numeric` and `sensitivity`.
#include <unicode/ucol.h>
#include <unicode/uiter.h>

#include <algorithm>
#include <memory>

#include "base/charged.h"
#include "builtins/locale_formats.h"
#include "builtins/string/methods.h"

namespace hunch::internal::builtins {
namespace {

struct CollationOptions {
  UColAttributeValue numeric = UCOL_DEFAULT;
  UColAttributeValue strength = UCOL_DEFAULT;
  UColAttributeValue case_level = UCOL_DEFAULT;

  bool operator==(const CollationOptions&) const = default;
};

Result<CollationOptions> read_options(Runtime& runtime, Value object) {
  CollationOptions options;
  if (object.is_undefined()) return options;
  Value numeric = TRY(get_property(runtime, object, PropertyKey::from_ascii(runtime, "numeric")));
  if (!numeric.is_undefined()) options.numeric = to_boolean(numeric) ? UCOL_ON : UCOL_OFF;

  Value value = TRY(get_property(runtime, object, PropertyKey::from_ascii(runtime, "sensitivity")));
  if (value.is_undefined()) return options;
  Characters sensitivity = TRY(to_string(runtime, value))->characters();
  auto is = [&](std::string_view name) { return sensitivity == name; };
  if (is("case")) options.case_level = UCOL_ON;
  if (is("base") || is("case")) {
    options.strength = UCOL_PRIMARY;
  } else if (is("accent")) {
    options.strength = UCOL_SECONDARY;
  } else if (!is("variant")) {
    return throw_range_error(runtime, "Invalid sensitivity: {}", describe(value));
  }
  return options;
}

// Keeps the latest collator, since a sort asks for the same one each time.
class Collation : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Locale;
  explicit Collation(Runtime&) {}

  Result<UCollator*> collator_for(Runtime& runtime, Value locales, Value options_object) {
    bool is_default = locales.is_undefined() && options_object.is_undefined();
    if (is_default && is_default_) return collator_.getAlias();
    std::string locale = TRY(resolve_locale(runtime, locales));
    CollationOptions options = TRY(read_options(runtime, options_object));
    if (collator_.isNull() || locale != locale_ || options != options_) {
      TRY(open(runtime, locale, options));
    }
    is_default_ = is_default;
    return collator_.getAlias();
  }

 private:
  Result<void> open(Runtime& runtime, const std::string& locale, CollationOptions options) {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUCollatorPointer collator(ucol_open(locale.c_str(), &status));
    // Strings that are canonically equivalent must compare equal.
    ucol_setAttribute(collator.getAlias(), UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
    ucol_setAttribute(collator.getAlias(), UCOL_NUMERIC_COLLATION, options.numeric, &status);
    ucol_setAttribute(collator.getAlias(), UCOL_STRENGTH, options.strength, &status);
    ucol_setAttribute(collator.getAlias(), UCOL_CASE_LEVEL, options.case_level, &status);
    if (U_FAILURE(status)) {
      return throw_range_error(runtime, "Cannot compare in this locale: {}", u_errorName(status));
    }
    collator_ = std::move(collator);
    locale_ = locale;
    options_ = options;
    return {};
  }

  icu::LocalUCollatorPointer collator_;
  std::string locale_;
  CollationOptions options_;
  bool is_default_ = false;
};

bool is_utf8(Characters text) { return !text.is_wide() && text.is_ascii(); }

// Hands a long text to ICU, and ends it early once the script is to stop.
class WatchedText : public UCharIterator {
 public:
  WatchedText(Limits& limits, std::u16string_view text, size_t common_length)
      : limits_(limits), charge_(limits), common_length_(common_length) {
    uiter_setString(this, text.data(), static_cast<int32_t>(text.size()));
    next = [](UCharIterator* text) { return static_cast<WatchedText*>(text)->read(); };
  }

 private:
  // ICU keeps the weights of what it has read since the texts first differed, in a doubling array.
  static constexpr size_t bytes_per_unit = 32;
  static constexpr int32_t units_between_checks = 4096;

  UChar32 read() {
    if (index % units_between_checks == 0 && static_cast<size_t>(index) > common_length_) {
      charge_.set((index - common_length_) * bytes_per_unit);
    }
    if (index == limit || limits_.should_stop()) return U_SENTINEL;
    return static_cast<const char16_t*>(context)[index++];
  }

  Limits& limits_;
  Charge charge_;
  size_t common_length_;
};

Result<int32_t> compare_long_texts(Runtime& runtime, UCollator* collator, Characters left,
                                   Characters right) {
  TRY(check_combining_runs(runtime, left));
  TRY(check_combining_runs(runtime, right));
  std::u16string_view left_units = TRY(widen(runtime, left));
  std::u16string_view right_units = TRY(widen(runtime, right));
  size_t common_length = std::ranges::mismatch(left_units, right_units).in1 - left_units.begin();
  auto attempt = [&] {
    WatchedText left_text(runtime.limits(), left_units, common_length);
    WatchedText right_text(runtime.limits(), right_units, common_length);
    UErrorCode status = U_ZERO_ERROR;
    return int32_t{ucol_strcollIter(collator, &left_text, &right_text, &status)};
  };
  while (true) {
    int32_t order = attempt();
    if (!runtime.limits().should_stop()) return order;
    TRY(runtime.prepare_to_try_again());
  }
}

}  // namespace

Result<Value> string_locale_compare(Runtime& runtime, const Call& call) {
  Characters left = TRY(this_string(runtime, call))->characters();
  Characters right = TRY(to_string(runtime, call[0]))->characters();
  UCollator* collator = TRY(runtime.service<Collation>().collator_for(runtime, call[1], call[2]));
  if (std::max(left.length(), right.length()) > max_combining_run) {
    return Value::int32(TRY(compare_long_texts(runtime, collator, left, right)));
  }
  auto left_length = static_cast<int32_t>(left.length());
  auto right_length = static_cast<int32_t>(right.length());
  if (is_utf8(left) && is_utf8(right)) {
    UErrorCode status = U_ZERO_ERROR;
    return Value::int32(ucol_strcollUTF8(collator, reinterpret_cast<const char*>(left.narrow()),
                                         left_length, reinterpret_cast<const char*>(right.narrow()),
                                         right_length, &status));
  }
  const char16_t* left_units = TRY(widen(runtime, left)).data();
  const char16_t* right_units = TRY(widen(runtime, right)).data();
  return Value::int32(ucol_strcoll(collator, left_units, left_length, right_units, right_length));
}

}  // namespace hunch::internal::builtins
