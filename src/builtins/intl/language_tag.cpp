// Parses language tags, whose grammar ICU reads too loosely, and has ICU replace their aliases.
#include "builtins/intl/language_tag.h"

#include <algorithm>
#include <span>

#include "base/ascii.h"

namespace hunch::internal::builtins::intl {
namespace {

using Subtags = std::span<const std::string_view>;

bool is_run(std::string_view text, size_t shortest, size_t longest, bool (*test)(char32_t)) {
  return text.size() >= shortest && text.size() <= longest && std::ranges::all_of(text, test);
}
bool is_variant(std::string_view text) {
  return is_run(text, 4, 8, is_ascii_alphanumeric) && (text.size() > 4 || is_ascii_digit(text[0]));
}
bool is_value_part(std::string_view text) { return is_run(text, 3, 8, is_ascii_alphanumeric); }
bool is_key(std::string_view text) {
  return text.size() == 2 && is_ascii_alphanumeric(text[0]) && is_ascii_letter(text[1]);
}
bool is_transform_key(std::string_view text) {
  return text.size() == 2 && is_ascii_letter(text[0]) && is_ascii_digit(text[1]);
}
bool is_extension_part(std::string_view text) { return is_run(text, 2, 8, is_ascii_alphanumeric); }
bool is_private_part(std::string_view text) { return is_run(text, 1, 8, is_ascii_alphanumeric); }

std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> subtags;
  for (size_t hyphen; (hyphen = text.find('-')) != text.npos; text.remove_prefix(hyphen + 1)) {
    subtags.push_back(text.substr(0, hyphen));
  }
  subtags.push_back(text);
  return subtags;
}

void append(std::string& text, std::string_view subtag) {
  if (!text.empty() && !subtag.empty()) text += '-';
  text += subtag;
}

// These take subtags from the front. They give nothing if the first does not pass the test.
std::string take_one(Subtags& rest, bool (*test)(std::string_view)) {
  if (rest.empty() || !test(rest[0])) return {};
  std::string_view subtag = rest[0];
  rest = rest.subspan(1);
  return std::string(subtag);
}
std::string take_all(Subtags& rest, bool (*test)(std::string_view)) {
  std::string text;
  while (!rest.empty() && test(rest[0])) append(text, take_one(rest, test));
  return text;
}

bool take_base_name(Subtags& rest, LanguageTag& tag) {
  tag.language = take_one(rest, is_language);
  if (tag.language.empty()) return false;
  tag.script = take_one(rest, is_script);
  if (!tag.script.empty()) tag.script[0] ^= 0x20;
  tag.region = to_upper_ascii(take_one(rest, is_region));
  tag.variants = take_all(rest, is_variant);
  return tag.variants.empty() || is_variant_list(tag.variants);
}

bool take_keywords(Subtags& rest, LanguageTag& tag) {
  while (!rest.empty() && is_value_part(rest[0])) {
    std::string attribute = take_one(rest, is_value_part);
    if (std::ranges::count(tag.attributes, attribute) == 0) tag.attributes.push_back(attribute);
  }
  while (!rest.empty() && is_key(rest[0])) {
    std::string key = take_one(rest, is_key);
    tag.keywords.emplace(key, take_all(rest, is_value_part));
  }
  return !tag.attributes.empty() || !tag.keywords.empty();
}

std::string replace_value_alias(const std::string& key, const std::string& value) {
  const char* replaced = uloc_toUnicodeLocaleType(key.c_str(), value.c_str());
  return replaced != nullptr ? replaced : value;
}

// The extension "t", in its canonical form. Empty if it is not valid.
std::string take_transform(Subtags& rest) {
  std::string text;
  if (!rest.empty() && is_language(rest[0])) {
    LanguageTag source;
    if (!take_base_name(rest, source)) return {};
    source.canonicalize();
    text = to_lower_ascii(source.base_name());
  }
  std::multimap<std::string, std::string> fields;
  while (!rest.empty() && is_transform_key(rest[0])) {
    std::string key = take_one(rest, is_transform_key);
    std::string value = take_all(rest, is_value_part);
    if (value.empty()) return {};
    fields.emplace(key, replace_value_alias(key, value));
  }
  for (const auto& [key, value] : fields) append(text, key + '-' + value);
  return text;
}

bool take_extension(Subtags& rest, LanguageTag& tag) {
  std::string singleton = take_one(rest, is_private_part);
  if (singleton.size() != 1) return false;
  if (singleton == "u") {
    return tag.attributes.empty() && tag.keywords.empty() && take_keywords(rest, tag);
  }
  if (singleton == "x") {
    tag.private_use = take_all(rest, is_private_part);
    return !tag.private_use.empty();
  }
  std::string text = singleton == "t" ? take_transform(rest) : take_all(rest, is_extension_part);
  return !text.empty() && tag.other_extensions.emplace(singleton[0], text).second;
}

icu::Locale icu_locale_of(const LanguageTag& tag, std::string_view variants) {
  std::string id = tag.language + (tag.script.empty() ? "" : '_' + tag.script) + '_' + tag.region;
  if (!variants.empty()) id += '_' + to_upper_ascii(variants);
  std::ranges::replace(id, '-', '_');
  if (id.ends_with('_')) id.pop_back();
  return {id.c_str()};
}

// Applies a method of ICU's locale to the base name.
void change_base_name(LanguageTag& tag, void (icu::Locale::*change)(UErrorCode&),
                      bool with_variants) {
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale locale = icu_locale_of(tag, with_variants ? tag.variants : "");
  (locale.*change)(status);
  if (U_FAILURE(status) || locale.isBogus()) return;
  tag.language = *locale.getLanguage() != '\0' ? locale.getLanguage() : "und";
  tag.script = locale.getScript();
  tag.region = locale.getCountry();
  if (!with_variants) return;
  tag.variants = to_lower_ascii(locale.getVariant());
  std::ranges::replace(tag.variants, '_', '-');
}

}  // namespace

bool is_language(std::string_view text) {
  return is_run(text, 2, 8, is_ascii_letter) && text.size() != 4;
}
bool is_script(std::string_view text) { return is_run(text, 4, 4, is_ascii_letter); }
bool is_region(std::string_view text) {
  return is_run(text, 2, 2, is_ascii_letter) || is_run(text, 3, 3, is_ascii_digit);
}
bool is_keyword_value(std::string_view text) {
  return std::ranges::all_of(split(text), is_value_part);
}
bool is_currency(std::string_view text) { return is_run(text, 3, 3, is_ascii_letter); }

bool is_variant_list(std::string_view text) {
  std::string lower = to_lower_ascii(text);
  std::vector<std::string_view> variants = split(lower);
  std::ranges::sort(variants);
  return std::ranges::all_of(variants, is_variant) &&
         std::ranges::adjacent_find(variants) == variants.end();
}

std::string canonical_keyword_value(const std::string& key, std::string_view value) {
  std::string result = to_lower_ascii(value);
  if (key == "rg" || key == "sd") {
    // ICU knows the aliases of subdivisions only as part of a locale.
    UErrorCode status = U_ZERO_ERROR;
    icu::Locale locale(("und@" + key + '=' + result).c_str());
    locale.canonicalize(status);
    auto replaced = locale.getKeywordValue<std::string>(key, status);
    return U_SUCCESS(status) ? to_lower_ascii(replaced) : result;
  }
  result = replace_value_alias(key, result);
  return result == "true" ? "" : result;
}

std::optional<LanguageTag> LanguageTag::parse(std::string_view text) {
  std::string lower = to_lower_ascii(text);
  std::vector<std::string_view> subtags = split(lower);
  Subtags rest = subtags;
  LanguageTag tag;
  if (!take_base_name(rest, tag)) return {};
  while (!rest.empty()) {
    if (!take_extension(rest, tag)) return {};
  }
  return tag;
}

void LanguageTag::canonicalize() {
  change_base_name(*this, &icu::Locale::canonicalize, /*with_variants=*/true);
  std::vector<std::string_view> sorted = split(variants);
  std::ranges::sort(sorted);
  std::string joined;
  for (std::string_view variant : sorted) append(joined, variant);
  variants = joined;
  std::ranges::sort(attributes);
  for (auto& [key, value] : keywords) {
    if (!value.empty()) value = canonical_keyword_value(key, value);
  }
}

void LanguageTag::add_likely_subtags() {
  change_base_name(*this, &icu::Locale::addLikelySubtags, /*with_variants=*/false);
}

void LanguageTag::remove_likely_subtags() {
  add_likely_subtags();
  change_base_name(*this, &icu::Locale::minimizeSubtags, /*with_variants=*/false);
}

std::string LanguageTag::base_name() const {
  std::string result = language;
  for (const std::string* part : {&script, &region, &variants}) append(result, *part);
  return result;
}

std::string LanguageTag::text() const {
  std::map<char, std::string> extensions = other_extensions;
  for (const std::string& attribute : attributes) append(extensions['u'], attribute);
  for (const auto& [key, value] : keywords) {
    append(extensions['u'], key);
    append(extensions['u'], value);
  }
  std::string result = base_name();
  for (const auto& [singleton, subtags] : extensions) append(result, singleton + ('-' + subtags));
  if (!private_use.empty()) result += "-x-" + private_use;
  return result;
}

icu::Locale LanguageTag::to_icu() const {
  icu::Locale locale = icu_locale_of(*this, variants);
  for (const auto& [key, value] : keywords) {
    UErrorCode ignored = U_ZERO_ERROR;
    locale.setUnicodeKeywordValue(key, value.empty() ? "true" : value, ignored);
  }
  return locale;
}

std::optional<std::string> LanguageTag::keyword(const std::string& key) const {
  auto found = keywords.find(key);
  return found != keywords.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace hunch::internal::builtins::intl
