// Reads the options of a constructor, in the order that the caller asks for them.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "builtins/builtin.h"

namespace hunch::internal::builtins::intl {

using OptionalText = std::optional<std::string>;

// It also makes a key of all that it reads, under which the formatter is kept.
class OptionReader {
 public:
  // The older constructors take a primitive for an object.
  enum class Primitives : uint8_t { Converted, Refused };

  explicit OptionReader(Runtime& runtime) : runtime_(runtime) {}
  Result<void> read_locales(Value locales);
  Result<void> open(Value options, Primitives primitives);
  Result<void> read_matcher();
  // Those three, with which nearly every formatter starts.
  Result<void> open(Value locales, Value options, Primitives primitives);

  // From `match_locale`.
  const std::string& locale() const { return locale_; }
  const std::string& key() const { return key_; }
  void add_to_key(std::string_view name, std::string_view value);

  // This adds nothing to the key.
  Result<Value> get(const char* name);

  // One of the choices, which outlive the result, or the fallback.
  Result<std::string_view> choice(const char* name, std::span<const std::string_view> choices,
                                  std::string_view fallback = {});
  Result<std::string_view> choice(const char* name, std::initializer_list<std::string_view> choices,
                                  std::string_view fallback = {}) {
    return choice(name, std::span(choices.begin(), choices.size()), fallback);
  }
  Result<OptionalText> text(const char* name, bool (*is_valid)(std::string_view));
  Result<std::optional<bool>> flag(const char* name);
  Result<std::optional<int>> integer(const char* name, int least, int most);
  // The same for a value that was read earlier.
  Result<std::optional<int>> integer(const char* name, Value value, int least, int most);

  Exception throw_invalid(const char* name, Value value);

 private:
  Runtime& runtime_;
  Object* object_ = nullptr;
  std::string locale_;
  std::string key_;
};

}  // namespace hunch::internal::builtins::intl
