// Callable objects, and calling them from C++.
#pragma once

#include <initializer_list>
#include <span>

#include "runtime/objects/object.h"

namespace hunch::internal {

class Callable;

inline constexpr uint32_t max_argument_count = 250'000;

// One call in progress. The arguments stay put until it returns.
struct Call {
  Callable* callee;
  // Undefined when constructing, except that a base constructor written in JavaScript is given the
  // new object.
  Value this_value;
  Value new_target;  // undefined unless constructing
  const Value* arguments;
  uint32_t count;

  Value operator[](uint32_t index) const { return index < count ? arguments[index] : Value(); }
  std::span<const Value> from(uint32_t first) const {
    return first < count ? std::span(arguments + first, count - first) : std::span<const Value>();
  }
  bool is_construct() const { return !new_target.is_undefined(); }
};

// What every callable has, built-in or not.
using Entry = Result<Value> (*)(Runtime& runtime, const Call& call);

class Callable : public Object {
 public:
  static constexpr KindRange kinds = callable_kinds;

  Callable(Shape* shape, Entry entry_point, Realm* own_realm, uint8_t flags = 0)
      : Object(shape, flags), entry(entry_point), realm(own_realm) {}

  const Entry entry;
  Realm* const realm;  // null for a proxy or a bound function, which run in their caller's

  static constexpr int32_t entry_offset = 16;
  static constexpr int32_t realm_offset = 24;
};

inline bool is_constructor(Value value) {
  return value.is_object() && value.as_object()->has_flags(Object::IsConstructor);
}

// Runs the callee in its realm. The caller has checked the stack.
inline Result<Value> enter(Runtime& runtime, const Call& call) {
  CellRef<Realm> caller_realm = runtime.current_realm;
  if (call.callee->realm != nullptr) runtime.current_realm = call.callee->realm;
  Result<Value> result = call.callee->entry(runtime, call);
  runtime.current_realm = caller_realm;
  return result;
}

// A TypeError unless the callee is callable.
Result<Value> call_function(Runtime& runtime, Value callee, Value this_value,
                            std::span<const Value> arguments);
inline Result<Value> call_function(Runtime& runtime, Value callee, Value this_value,
                                   std::initializer_list<Value> arguments = {}) {
  return call_function(runtime, callee, this_value, std::span(arguments.begin(), arguments.size()));
}

// A TypeError unless the callee is a constructor. An undefined new.target means the callee.
Result<Object*> construct(Runtime& runtime, Value callee, std::span<const Value> arguments,
                          Value new_target = {});
inline Result<Object*> construct(Runtime& runtime, Value callee,
                                 std::initializer_list<Value> arguments = {}) {
  return construct(runtime, callee, std::span(arguments.begin(), arguments.size()));
}

// GetFunctionRealm
Result<Realm*> realm_of_function(Runtime& runtime, Object* function);

}  // namespace hunch::internal
