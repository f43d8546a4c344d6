// Assumptions about objects. Every change to a watched object, every new shape and every new key of
// a dictionary passes through this folder, which breaks what it affects before more script runs.
//
// Prototypes, global objects, built-in objects and constructors are watched. Each function here
// returns the same assumption for as long as it is valid, runs no script, and may collect. Those
// that follow a chain of prototypes also return null if it is thousands long.
#pragma once

#include "runtime/objects/object.h"
#include "runtime/watch/assumption.h"
#include "runtime/watch/binding_history.h"

namespace hunch::internal {

// That looking a key up from some object keeps finding the same slot of the same holder, with the
// same attributes and in the same state, or keeps finding nothing. An accessor is always constant.
class Lookup : public Assumption {
 public:
  Lookup(Object* start, PropertyKey key, Object* holder, PropertyInfo info)
      : Assumption(Kind::Lookup, start, key, info.location.bits()),
        attributes_(info.attributes),
        state_(info.state),
        holder_(holder) {}

  bool is_found() const { return holder_ != nullptr; }
  Object* holder() const { return holder_; }
  SlotLocation location() const { return SlotLocation::from_bits(header_word_); }
  Attributes attributes() const { return attributes_; }
  BindingState state() const { return state_; }
  Value value() const { return holder_->slot(location()); }

  static constexpr int32_t holder_offset() { return offsetof(Lookup, holder_); }

 private:
  const Attributes attributes_;
  const BindingState state_;
  Object* const holder_;
};

// Gives the object a private, watched shape, unless it has one.
void watch_object(Runtime& runtime, Object* object);

// From `start` upwards, which makes it watched. The key is no index. Null if an exotic object on
// the way, or an array's `length`, would answer for the key.
Lookup* watch_lookup(Runtime& runtime, Object* start, PropertyKey key);
// For a key that is added, changed or deleted, or a global that a lexical declaration now hides.
void break_lookups(Runtime& runtime, Object* object, PropertyKey key, std::string_view reason);

// Null if it does not hold.
Assumption* watch_no_elements(Runtime& runtime, Object* start);
// Null if there is a proxy in the chain.
Assumption* watch_prototype_chain(Runtime& runtime, Object* start);
// Null if an object has left this shape, or for a private shape, if one replaced it.
Assumption* watch_stable_shape(Runtime& runtime, Shape* shape);

}  // namespace hunch::internal
