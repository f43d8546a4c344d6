// How the graph addresses the fields of cells.
#pragma once

#include "jit/ir/payloads.h"
#include "runtime/functions/function.h"
#include "runtime/functions/scope.h"
#include "runtime/language/generator.h"
#include "runtime/objects/array.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/bigint.h"
#include "runtime/watch/hierarchy.h"

namespace hunch::internal::jit::field {

using enum AbstractHeap;

constexpr MemoryAccess value(size_t offset, AbstractHeap heap) {
  return {static_cast<int32_t>(offset), MemoryType::Tagged, heap};
}

inline constexpr MemoryAccess flags = {Cell::flags_offset, MemoryType::Uint8, ObjectFlags};
inline constexpr MemoryAccess slots = {Object::slots_offset, MemoryType::Ref, SlotsPointer};
inline constexpr MemoryAccess elements = {Object::elements_offset, MemoryType::Ref,
                                          ElementsPointer};
inline constexpr MemoryAccess elements_length = {Elements::length_offset, MemoryType::Int32,
                                                 ElementsLength, MemoryAccess::IsLength};
inline constexpr MemoryAccess elements_capacity = {Elements::capacity_offset, MemoryType::Int32,
                                                   Immutable, MemoryAccess::IsLength};
inline constexpr MemoryAccess string_length = {String::length_offset, MemoryType::Int32, Immutable,
                                               MemoryAccess::IsLength};
inline constexpr MemoryAccess bigint_sign = {Cell::flags_offset, MemoryType::Uint8, Immutable};
inline constexpr MemoryAccess bigint_limb_count = {BigInt::limb_count_offset, MemoryType::Int32,
                                                   Immutable, MemoryAccess::IsLength};
inline constexpr MemoryAccess bigint_first_limb = {BigInt::limbs_offset, MemoryType::Word,
                                                   Immutable};
inline constexpr MemoryAccess view_data = {BufferView::data_offset, MemoryType::Word, BufferBounds};
inline constexpr MemoryAccess view_length = {BufferView::length_offset, MemoryType::Int32,
                                             BufferBounds, MemoryAccess::IsLength};
// Zero if the view is out of bounds, and seldom otherwise.
inline constexpr MemoryAccess view_data_low_half = {BufferView::data_offset, MemoryType::Int32,
                                                    BufferBounds};
inline constexpr MemoryAccess function_entry = {Callable::entry_offset, MemoryType::Word,
                                                Immutable};
inline constexpr MemoryAccess function_realm = value(Callable::realm_offset, Immutable);
inline constexpr MemoryAccess function_code = value(Function::code_offset, Immutable);
inline constexpr MemoryAccess function_scope = value(Function::scope_offset, Immutable);
inline constexpr MemoryAccess scope_parent = value(Scope::parent_offset, Immutable);
inline constexpr MemoryAccess scope_info = value(Scope::info_offset, Immutable);
inline constexpr MemoryAccess iterator_target = value(ArrayIterator::target_offset, InternalField);
inline constexpr MemoryAccess iterator_index = value(ArrayIterator::index_offset, InternalField);
inline constexpr MemoryAccess iterator_mode = value(ArrayIterator::mode_offset, Immutable);
inline constexpr MemoryAccess generator_registers =
    value(Generator::registers_offset, InternalField);
inline constexpr MemoryAccess generator_function = value(Generator::function_offset, Immutable);
inline constexpr MemoryAccess ancestry_count = {Ancestry::count_offset, MemoryType::Int32,
                                                Hierarchy};

// The base of these is the result of `ShapeOf`.
inline constexpr MemoryAccess shape_prototype = {Shape::prototype_offset, MemoryType::Int32,
                                                 Hierarchy, MemoryAccess::BaseIsRef};
inline constexpr MemoryAccess typed_slots = {Shape::typed_slots_offset, MemoryType::Int32,
                                             Hierarchy, MemoryAccess::BaseIsRef};
constexpr MemoryAccess leading_key(uint32_t slot) {
  return {static_cast<int32_t>(Shape::leading_keys_offset + slot * 4), MemoryType::Int32, Immutable,
          MemoryAccess::BaseIsRef};
}

constexpr MemoryAccess copied_ancestor(uint32_t depth) {
  return {static_cast<int32_t>(Shape::copied_ancestors_offset + (depth - 1) * 4), MemoryType::Int32,
          Hierarchy, MemoryAccess::BaseIsRef};
}
constexpr MemoryAccess ancestor(uint32_t depth) {
  return {static_cast<int32_t>(Ancestry::entries_offset + depth * 4), MemoryType::Int32, Hierarchy};
}
constexpr MemoryAccess element(uint32_t index = 0) {
  return value(Elements::values_offset + index * sizeof(Value), Element);
}
constexpr MemoryAccess scope_slot(uint32_t slot) {
  return value(Scope::slots_offset + slot * sizeof(Value), scope_slot_heap(slot));
}
constexpr MemoryAccess generator_field(bytecode::GeneratorField which) {
  return value(Generator::fields_offset + static_cast<size_t>(which) * sizeof(Value),
               InternalField);
}
constexpr MemoryAccess saved_register(uint32_t index) {
  return value(ValueArray::values_offset + index * sizeof(Value), InternalField);
}
// From the object or from its slots, as the location says.
inline MemoryAccess property(PropertyKey key, SlotLocation location) {
  return value(location.offset(), property_heap(CellRef<Cell>(key.name()).bits()));
}

}  // namespace hunch::internal::jit::field
