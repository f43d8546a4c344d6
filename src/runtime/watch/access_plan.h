// The one planner of property accesses: it turns a shape, a key and an operation into a small
// record. The interpreter executes the record, the compiler lowers it, and a method table packs it
// into an entry.
#pragma once

#include <cstdint>

#include "runtime/watch/watch.h"

namespace hunch::internal {

enum class Access : uint8_t {
  Get,
  Set,
  Define,
  Has,
  HasOwn,
  GetPrivate,
  SetPrivate,
  DefinePrivate
};

// For `Has` and `HasOwn`, a load or a getter means true, and `Missing` false.
enum class Action : uint8_t {
  Generic,  // the shape is known, but nothing else can be cached
  LoadOwn,
  LoadInherited,  // the value of `lookup`
  Missing,
  ArrayLength,
  StringLength,
  StoreOwn,
  StoreTyped,       // the same, once `field` admits the value
  AddOwn,           // likewise, but the object first takes `field` for its shape
  AddOwnAndGrow,    // the same, after making room out of line
  CallOwnAccessor,  // the slot holds the accessor
  CallInheritedAccessor,
};

struct AccessRecord {
  static constexpr uint32_t max_location = (1u << 24) - 1;
  static constexpr int32_t action_offset = 4;  // of a word with the location above the action

  CellRef<Shape> shape;  // the guard; null in an empty record
  Action action : 8;
  uint32_t location_bits : 24;
  // About the prototypes, if the action depends on them. It must be valid.
  CellRef<Lookup> lookup;
  CellRef<Shape> field;  // the shape that adds the key, or added it

  bool calls_accessor() const {
    return action == Action::CallOwnAccessor || action == Action::CallInheritedAccessor;
  }
  bool is_inherited() const {
    return action == Action::LoadInherited || action == Action::CallInheritedAccessor;
  }
  bool is_on_own_value() const {
    return action == Action::LoadOwn || action == Action::StoreOwn || action == Action::StoreTyped;
  }
  bool adds() const { return action == Action::AddOwn || action == Action::AddOwnAndGrow; }
  SlotLocation location() const { return SlotLocation::from_bits(location_bits); }
  // Whether it may still be used for its shape. The argument is any address in the heap.
  bool is_valid(const void* in_heap) const { return lookup.get_or_zeros(in_heap)->is_valid(); }
  void trace(Tracer& tracer) const {
    tracer.visit(shape);
    tracer.visit(lookup);
    tracer.visit(field);
  }
};
static_assert(sizeof(AccessRecord) == 16);

// Caching anything of a dictionary makes its next change cost a new shape. A record that is used
// once spares it that, and is `Generic` unless the key is the object's own.
enum class RecordUse : uint8_t { Cached, Once };

// What the access would do to any value of this shape. The key is no index. It runs no script and
// changes no value of that shape, so the compiler may ask about shapes that no site has seen. A
// primitive's prototype comes from `realm`.
AccessRecord plan_access(Runtime& runtime, Realm* realm, Shape* shape, PropertyKey key,
                         Access access, RecordUse use = RecordUse::Cached);

}  // namespace hunch::internal
