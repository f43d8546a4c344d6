#include "builtins/protocol/protocol.h"

#include "runtime/objects/operations.h"
#include "runtime/watch/watch.h"

namespace hunch::internal::builtins {

namespace {

constexpr uint8_t has_implementors = 1;

}  // namespace

Protocol* Protocol::create(Runtime& runtime, String* name) {
  Symbol* marker = Symbol::create(runtime, name, Symbol::Private | Symbol::Inherited);
  Object* lineage = Object::create(runtime, nullptr);
  auto* protocol = make<Protocol>(runtime, name, marker, lineage, Object::create(runtime, nullptr));
  lineage->define_directly(marker, protocol);
  return protocol;
}

Protocol* Protocol::tested_by(NativeFunction* function) {
  return static_cast<Protocol*>(function->capture(0).as_cell());
}

void Protocol::add_parent(Protocol* parent) {
  for (const PropertyEntry& entry : parent->lineage_->shape()->properties()) {
    lineage_->define_directly(entry.key(), parent->lineage_->slot(entry.location));
  }
}

bool Protocol::descends_from(const Protocol* other) const {
  return lineage_->shape()->find(other->marker_).exists;
}

void Protocol::add_implementor(Runtime& runtime, Object* prototype) {
  watch_object(runtime, prototype);
  for (const PropertyEntry& entry : lineage_->shape()->properties()) {
    auto* protocol = static_cast<Protocol*>(lineage_->slot(entry.location).as_cell());
    if (prototype->shape()->find(protocol->marker_).exists) continue;
    prototype->define_directly(protocol->marker_, protocol->marker_, NoAttributes);
    bool is_first = std::exchange(protocol->flags_, has_implementors) != has_implementors;
    protocol->only_implementor_.set(protocol, is_first ? prototype : nullptr);
    if (Assumption* assumption = protocol->no_new_implementor_) {
      assumption->break_because("another class came to implement it");
    }
  }
}

Assumption* Protocol::watch_implementors(Runtime& runtime) {
  if (no_new_implementor_.get() == nullptr || !no_new_implementor_->is_valid()) {
    no_new_implementor_.set(this, Assumption::create(runtime, Assumption::Kind::Protocol, this));
  }
  return no_new_implementor_;
}

Result<Value> Protocol::find_inherited(Runtime& runtime, Value value, Symbol* key) {
  if (value.is_nullish()) return Value();
  Value next = value.is_object() ? TRY(value.as_object()->get_prototype_of(runtime))
                                 : prototype_of_primitive(&runtime.realm(), value);
  bool may_watch = true;
  for (; next.is_object(); next = TRY(next.as_object()->get_prototype_of(runtime))) {
    Object* prototype = next.as_object();
    // This takes constant time. It fails on a very long chain, and before a proxy that must be
    // asked.
    if (Lookup* lookup = may_watch ? watch_lookup(runtime, prototype, key) : nullptr)
      return lookup->is_found() ? lookup->value() : Value();
    may_watch = proxy_kinds.contains(prototype->kind());
    if (PropertyInfo own = prototype->shape()->find(key); own.exists)
      return prototype->slot(own.location);
    TRY(runtime.poll());
  }
  return Value();
}

Result<Value> Protocol::satisfies(Runtime& runtime, const Call& call) {
  Symbol* marker = static_cast<Protocol*>(capture(call, 0).as_cell())->marker_;
  return Value::boolean(!TRY(find_inherited(runtime, call[0], marker)).is_undefined());
}

}  // namespace hunch::internal::builtins
