// Shapes: what objects with the same prototype, kind and keys have in common.
//
// A shape determines the prototype, the kind, and the named keys with their attributes and slots.
// A shared shape never changes; adding a key follows a transition. A private shape belongs to one
// object, which is a dictionary or is watched, and changes in place. That is sound because the
// object gets a new shape before any change that a cache could notice: see `note_cached`.
#pragma once

#include <cstdint>

#include "runtime/values/property_key.h"

namespace hunch::internal {

class Ancestry;
class MethodTable;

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
};

class Shape : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Shape;
  static constexpr uint32_t max_inline_slots = 64;
  enum Flags : uint8_t {
    Private = 1,
    Watched = 2,  // changes to the object go through runtime/watch
    NotExtensible = 4,
    // Some own properties are yet to be installed: a function's `length`, `name` and `prototype`,
    // or the table of a built-in. See `Object::install_lazy_properties`.
    HasLazyProperties = 8,
  };

  // The shared shape without keys. `class_size` is the size of the C++ class, which the inline
  // slots follow. The prototype may be null; otherwise it becomes watched.
  static Shape* root(Runtime& runtime, Object* prototype, CellKind kind, uint32_t class_size,
                     uint32_t inline_slots = 0);
  // The shared shape with one more key, which this shared shape must lack.
  Shape* with_property(PropertyKey key, Attributes attributes = DefaultAttributes);

  Object* prototype() const { return prototype_.get(this); }
  CellKind object_kind() const { return object_kind_; }
  uint32_t object_size() const { return class_size_ + inline_slots_ * sizeof(Value); }
  bool is_private() const { return (flags_ & Private) != 0; }
  bool is_watched() const { return (flags_ & Watched) != 0; }
  bool is_extensible() const { return (flags_ & NotExtensible) == 0; }
  bool has_lazy_properties() const { return (flags_ & HasLazyProperties) != 0; }
  uint32_t property_count() const { return property_count_; }
  // How many out-of-line slots an object with this shared shape has room for.
  uint32_t out_of_line_capacity() const;

  // For a key that is no index.
  PropertyInfo find(PropertyKey key);

  // A cache now relies on where a key of this shape is or, if `absence`, on a key not being there.
  void note_cached(bool absence);

  // The keys of the first inline slots, so that code can check for a field without knowing the
  // shape. An entry is set only if a plain object of a shared shape has a writable value there.
  static constexpr uint32_t leading_key_count = 8;
  CellRef<Cell> leading_key(uint32_t slot) const { return leading_keys_[slot]; }

  static constexpr int32_t prototype_offset = 8;
  static constexpr int32_t ancestry_offset = 12;
  static constexpr int32_t method_table_offset = 16;
  static constexpr int32_t leading_keys_offset = 20;

 private:
  CellRef<Object> prototype_;
  [[maybe_unused]] CellRef<Ancestry> ancestry_;
  [[maybe_unused]] CellRef<MethodTable> method_table_;
  CellRef<Cell> leading_keys_[leading_key_count];
  uint32_t property_count_;
  uint16_t class_size_;
  uint8_t inline_slots_;
  CellKind object_kind_;
};

// Of any cell that is a value.
inline Shape* shape_of(const Cell* cell) {
  return reinterpret_cast<const CellRef<Shape>*>(cell)->get_or_zeros(cell);
}

}  // namespace hunch::internal
