// Conversions between strings and bytes, in the encodings that need no table.
#include <unicode/uchar.h>

#include <bit>

#include "builtins/buffers/byte_codecs.h"
#include "runtime/long_work.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/utf8.h"
#include "web/native.h"

namespace hunch::internal::web {
namespace {

using builtins::Base64Alphabet;
using Bytes = std::span<uint8_t>;
using ReadBytes = std::span<const uint8_t>;
static_assert(std::endian::native == std::endian::little, "UTF-16LE is copied as it is");

// library/codecs.js has the same numbers.
enum class Codec : uint8_t { Utf8, Latin1, Ascii, Utf16, Hex, Base64, Base64Url };

Codec codec_of(Value number) {
  return static_cast<Codec>(clamp_index(number, static_cast<size_t>(Codec::Base64Url), 0));
}

// Exact, unless hexadecimal or base64 text has characters that do not belong in it.
Result<size_t> encoded_size(Runtime& runtime, Characters text, Codec codec) {
  size_t length = text.length();
  switch (codec) {
    case Codec::Utf8:
      return utf8_length(runtime, text);
    case Codec::Latin1:
    case Codec::Ascii:
      return length;
    case Codec::Utf16:
      return length * 2;
    case Codec::Hex:
      return length / 2;
    case Codec::Base64:
    case Codec::Base64Url:
      break;
  }
  for (int i = 0; i < 2 && length > 0 && text[length - 1] == '='; i++) length--;
  return length * 3 / 4;
}

// Each code unit becomes one or two bytes.
template <size_t width>
Result<size_t> write_units(Runtime& runtime, Characters text, Bytes output) {
  size_t count = std::min<size_t>(text.length(), output.size() / width);
  TRY(in_pieces(runtime, count, [&](size_t begin, size_t end) {
    text.visit([begin, end, bytes = output.data()](auto* units) {
      if (sizeof(*units) == width) {
        std::copy_n(reinterpret_cast<const uint8_t*>(units + begin), (end - begin) * width,
                    bytes + begin * width);
        return;
      }
      for (size_t i = begin; i < end; i++) {
        bytes[i * width] = units[i];
        if (width == 2) bytes[i * width + 1] = 0;
      }
    });
  }));
  return count * width;
}

Result<size_t> write_text(Runtime& runtime, Characters text, Codec codec, Bytes output) {
  switch (codec) {
    case Codec::Utf8:
      return TRY(encode_utf8(runtime, text, output)).written;
    case Codec::Latin1:
    case Codec::Ascii:
      return write_units<1>(runtime, text, output);
    case Codec::Utf16:
      return write_units<2>(runtime, text, output);
    case Codec::Hex:
    case Codec::Base64:
    case Codec::Base64Url:
      break;
  }
  const Limits& limits = runtime.limits();
  size_t written =
      codec == Codec::Hex
          ? builtins::decode_hex(limits, text.slice(0, text.length() & ~1U), output).written
          : builtins::decode_lenient_base64(limits, text, output);
  TRY(runtime.poll_for_stop());
  return written;
}

// Calls `fill(piece, characters)`, where `group` bytes make `units` characters.
template <typename Fill>
Result<String*> narrow_text(Runtime& runtime, ReadBytes bytes, size_t length, size_t group,
                            size_t units, Fill fill) {
  uint8_t* characters = nullptr;
  String* string = TRY(String::allocate_narrow(runtime, length, characters));
  TRY(in_pieces(runtime, bytes.size(), [&](size_t begin, size_t end) {
    uint8_t* last = characters + (end == bytes.size() ? length : end / group * units);
    fill(bytes.subspan(begin, end - begin), Bytes(characters + begin / group * units, last));
  }));
  return string;
}

Result<String*> read_text(Runtime& runtime, ReadBytes bytes, Codec codec) {
  size_t size = bytes.size();
  switch (codec) {
    case Codec::Utf8:
      return decode_utf8(runtime, bytes);
    case Codec::Latin1:
      return narrow_text(runtime, bytes, size, 1, 1,
                         [](ReadBytes from, Bytes to) { std::ranges::copy(from, to.begin()); });
    case Codec::Ascii:
      return narrow_text(runtime, bytes, size, 1, 1, [](ReadBytes from, Bytes to) {
        std::ranges::transform(from, to.begin(), [](uint8_t byte) { return byte & 0x7f; });
      });
    case Codec::Utf16: {
      char16_t* units = nullptr;
      String* string = TRY(String::allocate_wide(runtime, size / 2, units));
      if (size >= 2) TRY(move_bytes(runtime, units, bytes.data(), size / 2 * 2));
      return string;
    }
    case Codec::Hex:
      return narrow_text(runtime, bytes, size * 2, 1, 2,
                         [](ReadBytes from, Bytes to) { builtins::encode_hex(from, to.data()); });
    case Codec::Base64:
    case Codec::Base64Url:
      break;
  }
  bool is_standard = codec == Codec::Base64;
  Base64Alphabet alphabet = is_standard ? Base64Alphabet::Standard : Base64Alphabet::Url;
  return narrow_text(
      runtime, bytes, builtins::base64_length(size, is_standard), 3, 4,
      [=](ReadBytes from, Bytes to) { builtins::encode_base64(from, to, alphabet); });
}

Value size_value(size_t size) { return Value::integer(static_cast<int64_t>(size)); }

// (text, codec)
Result<Value> byte_length(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  return size_value(TRY(encoded_size(runtime, text, codec_of(call[1]))));
}

// (text, codec, prototype): a new Uint8Array. The prototype may be left out.
Result<Value> encode(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  Codec codec = codec_of(call[1]);
  Object* prototype = call[2].is_object() ? call[2].as_object() : nullptr;
  size_t size = TRY(encoded_size(runtime, text, codec));
  TypedArray* array = TRY(TypedArray::create(runtime, CellKind::Uint8Array, size, prototype));
  size_t written = TRY(write_text(runtime, text, codec, {array->data(), size}));
  if (written == size) return array;
  TypedArray* exact = TRY(TypedArray::create(runtime, CellKind::Uint8Array, written, prototype));
  TRY(move_bytes(runtime, exact->data(), array->data(), written));
  keep_alive(array);
  return exact;
}

// (text, codec, bytes, start, end): how many bytes were written.
Result<Value> write(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  Bytes output = TRY(bytes_of(runtime, call[2], call[3], call[4]));
  return size_value(TRY(write_text(runtime, text, codec_of(call[1]), output)));
}

// (text, bytes): [code units read, bytes written].
Result<Value> write_utf8(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  Utf8Progress done = TRY(encode_utf8(runtime, text, TRY(bytes_of(runtime, call[1]))));
  Value counts[] = {size_value(done.read), size_value(done.written)};
  return Array::create(runtime, counts);
}

// (bytes, codec, start, end)
Result<Value> decode(Runtime& runtime, const Call& call) {
  return read_text(runtime, TRY(bytes_of(runtime, call[0], call[2], call[3])), codec_of(call[1]));
}

// (bytes, start, end)
template <Result<bool> (*test)(Runtime&, std::span<const uint8_t>)>
Result<Value> test_bytes(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(test(runtime, TRY(bytes_of(runtime, call[0], call[1], call[2])))));
}

// (bytes): how many at the end start a character and may yet complete it.
Result<Value> unfinished_utf8(Runtime& runtime, const Call& call) {
  Bytes bytes = TRY(bytes_of(runtime, call[0]));
  return size_value(bytes.size() - whole_characters(bytes).size());
}

// (text): as `btoa`, but undefined for a character beyond Latin-1.
Result<Value> to_base64(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  if (text.is_wide()) {
    if (!text.fits_narrow()) return Value();
    text = TRY(String::try_create(runtime, text))->characters();
  }
  return read_text(runtime, {text.narrow(), text.length()}, Codec::Base64);
}

// (text): as `atob`, but undefined for what is not base64.
Result<Value> from_base64(Runtime& runtime, const Call& call) {
  Characters text = TRY(string_of(runtime, call[0]))->characters();
  // The decoder ends when its room does, so it gets more than it needs, and checks all the text.
  size_t room = size_t{text.length()} / 4 * 3 + 3;
  uint8_t* bytes = nullptr;
  String* string = TRY(String::allocate_narrow(runtime, room, bytes));
  builtins::Decoded done = builtins::decode_base64(
      runtime.limits(), text, {bytes, room}, Base64Alphabet::Standard, builtins::LastChunk::Loose);
  TRY(runtime.poll_for_stop());
  return done.fault == nullptr ? string->substring(0, done.written) : Value();
}

// (code point): how many columns of a terminal it takes.
Result<Value> columns_of(Runtime& runtime, const Call& call) {
  auto code = static_cast<UChar32>(clamp_index(call[0], UCHAR_MAX_VALUE, 0));
  constexpr uint32_t unspaced = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
  constexpr UChar32 soft_hyphen = 0xad;
  if ((U_GET_GC_MASK(code) & unspaced) != 0 && code != soft_hyphen) return Value::int32(0);
  int32_t width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  bool is_wide = width == U_EA_WIDE || width == U_EA_FULLWIDTH ||
                 u_hasBinaryProperty(code, UCHAR_EMOJI_PRESENTATION) != 0;
  return Value::int32(is_wide ? 2 : 1);
}

constexpr Primitive primitives[] = {
    {"byteLength", byte_length},
    {"columnsOf", columns_of},
    {"decode", decode},
    {"encode", encode},
    {"fromBase64", from_base64},
    {"isAscii", test_bytes<is_ascii>},
    {"isUtf8", test_bytes<is_utf8>},
    {"toBase64", to_base64},
    {"unfinishedUtf8", unfinished_utf8},
    {"write", write},
    {"writeUtf8", write_utf8},
};

}  // namespace

std::span<const Primitive> text_primitives() { return primitives; }

}  // namespace hunch::internal::web
