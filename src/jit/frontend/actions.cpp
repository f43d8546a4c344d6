#include "jit/frontend/actions.h"

#include "jit/frontend/calls.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/field_types.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

void grow_slots(Object* object, Shape* shape) { object->grow_slots_for(shape); }

void call_accessor(Builder& builder, const PropertyAccess& property, Node* function) {
  CallOperands site = {.callee = function, .this_value = property.receiver};
  if (property.value != nullptr) site.arguments.push_back(property.value);
  call(builder, std::move(site));
}

void call_own_accessor(Builder& builder, const PropertyAccess& property, SlotLocation location) {
  Writer& writer = builder.writer;
  Node* accessor = writer.load(slot_base(writer, property.base, location),
                               field::property(property.key, location), Type::Internal);
  size_t offset = property.value ? offsetof(Accessor, setter) : offsetof(Accessor, getter);
  Node* function = writer.load(accessor, field::value(offset, AbstractHeap::Immutable));
  writer.forbid(writer.same(function, writer.undefined()), DeoptReason::WrongType,
                Guess::HasAccessorFunction);
  call_accessor(builder, property, function);
}

void store_property(Builder& builder, const PropertyAccess& property, const AccessRecord& record) {
  Writer& writer = builder.writer;
  Node* value = record.action == Action::StoreTyped
                    ? fit_to_field(builder, property.value, record.field.get(&builder.runtime))
                    : property.value;
  writer.store(slot_base(writer, property.base, record.location()),
               field::property(property.key, record.location()), value);
  builder.produce();
}

void add_property(Builder& builder, const PropertyAccess& property, const AccessRecord& record) {
  Writer& writer = builder.writer;
  Node* object = writer.tagged(property.base);
  Shape* from = record.shape.get(&builder.runtime);
  Shape* to = record.field.get(&builder.runtime);
  Node* value = fit_to_field(builder, property.value, to);
  if (record.action == Action::AddOwnAndGrow) {
    uint32_t capacity = to->out_of_line_capacity();
    if (from->out_of_line_capacity() == 0) {
      uint64_t header = Cell::header_bits(capacity, CellKind::ValueArray, 0, Tracing::Words);
      size_t size = ValueArray::values_offset + capacity * sizeof(Value);
      writer.store(object, field::slots, writer.allocate(header, size, Type::Internal));
    } else {
      Effects effects = {MayCollect | Required, all_heaps, set_of(AbstractHeap::SlotsPointer)};
      writer.call_helper(HELPER(grow_slots, effects), {object, writer.constant(to)});
    }
  }
  MemoryAccess slot = field::property(property.key, record.location());
  slot.flags |= MemoryAccess::Initializes;
  writer.store(slot_base(writer, object, record.location()), slot, value);
  writer.transition(object, from, to);
  builder.produce();
}

}  // namespace

bool can_lower(Builder& builder, const PropertyAccess& property, const AccessRecord& record) {
  switch (record.action) {
    case Action::Generic:
      return false;
    case Action::CallInheritedAccessor:
      // Assigning without a setter throws in strict code.
      return property.value == nullptr ||
             !record.lookup.get(&builder.runtime)->value().as<Accessor>()->setter.is_undefined();
    case Action::CallOwnAccessor:
      return builder.may_guess(Guess::HasAccessorFunction);
    case Action::ArrayLength:
      return builder.may_guess(Guess::DenseArray);
    default:
      return true;
  }
}

void lower_action(Builder& builder, const PropertyAccess& property, const AccessRecord& record,
                  std::span<Shape* const> shapes) {
  Writer& writer = builder.writer;
  if (!writer.is_reachable()) return;
  Lookup* lookup = record.lookup.get(&builder.runtime);
  builder.compilation.assume(lookup);
  if (property.access == Access::Has || property.access == Access::HasOwn)
    return builder.produce(writer.boolean(record.action != Action::Missing));
  switch (record.action) {
    case Action::LoadOwn:
      return builder.produce(load_field(builder, property, record.location(), shapes));
    case Action::LoadInherited:
    case Action::CallInheritedAccessor:
      return access_through(builder, property, lookup);
    case Action::Missing:
      return builder.produce(writer.undefined());
    case Action::ArrayLength:
      return builder.produce(array_length(writer, property.base, Guess::DenseArray));
    case Action::StringLength:
      return builder.produce(string_length(writer, property.base));
    case Action::StoreOwn:
    case Action::StoreTyped:
      return store_property(builder, property, record);
    case Action::AddOwn:
    case Action::AddOwnAndGrow:
      return add_property(builder, property, record);
    case Action::CallOwnAccessor:
      return call_own_accessor(builder, property, record.location());
    case Action::Generic:
      HUNCH_UNREACHABLE();
  }
}

void access_through(Builder& builder, const PropertyAccess& property, Lookup* lookup) {
  Writer& writer = builder.writer;
  builder.compilation.assume(lookup);
  if (property.access == Access::Has) return builder.produce(writer.boolean(lookup->is_found()));
  if (!lookup->is_found()) return builder.produce(writer.undefined());
  if ((lookup->attributes() & IsAccessor) == 0)
    return builder.produce(load_through(builder, lookup));
  auto* accessor = lookup->value().as<Accessor>();
  Value function = property.value != nullptr ? accessor->setter : accessor->getter;
  if (function.is_undefined()) return builder.produce(writer.undefined());
  call_accessor(builder, property, writer.constant(function));
}

Node* load_through(Builder& builder, Lookup* lookup) {
  Writer& writer = builder.writer;
  builder.compilation.assume(lookup);
  BindingState state =
      builder.has(Feature::ConstantBindings) ? lookup->state() : BindingState::Anything;
  if (state == BindingState::Constant) return writer.constant(lookup->value());
  Node* base = slot_base(writer, writer.constant(lookup->holder()), lookup->location());
  MemoryAccess slot = field::property(lookup->key(), lookup->location());
  if (state == BindingState::Anything) return writer.load(base, slot);
  return load_closure_of(builder, lookup->value().as<Function>()->code, base, slot);
}

Node* load_closure_of(Builder& builder, FunctionCode* code, Node* base, MemoryAccess binding) {
  Node* closure = builder.writer.load(base, binding, Type::Callable);
  builder.knowledge(closure).code = code;
  return closure;
}

Node* slot_base(Writer& writer, Node* object, SlotLocation location) {
  object = writer.tagged(object);
  return location.is_in_object() ? object : writer.load(object, field::slots);
}

std::pair<Node*, Node*> locate_slot(Writer& writer, Node* object, Node* location) {
  Node* slots = writer.load(object, field::slots);
  Node* is_out_of_line = writer.add(Op::Int32AnyBits, {location, writer.int32(1)});
  return {writer.select(is_out_of_line, slots, object),
          writer.add(Op::Uint32ShiftRight, {location, writer.int32(3)})};
}

}  // namespace hunch::internal::jit
