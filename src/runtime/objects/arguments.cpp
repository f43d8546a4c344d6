// Makes arguments objects, and ties the mapped ones to their parameters.
#include "runtime/objects/arguments.h"

#include <algorithm>

#include "runtime/functions/function.h"
#include "runtime/functions/scope.h"
#include "runtime/realm.h"

namespace hunch::internal {
namespace {

enum InlineSlot : uint32_t { Length, Callee, Iterator, InlineSlotCount };
constexpr int attribute_bits = 4;

Shape* cached_shape(Runtime& runtime, RealmSlot slot, CellKind kind, uint32_t class_size,
                    Attributes callee_attributes) {
  Realm& realm = runtime.realm();
  if (auto* shape = realm.slot<Shape>(slot)) return shape;
  Object* prototype = realm.intrinsic(Intrinsic::ObjectPrototype);
  return realm.set_slot(slot, Shape::root(runtime, prototype, kind, class_size, InlineSlotCount)
                                  ->with_property(runtime.names.length, MethodAttributes)
                                  ->with_property(runtime.names.callee, callee_attributes)
                                  ->with_property(runtime.symbols.iterator, MethodAttributes));
}

Accessor* strict_callee(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* accessor = realm.slot<Accessor>(RealmSlot::StrictCalleeAccessor)) return accessor;
  Value thrower = realm.intrinsic(Intrinsic::ThrowTypeError);
  return realm.set_slot(RealmSlot::StrictCalleeAccessor, make<Accessor>(runtime, thrower, thrower));
}

Value map_entry(uint32_t scope_slot, Attributes attributes) {
  return Value::int32(static_cast<int32_t>(scope_slot << attribute_bits | attributes));
}

}  // namespace

Shape* arguments_shape(Runtime& runtime, bool is_sloppy) {
  RealmSlot slot = is_sloppy ? RealmSlot::SloppyArgumentsShape : RealmSlot::StrictArgumentsShape;
  return cached_shape(runtime, slot, CellKind::Arguments, sizeof(Object),
                      is_sloppy ? MethodAttributes : IsAccessor);
}

Result<Object*> create_arguments(Runtime& runtime, Function* callee, bool is_sloppy,
                                 std::span<const Value> values) {
  Shape* shape = arguments_shape(runtime, is_sloppy);
  Value callee_value = is_sloppy ? Value(callee) : Value(strict_callee(runtime));
  Elements* elements = values.empty() ? nullptr : TRY(Elements::create(runtime, values));
  auto* arguments = make_object<Object>(runtime, shape);
  arguments->set_elements(elements);
  arguments->set_slot(shape->location_of_slot(Length),
                      Value::int32(static_cast<int32_t>(values.size())));
  arguments->set_slot(shape->location_of_slot(Callee), callee_value);
  arguments->set_slot(shape->location_of_slot(Iterator),
                      intrinsic(runtime, Intrinsic::ArrayValues));
  return arguments;
}

MappedArguments* create_mapped_arguments(Runtime& runtime, Object* arguments, Scope* scope,
                                         std::span<const Value> slots) {
  Elements* elements = arguments->elements();
  uint32_t count = std::min<size_t>(slots.size(), elements->length());
  ValueArray* map = ValueArray::create(runtime, count);
  for (uint32_t index = 0; index < count; index++) {
    auto slot = static_cast<int32_t>(slots[index].as_number());
    if (slot < 0) continue;
    map->set(index, map_entry(slot, DefaultAttributes));
    elements->set(index, Value::hole());
  }
  Shape* shape = cached_shape(runtime, RealmSlot::MappedArgumentsShape, CellKind::MappedArguments,
                              sizeof(MappedArguments), MethodAttributes);
  auto* mapped = make_object<MappedArguments>(runtime, shape, scope, map);
  if (elements->length() != 0) mapped->set_elements(elements);
  for (uint32_t slot = 0; slot < InlineSlotCount; slot++) {
    mapped->set_slot(shape->location_of_slot(slot),
                     arguments->slot(arguments->shape()->location_of_slot(slot)));
  }
  return mapped;
}

uint32_t MappedArguments::scope_slot(uint32_t index) const {
  return map_->at(index).as_int32() >> attribute_bits;
}

Value MappedArguments::mapped_value(uint32_t index) const { return scope_->at(scope_slot(index)); }

Attributes MappedArguments::mapped_attributes(uint32_t index) const {
  return static_cast<Attributes>(map_->at(index).as_int32() & ((1 << attribute_bits) - 1));
}

void MappedArguments::set_mapped(uint32_t index, Value value, Attributes attributes) {
  map_->set(index, map_entry(scope_slot(index), attributes));
  scope_->assign(scope_slot(index), value);
}

}  // namespace hunch::internal
