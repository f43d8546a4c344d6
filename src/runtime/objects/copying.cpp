// Copies one object's properties to another, as a spread does.
#include <algorithm>

#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

// The shape that an object of one shape takes when it gains all the keys of another. The latest
// answers are kept until the next collection.
class CopiedShapes final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::CopiedShapes;
  explicit CopiedShapes(Runtime& runtime) {}

  // Null unless the transitions exist, which also shows that the target lacks the keys.
  Shape* find(Shape* target, Shape* source) {
    uint64_t key = uint64_t{CellRef<Shape>(target).bits()} << 32 | CellRef<Shape>(source).bits();
    Recent& recent = recent_[key * 0x9e37'79b9'7f4a'7c15 >> (64 - recent_bits)];
    if (HUNCH_LIKELY(recent.key == key)) return recent.shape;
    for (const PropertyEntry& entry : source->properties()) {
      target = target->find_transition(entry.key());
      if (target == nullptr) return nullptr;
    }
    recent = {key, target};
    return target;
  }

  void drop_dead_roots(Tracer& tracer) override { recent_ = {}; }

 private:
  static constexpr int recent_bits = 6;
  struct Recent {
    uint64_t key;
    Shape* shape;
  };
  std::array<Recent, 1 << recent_bits> recent_ = {};
};

// The usual case: a plain source whose every slot is copied, in order.
bool try_append_slots(Runtime& runtime, Object* target, Object* source) {
  Shape* from = source->shape();
  if (source->kind() != CellKind::Object || !from->lists_its_slots() || may_have_elements(source) ||
      target->shape()->is_private() || target->shape()->may_have_typed_fields()) {
    return false;
  }
  Shape* shape = runtime.service<CopiedShapes>().find(target->shape(), from);
  if (shape == nullptr) return false;
  uint32_t first = target->shape()->property_count();
  if (shape->property_count() > shape->layout().inline_slots) target->grow_slots_for(shape);
  target->set_shape(shape);
  for (uint32_t i = 0, count = from->property_count(); i < count; i++)
    target->set_slot(shape->location_of_slot(first + i), source->slot(from->location_of_slot(i)));
  return true;
}

// Adds the entries of the source with one change of shape. False, with nothing copied, unless the
// transitions exist, which also shows that the target lacks the keys.
bool try_add_at_once(Object* target, Object* source, std::span<const PropertyEntry> entries,
                     auto is_copied) {
  Shape* shape = target->shape();
  uint32_t index = shape->property_count();
  for (const PropertyEntry& entry : entries) {
    if (!is_copied(entry)) continue;
    shape = shape->find_transition(entry.key());
    if (shape == nullptr) return false;
    shape->widen_to_admit(source->slot(entry.location));
  }
  if (shape == target->shape()) return true;
  target->grow_slots_for(shape);
  target->set_shape(shape);
  for (const PropertyEntry& entry : entries) {
    if (is_copied(entry))
      target->set_slot(shape->location_of_slot(index++), source->slot(entry.location));
  }
  return true;
}

// False, with nothing copied, if a getter would have to run or the keys be taken one by one.
bool try_copy_slots(Object* target, Object* source, std::span<const PropertyKey> excluded) {
  if (exotic_kinds.contains(source->kind()) || source->shape()->has_lazy_table()) return false;
  std::span<const PropertyEntry> entries = source->shape()->properties();
  auto is_copied = [&](const PropertyEntry& entry) {
    return !entry.is_deleted() && (entry.attributes & Enumerable) && !entry.key().is_private() &&
           std::ranges::find(excluded, entry.key()) == excluded.end();
  };
  for (const PropertyEntry& entry : entries) {
    if ((entry.attributes & IsAccessor) && is_copied(entry)) return false;
  }
  if (may_have_elements(source) && (std::ranges::any_of(excluded, &PropertyKey::is_index) ||
                                    !IndexedProperties(target).try_copy_all(source))) {
    return false;
  }
  if (try_add_at_once(target, source, entries, is_copied)) return true;
  bool was_empty = target->shape()->property_count() == 0;
  uint32_t max_keys =
      source->shape()->is_private() ? Shape::max_computed_keys : Shape::max_shared_keys;
  for (const PropertyEntry& entry : entries) {
    if (!is_copied(entry)) continue;
    Value value = source->slot(entry.location);
    if (was_empty) {
      NamedProperties(target).add(entry.key(), value, DefaultAttributes, max_keys);
    } else {
      target->define_directly(entry.key(), value);
    }
  }
  return true;
}

}  // namespace

Result<void> copy_data_properties(Runtime& runtime, Object* target, Value source,
                                  std::span<const PropertyKey> excluded) {
  if (source.is_nullish()) return {};
  Object* object = source.is_object() ? source.as_object() : TRY(to_object(runtime, source));
  if (excluded.empty() && try_append_slots(runtime, target, object)) return {};
  if (try_copy_slots(target, object, excluded)) return {};
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    if (std::ranges::find(excluded, key) != excluded.end()) continue;
    if (!TRY(is_enumerable(runtime, object, key))) continue;
    TRY(target->create_data_property(runtime, key, TRY(object->get(runtime, key))));
  }
  return {};
}

}  // namespace hunch::internal
