// UTF-8 to and from the engine's strings, at any length. Ill-formed input becomes U+FFFD.
#pragma once

#include <span>

#include "base/vector/utf8.h"
#include "runtime/runtime.h"
#include "runtime/values/string.h"

namespace hunch::internal {

Result<size_t> utf8_length(Runtime& runtime, Characters text);
// Stops before the first character that does not fit.
Result<Utf8Progress> encode_utf8(Runtime& runtime, Characters text, std::span<uint8_t> output);
Result<String*> decode_utf8(Runtime& runtime, std::span<const uint8_t> bytes);

Result<bool> is_ascii(Runtime& runtime, std::span<const uint8_t> bytes);
Result<bool> is_utf8(Runtime& runtime, std::span<const uint8_t> bytes);
// Without the bytes at its end that start a character and may yet complete it.
std::span<const uint8_t> whole_characters(std::span<const uint8_t> bytes);

}  // namespace hunch::internal
