// Finds the field of a slot, and widens its type.
#include "runtime/objects/field_type.h"

#include "runtime/objects/shape.h"
#include "runtime/watch/assumption.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal {
namespace {

FieldType narrowest_type_of(Value value) {
  if (value.is_number()) return value.is_int32() ? FieldType::Int32 : FieldType::Number;
  if (value.is_boolean()) return FieldType::Boolean;
  if (!value.is_cell()) return FieldType::Anything;
  return shape_of(value.as_cell())->is_private() ? FieldType::Cell : FieldType::OneShape;
}

// For a value that the type does not admit.
FieldType widened_for(Value value, FieldType type) {
  if (type == FieldType::Unset) return narrowest_type_of(value);
  if (type == FieldType::Int32 && value.is_number()) return FieldType::Number;
  if (type == FieldType::OneShape && value.is_cell()) return FieldType::Cell;
  return FieldType::Anything;
}

}  // namespace

Shape* Shape::search_typed_field(SlotLocation location) {
  uint32_t slot = location.is_in_object() ? (location.offset() - class_size_) / sizeof(Value)
                                          : inline_slots_ + location.offset() / sizeof(Value) - 1;
  if (slot >= std::min(property_count_, max_typed_fields) || (typed_slots_ >> slot & 1) == 0)
    return nullptr;
  Shape* field = this;
  while (field->parent_.get(this)->property_count_ > slot) field = field->parent_.get(this);
  return field;
}

void Shape::widen_field_for(Value value) {
  FieldType wider = widened_for(value, field_type_);
  if (wider == FieldType::Anything) return give_up_field_type("it was given another type of value");
  break_field_assumption("it was given another type of value");
  field_type_ = wider;
  field_shape_ = wider == FieldType::OneShape ? shape_of(value.as_cell()) : nullptr;
  write_barrier(this);
}

void Shape::give_up_field_type(std::string_view reason) {
  if (field_type_ == FieldType::Anything) return;
  Runtime& runtime = Runtime::of(this);
  Heap::DeferCollection defer(runtime.heap);
  break_field_assumption(reason);
  field_type_ = FieldType::Anything;
  field_shape_ = {};
  ShapeList tree = {this};
  for (size_t i = 0; i < tree.size(); i++) {
    Shape* shape = tree[i];
    if (runtime.heap.is_condemned(shape)) continue;
    shape->typed_slots_ &= ~(1u << (property_count_ - 1));
    // Its entry would go on turning stores away.
    if (shape->method_table_)
      MethodTable::clear_entry(runtime, shape, PropertyKey::from_name(last_key()));
    shape->list_transitions(tree);
  }
}

Assumption* Shape::watch_field_type() {
  HUNCH_ASSERT(field_type_ != FieldType::Anything);
  if (!field_assumption_) {
    field_assumption_ = Assumption::create(Runtime::of(this), Assumption::Kind::FieldType, this,
                                           PropertyKey::from_name(last_key()));
    write_barrier(this);
  }
  return field_assumption_.get(this);
}

void Shape::break_field_assumption(std::string_view reason) {
  if (Assumption* assumption = field_assumption_.get(this)) {
    field_assumption_ = {};
    assumption->break_because(reason);
  }
}

}  // namespace hunch::internal
