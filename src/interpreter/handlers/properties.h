// Handlers for properties and elements.
#pragma once

#include "interpreter/generic_ops.h"
#include "interpreter/slow_paths.h"
#include "interpreter/typed_elements.h"

namespace hunch::internal::interpreter {

// Tries a slot's first four records.
HUNCH_IN_LOOP bool find_quickly(const PropertySlot* slot, Value base, const AccessRecord*& record) {
  if (HUNCH_UNLIKELY(!base.is_cell())) return false;
  CellRef<Shape> shape = *reinterpret_cast<const CellRef<Shape>*>(base.as_cell());
  record = slot->first_records;
  if (HUNCH_LIKELY(record->shape == shape)) return true;
  if ((++record)->shape == shape) return true;
  // Without such records, this reads zeros.
  record = slot->more_records.get_or_zeros(slot)->records;
  return record->shape == shape || (++record)->shape == shape;
}

// False if the slot has no quick answer.
HUNCH_IN_LOOP bool try_load(Runtime& runtime, const PropertySlot* slot, Value base, Value& result) {
  const AccessRecord* record = nullptr;
  if (HUNCH_UNLIKELY(!find_quickly(slot, base, record))) return false;
  auto* object = static_cast<Object*>(base.as_cell());
  if (HUNCH_LIKELY(record->action == Action::LoadOwn)) {
    result = object->slot(record->location());
    return true;
  }
  if (record->action == Action::LoadInherited) {
    Lookup* lookup = record->lookup.get_or_zeros(&runtime);
    if (HUNCH_UNLIKELY(!lookup->is_valid())) return false;
    result = lookup->value();
    return true;
  }
  if (record->action == Action::ArrayLength) {
    result = Value::int32(object->elements()->length());
    return !object->has_flags(Object::Sparse);
  }
  if (record->action == Action::Missing) {
    result = {};
    return record->is_valid(&runtime);
  }
  if (record->action != Action::StringLength) return false;
  result = Value::int32(base.as_string()->length());
  return true;
}

HUNCH_IN_LOOP bool try_store(Runtime& runtime, const PropertySlot* slot, Value base, Value value) {
  const AccessRecord* record = nullptr;
  if (HUNCH_UNLIKELY(!find_quickly(slot, base, record))) return false;
  auto* object = static_cast<Object*>(base.as_cell());
  if (record->action != Action::StoreOwn) {
    bool adds = record->action == Action::AddOwn;
    if (HUNCH_UNLIKELY(adds ? !record->is_valid(&runtime) : record->action != Action::StoreTyped))
      return false;
    Shape* field = record->field.get_or_zeros(&runtime);
    if (HUNCH_UNLIKELY(!field->admits(value))) return false;
    if (adds) object->set_shape(field);
  }
  object->set_slot(record->location(), value);
  return true;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetNamed> step) {
  Value base = step.in(1);
  auto* slot = step.slot<PropertySlot>();
  Value result;
  if (HUNCH_LIKELY(try_load(step.machine.runtime, slot, base, result))) return step.finish(result);
  return step.finish_or_enter(
      get_named_in_loop(step.call_out(), step.code(), slot, base, step.name(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetSuperNamed> step) {
  return step.finish_or_throw(generic::get_super_named(step.call_out(), step.code(),
                                                       step.slot<PropertySlot>(), step.in(1),
                                                       step.name(3), step.in(2)));
}

template <Op op>
  requires one_of<op, Op::SetNamed, Op::DefineNamed>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value base = step.in(0);
  Value value = step.in(2);
  auto* slot = step.template slot<PropertySlot>();
  if (HUNCH_LIKELY(try_store(step.machine.runtime, slot, base, value))) return step.next();
  constexpr auto store = op == Op::SetNamed ? set_named_in_loop : generic::define_named;
  return step.finish_or_enter(store(step.call_out(), step.code(), slot, base, step.name(1), value));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetKeyed> step) {
  Value base = step.in(1);
  Value key = step.in(2);
  auto* slot = step.slot<KeyedSlot>();
  if (HUNCH_LIKELY(key.is_int32() && base.is_object())) {
    auto index = static_cast<uint32_t>(key.as_int32());
    if (auto* array = as_if<TypedArray>(base.as_cell())) {
      Value value = index < array->length() ? try_load_typed(slot, array, index) : Value::hole();
      if (HUNCH_LIKELY(!value.is_hole())) return step.finish(value);
    } else if (Value value = base.as_object()->dense_element(index);
               HUNCH_LIKELY(!value.is_hole())) {
      slot->bits |= KeyedSlot::DenseElement;
      return step.finish(value);
    }
  }
  return step.finish_or_throw(generic::get_keyed(step.call_out(), step.code(), slot, base, key));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::SetKeyed> step) {
  Value base = step.in(0);
  Value key = step.in(1);
  Value value = step.in(2);
  auto* slot = step.slot<KeyedSlot>();
  if (HUNCH_LIKELY(key.is_int32() && base.is_object())) {
    auto index = static_cast<uint32_t>(key.as_int32());
    Object* object = base.as_object();
    if (auto* array = as_if<TypedArray>(object)) {
      if (HUNCH_LIKELY(index < array->length() && try_store_typed(slot, array, index, value))) {
        return step.next();
      }
    } else if (HUNCH_LIKELY(!object->dense_element(index).is_hole() &&
                            !object->has_flags(Object::FrozenElements))) {
      slot->bits |= KeyedSlot::DenseElement;
      object->elements()->set(index, value);
      return step.next();
    }
  }
  return step.finish_or_throw(
      generic::set_keyed(step.call_out(), step.code(), slot, base, key, value));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::DefineKeyed> step) {
  return step.finish_or_throw(generic::define_keyed(
      step.call_out(), step.code(), step.slot<KeyedSlot>(), step.in(0), step.in(1), step.in(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::HasProperty> step) {
  return step.finish_or_throw(generic::has_property(
      step.call_out(), step.code(), step.slot<KeyedSlot>(), step.in(2), step.in(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetPrivate> step) {
  Value base = step.in(1);
  Value key = step.in(2);
  auto* slot = step.slot<KeyedSlot>();
  Value result;
  if (slot->name == key.as_cell() && try_load(step.machine.runtime, &slot->names, base, result)) {
    return step.finish(result);
  }
  return step.finish_or_throw(generic::get_private(step.call_out(), step.code(), slot, base, key));
}

template <Op op>
  requires one_of<op, Op::SetPrivate, Op::DefinePrivate>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value base = step.in(0);
  Value key = step.in(1);
  Value value = step.in(2);
  auto* slot = step.template slot<KeyedSlot>();
  if (slot->name == key.as_cell() && try_store(step.machine.runtime, &slot->names, base, value)) {
    return step.next();
  }
  constexpr auto store = op == Op::SetPrivate ? generic::set_private : generic::define_private;
  return step.finish_or_throw(store(step.call_out(), step.code(), slot, base, key, value));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetPrototype> step) {
  return step.finish(Value::cell_or_null(step.in(1).as_object()->shape()->prototype()));
}

}  // namespace hunch::internal::interpreter
