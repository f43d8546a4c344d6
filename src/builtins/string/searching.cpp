// The methods of String.prototype that look for a string.
#include <cmath>

#include "builtins/regexp/exec.h"
#include "builtins/string/methods.h"

namespace hunch::internal::builtins {
namespace {

Result<String*> to_needle(Runtime& runtime, Value value) {
  if (value.is_string()) return value.as_string()->flat();
  if (TRY(is_regexp(runtime, value))) {
    return throw_type_error(runtime, "The text to search for must not be a regular expression");
  }
  return to_string(runtime, value);
}

[[gnu::always_inline]] inline Result<uint32_t> find_from(Runtime& runtime, String* string,
                                                         String* needle, Value position) {
  uint32_t from = TRY(to_position(runtime, position, string->length()));
  return find_first(runtime, string->characters(), needle->characters(), from);
}

bool has_at(String* string, String* needle, uint32_t start) {
  return string->characters().slice(start, start + needle->length()) == needle->characters();
}

Value index_or_minus_one(uint32_t index) {
  return index == not_found ? Value::int32(-1) : Value::integer(index);
}

}  // namespace

Result<Value> string_ends_with(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  String* needle = TRY(to_needle(runtime, call[0]));
  uint32_t end = TRY(to_position(runtime, call[1], string->length(), string->length()));
  return Value::boolean(needle->length() <= end && has_at(string, needle, end - needle->length()));
}

Result<Value> string_starts_with(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  String* needle = TRY(to_needle(runtime, call[0]));
  uint32_t start = TRY(to_position(runtime, call[1], string->length()));
  return Value::boolean(needle->length() <= string->length() - start &&
                        has_at(string, needle, start));
}

Result<Value> string_includes(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  String* needle = TRY(to_needle(runtime, call[0]));
  return Value::boolean(TRY(find_from(runtime, string, needle, call[1])) != not_found);
}

Result<Value> string_index_of(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  String* needle = TRY(to_string(runtime, call[0]));
  return index_or_minus_one(TRY(find_from(runtime, string, needle, call[1])));
}

Result<Value> string_last_index_of(Runtime& runtime, const Call& call) {
  String* string = TRY(this_string(runtime, call));
  String* needle = TRY(to_string(runtime, call[0]));
  double position = call[1].is_undefined() ? NAN : TRY(to_number(runtime, call[1]));
  uint32_t from = string->length();
  if (!std::isnan(position)) from = static_cast<uint32_t>(std::clamp<double>(position, 0, from));
  return index_or_minus_one(
      TRY(find_last(runtime, string->characters(), needle->characters(), from)));
}

}  // namespace hunch::internal::builtins
