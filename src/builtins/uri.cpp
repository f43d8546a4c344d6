// Percent-encoding: the four URI functions, and the older `escape` and `unescape`.
#include "builtins/uri.h"

#include <unicode/utf8.h>

#include "builtins/builtin.h"
#include "builtins/string/text.h"
#include "runtime/values/number_text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

constexpr std::string_view uri_marks = "-_.!~*'()";
constexpr std::string_view uri_delimiters = ";/?:@&=+$,#";

Exception throw_malformed(Runtime& runtime) {
  return throw_error(runtime, ErrorType::Uri, "URI malformed");
}

void append_hex(StringBuilder& builder, uint32_t value, int digits) {
  while (digits-- > 0) builder.append("0123456789ABCDEF"[value >> (4 * digits) & 15]);
}

// The number that follows `prefix` at the index, or -1.
int32_t read_hex(Characters text, uint32_t index, std::string_view prefix, uint32_t digits) {
  if (prefix.size() + digits > text.length() - index) return -1;
  for (char expected : prefix) {
    if (text[index++] != expected) return -1;
  }
  int32_t value = 0;
  for (; digits > 0; digits--) {
    int digit = digit_value(text[index++]);
    if (digit >= 16) return -1;
    value = value * 16 + digit;
  }
  return value;
}

Result<Value> encode(Runtime& runtime, Value argument, std::string_view also_kept) {
  Characters text = TRY(to_string(runtime, argument))->characters();
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length();) {
    TRY(runtime.poll());
    char32_t character = code_point_at(text, index);
    index += units_in(character);
    if (is_ascii_alphanumeric(character) || is_one_of(character, uri_marks) ||
        is_one_of(character, also_kept)) {
      builder.append_code_point(character);
      continue;
    }
    if (U_IS_SURROGATE(character)) return throw_malformed(runtime);
    uint8_t bytes[U8_MAX_LENGTH];
    size_t count = 0;
    U8_APPEND_UNSAFE(bytes, count, character);
    for (uint8_t byte : std::span(bytes, count)) {
      builder.append('%');
      append_hex(builder, byte, 2);
    }
  }
  return builder.finish();
}

// Reads the escapes of one character, and moves past them. Negative if they are not UTF-8.
UChar32 read_escaped_character(Characters text, uint32_t& index) {
  uint8_t bytes[U8_MAX_LENGTH];
  int32_t count = 0;
  do {
    int32_t byte = read_hex(text, index, "%", 2);
    if (byte < 0) return U_SENTINEL;
    bytes[count++] = byte;
    index += 3;
  } while (count <= U8_COUNT_TRAIL_BYTES(bytes[0]));
  UChar32 character;
  int32_t next = 0;
  U8_NEXT(bytes, next, count, character);
  return character;
}

Result<Value> decode(Runtime& runtime, Value argument, std::string_view kept_escaped) {
  String* string = TRY(to_string(runtime, argument));
  Characters text = string->characters();
  if (find_unit(text, '%', 0) == not_found) return string;
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length();) {
    TRY(runtime.poll());
    if (text[index] != '%') {
      builder.append(text[index++]);
      continue;
    }
    uint32_t start = index;
    UChar32 character = read_escaped_character(text, index);
    if (character < 0) return throw_malformed(runtime);
    if (is_one_of(character, kept_escaped)) {
      builder.append(text.slice(start, index));
    } else {
      builder.append_code_point(character);
    }
  }
  return builder.finish();
}

}  // namespace

Result<Value> decode_uri(Runtime& runtime, const Call& call) {
  return decode(runtime, call[0], uri_delimiters);
}

Result<Value> decode_uri_component(Runtime& runtime, const Call& call) {
  return decode(runtime, call[0], "");
}

Result<Value> encode_uri(Runtime& runtime, const Call& call) {
  return encode(runtime, call[0], uri_delimiters);
}

Result<Value> encode_uri_component(Runtime& runtime, const Call& call) {
  return encode(runtime, call[0], "");
}

Result<Value> escape(Runtime& runtime, const Call& call) {
  Characters text = TRY(to_string(runtime, call[0]))->characters();
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length(); index++) {
    TRY(runtime.poll());
    char16_t unit = text[index];
    if (is_ascii_alphanumeric(unit) || is_one_of(unit, "@*_+-./")) {
      builder.append(unit);
    } else {
      builder.append(unit > 0xff ? "%u" : "%");
      append_hex(builder, unit, unit > 0xff ? 4 : 2);
    }
  }
  return builder.finish();
}

Result<Value> unescape(Runtime& runtime, const Call& call) {
  Characters text = TRY(to_string(runtime, call[0]))->characters();
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length();) {
    TRY(runtime.poll());
    if (int32_t unit = read_hex(text, index, "%u", 4); unit >= 0) {
      builder.append(static_cast<char16_t>(unit));
      index += 6;
    } else if (int32_t byte = read_hex(text, index, "%", 2); byte >= 0) {
      builder.append(static_cast<char16_t>(byte));
      index += 3;
    } else {
      builder.append(text[index++]);
    }
  }
  return builder.finish();
}

}  // namespace hunch::internal::builtins
