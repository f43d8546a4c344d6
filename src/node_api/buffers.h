// Array buffers and their views, for the shell's `Buffer` as well.
#pragma once

#include "node_api/environment.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal::node_api {

// Over the finalizer's data, which is finalized once no buffer uses it.
Result<ArrayBuffer*> create_external_buffer(Environment& env, size_t length,
                                            const Finalizer& finalizer);
// Any other buffer is shared.
inline ArrayBuffer* as_unshared_buffer(Value value) {
  return value.has_kind(CellKind::ArrayBuffer) ? value.as<ArrayBuffer>() : nullptr;
}

}  // namespace hunch::internal::node_api
