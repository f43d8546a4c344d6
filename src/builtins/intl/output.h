// Collects what a formatter writes, as a string or as the array that `formatToParts` gives.
#pragma once

#include <unicode/formattedvalue.h>
#include <unicode/unistr.h>

#include <string_view>
#include <vector>

#include "builtins/builtin.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins::intl {

inline std::u16string_view view_of(const icu::UnicodeString& text) {
  return {text.getBuffer(), static_cast<size_t>(text.length())};
}

enum class Form : uint8_t { Text, Parts };

// It must live on the stack.
class Output {
 public:
  // A stretch of a text. Where two overlap, the shorter counts.
  struct Span {
    int32_t start;
    int32_t end;
    std::string_view name;
  };
  // Gives the type of part for one of ICU's fields, which has that text.
  using FieldNamer = std::string_view (*)(int32_t field, std::u16string_view text);

  Output(Runtime& runtime, Form form);

  bool wants_parts() const { return parts_ != nullptr; }
  // The parts that follow have one more property, "unit" or "source", unless its value is empty.
  void label(const char* name, std::string_view value) {
    label_name_ = name;
    label_value_ = value;
  }

  // Empty text adds nothing.
  Result<void> add(std::string_view type, std::u16string_view text);
  Result<void> add(std::string_view type, String* text);
  // What no field covers is a literal.
  Result<void> add(std::u16string_view text, std::vector<Span> fields);
  // For a range: each part has the source that it lies in, or is shared.
  Result<void> add_range(std::u16string_view text, std::vector<Span> fields,
                         const std::vector<Span>& sources);

  Result<Value> finish();

 private:
  Runtime& runtime_;
  StringBuilder text_;
  Array* parts_ = nullptr;
  const char* label_name_ = nullptr;
  std::string_view label_value_;
};

// The fields of a category, and which end of a range each stretch comes from.
std::vector<Output::Span> fields_of(const icu::FormattedValue& value, UFieldCategory category,
                                    Output::FieldNamer namer);
std::vector<Output::Span> sources_of(const icu::FormattedValue& value, UFieldCategory category);
// It lasts as long as the value.
std::u16string_view text_of(const icu::FormattedValue& value, UErrorCode& status);

}  // namespace hunch::internal::builtins::intl
