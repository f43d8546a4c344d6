#include "runtime/values/property_key.h"

#include <optional>

#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

// Inlined, since returning an optional through memory costs more than all the rest.
[[gnu::always_inline]] inline std::optional<uint32_t> parse_index(Characters text) {
  constexpr uint32_t most_digits = 10;
  if (text.length() == 0 || text.length() > most_digits) return {};
  if (text[0] == '0' && text.length() > 1) return {};
  uint64_t index = 0;
  for (uint32_t i = 0; i < text.length(); i++) {
    uint32_t digit = text[i] - '0';
    if (digit > 9) return {};
    index = index * 10 + digit;
  }
  if (index > PropertyKey::max_index) return {};
  return static_cast<uint32_t>(index);
}

}  // namespace

PropertyKey PropertyKey::from_string(String* string) {
  Characters text = string->characters();
  // Most keys plainly are no index.
  if (text.length() != 0 && text[0] <= '9') {
    if (auto index = parse_index(text)) return from_index(*index);
  }
  return from_name(string->intern());
}

PropertyKey PropertyKey::from_integer(Runtime& runtime, uint64_t number) {
  if (number <= max_index) return from_index(number);
  return from_name(number_to_string(runtime, static_cast<double>(number))->intern());
}

PropertyKey PropertyKey::from_characters(Runtime& runtime, Characters text) {
  if (auto index = parse_index(text)) return from_index(*index);
  return from_name(String::intern(runtime, text));
}

Value PropertyKey::to_value(Runtime& runtime) const {
  return is_index() ? number_to_string(runtime, index()) : value_;
}

std::string PropertyKey::describe() const {
  if (is_index()) return std::to_string(index());
  if (!is_symbol()) return value_.as_string()->excerpt(longest_description);
  String* description = value_.as<Symbol>()->description();
  std::string text = description != nullptr ? description->excerpt(longest_description) : "";
  return is_private() ? text : "Symbol(" + text + ")";
}

}  // namespace hunch::internal
