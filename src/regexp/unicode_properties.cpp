// Property escapes through ICU, which knows more properties and spellings than the language allows.
#include "regexp/unicode_properties.h"

#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/uscript.h>
#include <unicode/usetiter.h>

#include <algorithm>

namespace hunch::internal::regexp {
namespace {

// In place of a property: every code point up to the value.
constexpr int initial_range = -2;

constexpr UProperty binary_properties[] = {UCHAR_ALPHABETIC,
                                           UCHAR_ASCII_HEX_DIGIT,
                                           UCHAR_BIDI_CONTROL,
                                           UCHAR_BIDI_MIRRORED,
                                           UCHAR_CASE_IGNORABLE,
                                           UCHAR_CASED,
                                           UCHAR_CHANGES_WHEN_CASEFOLDED,
                                           UCHAR_CHANGES_WHEN_CASEMAPPED,
                                           UCHAR_CHANGES_WHEN_LOWERCASED,
                                           UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED,
                                           UCHAR_CHANGES_WHEN_TITLECASED,
                                           UCHAR_CHANGES_WHEN_UPPERCASED,
                                           UCHAR_DASH,
                                           UCHAR_DEFAULT_IGNORABLE_CODE_POINT,
                                           UCHAR_DEPRECATED,
                                           UCHAR_DIACRITIC,
                                           UCHAR_EMOJI,
                                           UCHAR_EMOJI_COMPONENT,
                                           UCHAR_EMOJI_MODIFIER,
                                           UCHAR_EMOJI_MODIFIER_BASE,
                                           UCHAR_EMOJI_PRESENTATION,
                                           UCHAR_EXTENDED_PICTOGRAPHIC,
                                           UCHAR_EXTENDER,
                                           UCHAR_GRAPHEME_BASE,
                                           UCHAR_GRAPHEME_EXTEND,
                                           UCHAR_HEX_DIGIT,
                                           UCHAR_ID_CONTINUE,
                                           UCHAR_ID_START,
                                           UCHAR_IDEOGRAPHIC,
                                           UCHAR_IDS_BINARY_OPERATOR,
                                           UCHAR_IDS_TRINARY_OPERATOR,
                                           UCHAR_JOIN_CONTROL,
                                           UCHAR_LOGICAL_ORDER_EXCEPTION,
                                           UCHAR_LOWERCASE,
                                           UCHAR_MATH,
                                           UCHAR_NONCHARACTER_CODE_POINT,
                                           UCHAR_PATTERN_SYNTAX,
                                           UCHAR_PATTERN_WHITE_SPACE,
                                           UCHAR_QUOTATION_MARK,
                                           UCHAR_RADICAL,
                                           UCHAR_REGIONAL_INDICATOR,
                                           UCHAR_S_TERM,
                                           UCHAR_SOFT_DOTTED,
                                           UCHAR_TERMINAL_PUNCTUATION,
                                           UCHAR_UNIFIED_IDEOGRAPH,
                                           UCHAR_UPPERCASE,
                                           UCHAR_VARIATION_SELECTOR,
                                           UCHAR_WHITE_SPACE,
                                           UCHAR_XID_CONTINUE,
                                           UCHAR_XID_START};

bool is_property_of_strings(int property) {
  return property >= UCHAR_BASIC_EMOJI && property <= UCHAR_RGI_EMOJI;
}

// `alias(choice)` is the short name, the long name and then any others. The short one may be null.
template <typename Alias>
bool is_exact_alias(const std::string& text, Alias alias) {
  for (int choice = U_SHORT_PROPERTY_NAME;; choice++) {
    const char* name = alias(static_cast<UPropertyNameChoice>(choice));
    if (name != nullptr && text == name) return true;
    if (name == nullptr && choice != U_SHORT_PROPERTY_NAME) return false;
  }
}

UProperty find_property(const std::string& name) {
  UProperty property = u_getPropertyEnum(name.c_str());
  bool is_exact = is_exact_alias(
      name, [&](UPropertyNameChoice choice) { return u_getPropertyName(property, choice); });
  return is_exact ? property : UCHAR_INVALID_CODE;
}

std::optional<int> find_value(UProperty property, const std::string& name) {
  int value = u_getPropertyValueEnum(property, name.c_str());
  bool is_exact = is_exact_alias(name, [&](UPropertyNameChoice choice) {
    return u_getPropertyValueName(property, value, choice);
  });
  return is_exact ? std::optional(value) : std::nullopt;
}

// ICU also names scripts that Unicode has not encoded.
bool is_encoded_script(int script) {
  UErrorCode status = U_ZERO_ERROR;
  UChar sample[4];
  int length = uscript_getSampleString(static_cast<UScriptCode>(script), sample, 4, &status);
  if (length == 0) return false;
  UChar32 code_point;
  U16_GET(sample, 0, 0, length, code_point);
  return uscript_getScript(code_point, &status) == script;
}

}  // namespace

std::optional<UnicodeProperty> UnicodeProperty::find(const std::string& name,
                                                     const std::string& value) {
  UProperty named = name.empty() ? UCHAR_GENERAL_CATEGORY : find_property(name);
  if (named == UCHAR_SCRIPT || named == UCHAR_SCRIPT_EXTENSIONS) {
    std::optional<int> script = find_value(UCHAR_SCRIPT, value);
    if (!script) return std::nullopt;
    bool is_pseudo_script =
        *script == USCRIPT_COMMON || *script == USCRIPT_INHERITED || *script == USCRIPT_UNKNOWN;
    if (!is_pseudo_script && !is_encoded_script(*script)) return std::nullopt;
    return UnicodeProperty(named, *script);
  }
  if (named != UCHAR_GENERAL_CATEGORY) return std::nullopt;
  if (std::optional<int> mask = find_value(UCHAR_GENERAL_CATEGORY_MASK, value)) {
    return UnicodeProperty(UCHAR_GENERAL_CATEGORY_MASK, *mask);
  }
  if (!name.empty()) return std::nullopt;

  if (value == "Any") return UnicodeProperty(initial_range, max_code_point);
  if (value == "ASCII") return UnicodeProperty(initial_range, 0x7F);
  if (value == "Assigned") {
    return UnicodeProperty(UCHAR_GENERAL_CATEGORY_MASK, static_cast<int>(~U_GC_CN_MASK));
  }
  UProperty binary = find_property(value);
  if (is_property_of_strings(binary) || std::ranges::count(binary_properties, binary) != 0) {
    return UnicodeProperty(binary, 1);
  }
  return std::nullopt;
}

bool UnicodeProperty::has_strings() const { return is_property_of_strings(property_); }

ClassContents UnicodeProperty::contents() const {
  ClassContents contents;
  if (property_ == initial_range) {
    contents.code_points.add_range(0, value_);
    return contents;
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet set;
  set.applyIntPropertyValue(static_cast<UProperty>(property_), value_, status);
  for (icu::UnicodeSetIterator item(set); item.nextRange();) {
    if (!item.isString()) {
      contents.code_points.add_range(item.getCodepoint(), item.getCodepointEnd());
      continue;
    }
    const icu::UnicodeString& text = item.getString();
    std::u32string string;
    for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
      string.push_back(text.char32At(i));
    }
    contents.strings.insert(std::move(string));
  }
  return contents;
}

}  // namespace hunch::internal::regexp
