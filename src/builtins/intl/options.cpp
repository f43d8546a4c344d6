// Converts and checks options.
#include "builtins/intl/options.h"

#include "builtins/intl/locales.h"

namespace hunch::internal::builtins::intl {

Result<void> OptionReader::open(Value options, Primitives primitives) {
  if (options.is_undefined()) return {};
  if (primitives == Primitives::Refused && !options.is_object()) {
    return throw_is_not(runtime_, options, "an object of options");
  }
  object_ = TRY(to_object(runtime_, options));
  return {};
}

Result<void> OptionReader::read_locales(Value locales) {
  key_ = locale_ = TRY(match_locale(runtime_, locales));
  return {};
}

// The standard lets "best fit" be the same as "lookup".
Result<void> OptionReader::read_matcher() {
  TRY(choice("localeMatcher", {"lookup", "best fit"}));
  return {};
}

Result<void> OptionReader::open(Value locales, Value options, Primitives primitives) {
  TRY(read_locales(locales));
  TRY(open(options, primitives));
  return read_matcher();
}

void OptionReader::add_to_key(std::string_view name, std::string_view value) {
  key_.append(1, ';').append(name).append(1, '=').append(value);
}

Result<Value> OptionReader::get(const char* name) {
  if (object_ == nullptr) return Value();
  return object_->get(runtime_, PropertyKey::from_ascii(runtime_, name));
}

Result<std::string_view> OptionReader::choice(const char* name,
                                              std::span<const std::string_view> choices,
                                              std::string_view fallback) {
  Value value = TRY(get(name));
  if (value.is_undefined()) return fallback;
  String* given = TRY(to_string(runtime_, value));
  for (std::string_view candidate : choices) {
    if (!given->equals(candidate)) continue;
    add_to_key(name, candidate);
    return candidate;
  }
  return throw_invalid(name, given);
}

Result<OptionalText> OptionReader::text(const char* name, bool (*is_valid)(std::string_view)) {
  Value value = TRY(get(name));
  if (value.is_undefined()) return OptionalText();
  String* given = TRY(to_string(runtime_, value));
  if (given->length() > longest_identifier) return throw_invalid(name, given);
  std::string result = given->to_utf8();
  if (!is_valid(result)) return throw_invalid(name, given);
  add_to_key(name, result);
  return OptionalText(result);
}

Result<std::optional<bool>> OptionReader::flag(const char* name) {
  Value value = TRY(get(name));
  if (value.is_undefined()) return std::optional<bool>();
  add_to_key(name, to_boolean(value) ? "true" : "false");
  return std::optional(to_boolean(value));
}

Result<std::optional<int>> OptionReader::integer(const char* name, int least, int most) {
  return integer(name, TRY(get(name)), least, most);
}

Result<std::optional<int>> OptionReader::integer(const char* name, Value value, int least,
                                                 int most) {
  if (value.is_undefined()) return std::optional<int>();
  double number = TRY(to_number(runtime_, value));
  if (!(number >= least && number <= most)) {
    return throw_range_error(runtime_, "{} must be from {} to {}, not {}", name, least, most,
                             number_to_ascii(number));
  }
  add_to_key(name, std::to_string(static_cast<int>(number)));
  return std::optional(static_cast<int>(number));
}

Exception OptionReader::throw_invalid(const char* name, Value value) {
  return throw_range_error(runtime_, "Invalid {}: {}", name, describe(value));
}

}  // namespace hunch::internal::builtins::intl
