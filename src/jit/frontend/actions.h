// Lowers the action of an access record, once its guard has passed.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// One property access, whatever instruction it comes from.
struct PropertyAccess {
  Access access;
  PropertyKey key;
  Node* base;
  Node* receiver;         // the base, except for `super`
  Node* value = nullptr;  // to store
};

bool can_lower(Builder& builder, const PropertyAccess& property, const AccessRecord& record);
// These two end the path. The base has one of the shapes, unless there are none.
void lower_action(Builder& builder, const PropertyAccess& property, const AccessRecord& record,
                  std::span<Shape* const> shapes);
void access_through(Builder& builder, const PropertyAccess& property, Lookup* lookup);

// The value that the lookup has found, under the assumption that it will go on finding it.
Node* load_through(Builder& builder, Lookup* lookup);
// Loads from a binding that is assumed always to hold a closure of this code.
Node* load_closure_of(Builder& builder, FunctionCode* code, Node* base, MemoryAccess binding);
// The object or its out-of-line slots, whichever the location is in.
Node* slot_base(Writer& writer, Node* object, SlotLocation location);
// The same for the bits of a location that is not known yet, with the index of the word in it.
std::pair<Node*, Node*> locate_slot(Writer& writer, Node* object, Node* location);

}  // namespace hunch::internal::jit
