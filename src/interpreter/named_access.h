// Executes access records. An empty record stands for a nullish base, and is `Generic`.
#pragma once

#include "runtime/functions/call.h"
#include "runtime/functions/function_code.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/watch/access_plan.h"

namespace hunch::internal::interpreter {

// How a getter or a setter is called.
using AccessorCall = Result<Value> (*)(Runtime&, Value accessor, Value receiver,
                                       std::span<const Value> arguments);

inline Accessor* accessor_of(Runtime& runtime, AccessRecord record, Value base) {
  Value holder = record.action == Action::CallOwnAccessor
                     ? base.as_object()->slot(record.location())
                     : record.lookup.get_or_zeros(&runtime)->value();
  return holder.as<Accessor>();
}

inline OnRefusal on_refusal_in(FunctionCode* code) {
  return code->bytecode()->is_strict ? OnRefusal::Throw : OnRefusal::ReturnFalse;
}

template <AccessorCall call>
Result<Value> load_by_record(Runtime& runtime, AccessRecord record, Value base, Cell* name,
                             Value receiver) {
  if (record.action == Action::LoadOwn) return base.as_object()->slot(record.location());
  if (record.action == Action::LoadInherited) return record.lookup.get_or_zeros(&runtime)->value();
  if (record.action == Action::Missing) return Value();
  if (record.calls_accessor()) {
    Value getter = accessor_of(runtime, record, base)->getter;
    return getter.is_undefined() ? getter : call(runtime, getter, receiver, {});
  }
  if (record.action == Action::ArrayLength) return Value::integer(base.as<Array>()->length());
  if (record.action == Action::StringLength) return Value::int32(base.as_string()->length());
  PropertyKey key = PropertyKey::from_name(name);
  if (base.is_object()) return base.as_object()->get(runtime, key, receiver);
  return get_property(runtime, base, key);
}

// False unless the record stores or adds.
inline bool try_store_by_record(AccessRecord record, Value base, Value value) {
  if (record.action != Action::StoreOwn) {
    if (record.action != Action::StoreTyped && !record.adds()) return false;
    Shape* field = record.field.get_or_zeros(base.as_cell());
    if (record.action == Action::AddOwnAndGrow) base.as_object()->grow_slots_for(field);
    field->widen_to_admit(value);
    if (record.adds()) base.as_object()->set_shape(field);
  }
  base.as_object()->set_slot(record.location(), value);
  return true;
}

template <AccessorCall call>
Result<Value> set_by_record(Runtime& runtime, FunctionCode* code, AccessRecord record, Value base,
                            Cell* name, Value value) {
  if (try_store_by_record(record, base, value)) return Value();
  if (record.calls_accessor()) {
    Value setter = accessor_of(runtime, record, base)->setter;
    if (!setter.is_undefined()) return call(runtime, setter, base, {&value, 1});
  }
  TRY(set_property(runtime, base, PropertyKey::from_name(name), value, on_refusal_in(code)));
  return Value();
}

}  // namespace hunch::internal::interpreter
