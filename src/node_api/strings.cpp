// Node-API's functions that make strings and read them.
#include "api/short_text.h"
#include "node_api/entry.h"
#include "runtime/long_work.h"
#include "runtime/values/utf8.h"

namespace hunch::internal::node_api {

Result<String*> string_from_utf8(Runtime& runtime, std::string_view text) {
  if (text.size() <= 1 && Characters(text).is_ascii()) return String::create(runtime, text);
  return decode_utf8(runtime, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

Result<PropertyKey> key_from_utf8(Runtime& runtime, std::string_view text) {
  if (text.size() <= Heap::largest_inline_size && Characters(text).is_ascii()) {
    return PropertyKey::from_ascii(runtime, text);
  }
  return PropertyKey::from_string(TRY(string_from_utf8(runtime, text)));
}

namespace {

Result<String*> string_from_units(Runtime& runtime, Characters text) {
  return String::try_create(runtime, text);
}

enum class Use : uint8_t { Value, Key };

template <auto decode, Use use = Use::Value, typename Char>
[[gnu::noinline]] napi_status create_string(napi_env handle, const Char* units, size_t length,
                                            napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    std::optional text = text_of(units, length);
    REQUIRE(text && result != nullptr);
    REQUIRE_OR(text->size() <= String::max_length, napi_generic_failure);
    String* string = TRY(decode(env.runtime, *text));
    return env.give(use == Use::Key ? string->intern() : string, result);
  });
}

// For an encoding that has ASCII in common with Latin-1.
template <auto decode>
napi_status create_narrow_string(napi_env handle, const char* text, size_t length,
                                 napi_value* result) {
  constexpr size_t header_size = sizeof(String) - sizeof(CellRef<Cell>);
  if (text == nullptr || result == nullptr)
    return create_string<decode>(handle, text, length, result);
  if (length == NAPI_AUTO_LENGTH) length = std::strlen(text);
  // Shorter strings are shared.
  bool is_small = length >= 2 && length <= Heap::largest_inline_size;
  Environment* env = is_small ? find_with_free_cell(handle, header_size + length) : nullptr;
  if (env == nullptr || !is_short_ascii(text, length)) {
    return create_string<decode>(handle, text, length, result);
  }
  uint8_t* characters = nullptr;
  String* string = String::allocate_narrow(env->runtime, length, characters).value();
  copy_short(characters, text, length);
  return env->succeed_with(string, result);
}

// The engine's strings own their characters, so it takes the copy that Node-API allows.
template <typename Char>
napi_status copy_external_string(napi_env handle, Char* units, size_t length,
                                 napi_finalize finalize, void* hint, napi_value* result,
                                 bool* is_copied) {
  napi_status status = create_string<string_from_units>(handle, units, length, result);
  if (status != napi_ok) return status;
  if (is_copied != nullptr) *is_copied = true;
  if (finalize != nullptr) finalize(handle, units, hint);
  return napi_ok;
}

// `Unit` is `uint8_t` or `char16_t`. Without a buffer, the result is the length that it would take.
template <bool is_utf8, typename Unit>
Result<size_t> write_text(Runtime& runtime, Characters text, Unit* buffer, size_t size) {
  if (buffer == nullptr) {
    if constexpr (is_utf8) return utf8_length(runtime, text);
    return text.length();
  }
  if (size == 0) return 0;
  size_t written = 0;
  if constexpr (is_utf8) {
    written = TRY(encode_utf8(runtime, text, {buffer, size - 1})).written;
  } else {
    written = std::min<size_t>(text.length(), size - 1);
    text.slice(0, written).copy_to(buffer);
  }
  buffer[written] = 0;
  return written;
}

template <bool is_utf8, typename Unit>
[[gnu::noinline]] napi_status read_any_string(napi_env handle, napi_value value, Unit* buffer,
                                              size_t size, size_t* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    String* string = CELL_OF(String, value, napi_string_expected);
    REQUIRE(buffer != nullptr || result != nullptr);
    Characters text = TRY(string->flat())->characters();
    size_t length = TRY(write_text<is_utf8>(env.runtime, text, buffer, size));
    if (result != nullptr) *result = length;
    return napi_ok;
  });
}

// A flat string that is done in one piece cannot fail, and takes no entry into the engine.
template <bool is_utf8, typename Unit>
[[gnu::noinline]] napi_status read_string(napi_env handle, napi_value value, Unit* buffer,
                                          size_t size, size_t* result) {
  Environment* env = Environment::find(handle);
  String* string = env != nullptr ? env->handles.find_as<String>(value) : nullptr;
  if (string == nullptr || string->is_rope() || string->length() >= items_in_piece ||
      (buffer == nullptr && result == nullptr)) {
    return read_any_string<is_utf8>(handle, value, buffer, size, result);
  }
  size_t length = write_text<is_utf8>(env->runtime, string->characters(), buffer, size).value();
  if (result != nullptr) *result = length;
  return env->last_status = napi_ok;
}

// The commonest of all: a few words of ASCII that fit.
template <bool is_utf8>
napi_status read_narrow_string(napi_env handle, napi_value value, char* text, size_t size,
                               size_t* result) {
  auto* buffer = reinterpret_cast<uint8_t*>(text);
  Environment* env = Environment::find(handle);
  String* string = env != nullptr ? env->handles.find_as<String>(value) : nullptr;
  if (string == nullptr || string->is_rope() || string->is_wide() ||
      string->length() > longest_short_text || buffer == nullptr || string->length() >= size ||
      !copy_short(buffer, string->characters().narrow(), string->length())) {
    return read_string<is_utf8>(handle, value, buffer, size, result);
  }
  buffer[string->length()] = 0;
  if (result != nullptr) *result = string->length();
  return env->last_status = napi_ok;
}

}  // namespace
}  // namespace hunch::internal::node_api

using namespace hunch::internal::node_api;

napi_status napi_create_string_latin1(napi_env handle, const char* text, size_t length,
                                      napi_value* result) {
  return create_narrow_string<string_from_units>(handle, text, length, result);
}

napi_status napi_create_string_utf8(napi_env handle, const char* text, size_t length,
                                    napi_value* result) {
  return create_narrow_string<string_from_utf8>(handle, text, length, result);
}

napi_status napi_create_string_utf16(napi_env handle, const char16_t* text, size_t length,
                                     napi_value* result) {
  return create_string<string_from_units>(handle, text, length, result);
}

napi_status node_api_create_property_key_latin1(napi_env handle, const char* text, size_t length,
                                                napi_value* result) {
  return create_string<string_from_units, Use::Key>(handle, text, length, result);
}

napi_status node_api_create_property_key_utf8(napi_env handle, const char* text, size_t length,
                                              napi_value* result) {
  return create_string<string_from_utf8, Use::Key>(handle, text, length, result);
}

napi_status node_api_create_property_key_utf16(napi_env handle, const char16_t* text, size_t length,
                                               napi_value* result) {
  return create_string<string_from_units, Use::Key>(handle, text, length, result);
}

napi_status node_api_create_external_string_latin1(napi_env handle, char* text, size_t length,
                                                   napi_finalize finalize, void* hint,
                                                   napi_value* result, bool* is_copied) {
  return copy_external_string(handle, text, length, finalize, hint, result, is_copied);
}

napi_status node_api_create_external_string_utf16(napi_env handle, char16_t* text, size_t length,
                                                  napi_finalize finalize, void* hint,
                                                  napi_value* result, bool* is_copied) {
  return copy_external_string(handle, text, length, finalize, hint, result, is_copied);
}

napi_status napi_get_value_string_latin1(napi_env handle, napi_value value, char* buffer,
                                         size_t size, size_t* result) {
  return read_narrow_string<false>(handle, value, buffer, size, result);
}

napi_status napi_get_value_string_utf8(napi_env handle, napi_value value, char* buffer, size_t size,
                                       size_t* result) {
  return read_narrow_string<true>(handle, value, buffer, size, result);
}

napi_status napi_get_value_string_utf16(napi_env handle, napi_value value, char16_t* buffer,
                                        size_t size, size_t* result) {
  return read_string<false>(handle, value, buffer, size, result);
}
