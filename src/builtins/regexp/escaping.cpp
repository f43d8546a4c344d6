// Text as it is written in a pattern: RegExp.escape, and the `source` of a RegExp.
#include <unicode/utf16.h>

#include "base/ascii.h"
#include "builtins/builtin.h"
#include "builtins/regexp/methods.h"
#include "builtins/string/text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

// What follows the backslash, or nothing if the unit does not end a line.
std::string_view line_terminator_escape(char16_t unit) {
  if (unit == '\n') return "n";
  if (unit == '\r') return "r";
  if (unit == 0x2028) return "u2028";
  if (unit == 0x2029) return "u2029";
  return {};
}

void append_escaped(StringBuilder& builder, char32_t character, bool is_first) {
  if (is_one_of(character, "^$\\.*+?()[]{}|/")) {
    builder.append('\\');
  } else if (character >= '\t' && character <= '\r') {
    builder.append('\\');
    character = "tnvfr"[character - '\t'];
  } else if ((is_first && is_ascii_alphanumeric(character)) ||
             is_one_of(character, ",-=<>#&!%:;@~'`\"") || U_IS_SURROGATE(character) ||
             (U_IS_BMP(character) && is_string_white_space(character))) {
    auto unit = static_cast<uint32_t>(character);
    return builder.append(unit <= 0xff ? fmt::format("\\x{:02x}", unit)
                                       : fmt::format("\\u{:04x}", unit));
  }
  builder.append_code_point(character);
}

}  // namespace

Result<Value> regexp_escape(Runtime& runtime, const Call& call) {
  if (!call[0].is_string())
    return throw_type_error(runtime, "{} is not a string", describe(call[0]));
  Characters text = TRY(call[0].as_string()->flat())->characters();
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length();) {
    TRY(runtime.poll());
    char32_t character = code_point_at(text, index);
    append_escaped(builder, character, index == 0);
    index += units_in(character);
  }
  return builder.finish();
}

Result<String*> escape_source(Runtime& runtime, String* source) {
  if (source->length() == 0) return String::from_utf8(runtime, "(?:)");
  Characters text = source->characters();
  StringBuilder builder(runtime);
  bool is_in_class = false;
  bool is_escaped = false;
  for (uint32_t index = 0; index < text.length(); index++) {
    char16_t unit = text[index];
    std::string_view escape = line_terminator_escape(unit);
    if (!is_escaped) {
      if (!escape.empty() || (unit == '/' && !is_in_class)) builder.append('\\');
      if (unit == '[' || unit == ']') is_in_class = unit == '[';
    }
    is_escaped = !is_escaped && unit == '\\';
    if (escape.empty()) {
      builder.append(unit);
    } else {
      builder.append(escape);
    }
  }
  return builder.finish();
}

}  // namespace hunch::internal::builtins
