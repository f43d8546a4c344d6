// The methods of Uint8Array that convert to and from base64 and hexadecimal.
#include "builtins/buffers/byte_codecs.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/views.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

Result<TypedArray*> this_bytes(Runtime& runtime, const Call& call) {
  if (call.this_value.has_kind(CellKind::Uint8Array)) return call.this_value.as<TypedArray>();
  return throw_incompatible_receiver(runtime, call);
}

Result<std::span<uint8_t>> bytes_of(Runtime& runtime, TypedArray* array) {
  TRY(require_in_bounds(runtime, array));
  return std::span(array->data(), array->length());
}

Result<String*> require_string(Runtime& runtime, Value value) {
  if (value.is_string()) return value.as_string()->flat();
  return throw_is_not(runtime, value, "a string");
}

Result<Value> get_option(Runtime& runtime, Value options, const char* name) {
  if (options.is_undefined()) return Value();
  if (!options.is_object()) return throw_is_not(runtime, options, "an object");
  return options.as_object()->get(runtime, PropertyKey::from_ascii(runtime, name));
}

// The choices are in the order of the enumerators, and the first is the default.
template <typename Choice>
Result<Choice> get_choice(Runtime& runtime, Value options, const char* name,
                          std::initializer_list<std::string_view> choices) {
  Value option = TRY(get_option(runtime, options, name));
  if (option.is_undefined()) return Choice{};
  for (const std::string_view& choice : choices) {
    if (option.is_string() && option.as_string()->equals(choice)) {
      return static_cast<Choice>(&choice - choices.begin());
    }
  }
  return throw_type_error(runtime, "Invalid option {}: {}", name, describe(option));
}

Result<Base64Alphabet> get_alphabet(Runtime& runtime, Value options) {
  return get_choice<Base64Alphabet>(runtime, options, "alphabet", {"base64", "base64url"});
}

// The arguments of a method that decodes base64.
struct Base64Input {
  String* text;
  Base64Alphabet alphabet;
  LastChunk last_chunk;

  static Result<Base64Input> from(Runtime& runtime, const Call& call) {
    String* string = TRY(require_string(runtime, call[0]));
    Base64Alphabet digits = TRY(get_alphabet(runtime, call[1]));
    LastChunk ending = TRY(get_choice<LastChunk>(runtime, call[1], "lastChunkHandling",
                                                 {"loose", "strict", "stop-before-partial"}));
    return Base64Input{string, digits, ending};
  }

  Result<Decoded> decode(Runtime& runtime, std::span<uint8_t> output) const {
    Decoded decoded =
        decode_base64(runtime.limits(), text->characters(), output, alphabet, last_chunk);
    TRY(runtime.poll_for_stop());
    if (decoded.fault == nullptr) return decoded;
    return throw_syntax_error(runtime, "Invalid base64 string: {}", decoded.fault);
  }
};

Result<Decoded> decode_hex_or_throw(Runtime& runtime, String* text, std::span<uint8_t> output) {
  Decoded decoded = decode_hex(runtime.limits(), text->characters(), output);
  TRY(runtime.poll_for_stop());
  if (decoded.fault == nullptr) return decoded;
  return throw_syntax_error(runtime, "Invalid hexadecimal string: {}", decoded.fault);
}

Value report_progress(Runtime& runtime, Decoded decoded) {
  Object* report = Object::create(runtime);
  report->define_directly(PropertyKey::from_ascii(runtime, "read"), index_value(decoded.read));
  report->define_directly(PropertyKey::from_ascii(runtime, "written"),
                          index_value(decoded.written));
  return report;
}

}  // namespace

Result<Value> bytes_from_base64(Runtime& runtime, const Call& call) {
  Base64Input input = TRY(Base64Input::from(runtime, call));
  // With room to spare, decoding goes on to the end of the text.
  size_t room = size_t{input.text->length()} / 4 * 3 + 3;
  ArrayBuffer* scratch = TRY(ArrayBuffer::create(runtime, room));
  size_t length = TRY(input.decode(runtime, {scratch->data(), room})).written;
  ArrayBuffer* buffer = TRY(scratch->transfer(runtime, length, std::nullopt));
  Object* prototype = intrinsic(runtime, Intrinsic::Uint8ArrayPrototype);
  return BufferView::create(runtime, CellKind::Uint8Array, prototype, buffer, 0, length);
}

Result<Value> bytes_set_from_base64(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_bytes(runtime, call));
  Base64Input input = TRY(Base64Input::from(runtime, call));
  Decoded decoded = TRY(input.decode(runtime, TRY(bytes_of(runtime, array))));
  keep_alive(array);
  return report_progress(runtime, decoded);
}

Result<Value> bytes_to_base64(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_bytes(runtime, call));
  Base64Alphabet alphabet = TRY(get_alphabet(runtime, call[0]));
  bool is_padded = !to_boolean(TRY(get_option(runtime, call[0], "omitPadding")));
  std::span bytes = TRY(bytes_of(runtime, array));
  size_t length = base64_length(bytes.size(), is_padded);
  uint8_t* characters = nullptr;
  String* text = TRY(String::allocate_narrow(runtime, length, characters));
  TRY(in_pieces(runtime, bytes.size(), [&](size_t begin, size_t end) {
    std::span piece(characters + begin / 3 * 4, base64_length(end - begin, is_padded));
    encode_base64(bytes.subspan(begin, end - begin), piece, alphabet);
  }));
  keep_alive(array);
  return text;
}

Result<Value> bytes_from_hex(Runtime& runtime, const Call& call) {
  String* text = TRY(require_string(runtime, call[0]));
  TypedArray* array = TRY(TypedArray::create(runtime, CellKind::Uint8Array, text->length() / 2));
  TRY(decode_hex_or_throw(runtime, text, {array->data(), array->length()}));
  return array;
}

Result<Value> bytes_set_from_hex(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_bytes(runtime, call));
  String* text = TRY(require_string(runtime, call[0]));
  Decoded decoded = TRY(decode_hex_or_throw(runtime, text, TRY(bytes_of(runtime, array))));
  keep_alive(array);
  return report_progress(runtime, decoded);
}

Result<Value> bytes_to_hex(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_bytes(runtime, call));
  std::span bytes = TRY(bytes_of(runtime, array));
  uint8_t* characters = nullptr;
  String* text = TRY(String::allocate_narrow(runtime, 2 * bytes.size(), characters));
  TRY(in_pieces(runtime, bytes.size(), [&](size_t begin, size_t end) {
    encode_hex(bytes.subspan(begin, end - begin), characters + 2 * begin);
  }));
  keep_alive(array);
  return text;
}

}  // namespace hunch::internal::builtins
