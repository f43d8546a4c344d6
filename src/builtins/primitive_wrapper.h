// What the built-ins for primitives share: wrapping one in an object, and unwrapping it.
#pragma once

#include "builtins/builtin.h"

namespace hunch::internal::builtins {

// The receiver's primitive, if the receiver passes `is_primitive` or is a wrapper of this kind.
inline Result<Value> this_primitive(Runtime& runtime, const Call& call,
                                    bool (Value::*is_primitive)() const, CellKind wrapper) {
  if ((call.this_value.*is_primitive)()) return call.this_value;
  if (!call.this_value.has_kind(wrapper)) return throw_incompatible_receiver(runtime, call);
  return static_cast<PrimitiveObject*>(call.this_value.as_object())->primitive;
}

inline Result<Value> wrap_if_constructing(Runtime& runtime, const Call& call, Value primitive,
                                          Intrinsic fallback) {
  if (!call.is_construct()) return primitive;
  Object* prototype = TRY(prototype_from_constructor(runtime, call.new_target, fallback));
  return PrimitiveObject::create(runtime, primitive, prototype);
}

// "Symbol(name)"
Result<String*> descriptive_string(Runtime& runtime, Symbol* symbol);

}  // namespace hunch::internal::builtins
