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

// What the units from `begin` to `end` take beyond a byte each. It has no branches, so that the
// compiler can do many at once. A lone surrogate takes three bytes, as U+FFFD does.
template <typename Unit>
uint32_t count_extra_bytes(const Unit* units, size_t begin, size_t end) {
  begin += count_ascii(units + begin, end - begin);
  uint32_t extra = 0;
  for (size_t i = begin; i < end; i++) extra += (units[i] >= 0x80) + (units[i] >= 0x800);
  if constexpr (sizeof(Unit) == 2) {
    for (size_t i = std::max<size_t>(begin, 1); i < end; i++) {
      extra -= 2 * (static_cast<int>(U16_IS_LEAD(units[i - 1])) &
                    static_cast<int>(U16_IS_TRAIL(units[i])));
    }
  }
  return extra;
}

// Goes on from `done` to about `end`. Returns false if a character does not fit.
template <typename Unit>
bool encode_piece(std::span<const Unit> units, size_t end, std::span<uint8_t> output,
                  Progress& done) {
  auto [read, written] = done;
  size_t run = count_ascii(units.data() + read, std::min(end - read, output.size() - written));
  std::copy_n(units.data() + read, run, output.data() + written);
  read += run;
  written += run;
  while (read < end && written < output.size()) {
    if (units[read] < 0x80) {
      output[written++] = units[read++];
      continue;
    }
    size_t next = read;
    UChar32 code_point = 0;
    U16_NEXT_OR_FFFD(units, next, units.size(), code_point);
    size_t room = output.size() - written;
    if (room < U8_MAX_LENGTH && room < static_cast<size_t>(U8_LENGTH(code_point))) break;
    U8_APPEND_UNSAFE(output, written, code_point);
    read = next;
  }
  done = {read, written};
  return read >= end;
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
  size_t length = text.length();
  TRY(in_pieces(runtime, text.length(), [&](size_t begin, size_t end) {
    length += text.visit([=](auto* units) { return count_extra_bytes(units, begin, end); });
  }));
  return length;
}

Result<Progress> encode_utf8(Runtime& runtime, Characters text, std::span<uint8_t> output) {
  Progress done;
  for (bool has_room = true; has_room && done.read < text.length();) {
    TRY(runtime.poll_for_stop());
    size_t end = std::min<size_t>(text.length(), done.read + items_in_piece);
    has_room = text.visit([&](auto* units) {
      return encode_piece(std::span(units, text.length()), end, output, done);
    });
  }
  return done;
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
