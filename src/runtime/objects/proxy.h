// Proxies: objects whose internal methods call the traps of a handler.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal {

// It is laid out as a callable either way, but is one only if its kind is `CallableProxy`. Its
// shape has no prototype, and no keys but private names.
class Proxy : public Callable {
 public:
  static constexpr KindRange kinds = proxy_kinds;

  Proxy(Shape* shape, Object* target, Object* handler);
  // ProxyCreate: a TypeError unless both are objects.
  static Result<Proxy*> create(Runtime& runtime, Value target, Value handler);

  // Both are null once it is revoked.
  Object* target() const { return target_; }
  Object* handler() const { return handler_; }
  bool is_revoked() const { return handler() == nullptr; }
  void revoke();
  // An interceptor stays the prototype of what inherits from it, and takes a new one in its stead.
  // Only a host can make one, to see the lookups on a global object whatever scripts do to that.
  bool is_interceptor() const { return has_flags(interceptor_flag); }
  void make_interceptor() { flags_ |= interceptor_flag; }
  Result<void> check_not_revoked(Runtime& runtime, std::string_view operation) const;

  // What the internal methods of `Object` pass on to. No key is a private name.

  Result<Value> trap_get_prototype_of(Runtime& runtime);
  Result<bool> trap_set_prototype_of(Runtime& runtime, Object* prototype, OnRefusal on_refusal);
  Result<bool> trap_is_extensible(Runtime& runtime);
  Result<bool> trap_prevent_extensions(Runtime& runtime, OnRefusal on_refusal);
  Result<std::optional<PropertyDescriptor>> trap_get_own_property(Runtime& runtime,
                                                                  PropertyKey key);
  Result<bool> trap_define_own_property(Runtime& runtime, PropertyKey key,
                                        const PropertyDescriptor& descriptor, OnRefusal on_refusal);
  Result<bool> trap_has_property(Runtime& runtime, PropertyKey key);
  Result<Value> trap_get(Runtime& runtime, PropertyKey key, Value receiver);
  Result<bool> trap_set(Runtime& runtime, PropertyKey key, Value value, Value receiver,
                        OnRefusal on_refusal);
  Result<bool> trap_delete_property(Runtime& runtime, PropertyKey key, OnRefusal on_refusal);
  Result<void> trap_own_keys(Runtime& runtime, KeyList& keys);

 private:
  static constexpr uint8_t interceptor_flag = IsConstructor << 1;  // the next of `Object::Flags`

  Field<Object*> target_;
  Field<Object*> handler_;
};

}  // namespace hunch::internal
