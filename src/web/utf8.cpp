#include "web/utf8.h"

#include <unicode/ustring.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <cstring>

#include "runtime/long_work.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::web {
namespace {

constexpr UChar32 replacement_character = 0xfffd;

// How many of the first units are ASCII. It tests a word at a time.
template <typename Unit>
size_t count_ascii(const Unit* units, size_t size) {
  constexpr uint64_t high_bits = sizeof(Unit) == 1 ? 0x8080'8080'8080'8080 : 0xff80'ff80'ff80'ff80;
  uint64_t words[2];
  constexpr size_t step = 2 * sizeof(uint64_t) / sizeof(Unit);
  size_t count = 0;
  for (; count + step <= size; count += step) {
    std::memcpy(words, units + count, sizeof(words));
    if (((words[0] | words[1]) & high_bits) != 0) break;
  }
  while (count < size && units[count] < 0x80) count++;
  return count;
}

// Calls `ascii(units, count)` for each run of ASCII and `other(code_point)` for the rest, while
// they fit in the room.
template <typename Unit, typename Ascii, typename Other>
Result<Progress> walk(Runtime& runtime, const Unit* units, size_t size, size_t room, Ascii ascii,
                      Other other) {
  Progress done;
  while (done.read < size && done.written < room) {
    TRY(runtime.poll_for_stop());
    size_t end = std::min(size, done.read + items_in_piece);
    while (done.read < end && done.written < room) {
      if (units[done.read] < 0x80) {
        size_t run = count_ascii(units + done.read, std::min(end - done.read, room - done.written));
        ascii(units + done.read, run, done.written);
        done = {done.read + run, done.written + run};
        continue;
      }
      size_t next = done.read;
      UChar32 code_point = 0;
      U16_NEXT_OR_FFFD(units, next, size, code_point);
      size_t length = U8_LENGTH(code_point);
      if (length > room - done.written) return done;
      other(code_point, done.written);
      done = {next, done.written + length};
    }
  }
  return done;
}

// Calls `step(text, substitutions)` for each piece, until it returns false.
template <typename Step>
Result<bool> decode_pieces(Runtime& runtime, std::span<const uint8_t> bytes, Step step) {
  constexpr int32_t capacity = 2048;
  char16_t units[capacity];
  while (!bytes.empty()) {
    TRY(runtime.poll_for_stop());
    auto piece = bytes.size() > capacity ? whole_characters(bytes.first(capacity)) : bytes;
    int32_t length = 0;
    int32_t substitutions = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(units, capacity, &length, reinterpret_cast<const char*>(piece.data()),
                         static_cast<int32_t>(piece.size()), replacement_character, &substitutions,
                         &status);
    if (!step(Characters(units, length), substitutions)) return false;
    bytes = bytes.subspan(piece.size());
  }
  return true;
}

}  // namespace

Result<size_t> utf8_length(Runtime& runtime, Characters text) {
  auto ignore = [](auto...) {};
  return TRY(text.visit([&](auto* units) {
           return walk(runtime, units, text.length(), SIZE_MAX, ignore, ignore);
         }))
      .written;
}

Result<Progress> encode_utf8(Runtime& runtime, Characters text, std::span<uint8_t> output) {
  uint8_t* bytes = output.data();
  auto ascii = [bytes](auto* run, size_t count, size_t at) { std::copy_n(run, count, bytes + at); };
  auto other = [bytes](UChar32 code_point, size_t at) { U8_APPEND_UNSAFE(bytes, at, code_point); };
  return text.visit([&](auto* units) {
    return walk(runtime, units, text.length(), output.size(), ascii, other);
  });
}

Result<String*> decode_utf8(Runtime& runtime, std::span<const uint8_t> bytes) {
  if (TRY(is_ascii(runtime, bytes))) {
    uint8_t* characters = nullptr;
    String* string = TRY(String::allocate_narrow(runtime, bytes.size(), characters));
    if (!bytes.empty()) TRY(move_bytes(runtime, characters, bytes.data(), bytes.size()));
    return string;
  }
  StringBuilder text(runtime);
  TRY(decode_pieces(runtime, bytes, [&](Characters piece, int32_t) {
    text.append(piece);
    return !text.has_failed();
  }));
  return text.finish();
}

Result<bool> is_ascii(Runtime& runtime, std::span<const uint8_t> bytes) {
  bool result = true;
  TRY(in_pieces(runtime, bytes.size(), [&](size_t begin, size_t end) {
    result = result && count_ascii(bytes.data() + begin, end - begin) == end - begin;
  }));
  return result;
}

Result<bool> is_utf8(Runtime& runtime, std::span<const uint8_t> bytes) {
  if (TRY(is_ascii(runtime, bytes))) return true;
  return decode_pieces(runtime, bytes,
                       [](Characters, int32_t substitutions) { return substitutions == 0; });
}

std::span<const uint8_t> whole_characters(std::span<const uint8_t> bytes) {
  auto length = static_cast<int32_t>(bytes.size());
  U8_TRUNCATE_IF_INCOMPLETE(bytes.data(), 0, length);
  return bytes.first(length);
}

}  // namespace hunch::internal::web
