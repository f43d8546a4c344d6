// Checks JSON.parse against nlohmann-json, and that what it accepts survives round trips.
#include <nlohmann/json.hpp>
#include <string>

#include "base/assert.h"
#include "base/utf.h"
#include "fuzzing.h"
#include "hunch/hunch.hpp"

namespace hunch::fuzz {
namespace {

// Returns undefined for a syntax error, and throws if a round trip fails.
constexpr std::string_view parse_and_check = R"js((text) => {
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return;
    throw error;
  }
  const printed = JSON.stringify(value);
  const checkSource = (key, item, { source }) => {
    if (Object(item) !== item && !Object.is(JSON.parse(source), item)) throw new Error(source);
    return item;
  };
  const copies = [
    JSON.parse(printed),
    JSON.parse(JSON.stringify(value, (key, item) => item, 1)),
    JSON.parse(text, checkSource),
    JSON.parse(`["\u0100",${text}]`)[1], // in two-byte characters
  ];
  for (const copy of copies) if (JSON.stringify(copy) !== printed) throw new Error(printed);
  return value;
})js";

void check_same(const Value& value, const nlohmann::json& expected) {
  if (expected.is_array()) {
    HUNCH_CHECK(value.is_array() && value.get("length").as<size_t>() == expected.size());
    for (uint32_t i = 0; i < expected.size(); i++) check_same(value.get(i), expected[i]);
  } else if (expected.is_object()) {
    HUNCH_CHECK(value.is_object() && !value.is_array() && value.keys().size() == expected.size());
    for (const auto& item : expected.items()) check_same(value.get(item.key()), item.value());
  } else if (expected.is_string()) {
    HUNCH_CHECK(value.as<std::string>() == expected.get<std::string>());
  } else if (expected.is_number()) {
    HUNCH_CHECK(value.as<double>() == expected.get<double>());
  } else {
    HUNCH_CHECK(expected.is_null() ? value.is_null() : value.as<bool>() == expected.get<bool>());
  }
}

}  // namespace

void check_input(std::string_view input) {
  static Runtime runtime({.stack_size = stack_size});
  static Value parse = Context(runtime).eval(parse_and_check);

  std::string text = internal::utf16_to_utf8(internal::utf8_to_utf16(input));
  Value value = parse(text);
  // The other parser skips a byte order mark, and stops at a zero.
  if (text.starts_with("\uFEFF") || text.find('\0') != std::string::npos) {
    return HUNCH_CHECK(value.is_undefined());
  }
  nlohmann::json expected;
  try {
    expected = nlohmann::json::parse(text);
  } catch (const nlohmann::json::out_of_range&) {
    return;  // it has no infinity
  } catch (const nlohmann::json::parse_error& error) {
    bool has_lone_surrogate = std::string_view(error.what()).find("surrogate") != std::string::npos;
    return HUNCH_CHECK(value.is_undefined() || has_lone_surrogate);
  }
  check_same(value, expected);
}

}  // namespace hunch::fuzz
