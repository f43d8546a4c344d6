// Unicode's locale identifiers (UTS 35), such as "de-CH-u-co-phonebk".
#pragma once

#include <unicode/locid.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::internal::builtins::intl {

// No tag, option or code in real use comes near this.
inline constexpr uint32_t longest_identifier = 1024;

// The grammar's kinds of subtag.
bool is_language(std::string_view text);
bool is_script(std::string_view text);
bool is_region(std::string_view text);
// One subtag or more, none of them twice.
bool is_variant_list(std::string_view text);
// The value of a keyword, such as "islamic-civil".
bool is_keyword_value(std::string_view text);
bool is_currency(std::string_view text);

// In lower case, and without aliases. "true" becomes empty.
std::string canonical_keyword_value(const std::string& key, std::string_view value);

struct LanguageTag {
  // None unless it is structurally valid.
  static std::optional<LanguageTag> parse(std::string_view text);

  // Replaces aliases, such as "iw" for "he".
  void canonicalize();
  void add_likely_subtags();
  void remove_likely_subtags();

  // Without extensions.
  std::string base_name() const;
  std::string text() const;
  icu::Locale to_icu() const;
  std::optional<std::string> keyword(const std::string& key) const;

  std::string language;
  std::string script;
  std::string region;
  std::string variants;  // with hyphens between them
  // The two parts of the extension "u".
  std::vector<std::string> attributes;
  std::map<std::string, std::string> keywords;
  std::map<char, std::string> other_extensions;
  std::string private_use;
};

}  // namespace hunch::internal::builtins::intl
