// Reads and writes the common kinds of typed array in place, and records what a site saw of them.
#pragma once

#include "interpreter/machine.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal::interpreter {

template <typename Element>
HUNCH_IN_LOOP Value load_typed(KeyedSlot* slot, const Element* element) {
  if constexpr (!is_common_element<Element>) {
    return Value::hole();
  } else if constexpr (is_float_element<Element>) {
    double number = *element;  // a NaN from a buffer could have any bits
    return Value::from_double(HUNCH_LIKELY(number == number) ? number : __builtin_nan(""));
  } else {
    Value value = Value::integer(static_cast<int64_t>(*element));
    if (!value.is_int32()) slot->bits |= KeyedSlot::WideResult;
    return value;
  }
}

template <typename Element>
HUNCH_IN_LOOP bool store_typed(KeyedSlot* slot, Element* element, Value value) {
  if constexpr (!is_common_element<Element>) {
    return false;
  } else if constexpr (is_float_element<Element>) {
    if (!value.is_number()) return false;
    if (!value.is_int32()) slot->bits |= KeyedSlot::StoredDouble;
    *element = static_cast<Element>(value.as_number());
  } else {
    if (!value.is_int32()) return false;
    int32_t number = value.as_int32();
    if (std::is_same_v<Element, ClampedByte>) number = std::clamp(number, 0, 255);
    *element = static_cast<Element>(number);
  }
  return true;
}

// The index is in bounds. The hole if the kind is a rare one.
HUNCH_IN_LOOP Value try_load_typed(KeyedSlot* slot, TypedArray* array, uint32_t index) {
  slot->bits |= KeyedSlot::bit_for(array->kind());
  return with_element_type(array->kind(), [=]<typename Element>(Element) {
    return load_typed(slot, reinterpret_cast<Element*>(array->data()) + index);
  });
}

// The index is in bounds. False if the kind is a rare one, or the value needs more conversion.
HUNCH_IN_LOOP bool try_store_typed(KeyedSlot* slot, TypedArray* array, uint32_t index,
                                   Value value) {
  slot->bits |= KeyedSlot::bit_for(array->kind());
  return with_element_type(array->kind(), [=]<typename Element>(Element) {
    return store_typed(slot, reinterpret_cast<Element*>(array->data()) + index, value);
  });
}

}  // namespace hunch::internal::interpreter
