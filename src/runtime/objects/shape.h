// Shapes: what objects with the same prototype, kind and keys have in common.
//
// A shape determines the prototype, the kind, and the named keys with their attributes and slots.
// A shared shape never changes; adding a key follows a transition. A private shape belongs to one
// object, which is a dictionary or is watched, and changes in place. That is sound because the
// object gets a new shape before any change that a cache could notice: see `note_cached`.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/objects/field_type.h"
#include "runtime/values/property_key.h"
#include "runtime/watch/binding_history.h"

namespace hunch::internal {

class Ancestry;
class Assumption;
class FunctionCode;
class MethodTable;
class PropertyTable;
class Shape;
class Tracer;
class ValueArray;
class WatchState;

// The collector does not see into it.
using ShapeList = std::vector<Shape*>;

enum Attributes : uint8_t {
  NoAttributes = 0,
  Writable = 1,
  Enumerable = 2,
  Configurable = 4,
  IsAccessor = 8,  // the slot holds an `Accessor`
  DefaultAttributes = Writable | Enumerable | Configurable,
  MethodAttributes = Writable | Configurable,
};
constexpr Attributes operator|(Attributes a, Attributes b) { return Attributes(int{a} | int{b}); }
constexpr Attributes without(Attributes a, Attributes b) { return Attributes(int{a} & ~int{b}); }

// Out-of-line slots grow by doubling the size of their cell.
constexpr uint32_t out_of_line_capacity_for(uint32_t count) {
  return std::bit_ceil((count | 3) + 1) - 1;
}

// Where a property's value is: so many bytes into the object, or into its out-of-line slots.
class SlotLocation {
 public:
  SlotLocation() = default;
  static constexpr SlotLocation in_object(uint32_t offset) { return from_bits(offset); }
  static constexpr SlotLocation out_of_line(uint32_t offset) { return from_bits(offset | 1); }
  static constexpr SlotLocation from_bits(uint32_t bits) {
    SlotLocation location;
    location.bits_ = bits;
    return location;
  }

  bool operator==(const SlotLocation&) const = default;
  constexpr bool is_in_object() const { return (bits_ & 1) == 0; }
  constexpr uint32_t offset() const { return bits_ & ~1u; }
  constexpr uint32_t bits() const { return bits_; }

 private:
  uint32_t bits_ = 0;
};

struct PropertyInfo {
  SlotLocation location;
  Attributes attributes = NoAttributes;
  bool exists = false;
  // A cache may store into the slot only in the state `Anything`, as all of an unwatched object's
  // are.
  BindingState state = BindingState::Anything;
};

// One named property of a shape.
struct PropertyEntry {
  bool is_deleted() const { return name == nullptr; }
  PropertyKey key() const { return PropertyKey::from_name(name); }

  Cell* name;
  SlotLocation location;
  Attributes attributes;
  BindingHistory history = {};  // kept only for a watched object
  uint8_t no_pointer = 0xff;    // so that the collector takes this word for a number
};
static_assert(sizeof(PropertyEntry) == 16);

class Shape : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Shape;
  static constexpr uint32_t max_inline_slots = 64;
  // An object with more keys is a dictionary. So is one that passes the lower limit without finding
  // its transitions made, as caches make them for the keys that a program spells out.
  static constexpr uint32_t max_shared_keys = 512;
  static constexpr uint32_t max_computed_keys = 32;
  enum Flags : uint8_t {
    Private = 1,
    Watched = 2,  // changes to the object go through runtime/watch
    NotExtensible = 4,
    // Some own properties are yet to be installed: a function's `length`, `name` and `prototype`,
    // or the table of a built-in. See `Object::install_lazy_properties`.
    HasLazyProperties = 8,
    HasLazyTable = 16,
    WasLeft = 32,  // an object may have gone from this shape to another
    CachedPresence = 64,
    CachedAbsence = 128,
  };

  // What the shapes of one transition tree have in common.
  struct Layout {
    CellKind kind;
    uint32_t class_size;
    uint32_t inline_slots;
  };
  Shape(Object* prototype, Layout layout, uint8_t flags);

  // The shared shape without keys. `class_size` is the size of the C++ class, which the inline
  // slots follow. The prototype may be null; otherwise it becomes watched.
  static Shape* root(Runtime& runtime, Object* prototype, CellKind kind, uint32_t class_size,
                     uint32_t inline_slots = 0);
  // The same for a function whose `length`, `name` and `prototype` are yet to be installed.
  static Shape* lazy_root(Runtime& runtime, Object* prototype, CellKind kind, uint32_t class_size);
  // A new shape without keys, which `root` never returns.
  static Shape* create(Runtime& runtime, Object* prototype, Layout layout, uint8_t flags = 0);
  // The same for the objects that a constructor makes, whose fields have types.
  static Shape* for_instances(Runtime& runtime, Object* prototype, uint32_t inline_slots);
  // The same for generators that all run this code.
  static Shape* for_generators(Runtime& runtime, Object* prototype, Layout layout,
                               FunctionCode* code);
  // A new shape for one type of primitive. For numbers and booleans the kind is `Internal`.
  static Shape* for_primitive(Runtime& runtime, CellKind kind);

  // Whether `with_property` is the way to add a key, supposing that the object is extensible.
  bool can_transition() const {
    return (flags_ & (Private | HasLazyProperties)) == 0 && property_count_ < max_shared_keys;
  }
  // The shared shape with one more key, which this shared shape must lack.
  Shape* with_property(PropertyKey key, Attributes attributes = DefaultAttributes);
  // The same, but null unless it exists already.
  Shape* find_transition(PropertyKey key, Attributes attributes = DefaultAttributes) const;

  Object* prototype() const { return prototype_.get(this); }
  CellKind object_kind() const { return object_kind_; }
  Layout layout() const { return {object_kind_, class_size_, inline_slots_}; }
  uint32_t object_size() const { return class_size_ + inline_slots_ * sizeof(Value); }
  bool is_primitive() const { return object_kind_ < object_kinds.first; }
  bool is_private() const { return (flags_ & Private) != 0; }
  bool is_watched() const { return (flags_ & Watched) != 0; }
  bool is_extensible() const { return (flags_ & NotExtensible) == 0; }
  bool has_lazy_properties() const { return (flags_ & HasLazyProperties) != 0; }
  bool has_lazy_table() const { return (flags_ & HasLazyTable) != 0; }
  bool was_left() const { return (flags_ & WasLeft) != 0; }
  // Its object has taken another shape, and the table of keys with it. It says nothing any more.
  bool is_retired() const { return is_private() && was_left(); }
  uint32_t property_count() const { return property_count_; }
  // How many out-of-line slots an object with this shared shape has room for.
  uint32_t out_of_line_capacity() const;
  // A shared shape gives out its slots in the order of its keys.
  SlotLocation location_of_slot(uint32_t index) const {
    return index < inline_slots_
               ? SlotLocation::in_object(class_size_ + index * sizeof(Value))
               : SlotLocation::out_of_line((index - inline_slots_ + 1) * sizeof(Value));
  }

  // For a key that is no index. May collect.
  PropertyInfo find(PropertyKey key);
  // `find` does not settle whether an object owns a key if either of these holds: the key may be
  // among the lazy properties, or the object is exotic or an array and answers for it itself.
  bool may_have_lazily(PropertyKey key) const;
  bool answers_itself(PropertyKey key) const;
  // In the order of insertion, with private names and, for a private shape, deleted entries. May
  // collect. A private shape's are good until its object changes.
  std::span<const PropertyEntry> properties();
  // The enumerable string keys. May collect.
  ValueArray* enumerable_names() {
    return enumerable_names_ ? enumerable_names_.get(this) : list_enumerable_names();
  }
  // Whether each of those is the key of a value, in the slot that has its index.
  bool lists_its_slots() const { return !is_private() && !has_irregular_key_; }
  // False only if every key is configurable.
  bool may_have_fixed_key() const {
    return is_private() || has_fixed_key_ || has_lazy_properties();
  }
  // Of a private shape, and null if it has never had a key.
  PropertyTable* private_table() const { return table_.get(this); }
  // Null unless it is from `for_generators`.
  FunctionCode* generator_code() const {
    return reinterpret_cast<FunctionCode*>(generator_code_.get(this));
  }

  // A cache now relies on where a key of this shape is or, if `absence`, on a key not being there.
  void note_cached(bool absence) { flags_ |= absence ? CachedAbsence : CachedPresence; }

  // The keys of the first inline slots, so that code can check for a field without knowing the
  // shape. An entry is set only if a plain object of a shared shape has a writable value there.
  static constexpr uint32_t leading_key_count = 8;
  CellRef<Cell> leading_key(uint32_t slot) const { return leading_keys_[slot]; }

  // See field_type.h. The shape that added a field stands for it.
  static constexpr uint32_t max_typed_fields = 32;
  // Whether it, or a shape that descends from it, may have a field with a type.
  bool may_have_typed_fields() const { return typed_slots_ != 0; }
  // Null unless the slot is a field that has a type.
  Shape* typed_field_at(SlotLocation location) {
    return may_have_typed_fields() ? search_typed_field(location) : nullptr;
  }
  bool admits_at(SlotLocation location, Value value) {
    const Shape* field = typed_field_at(location);
    return field == nullptr || field->admits(value);
  }
  // These are about the field that this shape added. Widening may invalidate compiled code.
  FieldType field_type() const { return field_type_; }
  Shape* field_shape() const { return field_shape_.get(this); }  // null unless it is `OneShape`
  inline bool admits(Value value) const;
  void widen_to_admit(Value value) {
    if (HUNCH_UNLIKELY(!admits(value))) widen_field_for(value);
  }
  void give_up_field_type(std::string_view reason);
  Assumption* watch_field_type();

  // The entries of its `Ancestry` from depth 1 on are copied into the shape, which spares the guard
  // of class hierarchy analysis a load. They are null while it has none, or a stale one.
  static constexpr uint32_t copied_ancestor_count = 4;

  // The key that the transition to this shape added; null if there is none.
  Cell* last_key() const;
  // Appends the shapes that the transitions lead to.
  void list_transitions(ShapeList& shapes) const;
  // For a shape from `create`: cuts down the inline slots of its whole tree to `spare` more than
  // any shape there uses. Objects that exist keep their size.
  void trim_inline_slots(uint32_t spare);

  WatchState* watch_state() const { return watch_state_.get(this); }  // null unless it is watched

  void trace(Tracer& tracer);
  void drop_dead_references(Tracer& tracer);

  static constexpr int32_t prototype_offset = 8;
  static constexpr int32_t ancestry_offset = 12;
  static constexpr int32_t method_table_offset = 16;
  static constexpr int32_t leading_keys_offset = 20;
  static constexpr int32_t copied_ancestors_offset = leading_keys_offset + leading_key_count * 4;
  static constexpr int32_t typed_slots_offset = copied_ancestors_offset + copied_ancestor_count * 4;

  // The `Runtime::elements_epoch` in which none of its prototypes was last seen to have elements.
  uint32_t epoch_without_elements() const { return epoch_without_elements_; }
  void set_epoch_without_elements(uint32_t epoch) { epoch_without_elements_ = epoch; }

 private:
  friend class Ancestry;
  friend class MethodTable;
  friend class NamedProperties;
  friend Assumption* watch_stable_shape(Runtime& runtime, Shape* shape);

  Shape* transition(CellRef<Cell> key, Attributes attributes) const;
  Shape* add_transition(CellRef<Cell> key, Attributes attributes);
  Shape* restricted(Attributes removed);
  PropertyTable* ensure_table();
  ValueArray* list_enumerable_names();
  void note_left();
  Shape* search_typed_field(SlotLocation location);
  void widen_field_for(Value value);
  void break_field_assumption(std::string_view reason);
  void share_ancestry_of(const Shape* sibling) {
    ancestry_ = sibling->ancestry_;
    copied_ancestors_ = sibling->copied_ancestors_;
  }

  CellRef<Object> prototype_;
  CellRef<Ancestry> ancestry_;
  CellRef<MethodTable> method_table_;
  CellRef<Cell> leading_keys_[leading_key_count];
  std::array<CellRef<Object>, copied_ancestor_count> copied_ancestors_;
  uint32_t typed_slots_ = 0;  // a bit for each, also for those that are yet to be added
  uint32_t property_count_ = 0;
  uint16_t class_size_;
  uint8_t inline_slots_;
  CellKind object_kind_;
  CellRef<Shape> parent_;
  CellRef<Cell> transitions_;  // one shape, held weakly, or a `WeakTable` of them
  // Shared shapes make it on demand. Their entries are the first of it, and descendants' may
  // follow.
  CellRef<PropertyTable> table_;
  CellRef<ValueArray> enumerable_names_;
  CellRef<Assumption> stability_;
  CellRef<WatchState> watch_state_;
  CellRef<Cell> generator_code_;
  CellRef<Shape> field_shape_;  // held weakly
  CellRef<Assumption> field_assumption_;
  uint32_t epoch_without_elements_ = 0;
  FieldType field_type_ = FieldType::Anything;
  // Of the last key or, if the transition restricted the object instead, those that it took away.
  Attributes last_attributes_ = NoAttributes;
  bool has_irregular_key_ = false;  // a symbol, an accessor, or one that is not enumerable
  bool has_fixed_key_ = false;
};

// Of any cell that is a value.
inline Shape* shape_of(const Cell* cell) {
  return reinterpret_cast<const CellRef<Shape>*>(cell)->get_or_zeros(cell);
}

[[gnu::always_inline]] inline bool Shape::admits(Value value) const {
  if (field_type_ == FieldType::Anything) return true;
  if (value.is_cell())
    return field_shape_ == shape_of(value.as_cell()) || field_type_ == FieldType::Cell;
  if (!value.is_number()) return field_type_ == FieldType::Boolean && value.is_boolean();
  return field_type_ == FieldType::Number || (field_type_ == FieldType::Int32 && value.is_int32());
}

}  // namespace hunch::internal
