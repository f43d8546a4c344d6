#include "runtime/values/utf8.h"

#include <unicode/ustring.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "runtime/long_work.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal {
namespace {

using Bytes = std::span<const uint8_t>;

// Calls `step(piece)` until it returns false. No piece ends inside a character.
template <typename Step>
Result<void> in_whole_pieces(Runtime& runtime, Bytes bytes, size_t longest, Step step) {
  while (bytes.size() > longest) {
    Bytes piece = whole_characters(bytes.first(longest));
    if (!step(piece)) return {};
    bytes = bytes.subspan(piece.size());
    TRY(runtime.poll_for_stop());
  }
  step(bytes);
  return {};
}

// The same for a text, whose pieces are spans of its units.
template <typename Step>
Result<void> in_whole_pieces(Runtime& runtime, Characters text, Step step) {
  for (size_t begin = 0;;) {
    size_t end = std::min<size_t>(text.length(), begin + items_in_piece);
    if (end < text.length() && U16_IS_LEAD(text[end - 1])) end--;
    bool goes_on =
        text.visit([&](auto* units) { return step(std::span(units + begin, units + end)); });
    if (!goes_on || end == text.length()) return {};
    begin = end;
    TRY(runtime.poll_for_stop());
  }
}

Result<Utf8Survey> survey_of(Runtime& runtime, Bytes bytes) {
  Utf8Survey survey;
  TRY(in_whole_pieces(runtime, bytes, items_in_piece, [&](Bytes piece) {
    survey_utf8(piece, survey);
    return survey.is_valid;
  }));
  return survey;
}

// Returns how many units it wrote.
template <typename Unit>
Result<size_t> decode_valid(Runtime& runtime, Bytes bytes, Unit* units) {
  size_t count = 0;
  TRY(in_whole_pieces(runtime, bytes, items_in_piece, [&](Bytes piece) {
    count += decode_surveyed_utf8(piece, units + count);
    return true;
  }));
  return count;
}

// The output has room for a unit for each byte.
Characters decode_piece_by_icu(Bytes bytes, char16_t* units) {
  constexpr UChar32 replacement_character = 0xfffd;
  auto size = static_cast<int32_t>(bytes.size());
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(units, size, &length, reinterpret_cast<const char*>(bytes.data()), size,
                       replacement_character, nullptr, &status);
  return Characters(units, length);
}

Result<String*> decode_by_icu(Runtime& runtime, Bytes bytes) {
  constexpr size_t capacity = 2048;
  StringBuilder text(runtime);
  TRY(in_whole_pieces(runtime, bytes, capacity, [&](Bytes piece) {
    char16_t units[capacity];
    text.append(decode_piece_by_icu(piece, units));
    return !text.has_failed();
  }));
  return text.finish();
}

}  // namespace

Result<size_t> utf8_length(Runtime& runtime, Characters text) {
  size_t length = 0;
  TRY(in_whole_pieces(runtime, text, [&](auto units) {
    length += length_in_utf8(units);
    return true;
  }));
  return length;
}

Result<Utf8Progress> encode_utf8(Runtime& runtime, Characters text, std::span<uint8_t> output) {
  Utf8Progress done;
  TRY(in_whole_pieces(runtime, text, [&](auto units) {
    Utf8Progress step = encode_as_utf8(units, output.subspan(done.written));
    done = {done.read + step.read, done.written + step.written};
    return step.read == units.size();
  }));
  return done;
}

Result<String*> decode_utf8(Runtime& runtime, Bytes bytes) {
  uint8_t* narrow = nullptr;
  if (TRY(is_ascii(runtime, bytes))) {
    String* string = TRY(String::allocate_narrow(runtime, bytes.size(), narrow));
    if (!bytes.empty()) TRY(move_bytes(runtime, narrow, bytes.data(), bytes.size()));
    return string;
  }
  // Vectors do not pay for a few words.
  if (char16_t units[64]; bytes.size() <= std::size(units)) {
    return String::create(runtime, decode_piece_by_icu(bytes, units));
  }
  Utf8Survey survey = TRY(survey_of(runtime, bytes));
  if (survey.is_valid && survey.is_latin1) {
    String* string = TRY(String::allocate_narrow(runtime, survey.length, narrow));
    TRY(decode_valid(runtime, bytes, narrow));
    return string;
  }
  if (survey.is_valid) {
    char16_t* wide = nullptr;
    String* string = TRY(String::allocate_wide(runtime, survey.length, wide));
    if (TRY(decode_valid(runtime, bytes, wide)) == survey.length) return string;
  }
  return decode_by_icu(runtime, bytes);
}

Result<bool> is_ascii(Runtime& runtime, Bytes bytes) {
  bool result = true;
  TRY(in_pieces(runtime, bytes.size(), [&](size_t begin, size_t end) {
    result = result && count_ascii(bytes.subspan(begin, end - begin)) == end - begin;
  }));
  return result;
}

Result<bool> is_utf8(Runtime& runtime, Bytes bytes) {
  if (TRY(is_ascii(runtime, bytes))) return true;
  return TRY(survey_of(runtime, bytes)).is_valid;
}

std::span<const uint8_t> whole_characters(std::span<const uint8_t> bytes) {
  auto length = static_cast<int32_t>(bytes.size());
  U8_TRUNCATE_IF_INCOMPLETE(bytes.data(), 0, length);
  return bytes.first(length);
}

}  // namespace hunch::internal
