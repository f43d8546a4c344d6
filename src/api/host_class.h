// The host's classes, and the script objects that stand for its objects.
#pragma once

#include <map>

#include "api/access.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal {

// One C++ class, as one realm has bound it.
class HostClass : public ManagedCell {
 public:
  HostClass(std::string_view own_name, const detail::ClassBinding::Description& own_description,
            HostClass* own_base)
      : ManagedCell(CellKind::Internal),
        name(std::make_unique<std::string>(own_name)),
        description(own_description),
        base(own_base) {}
  ~HostClass();

  // Null unless the current realm has bound the type.
  static HostClass* find(Runtime& runtime, const void* type);
  // The object's part of the given type; null if that is not this class or one of its bases.
  void* cast(void* object, const void* type) const;

  void trace(Tracer& tracer);

  // A function points to its characters, which therefore must not be inside this cell.
  const std::unique_ptr<std::string> name;
  const detail::ClassBinding::Description description;
  HostClass* const base;
  Field<HostClass*> bound_before;  // in the realm
  Field<Callable*> constructor;
  Field<Object*> prototype;
  Field<Callable*> factory;  // null if scripts cannot construct it
  std::shared_ptr<std::function<void(const void*, hunch::Tracer&)>> trace_hook;
};

// Owns one C++ object. It lives just as long as its wrapper.
class HostInstance : public ManagedCell {
 public:
  HostInstance(HostClass* own_class, std::shared_ptr<void> own_object);
  ~HostInstance();

  void trace(Tracer& tracer) {
    tracer.visit(host_class);
    tracer.visit(wrapper);
  }

  HostClass* const host_class;
  std::shared_ptr<void> object;
  Field<Object*> wrapper;

 private:
  const size_t charged_bytes_;
};

// An ordinary object in every way that a script or the compiler can tell.
class HostObject : public Object {
 public:
  static constexpr KindRange kinds = CellKind::HostObject;
  HostObject(Shape* shape, HostInstance* own_instance) : Object(shape), instance(own_instance) {}

  // The same wrapper for the same object, and null for none. `new_target` may be undefined.
  static Result<Value> wrap(Runtime& runtime, detail::ObjectReference reference, Value new_target);
  // Null if the value holds no object of that type.
  static void* unwrap(Value value, const void* type) {
    if (!value.is<HostObject>()) return nullptr;
    const HostInstance* instance = value.as<HostObject>()->instance;
    return instance->host_class->cast(instance->object.get(), type);
  }

  HostInstance* const instance;
  detail::LastCast last_cast;
};

inline void* HostClass::cast(void* object, const void* type) const {
  for (const HostClass* step = this; step->description.type != type; step = step->base) {
    if (step->base == nullptr) return nullptr;
    object = step->description.to_base(object);
  }
  return object;
}

// By class and address. An instance takes itself out when it dies.
using InstanceTable = std::map<std::pair<const HostClass*, const void*>, HostInstance*>;

// In the current realm.
Callable* create_typed_function(Runtime& runtime, std::string_view name,
                                std::unique_ptr<detail::Binding> binding,
                                NativeFunction::Role role = NativeFunction::Role::Closure);

}  // namespace hunch::internal
