// The global functions that escape text, for the global object's table.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

Result<Value> decode_uri(Runtime& runtime, const Call& call);
Result<Value> decode_uri_component(Runtime& runtime, const Call& call);
Result<Value> encode_uri(Runtime& runtime, const Call& call);
Result<Value> encode_uri_component(Runtime& runtime, const Call& call);
Result<Value> escape(Runtime& runtime, const Call& call);
Result<Value> unescape(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
