// How a new string is laid out. It is inline for the files that implement `String`.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal {

inline String::String(Runtime& runtime, Tracing tracing, uint32_t length, uint8_t flags)
    : Cell(CellKind::String, tracing, CellRef<Shape>(runtime.string_shape).bits(), flags),
      length_(length) {}

inline size_t String::in_place_size(size_t length, bool is_wide) {
  return in_place_offset + (length << is_wide);
}

inline String* String::construct_in_place(Runtime& runtime, void* memory, uint32_t length,
                                          bool is_wide) {
  auto* string = new (memory) String(runtime, Tracing::None, length, is_wide ? Wide : 0);
  string->characters_ = string->in_place_characters<uint8_t>();
  return string;
}

}  // namespace hunch::internal
