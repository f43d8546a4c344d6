// Lowers the action of an access record, once its guard has passed.
#include "jit/build/builder.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

void grow_slots(Object* object, Shape* shape) { object->grow_slots_for(shape); }

MemoryAccess accessor_field(const PropertyAccess& property) {
  return field::value(property.value ? offsetof(Accessor, setter) : offsetof(Accessor, getter),
                      AbstractHeap::Immutable);
}

}  // namespace

bool Builder::can_lower(const PropertyAccess& property, const AccessRecord& record) const {
  switch (record.action) {
    case Action::Generic:
      return false;
    case Action::CallInheritedAccessor:
      // Assigning without a setter throws in strict code.
      return property.value == nullptr ||
             !record.lookup.get(&runtime_)->value().as<Accessor>()->setter.is_undefined();
    case Action::CallOwnAccessor:
    case Action::ArrayLength:
      return failures() < 2;  // these have guards of their own
    default:
      return true;
  }
}

Node* Builder::slot_base(Node* object, SlotLocation location) {
  object = writer_.tagged(object);
  return location.is_in_object() ? object : writer_.load(object, field::slots);
}

void Builder::lower_action(const PropertyAccess& property, const AccessRecord& record) {
  if (!writer_.is_reachable()) return;
  Lookup* lookup = record.lookup.get(&runtime_);
  compilation_.assume(lookup);
  if (property.access == Access::Has)
    return produce(writer_.boolean(record.action != Action::Missing));
  MemoryAccess slot = field::property(property.key, record.location());
  switch (record.action) {
    case Action::LoadOwn:
      return produce(writer_.load(slot_base(property.base, record.location()), slot));
    case Action::LoadInherited:
    case Action::CallInheritedAccessor:
      return access_through(property, lookup);
    case Action::Missing:
      return produce(writer_.undefined());
    case Action::ArrayLength:
      return produce(array_length(property.base));
    case Action::StringLength:
      return produce(string_length(property.base));
    case Action::StoreOwn:
      writer_.store(slot_base(property.base, record.location()), slot, property.value);
      return produce();
    case Action::AddOwn:
    case Action::AddOwnAndGrow:
      return add_property(property, record);
    case Action::CallOwnAccessor: {
      Node* accessor =
          writer_.load(slot_base(property.base, record.location()), slot, Type::Internal);
      Node* function = writer_.load(accessor, accessor_field(property));
      writer_.guard(writer_.same(function, writer_.undefined()), DeoptReason::WrongType, false);
      return call_accessor(property, function);
    }
    case Action::Generic:
      HUNCH_UNREACHABLE();
  }
}

void Builder::access_through(const PropertyAccess& property, Lookup* lookup) {
  compilation_.assume(lookup);
  if (property.access == Access::Has) return produce(writer_.boolean(lookup->is_found()));
  if (!lookup->is_found()) return produce(writer_.undefined());
  if ((lookup->attributes() & IsAccessor) == 0) return produce(load_through(lookup, property.key));
  auto* accessor = lookup->value().as<Accessor>();
  Value function = property.value != nullptr ? accessor->setter : accessor->getter;
  if (function.is_undefined()) return produce(writer_.undefined());
  call_accessor(property, writer_.constant(function));
}

void Builder::call_accessor(const PropertyAccess& property, Node* function) {
  CallOperands site = {.callee = function, .this_value = property.receiver};
  if (property.value != nullptr) site.arguments.push_back(property.value);
  call(std::move(site));
}

Node* Builder::load_through(Lookup* lookup, PropertyKey key) {
  compilation_.assume(lookup);
  BindingState state = has(Feature::ConstantBindings) ? lookup->state() : BindingState::Anything;
  if (state == BindingState::Constant) return writer_.constant(lookup->value());
  Node* base = slot_base(writer_.constant(lookup->holder()), lookup->location());
  return note_binding(writer_.load(base, field::property(key, lookup->location())), state,
                      lookup->value());
}

Node* Builder::note_binding(Node* load, BindingState state, Value current) {
  if (state == BindingState::SameCode) {
    load->type = Type::Callable;
    knowledge(load).code = current.as<Function>()->code;
  }
  return load;
}

void Builder::add_property(const PropertyAccess& property, const AccessRecord& record) {
  Node* object = writer_.tagged(property.base);
  Shape* from = record.shape.get(&runtime_);
  Shape* to = record.new_shape.get(&runtime_);
  if (record.action == Action::AddOwnAndGrow) {
    uint32_t capacity = to->out_of_line_capacity();
    if (from->out_of_line_capacity() == 0) {
      uint64_t header = Cell::header_bits(capacity, CellKind::ValueArray, 0, Tracing::Words);
      size_t size = ValueArray::values_offset + capacity * sizeof(Value);
      writer_.store(object, field::slots, writer_.allocate(header, size, Type::Internal));
    } else {
      Effects effects = {MayCollect | Required, all_heaps, set_of(AbstractHeap::SlotsPointer)};
      writer_.call_helper(HELPER(grow_slots, effects), {object, writer_.constant(to)});
    }
  }
  MemoryAccess slot = field::property(property.key, record.location());
  slot.flags |= MemoryAccess::Initializes;
  writer_.store(slot_base(object, record.location()), slot, property.value);
  writer_.transition(object, from, to);
  produce();
}

}  // namespace hunch::internal::jit
