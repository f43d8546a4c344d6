// Adds, replaces and removes named properties, on shared shapes for as long as that is cheap.
#include "runtime/objects/named_properties.h"

#include <algorithm>

#include "runtime/objects/property_table.h"
#include "runtime/watch/changes.h"
#include "runtime/watch/watch.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

constexpr uint8_t lazy_flags = Shape::HasLazyProperties | Shape::HasLazyTable;
constexpr uint8_t any_cache = Shape::CachedPresence | Shape::CachedAbsence;
// Changing one attribute on shared shapes follows a transition for every key.
constexpr uint32_t max_rebuilt_keys = 64;

}  // namespace

uint8_t NamedProperties::lasting_flags() const {
  return shape()->flags_ & (Shape::Watched | Shape::NotExtensible | lazy_flags);
}

void NamedProperties::change_shape(Shape* next) {
  Shape* previous = shape();
  object_->set_shape(next);
  previous->note_left();
}

// The shared shape with the object's keys in the same slots, below another root or with other
// attributes for one key.
Shape* NamedProperties::rebuild_on(Shape* root, PropertyKey changed_key, Attributes attributes) {
  Shape* result = root;
  for (const PropertyEntry& entry : shape()->properties()) {
    if (entry.key() == changed_key) {
      result = result->with_property(entry.key(), attributes);
      result->give_up_field_type("it was redefined");
    } else {
      result = result->with_property(entry.key(), entry.attributes);
      result->widen_to_admit(object_->slot(entry.location));
    }
  }
  return shape()->is_extensible() ? result : result->restricted(NoAttributes);
}

// A private shape hands its table and its watch state on to the one that replaces it.
void NamedProperties::take_private_shape(Object* prototype, uint8_t flags) {
  Shape* previous = shape();
  PropertyTable* properties = table();
  if (!previous->is_private()) {
    uint32_t count = previous->property_count();
    properties =
        count != 0 ? PropertyTable::create(runtime_, previous->properties(), count) : nullptr;
  }
  WatchState* state = previous->watch_state();
  if (state == nullptr && (flags & Shape::Watched)) {
    state = make<WatchState>(runtime_);
    state->is_analysed = prototype != nullptr && prototype->shape()->watch_state()->is_analysed;
    object_->flags_ |= Object::GuardedElements;
  }
  Shape* next = Shape::create(runtime_, prototype, previous->layout(), flags | Shape::Private);
  next->property_count_ = previous->property_count_;
  next->table_ = properties;
  next->watch_state_ = state;
  if (prototype == previous->prototype()) next->share_ancestry_of(previous);
  write_barrier(next);
  change_shape(next);
}

void NamedProperties::prepare_change_in_place(uint8_t noticed_by) {
  if (!shape()->is_private() || (shape()->flags_ & noticed_by)) {
    take_private_shape(shape()->prototype(), lasting_flags());
  }
  shape()->enumerable_names_ = {};
}

void NamedProperties::resize_table(uint32_t capacity) {
  PropertyTable* previous = table();
  PropertyTable* resized = PropertyTable::create(runtime_, shape()->properties(), capacity);
  if (previous != nullptr) resized->first_free_slot = previous->first_free_slot;
  shape()->table_ = resized;
  write_barrier(shape());
}

void NamedProperties::reserve_out_of_line(uint32_t count) {
  ValueArray* previous = object_->slots_.get_or_zeros(object_);
  if (previous->size() >= count) return;
  ValueArray* larger = ValueArray::create(runtime_, out_of_line_capacity_for(count));
  std::ranges::copy(previous->span(), larger->data());
  object_->slots_ = larger;
  write_barrier(object_);
}

SlotLocation NamedProperties::take_free_slot() {
  if (table()->first_free_slot != 0) {
    SlotLocation location = SlotLocation::from_bits(table()->first_free_slot);
    table()->first_free_slot = object_->slot(location).as_int32();
    return location;
  }
  uint32_t index = shape()->property_count();
  if (index >= shape()->inline_slots_) reserve_out_of_line(index - shape()->inline_slots_ + 1);
  return shape()->location_of_slot(index);
}

bool NamedProperties::is_crowded(const Shape* shape) {
  Cell* transitions = shape->transitions_.get(shape);
  return transitions != nullptr && !is<Shape>(transitions) &&
         static_cast<WeakTable*>(transitions)->is_crowded();
}

void NamedProperties::add(PropertyKey key, Value value, Attributes attributes,
                          uint32_t max_shared_keys) {
  HUNCH_ASSERT(!shape()->has_lazy_properties());
  uint32_t count = shape()->property_count();
  if (!shape()->is_private()) {
    Shape* next = shape()->find_transition(key, attributes);
    bool is_from_data = max_shared_keys == Shape::max_computed_keys;
    if (next == nullptr && count < max_shared_keys && !(is_from_data && is_crowded(shape())))
      next = shape()->with_property(key, attributes);
    if (next != nullptr) {
      object_->grow_slots_for(next);
      next->widen_to_admit(value);
      object_->set_shape(next);
      object_->set_slot(next->location_of_slot(count), value);
      return;
    }
  }

  prepare_change_in_place(Shape::CachedAbsence);
  if (table() == nullptr || table()->size() == table()->capacity()) {
    resize_table(count + count / 2 + 1);
  }
  SlotLocation location = take_free_slot();
  table()->append({key.name(), location, attributes});
  shape()->property_count_++;
  object_->set_slot(location, value);
  note_key_arrived(shape(), key);
  break_lookups(runtime_, object_, key, "the property was added");
}

void NamedProperties::note_assignment(PropertyKey key, Value old_value, Value new_value) {
  PropertyEntry* entry = table()->find(key.name());
  bool is_noticed = entry->history.record_assignment(old_value, new_value);
  // Initializing causes no wear, but a lookup that saw the earlier value took that for a constant.
  bool was_constant =
      entry->history.state() == BindingState::Constant || (entry->attributes & IsAccessor);
  if (is_noticed || (was_constant && old_value != new_value)) {
    break_lookups(runtime_, object_, key, "the property was assigned");
  }
  // Its methods are likely to be added next, and would waste the inline slots of its own class.
  if (key == runtime_.names.prototype && object_->kind() == CellKind::Function &&
      new_value.is_object()) {
    watch_object(runtime_, new_value.as_object());
  }
}

void NamedProperties::replace(PropertyKey key, PropertyInfo info, Value value,
                              Attributes attributes) {
  if (attributes != info.attributes) {
    if (!shape()->is_private() && shape()->property_count() <= max_rebuilt_keys) {
      Shape* root = shape();
      while (root->parent_) root = root->parent_.get(root);
      change_shape(rebuild_on(root, key, attributes));
    } else {
      prepare_change_in_place(Shape::CachedPresence);
      table()->find(key.name())->attributes = attributes;
      break_lookups(runtime_, object_, key, "the property was reconfigured");
    }
  }
  if (Shape* field = shape()->typed_field_at(info.location)) field->widen_to_admit(value);
  Value old_value = object_->slot(info.location);
  object_->set_slot(info.location, value);
  if (shape()->is_watched()) note_assignment(key, old_value, value);
}

void NamedProperties::remove(PropertyKey key, PropertyInfo info) {
  if (!shape()->is_private() && shape()->last_key() == key.name()) {
    change_shape(shape()->parent_.get(object_));
    object_->set_slot(info.location, Value::undefined());
    return;
  }
  prepare_change_in_place(Shape::CachedPresence);
  break_lookups(runtime_, object_, key, "the property was deleted");
  table()->find(key.name())->name = nullptr;
  object_->set_slot(info.location, Value::int32(static_cast<int32_t>(table()->first_free_slot)));
  table()->first_free_slot = info.location.bits();
  uint32_t count = --shape()->property_count_;
  if (table()->capacity() > 32 && count < table()->capacity() / 8) resize_table(count * 2);
}

void NamedProperties::prevent_extensions(Attributes removed_from_all) {
  auto is_affected = [&](const PropertyEntry& entry) {
    return !entry.is_deleted() && (entry.attributes & removed_from_all) &&
           !entry.key().is_private();
  };
  if (!shape()->is_extensible() && std::ranges::none_of(shape()->properties(), is_affected)) return;
  object_->flags_ |= Object::GuardedElements;
  if (!shape()->is_private()) return change_shape(shape()->restricted(removed_from_all));

  prepare_change_in_place(any_cache);
  shape()->flags_ |= Shape::NotExtensible;
  if (table() == nullptr) return;
  for (PropertyEntry& entry : table()->entries()) {
    if (!is_affected(entry)) continue;
    entry.attributes = without(entry.attributes, removed_from_all);
    break_lookups(runtime_, object_, entry.key(), "the object was sealed or frozen");
  }
}

void NamedProperties::set_prototype(Object* prototype) {
  if (!shape()->is_private() && shape()->property_count() <= max_rebuilt_keys) {
    Shape::Layout layout = shape()->layout();
    change_shape(rebuild_on(
        Shape::root(runtime_, prototype, layout.kind, layout.class_size, layout.inline_slots)));
    return;
  }
  take_private_shape(prototype, lasting_flags());
  note_shape_arrived(shape());
  if (shape()->is_watched()) note_prototype_replaced(object_);
}

void NamedProperties::watch(uint8_t flags) {
  take_private_shape(shape()->prototype(), lasting_flags() | Shape::Watched | flags);
}

void NamedProperties::end_laziness(bool should_watch) {
  if (should_watch || shape()->is_private()) {
    take_private_shape(shape()->prototype(), Shape::Watched);
    return;
  }
  Shape::Layout layout = shape()->layout();
  change_shape(Shape::root(runtime_, shape()->prototype(), layout.kind, layout.class_size));
}

void Object::grow_slots_for(Shape* shape) {
  NamedProperties(this).reserve_out_of_line(shape->out_of_line_capacity());
}

void Object::define_directly(PropertyKey key, Value value, Attributes attributes) {
  install_lazy_properties();
  PropertyInfo info = shape()->find(key);
  if (info.exists) {
    NamedProperties(this).replace(key, info, value, attributes);
  } else {
    NamedProperties(this).add(key, value, attributes);
  }
}

}  // namespace hunch::internal
