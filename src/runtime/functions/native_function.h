// Functions written in C++, and bound functions.
#pragma once

#include <initializer_list>

#include "runtime/functions/call.h"
#include "runtime/realm.h"

namespace hunch::internal {

enum class BuiltinId : uint8_t;

class NativeFunction : public Callable {
 public:
  static constexpr KindRange kinds = CellKind::NativeFunction;
  enum class Role : uint8_t { Closure, Intrinsic, Method, Getter, Setter };
  struct Identity {
    const char* name = "";  // as a table spells it
    uint16_t length = 0;
    Intrinsic owner = Intrinsic::None;
    Role role = Role::Closure;
    BuiltinId id = {};
    uint16_t no_pointer = 0xffff;  // so that the collector takes this word for a number
  };

  NativeFunction(Shape* shape, Entry entry_point, Realm* own_realm, uint8_t flags,
                 Identity identity)
      : Callable(shape, entry_point, own_realm, flags), identity_(identity) {}

  // A closure in the current realm. The name is a string that is never freed.
  static NativeFunction* create(Runtime& runtime, Entry entry, const char* name, uint32_t length,
                                std::initializer_list<Value> captures = {});

  static NativeFunction* create(Runtime& runtime, Realm* realm, Entry entry, Identity identity,
                                std::initializer_list<Value> captures = {});

  Value capture(uint32_t index) const { return captures()[index]; }
  void set_capture(uint32_t index, Value value) {
    captures()[index] = value;
    write_barrier(this);
  }

  // What `length` and `name` start as: "get size", "[Symbol.iterator]".
  uint32_t initial_length() const { return identity_.length; }
  std::string initial_name() const;
  Role role() const { return identity_.role; }

  // The object whose table lists it, or itself if it is an intrinsic; `None` for a closure.
  Intrinsic owner() const { return identity_.owner; }
  BuiltinId id() const { return identity_.id; }

 private:
  Value* captures() const {
    return reinterpret_cast<Value*>(const_cast<NativeFunction*>(this) + 1);
  }

  const Identity identity_;
};

// What the entry of a native closure reads its captures with.
inline Value capture(const Call& call, uint32_t index) {
  return static_cast<NativeFunction*>(call.callee)->capture(index);
}

class BoundFunction : public Callable {
 public:
  static constexpr KindRange kinds = CellKind::BoundFunction;

  BoundFunction(Shape* shape, Callable* function, Value this_value, ValueArray* arguments);

  // All of Function.prototype.bind.
  static Result<BoundFunction*> create(Runtime& runtime, Callable* target, Value this_value,
                                       std::span<const Value> arguments);

  static const Entry usual_entry;

  Field<Callable*> target;
  Field<Value> bound_this;
  Field<ValueArray*> bound_arguments;
};

// For a function with lazy properties: what its `length` and `name` will be installed as.
uint32_t initial_length_of(Callable* function);
String* initial_name_of(Runtime& runtime, Callable* function);

}  // namespace hunch::internal
