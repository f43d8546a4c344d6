// Reads and writes the common kinds of typed array in place, and records what a site saw of them.
#pragma once

#include "interpreter/machine.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::interpreter {

template <typename Element>
HUNCH_IN_LOOP Element& element_at(TypedArray* array, uint32_t index) {
  return reinterpret_cast<Element*>(array->data())[index];
}

// A NaN from a buffer could have any bits.
HUNCH_IN_LOOP Value box_float(double number) {
  return Value::from_double(HUNCH_LIKELY(number == number) ? number : __builtin_nan(""));
}

// The index is in bounds. The hole if the kind is a rare one.
HUNCH_IN_LOOP Value try_load_typed(KeyedSlot* slot, TypedArray* array, uint32_t index) {
  CellKind kind = array->kind();
  slot->bits |= KeyedSlot::bit_for(kind);
  if (kind == CellKind::Int32Array) return Value::int32(element_at<int32_t>(array, index));
  if (kind <= CellKind::Uint8ClampedArray) {
    if (kind == CellKind::Int8Array) return Value::int32(element_at<int8_t>(array, index));
    return Value::int32(element_at<uint8_t>(array, index));
  }
  if (kind == CellKind::Float32Array) return box_float(element_at<float>(array, index));
  if (kind == CellKind::Float64Array) return box_float(element_at<double>(array, index));
  if (kind == CellKind::Uint16Array) return Value::int32(element_at<uint16_t>(array, index));
  if (kind == CellKind::Int16Array) return Value::int32(element_at<int16_t>(array, index));
  if (kind != CellKind::Uint32Array) return Value::hole();
  Value value = Value::integer(element_at<uint32_t>(array, index));
  if (!value.is_int32()) slot->bits |= KeyedSlot::WideResult;
  return value;
}

// The index is in bounds. False if the kind is a rare one, or the value needs more conversion.
HUNCH_IN_LOOP bool try_store_typed(KeyedSlot* slot, TypedArray* array, uint32_t index,
                                   Value value) {
  CellKind kind = array->kind();
  slot->bits |= KeyedSlot::bit_for(kind);
  if (kind == CellKind::Float32Array || kind == CellKind::Float64Array) {
    if (!value.is_number()) return false;
    if (!value.is_int32()) slot->bits |= KeyedSlot::StoredDouble;
    if (kind == CellKind::Float64Array) {
      element_at<double>(array, index) = value.as_number();
    } else {
      element_at<float>(array, index) = static_cast<float>(value.as_number());
    }
    return true;
  }
  if (!value.is_int32()) return false;
  if (kind == CellKind::Int32Array || kind == CellKind::Uint32Array) {
    element_at<int32_t>(array, index) = value.as_int32();
  } else if (kind <= CellKind::Uint8Array) {
    element_at<uint8_t>(array, index) = value.as_int32();
  } else if (kind == CellKind::Uint8ClampedArray) {
    element_at<uint8_t>(array, index) = std::clamp(value.as_int32(), 0, 255);
  } else if (kind <= CellKind::Uint16Array) {
    element_at<uint16_t>(array, index) = value.as_int32();
  } else {
    return false;
  }
  return true;
}

}  // namespace hunch::internal::interpreter
