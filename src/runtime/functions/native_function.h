// Functions written in C++, and bound functions.
#pragma once

#include <initializer_list>

#include "runtime/functions/call.h"
#include "runtime/realm.h"

namespace hunch::internal {

class NativeFunction : public Callable {
 public:
  static constexpr KindRange kinds = CellKind::NativeFunction;
  using Callable::Callable;

  // A closure in the current realm. The name is a string that is never freed.
  static NativeFunction* create(Runtime& runtime, Entry entry, const char* name, uint32_t length,
                                std::initializer_list<Value> captures = {});

  Value capture(uint32_t index) const;
  void set_capture(uint32_t index, Value value);

  // Which built-in this is, for the compiler: the object whose table lists it, and its name there.
  // A function that is an intrinsic itself has that for `owner`, and an empty name.
  struct Origin {
    Intrinsic owner;  // `None` for a closure
    std::string_view name;
  };
  Origin origin() const;
};

// What the entry of a native closure reads its captures with.
inline Value capture(const Call& call, uint32_t index) {
  return static_cast<NativeFunction*>(call.callee)->capture(index);
}

class BoundFunction : public Callable {
 public:
  static constexpr KindRange kinds = CellKind::BoundFunction;
  using Callable::Callable;

  // All of Function.prototype.bind.
  static Result<BoundFunction*> create(Runtime& runtime, Callable* target, Value this_value,
                                       std::span<const Value> arguments);

  Field<Callable*> target;
  Field<Value> bound_this;
  Field<ValueArray*> bound_arguments;
};

}  // namespace hunch::internal
