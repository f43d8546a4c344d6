// What a site does when its own records have no answer.
#include "feedback/inline_cache.h"

#include "runtime/objects/named_properties.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal {

namespace {

// Planning would make the transition, and keep an object that is used as a map from becoming one.
bool would_become_dictionary(Shape* shape, PropertyKey key, Access access) {
  return (access == Access::Set || access == Access::Define) &&
         (shape->property_count() >= Shape::max_computed_keys ||
          NamedProperties::is_crowded(shape)) &&
         !shape->find(key).exists && shape->find_transition(key) == nullptr;
}

// Code for many shapes or keys at once cannot test each field's type, so these do without one.
void drop_field_type(Runtime& runtime, AccessRecord& record) {
  if (record.action != Action::StoreTyped) return;
  record.field.get(&runtime)->give_up_field_type("code that handles many shapes assigned it");
  record.action = Action::StoreOwn;
  record.field = {};
}

}  // namespace

AccessRecord learn_record(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                          Cell* name, Access access) {
  PropertyKey key = PropertyKey::from_name(name);
  // More objects will come with a shared lazy shape, so that one needs a record of its own.
  if (base.is_object() && base.as_object()->shape()->is_private()) {
    base.as_object()->install_lazy_properties(key);
  }
  AccessRecord record = plan_access(runtime, code->realm, shape_for(runtime, base), key, access);
  slot->add(code, record);
  if (slot->record_count() >= PropertySlot::min_shapes_for_family) {
    for (uint32_t i = 0; i < slot->record_count(); i++) drop_field_type(runtime, slot->record(i));
  }
  return record;
}

AccessRecord find_shared_record(Runtime& runtime, Realm* realm, Shape* shape, Cell* name,
                                Access access, bool is_computed) {
  PropertyKey key = PropertyKey::from_name(name);
  if (shape->is_private()) {
    return plan_access(runtime, realm, shape, key, access, RecordUse::Once);
  }
  auto& cache = runtime.service<MegamorphicCache>();
  if (const AccessRecord* record = cache.find(shape, name, access)) return *record;

  if (is_computed && would_become_dictionary(shape, key, access)) {
    return {.shape = shape, .action = Action::Generic};
  }
  AccessRecord record = is_computed ? MegamorphicCache::plan(runtime, realm, shape, key, access)
                                    : plan_access(runtime, realm, shape, key, access);
  drop_field_type(runtime, record);
  // What a primitive inherits depends on the realm.
  if (!shape->is_primitive()) cache.add(record, name, access);
  return record;
}

AccessRecord find_record(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                         Cell* name, Access access) {
  if ((slot->bits & KeyedSlot::ManyNames) == 0) {
    if (!slot->name) {
      slot->name = name;
      slot->bits |= KeyedSlot::OneName;
      feedback_barrier(code);
    }
    if (slot->name == name) return find_record(runtime, code, &slot->names, base, name, access);
    slot->bits = (slot->bits & ~KeyedSlot::OneName) | KeyedSlot::ManyNames;
  }
  Shape* shape = shape_for(runtime, base);
  AccessRecord record = find_shared_record(runtime, code->realm, shape, name, access, true);
  if (shape->is_private()) {
    slot->bits |= KeyedSlot::PrivateShape;
  } else {
    slot->bits |= KeyedSlot::SharedShape;
    if (record.action == Action::Missing || record.is_inherited())
      slot->bits |= KeyedSlot::NameWasNotOwn;
  }
  return record;
}

void record_missing_element(FunctionCode* code, KeyedSlot* slot, Shape* shape) {
  slot->bits |= KeyedSlot::MissingElement;
  if (slot->names.find(shape) == nullptr && (slot->names.flags & PropertySlot::Megamorphic) == 0) {
    slot->names.add(code, {.shape = shape, .action = Action::Generic});
  }
}

}  // namespace hunch::internal
