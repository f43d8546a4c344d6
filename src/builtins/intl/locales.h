// From the locales that a script asks for to one that ICU has data for.
#pragma once

#include <functional>

#include "builtins/builtin.h"
#include "builtins/intl/language_tag.h"

namespace hunch::internal::builtins::intl {

using Strings = std::vector<std::string>;

// A RangeError unless it is valid.
Result<std::string> canonical_tag(Runtime& runtime, String* text);
// CanonicalizeLocaleList
Result<Strings> canonical_locales(Runtime& runtime, Value locales);
// The first of them for which there is data, cut down to the locale that has it, but with its
// keywords. Otherwise the host's locale.
Result<std::string> match_locale(Runtime& runtime, Value locales);
const std::string& default_locale();
// Such as "de" for "de-XY-u-kn". Empty if there is no data even for the language.
std::string_view available_prefix(std::string_view tag);

// The values that a keyword may have, in order.
Strings calendars_of(const icu::Locale& locale, bool only_usual);
Strings collations_of(const icu::Locale& locale);
const Strings& all_calendars();
const Strings& all_numbering_systems();
std::string default_numbering_system(const icu::Locale& locale);
// Takes over the enumeration, which may be null. With a key, ICU's names become Unicode's.
Strings strings_in(icu::StringEnumeration* enumeration, const char* key = nullptr);
bool contains(const Strings& strings, std::string_view wanted);

// ResolveLocale: settles the keywords that matter to a formatter, one by one.
class ResolvedLocale {
 public:
  using Test = std::function<bool(const std::string& value)>;

  // From `match_locale`.
  explicit ResolvedLocale(const std::string& match);

  // The option if it is supported, or else the tag's value if that is. "true" is empty.
  std::optional<std::string> choose(const std::string& key,
                                    const std::optional<std::string>& option,
                                    const Test& is_supported);
  std::string choose_numbering_system(const std::optional<std::string>& option);

  // With the keywords that the script's tag had and that apply.
  std::string tag() const { return shown_.text(); }
  // With all that were chosen.
  const LanguageTag& effective() const { return effective_; }
  icu::Locale to_icu() const { return effective_.to_icu(); }

 private:
  LanguageTag requested_;
  LanguageTag shown_;
  LanguageTag effective_;
};

}  // namespace hunch::internal::builtins::intl
