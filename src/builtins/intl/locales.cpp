// Reads lists of locales, and matches them with those that ICU has.
#include "builtins/intl/locales.h"

#include <unicode/calendar.h>
#include <unicode/coll.h>
#include <unicode/numsys.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/charged.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/locale.h"

namespace hunch::internal::builtins::intl {
namespace {

Result<LanguageTag> parse_tag(Runtime& runtime, String* text) {
  if (text->length() <= longest_identifier) {
    if (std::optional<LanguageTag> tag = LanguageTag::parse(text->to_utf8())) return *tag;
  }
  return throw_range_error(runtime, "Invalid language tag: {}", describe(text));
}

// Programs name the same few locales again and again.
class CanonicalTags : public Service {
 public:
  static constexpr ServiceId id = ServiceId::Locale;
  explicit CanonicalTags(Runtime&) {}

  Result<std::string> of(Runtime& runtime, String* text) {
    constexpr size_t most_kept = 128;
    constexpr size_t longest_kept = 64;
    std::string given = text->length() <= longest_kept ? text->to_utf8() : "";
    if (auto found = kept_.find(given); found != kept_.end()) return found->second;
    LanguageTag tag = TRY(parse_tag(runtime, text));
    tag.canonicalize();
    if (given.empty()) return tag.text();
    if (kept_.size() == most_kept) kept_.clear();
    return kept_[given] = tag.text();
  }

 private:
  std::unordered_map<std::string, std::string> kept_;
};

Result<std::string> canonical_locale(Runtime& runtime, Value locale) {
  if (const LocaleData* data = find_formatter<LocaleData>(locale)) return data->tag.text();
  if (!locale.is_string() && !locale.is_object()) {
    return throw_is_not(runtime, locale, "a language tag or a locale");
  }
  return canonical_tag(runtime, TRY(to_string(runtime, locale)));
}

const Strings& available_locales() {
  static const Strings locales = [] {
    Strings tags;
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUEnumerationPointer names(
        uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, &status));
    while (const char* name = uenum_next(names.getAlias(), nullptr, &status)) {
      std::string& tag = tags.emplace_back(name);
      std::ranges::replace(tag, '_', '-');
      // "zh-Hant-TW" stands for "zh-TW" too.
      size_t script = tag.find('-');
      if (script != tag.npos && tag.find('-', script + 1) == script + 5) {
        tags.push_back(std::string(tag).erase(script, 5));
      }
    }
    std::ranges::sort(tags);
    return tags;
  }();
  return locales;
}

}  // namespace

Result<std::string> canonical_tag(Runtime& runtime, String* text) {
  return runtime.service<CanonicalTags>().of(runtime, text);
}

Result<Strings> canonical_locales(Runtime& runtime, Value locales) {
  if (locales.is_undefined()) return Strings();
  if (locales.is_string() || find_formatter<LocaleData>(locales) != nullptr) {
    return Strings{TRY(canonical_locale(runtime, locales))};
  }
  Object* list = TRY(to_object(runtime, locales));
  uint64_t length = TRY(length_of_array_like(runtime, list));
  Strings tags;
  std::set<std::string> seen;
  Charge charge(runtime.limits());
  for (uint64_t index = 0; index < length; index++) {
    TRY(runtime.poll());
    PropertyKey key = PropertyKey::from_integer(runtime, index);
    if (!TRY(list->has_property(runtime, key))) continue;
    std::string tag = TRY(canonical_locale(runtime, TRY(list->get(runtime, key))));
    if (!seen.insert(tag).second) continue;
    charge.set(charge.bytes() + 4 * (sizeof(tag) + tag.size()));
    tags.push_back(std::move(tag));
  }
  return tags;
}

std::string_view available_prefix(std::string_view tag) {
  while (!std::ranges::binary_search(available_locales(), tag, std::less<>())) {
    size_t hyphen = tag.rfind('-');
    if (hyphen == tag.npos) return {};
    tag = tag.substr(0, hyphen);
  }
  return tag;
}

const std::string& default_locale() {
  static const std::string locale = [] {
    UErrorCode status = U_ZERO_ERROR;
    auto name = icu::Locale::getDefault().toLanguageTag<std::string>(status);
    std::optional<LanguageTag> tag = LanguageTag::parse(name);
    if (tag) tag->canonicalize();
    name = tag ? tag->base_name() : "";
    std::string_view available = available_prefix(name);
    return std::string(available.empty() ? "en-US" : available);
  }();
  return locale;
}

Result<std::string> match_locale(Runtime& runtime, Value locales) {
  for (const std::string& tag : TRY(canonical_locales(runtime, locales))) {
    TRY(runtime.poll());
    std::string_view available = available_prefix(tag);
    if (available.empty()) continue;
    size_t keywords = tag.find("-u-");
    if (keywords >= tag.find("-x-")) return std::string(available);
    return std::string(available) + tag.substr(keywords);
  }
  return default_locale();
}

Result<std::string> language_for_case(Runtime& runtime, Value locales) {
  Strings tags = TRY(canonical_locales(runtime, locales));
  const std::string& tag = tags.empty() ? default_locale() : tags[0];
  return tag.substr(0, tag.find('-'));
}

Strings strings_in(icu::StringEnumeration* enumeration, const char* key) {
  std::unique_ptr<icu::StringEnumeration> owner(enumeration);
  Strings strings;
  UErrorCode status = U_ZERO_ERROR;
  while (const char* item = owner != nullptr ? owner->next(nullptr, status) : nullptr) {
    if (key != nullptr) item = uloc_toUnicodeLocaleType(key, item);
    if (item != nullptr) strings.emplace_back(item);
  }
  return strings;
}

bool contains(const Strings& strings, std::string_view wanted) {
  return std::ranges::find(strings, wanted) != strings.end();
}

Strings calendars_of(const icu::Locale& locale, bool only_usual) {
  UErrorCode status = U_ZERO_ERROR;
  return strings_in(
      icu::Calendar::getKeywordValuesForLocale("calendar", locale, only_usual, status), "ca");
}

Strings collations_of(const icu::Locale& locale) {
  UErrorCode status = U_ZERO_ERROR;
  Strings names =
      strings_in(icu::Collator::getKeywordValuesForLocale("collation", locale, true, status), "co");
  std::erase(names, "standard");
  std::erase(names, "search");
  std::ranges::sort(names);
  return names;
}

const Strings& all_calendars() {
  static const Strings calendars = [] {
    Strings names = calendars_of(icu::Locale::getRoot(), /*only_usual=*/false);
    std::ranges::sort(names);
    return names;
  }();
  return calendars;
}

const Strings& all_numbering_systems() {
  static const Strings systems = [] {
    UErrorCode status = U_ZERO_ERROR;
    Strings names = strings_in(icu::NumberingSystem::getAvailableNames(status));
    std::erase_if(names, [&](const std::string& name) {
      std::unique_ptr<icu::NumberingSystem> system(
          icu::NumberingSystem::createInstanceByName(name.c_str(), status));
      return system == nullptr || system->isAlgorithmic();
    });
    std::ranges::sort(names);
    return names;
  }();
  return systems;
}

std::string default_numbering_system(const icu::Locale& locale) {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::NumberingSystem> system(
      icu::NumberingSystem::createInstance(locale, status));
  return system != nullptr && !system->isAlgorithmic() ? system->getName() : "latn";
}

ResolvedLocale::ResolvedLocale(const std::string& match) : requested_(*LanguageTag::parse(match)) {
  shown_ = effective_ = *LanguageTag::parse(requested_.base_name());
}

std::optional<std::string> ResolvedLocale::choose(const std::string& key,
                                                  const std::optional<std::string>& option,
                                                  const Test& is_supported) {
  std::optional<std::string> value = requested_.keyword(key);
  if (value && !is_supported(*value)) value.reset();
  std::string wanted = option ? canonical_keyword_value(key, *option) : "";
  if (option && wanted != value && is_supported(wanted)) {
    value = wanted;
  } else if (value) {
    shown_.keywords[key] = *value;
  }
  if (value) effective_.keywords[key] = *value;
  return value;
}

std::string ResolvedLocale::choose_numbering_system(const std::optional<std::string>& option) {
  std::optional<std::string> chosen = choose("nu", option, [](const std::string& name) {
    return contains(all_numbering_systems(), name);
  });
  return chosen ? *chosen : default_numbering_system(to_icu());
}

}  // namespace hunch::internal::builtins::intl
