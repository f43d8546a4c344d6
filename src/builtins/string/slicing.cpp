// The methods of String.prototype that take a character or a part out of a string.
#include "builtins/string/methods.h"
#include "runtime/values/number_text.h"

namespace hunch::internal::builtins {
namespace {

// `not_found` if it is out of range.
[[gnu::always_inline]] inline Result<uint32_t> to_character_index(Runtime& runtime, Value value,
                                                                  uint32_t length,
                                                                  bool counts_from_end = false) {
  if (HUNCH_LIKELY(value.is_int32() && static_cast<uint32_t>(value.as_int32()) < length)) {
    return value.as_int32();
  }
  double index = TRY(to_integer_or_infinity(runtime, value));

  if (counts_from_end && index < 0) index += length;
  return index >= 0 && index < length ? static_cast<uint32_t>(index) : not_found;
}

Result<Value> trim(Runtime& runtime, const Call& call, bool at_start, bool at_end) {
  String* string = TRY(this_string(runtime, call));
  Characters text = string->characters();
  uint32_t start = at_start ? TRY(skip_white_space(runtime, text)) : 0;
  text = text.slice(start, text.length());
  uint32_t length = at_end ? TRY(skip_white_space_backwards(runtime, text)) : text.length();
  return string->substring(start, start + length);
}

}  // namespace

Result<Value> string_at(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t index = TRY(to_character_index(runtime, call[0], string->length(), true));
  if (index == not_found) return Value::undefined();
  return String::from_code_unit(runtime, string->at(index));
}

Result<Value> string_char_at(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t index = TRY(to_character_index(runtime, call[0], string->length()));
  if (index == not_found) return empty_string(runtime);
  return String::from_code_unit(runtime, string->at(index));
}

Result<Value> string_char_code_at(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t index = TRY(to_character_index(runtime, call[0], string->length()));
  return index == not_found ? Value::number(__builtin_nan("")) : Value::int32(string->at(index));
}

Result<Value> string_code_point_at(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t index = TRY(to_character_index(runtime, call[0], string->length()));
  if (index == not_found) return Value::undefined();
  return Value::integer(code_point_at(string->characters(), index));
}

Result<Value> string_slice(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t length = string->length();
  uint64_t start = TRY(to_relative_index(runtime, call[0], length));
  uint64_t end = TRY(to_relative_index(runtime, call[1], length, length));
  return string->substring(start, std::max(start, end));
}

Result<Value> string_substr(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t start = TRY(to_relative_index(runtime, call[0], string->length()));
  uint32_t rest = string->length() - start;
  return string->substring(start, start + TRY(to_position(runtime, call[1], rest, rest)));
}

Result<Value> string_substring(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  uint32_t start = TRY(to_position(runtime, call[0], string->length()));
  uint32_t end = TRY(to_position(runtime, call[1], string->length(), string->length()));
  return string->substring(std::min(start, end), std::max(start, end));
}

Result<Value> string_trim(Runtime& runtime, const Call& call) {
  return trim(runtime, call, true, true);
}

Result<Value> string_trim_end(Runtime& runtime, const Call& call) {
  return trim(runtime, call, false, true);
}

Result<Value> string_trim_start(Runtime& runtime, const Call& call) {
  return trim(runtime, call, true, false);
}

}  // namespace hunch::internal::builtins
