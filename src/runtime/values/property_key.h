// The key of a property in one word: an array index, an atom that is no array index, or a symbol.
#pragma once

#include <string>
#include <string_view>

#include "runtime/values/symbol.h"

namespace hunch::internal {

class PropertyKey {
 public:
  static constexpr uint32_t max_index = 0xffff'fffe;

  PropertyKey() = default;
  PropertyKey(Symbol* symbol) : value_(symbol) {}
  static PropertyKey from_index(uint32_t index) {
    HUNCH_ASSERT(index <= max_index);
    return PropertyKey(Value::int32(static_cast<int32_t>(index)));
  }
  // A symbol, or an atom that is known to be no array index.
  static PropertyKey from_name(Cell* name) { return PropertyKey(Value(name)); }
  static constexpr uint32_t longest_description = 1000;

  static PropertyKey from_string(String* string);
  static PropertyKey from_integer(Runtime& runtime, uint64_t number);
  // Interns the text on each call; hot paths use `Runtime::names`.
  static PropertyKey from_ascii(Runtime& runtime, std::string_view text) {
    return from_characters(runtime, text);
  }
  static PropertyKey from_characters(Runtime& runtime, Characters text);

  bool operator==(const PropertyKey&) const = default;
  bool is_index() const { return value_.is_int32(); }
  bool is_symbol() const { return value_.is_symbol(); }
  bool is_private() const { return is_symbol() && value_.as<Symbol>()->is_private(); }
  bool is_own_only() const { return is_symbol() && value_.as<Symbol>()->is_own_only(); }
  uint32_t index() const { return static_cast<uint32_t>(value_.as_int32()); }
  Cell* name() const { return value_.as_cell(); }
  uint64_t bits() const { return value_.bits(); }

  // A string or a symbol.
  Value to_value(Runtime& runtime) const;
  // For messages: x, 3, Symbol(x), #x.
  std::string describe() const;

 private:
  explicit PropertyKey(Value value) : value_(value) {}

  Value value_;
};

}  // namespace hunch::internal
