// Whole instructions on any operands, for the interpreter's slow paths and for compiled code that
// does not speculate. Every parameter after the runtime is one word. Those that take a slot use it
// as a cache and keep it up to date; `code` is the function that it belongs to.
#pragma once

#include "feedback/slots.h"
#include "runtime/errors.h"
#include "runtime/functions/function.h"

namespace hunch::internal::generic {

Result<Value> get_named(Runtime&, FunctionCode* code, PropertySlot*, Value base, Cell* name);
Result<Value> get_super_named(Runtime&, FunctionCode* code, PropertySlot*, Value base, Cell* name,
                              Value receiver);
Result<Value> set_named(Runtime&, FunctionCode* code, PropertySlot*, Value base, Cell* name, Value);
Result<Value> define_named(Runtime&, FunctionCode* code, PropertySlot*, Value base, Cell* name,
                           Value);
Result<Value> get_keyed(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key);
Result<Value> set_keyed(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key, Value);
Result<Value> define_keyed(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key, Value);
Result<Value> has_property(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key);
Result<Value> get_private(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key);
Result<Value> set_private(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key, Value);
Result<Value> define_private(Runtime&, FunctionCode* code, KeyedSlot*, Value base, Value key,
                             Value);
Result<Value> get_global(Runtime&, FunctionCode* code, GlobalSlot*, Cell* name, uint32_t in_typeof);
Result<Value> set_global(Runtime&, FunctionCode* code, GlobalSlot*, Cell* name, Value);

Result<Value> instance_of(Runtime&, Value value, Value constructor);
Result<Value> to_number(Runtime&, Value);
Result<Value> to_property_key(Runtime&, Value);
Result<Value> to_this(Runtime&, Value);
Result<Value> throw_uninitialized(Runtime&, Cell* name);

// The shape that `NewObject` gives. Its keys are in inline slots, in order, unless there are more
// than fit.
Shape* object_literal_shape(Runtime&, FunctionCode* code, ValueSlot*, uint32_t layout);
Result<Value> new_object(Runtime&, Shape* shape, const Value* values, uint32_t count);
Result<Value> new_array(Runtime&, const Value* values, uint32_t count);
Result<Value> new_regexp(Runtime&, FunctionCode* code, ValueSlot*, Value pattern, Value flags);
Result<Value> get_template(Runtime&, FunctionCode* code, ValueSlot*, uint32_t index);

inline Result<void> require_constructor(Runtime& runtime, Value callee) {
  if (HUNCH_LIKELY(is_constructor(callee))) return {};
  return throw_subject_is_not(runtime, callee, "a constructor");
}
Result<Value> call_with_array(Runtime&, Value callee, Value this_value, Value array);
Result<Value> construct(Runtime&, Value callee, Value new_target, const Value* arguments,
                        uint32_t count);
Result<Value> construct_with_array(Runtime&, Value callee, Value new_target, Value array);

// The slot caches the lookup of Symbol.iterator, and for `iterator_close`, of `return`.
Result<Value> get_iterator(Runtime&, FunctionCode* code, PropertySlot*, Value iterable);
Result<Value> iterator_close(Runtime&, FunctionCode* code, PropertySlot*, Value iterator);

}  // namespace hunch::internal::generic
