// The primitives that the library is written over, as methods of its `native` object.
//
// A script can change the built-ins that the library uses, and so what the library passes here.
// No primitive trusts its arguments.
#pragma once

#include <span>

#include "builtins/builtin.h"

namespace hunch::internal::web {

struct Primitive {
  const char* name;
  Entry entry;
};

std::span<const Primitive> byte_primitives();
std::span<const Primitive> clone_primitives();
std::span<const Primitive> converter_primitives();
std::span<const Primitive> text_primitives();
std::span<const Primitive> url_primitives();
std::span<const Primitive> value_primitives();

// Each primitive captures this key, which no script can see. See clone.cpp.
inline PropertyKey cloner_key(const Call& call) { return capture(call, 0).as<Symbol>(); }
// And these, which are filled in as they are needed: one for each `CellKind`.
inline ValueArray* class_names(const Call& call) { return capture(call, 1).as<ValueArray>(); }

// None of the following runs script, so bytes stay where they are while the rest is read.

// A number, brought into [0, limit]. Anything else gives the fallback.
size_t clamp_index(Value value, size_t limit, size_t fallback);
// The part of a buffer or a view between two byte offsets, which may be left out.
Result<std::span<uint8_t>> bytes_of(Runtime& runtime, Value source, Value start = {},
                                    Value end = {});
// Flattened.
inline Result<String*> string_of(Runtime& runtime, Value value) {
  if (!value.is_string()) return throw_is_not(runtime, value, "a string");
  return value.as_string()->flat();
}

}  // namespace hunch::internal::web
