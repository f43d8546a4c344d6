// Reads the arguments of primitives.
#include "web/native.h"

#include "runtime/objects/typed_array.h"

namespace hunch::internal::web {

size_t clamp_index(Value value, size_t limit, size_t fallback) {
  if (!value.is_number()) return fallback;
  double number = value.as_number();
  return number > 0 ? static_cast<size_t>(std::min(number, static_cast<double>(limit))) : 0;
}

Result<std::span<uint8_t>> bytes_of(Runtime& runtime, Value source, Value start, Value end) {
  std::span<uint8_t> bytes;
  if (auto* array = source.as_if<TypedArray>()) {
    bytes = {array->data(), array->byte_length()};
  } else if (auto* view = source.as_if<DataView>()) {
    bytes = {view->data(), view->length()};
  } else if (auto* buffer = source.as_if<ArrayBuffer>()) {
    bytes = {buffer->data(), buffer->byte_length()};
  } else {
    return throw_is_not(runtime, source, "an ArrayBuffer or a view of one");
  }
  bytes = bytes.first(clamp_index(end, bytes.size(), bytes.size()));
  return bytes.subspan(clamp_index(start, bytes.size(), 0));
}

}  // namespace hunch::internal::web
