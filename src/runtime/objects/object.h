// Objects, and their internal methods as the standard names them.
#pragma once

#include <optional>

#include "runtime/objects/elements.h"
#include "runtime/objects/shape.h"
#include "runtime/runtime.h"
#include "runtime/values/value_array.h"

namespace hunch::internal {

// The getter and setter of a property; each is a callable or undefined. It never changes.
class Accessor : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Accessor;
  Accessor(Value get, Value set)
      : Cell(CellKind::Accessor, Tracing::Words), getter(get), setter(set) {}

  const Value getter;
  const Value setter;
};

struct PropertyDescriptor {
  std::optional<Value> value;
  std::optional<Value> getter;
  std::optional<Value> setter;
  std::optional<bool> writable;
  std::optional<bool> enumerable;
  std::optional<bool> configurable;

  static PropertyDescriptor data(Value value, Attributes attributes = DefaultAttributes);
  static PropertyDescriptor accessor(Value getter, Value setter, Attributes attributes);
  bool is_accessor() const { return getter || setter; }
  bool is_data() const { return value || writable; }
};

// What an operation does when the object refuses it: return false, or throw a TypeError that says
// why.
enum class OnRefusal : uint8_t { ReturnFalse, Throw };

using KeyList = RootedList<PropertyKey>;

// A subclass adds fields that follow the rule of `Tracing::Words`. Inline slots come after them.
class Object : public Cell {
 public:
  static constexpr KindRange kinds = object_kinds;
  enum Flags : uint8_t {
    Sparse = 1,
    FrozenElements = 2,  // dense, and none may be written
    SealedElements = 4,  // dense, and none may be deleted
    // Adding an element must take the slow path: the object is sparse, exotic, watched or not
    // extensible, or is an array whose length is read-only.
    GuardedElements = 8,
    ReadOnlyLength = 16,
    IsConstructor = 32,
  };

  explicit Object(Shape* shape, uint8_t flags = 0)
      : Cell(shape->object_kind(), Tracing::Object, CellRef<Shape>(shape).bits(),
             flags | (exotic_kinds.contains(shape->object_kind()) ? GuardedElements : 0)) {}

  // `{}` in the current realm.
  static Object* create(Runtime& runtime);
  // The prototype may be null.
  static Object* create(Runtime& runtime, Object* prototype, uint32_t inline_slots = 4);

  Shape* shape() const { return shape_of(this); }
  bool has_flags(uint8_t any_of) const { return (flags_ & any_of) != 0; }

  // The internal methods. Any of them may run script.

  Result<Value> get_prototype_of(Runtime& runtime);  // an object or null
  Result<bool> set_prototype_of(Runtime& runtime, Object* prototype, OnRefusal on_refusal);
  Result<bool> is_extensible(Runtime& runtime);
  Result<bool> prevent_extensions(Runtime& runtime, OnRefusal on_refusal);
  Result<std::optional<PropertyDescriptor>> get_own_property(Runtime& runtime, PropertyKey key);
  Result<bool> define_own_property(Runtime& runtime, PropertyKey key,
                                   const PropertyDescriptor& descriptor, OnRefusal on_refusal);
  Result<bool> has_property(Runtime& runtime, PropertyKey key);
  Result<Value> get(Runtime& runtime, PropertyKey key, Value receiver);
  Result<bool> set(Runtime& runtime, PropertyKey key, Value value, Value receiver,
                   OnRefusal on_refusal);
  Result<bool> delete_property(Runtime& runtime, PropertyKey key, OnRefusal on_refusal);
  Result<void> own_keys(Runtime& runtime, KeyList& keys);

  // Their common uses. Those without an `OnRefusal` throw.

  Result<Value> get(Runtime& runtime, PropertyKey key) { return get(runtime, key, this); }
  Result<void> set(Runtime& runtime, PropertyKey key, Value value);
  Result<void> create_data_property(Runtime& runtime, PropertyKey key, Value value);
  Result<bool> has_own_property(Runtime& runtime, PropertyKey key);
  // Adds or replaces a named property of an ordinary object, whatever it was. Runs no script.
  void define_directly(PropertyKey key, Value value, Attributes attributes = DefaultAttributes);

  // Storage, for caches and fast paths.

  // Installs those that bear on this key. May change the shape.
  void install_lazy_properties(PropertyKey key) {
    if (HUNCH_UNLIKELY(shape()->has_lazy_properties()) && shape()->may_have_lazily(key)) {
      install_lazy_properties();
    }
  }
  // Installs all of them, as must be done before any key is added.
  void install_lazy_properties();
  Value slot(SlotLocation location) const { return *slot_address(slot_owner(location), location); }
  // A watched object is written with `set` or `define_directly`, unless a cache says otherwise.
  // So is a field whose type does not admit the value.
  void set_slot(SlotLocation location, Value value) {
    // An object that goes into a new field of its own was admitted with the shape that it has left.
    HUNCH_ASSERT(value == Value(this) || shape()->admits_at(location, value));
    const Cell* owner = slot_owner(location);
    Value* address = slot_address(owner, location);
    *address = value;
    write_barrier(owner, address);
  }
  // Takes a transition that a cache recorded. The slot must be written next.
  void set_shape(Shape* shape) {
    header_word_ = CellRef<Shape>(shape).bits();
    write_barrier(this);
  }
  // Makes room for the out-of-line slots of a shared shape that the object is about to take.
  void grow_slots_for(Shape* shape);

  Elements* elements() const { return elements_.get_or_zeros(this); }
  // For a new object, or dense elements in place of others.
  void set_elements(Elements* elements) {
    elements_ = elements;
    write_barrier(this);
  }
  // The hole unless it is a dense own element.
  Value dense_element(uint32_t index) const {
    return index < elements()->length() ? elements()->at(index) : Value::hole();
  }
  // Adds a dense element where there is none, growing the storage and filling any gap with holes.
  // False if the gap is too wide or memory is short. The object must not have `GuardedElements`,
  // and for an assignment, no prototype may have elements.
  bool try_add_dense_element(uint32_t index, Value value);
  // Likewise makes room to append up to this length, which is more than the capacity.
  bool try_reserve_elements(uint32_t length);
  // False only if no prototype has elements or is exotic, so that a hole reads as undefined.
  bool may_inherit_elements() const {
    uint32_t epoch = Runtime::of(this).elements_epoch;
    return epoch != 0 && epoch != shape()->epoch_without_elements() &&
           search_prototypes_for_elements();
  }

  static constexpr int32_t slots_offset = 8;
  static constexpr int32_t elements_offset = 12;

 protected:
  friend class IndexedProperties;
  friend class NamedProperties;

  bool search_prototypes_for_elements() const;
  const Cell* slot_owner(SlotLocation location) const {
    return location.is_in_object() ? static_cast<const Cell*>(this) : slots_.get_or_zeros(this);
  }
  static Value* slot_address(const Cell* owner, SlotLocation location) {
    return reinterpret_cast<Value*>(reinterpret_cast<uintptr_t>(owner) + location.offset());
  }

  CellRef<ValueArray> slots_;
  CellRef<Elements> elements_;
};
static_assert(sizeof(Object) == 16);

// The caller fills in the slots of any keys that the shape has, all of which must be inline.
template <typename T, typename... Arguments>
[[gnu::always_inline]] inline T* make_object(Runtime& runtime, Shape* shape,
                                             Arguments&&... arguments) {
  return make_sized<T>(runtime, shape->object_size(), shape, std::forward<Arguments>(arguments)...);
}
// For a class with one kind.
template <typename T, typename... Arguments>
T* make_object(Runtime& runtime, Object* prototype, Arguments&&... arguments) {
  Shape* shape = Shape::root(runtime, prototype, T::kinds.first, sizeof(T));
  return make_object<T>(runtime, shape, std::forward<Arguments>(arguments)...);
}

// What `new Number(1)` and its like make.
class PrimitiveObject : public Object {
 public:
  PrimitiveObject(Shape* shape, Value value) : Object(shape), primitive(value) {}
  // The kind follows from the value. A null prototype means the current realm's usual one.
  static PrimitiveObject* create(Runtime& runtime, Value primitive, Object* prototype = nullptr);

  const Value primitive;
};

}  // namespace hunch::internal
