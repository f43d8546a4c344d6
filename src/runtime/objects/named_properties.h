// Every change to an object's shape and slots. It asks no questions: the internal methods have
// decided that the change is allowed. It runs no script, and tells runtime/watch what it does.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

class NamedProperties {
 public:
  static constexpr uint32_t max_count = 1u << 24;

  explicit NamedProperties(Object* object) : runtime_(Runtime::of(object)), object_(object) {}

  // Whether the shape has so many transitions that keys which come from data should get no more.
  static bool is_crowded(const Shape* shape);

  // The object lacks the key, and has no lazy properties. It makes no new shared shape with more
  // than `max_shared_keys`.
  void add(PropertyKey key, Value value, Attributes attributes,
           uint32_t max_shared_keys = Shape::max_shared_keys);
  // `info` is what the shape says of the key.
  void replace(PropertyKey key, PropertyInfo info, Value value, Attributes attributes);
  void remove(PropertyKey key, PropertyInfo info);

  // The object has no lazy properties.
  void prevent_extensions(Attributes removed_from_all);
  void set_prototype(Object* prototype);

  // Gives an unwatched object a private, watched shape that has these flags too.
  void watch(uint8_t flags = 0);
  // The caller adds the properties next.
  void end_laziness(bool should_watch);

  void reserve_out_of_line(uint32_t count);

 private:
  Shape* shape() const { return object_->shape(); }
  PropertyTable* table() const { return shape()->table_.get(object_); }
  uint8_t lasting_flags() const;

  void change_shape(Shape* next);
  Shape* rebuild_on(Shape* root, PropertyKey changed_key = {}, Attributes attributes = {});
  void take_private_shape(Object* prototype, uint8_t flags);
  void prepare_change_in_place(uint8_t noticed_by);
  void resize_table(uint32_t capacity);
  SlotLocation take_free_slot();
  void note_assignment(PropertyKey key, Value old_value, Value new_value);

  Runtime& runtime_;
  Object* const object_;
};

}  // namespace hunch::internal
