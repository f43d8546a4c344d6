// What the functions of Object and Reflect share.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

// The first argument, which must be an object.
Result<Object*> target_of(Runtime& runtime, const Call& call);

struct TargetAndKey {
  Object* target = nullptr;
  PropertyKey key;
};
Result<TargetAndKey> target_and_key(Runtime& runtime, const Call& call);

// A TypeError unless it is an object or null.
Result<void> require_prototype(Runtime& runtime, Value prototype);

// Undefined if there is no such property.
Result<Value> own_descriptor_object(Runtime& runtime, Object* object, PropertyKey key);

enum class KeyTypes : uint8_t { Strings, Symbols, Both };
Result<Value> own_keys_array(Runtime& runtime, Object* object, KeyTypes types);

}  // namespace hunch::internal::builtins
