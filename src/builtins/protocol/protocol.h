// Protocols: interfaces that any class can be given after the fact.
//
// An implementation is kept on the class's prototype, under keys that are inherited but that no
// script can see. So a protocol's methods are dispatched, analysed and inlined exactly as ordinary
// methods are, and testing for a protocol is one lookup in the shape's method table, hit or miss.
#pragma once

#include "runtime/functions/native_function.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal::builtins {

class Protocol : public Cell {
 public:
  Protocol(String* name, Symbol* marker, Object* lineage, Object* method_keys)
      : Cell(CellKind::Internal, Tracing::Words),
        name_(name),
        marker_(marker),
        lineage_(lineage),
        method_keys_(method_keys) {}
  static Protocol* create(Runtime& runtime, String* name);

  // Of a protocol's `satisfies`.
  static Protocol* tested_by(NativeFunction* function);

  String* name() const { return name_; }
  // The key that the prototypes of implementors have.
  Symbol* marker() const { return marker_; }
  // From the name of each method, inherited ones too, to the key of its implementations.
  Object* method_keys() const { return method_keys_; }

  // While it is being defined.
  void add_parent(Protocol* parent);
  bool descends_from(const Protocol* other) const;

  // Marks the prototype for this protocol and for those that it extends.
  void add_implementor(Runtime& runtime, Object* prototype);
  // Null unless exactly one prototype has been marked.
  Object* only_implementor() const { return only_implementor_; }
  // That no other prototype is marked.
  Assumption* watch_implementors(Runtime& runtime);

  // What this value inherits under the key, or undefined. Only a proxy makes it run script.
  static Result<Value> find_inherited(Runtime& runtime, Value value, Symbol* key);
  static Result<Value> satisfies(Runtime& runtime, const Call& call);

 private:
  String* const name_;
  Symbol* const marker_;
  Object* const lineage_;  // has the marker of each protocol that it descends from, itself included
  Object* const method_keys_;
  Field<Object*> only_implementor_;
  Field<Assumption*> no_new_implementor_;
};

// The exports of `hunch:protocol`.
Result<Object*> create_protocol_exports(Runtime& runtime);

}  // namespace hunch::internal::builtins
