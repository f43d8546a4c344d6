// Percent-encoding: the four URI functions, and the older `escape` and `unescape`.
#include "builtins/uri.h"

#include <unicode/utf8.h>

#include "builtins/builtin.h"
#include "builtins/string/text.h"
#include "runtime/long_work.h"
#include "runtime/values/number_text.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

class AsciiSet {
 public:
  constexpr AsciiSet(std::initializer_list<std::string_view> parts) {
    for (std::string_view part : parts) {
      for (char member : part) is_member_[static_cast<size_t>(member)] = true;
    }
  }
  bool contains(char32_t character) const { return character < 0x80 && is_member_[character]; }

 private:
  bool is_member_[0x80] = {};
};

constexpr std::string_view alphanumerics =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::string_view uri_marks = "-_.!~*'()";
constexpr std::string_view uri_delimiters = ";/?:@&=+$,#";
constexpr AsciiSet kept_in_component = {alphanumerics, uri_marks};
constexpr AsciiSet kept_in_uri = {alphanumerics, uri_marks, uri_delimiters};
constexpr AsciiSet kept_by_escape = {alphanumerics, "@*_+-./"};

// Copies runs of the characters that are kept. At any other, `Result<uint32_t> replace(builder,
// index)` appends what stands for it, and returns the index to go on from.
template <typename Skip, typename Replace>
Result<Value> rewrite(Runtime& runtime, String* string, Skip skip_kept, Replace replace) {
  Characters text = string->characters();
  StringBuilder builder(runtime);
  for (uint32_t index = 0; index < text.length();) {
    TRY(runtime.poll());
    uint32_t end = TRY(skip_kept(index));
    if (end - index == text.length()) return string;
    builder.append(text.slice(index, end));
    index = end == text.length() ? end : TRY(replace(builder, end));
  }
  return builder.finish();
}

auto skip_members(Runtime& runtime, Characters text, const AsciiSet& kept) {
  return [&runtime, text, &kept](uint32_t from) {
    return text.visit([&](const auto* units) {
      return skip_while(runtime, from, text.length(),
                        [&](uint32_t i) { return kept.contains(units[i]); });
    });
  };
}

auto skip_to_percent(Characters text) {
  return [text](uint32_t from) -> Result<uint32_t> {
    return std::min(find_unit(text, '%', from), text.length());
  };
}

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

Result<Value> encode(Runtime& runtime, Value argument, const AsciiSet& kept) {
  String* string = TRY(to_string(runtime, argument));
  Characters text = string->characters();
  auto replace = [&](StringBuilder& builder, uint32_t index) -> Result<uint32_t> {
    char32_t character = code_point_at(text, index);
    if (U_IS_SURROGATE(character)) return throw_malformed(runtime);
    uint8_t bytes[U8_MAX_LENGTH];
    size_t count = 0;
    U8_APPEND_UNSAFE(bytes, count, character);
    for (uint8_t byte : std::span(bytes, count)) {
      builder.append('%');
      append_hex(builder, byte, 2);
    }
    return index + units_in(character);
  };
  return rewrite(runtime, string, skip_members(runtime, text, kept), replace);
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
  auto replace = [&](StringBuilder& builder, uint32_t start) -> Result<uint32_t> {
    uint32_t index = start;
    UChar32 character = read_escaped_character(text, index);
    if (character < 0) return throw_malformed(runtime);
    if (is_one_of(character, kept_escaped)) {
      builder.append(text.slice(start, index));
    } else {
      builder.append_code_point(character);
    }
    return index;
  };
  return rewrite(runtime, string, skip_to_percent(text), replace);
}

}  // namespace

Result<Value> decode_uri(Runtime& runtime, const Call& call) {
  return decode(runtime, call[0], uri_delimiters);
}

Result<Value> decode_uri_component(Runtime& runtime, const Call& call) {
  return decode(runtime, call[0], "");
}

Result<Value> encode_uri(Runtime& runtime, const Call& call) {
  return encode(runtime, call[0], kept_in_uri);
}

Result<Value> encode_uri_component(Runtime& runtime, const Call& call) {
  return encode(runtime, call[0], kept_in_component);
}

Result<Value> escape(Runtime& runtime, const Call& call) {
  String* string = TRY(to_string(runtime, call[0]));
  Characters text = string->characters();
  auto replace = [&](StringBuilder& builder, uint32_t index) -> Result<uint32_t> {
    char16_t unit = text[index];
    builder.append('%');
    if (unit > 0xff) builder.append('u');
    append_hex(builder, unit, unit > 0xff ? 4 : 2);
    return index + 1;
  };
  return rewrite(runtime, string, skip_members(runtime, text, kept_by_escape), replace);
}

Result<Value> unescape(Runtime& runtime, const Call& call) {
  String* string = TRY(to_string(runtime, call[0]));
  Characters text = string->characters();
  auto replace = [&](StringBuilder& builder, uint32_t index) -> Result<uint32_t> {
    if (int32_t unit = read_hex(text, index, "%u", 4); unit >= 0) {
      builder.append(static_cast<char16_t>(unit));
      return index + 6;
    }
    int32_t byte = read_hex(text, index, "%", 2);
    builder.append(static_cast<char16_t>(byte >= 0 ? byte : '%'));
    return index + (byte >= 0 ? 3 : 1);
  };
  return rewrite(runtime, string, skip_to_percent(text), replace);
}

}  // namespace hunch::internal::builtins
