// Functions written in JavaScript: code, and the scope that it closed over.
#pragma once

#include "runtime/functions/call.h"
#include "runtime/functions/function_code.h"

namespace hunch::internal {

class Assumption;
class ConstructorInfo;

class Function : public Callable {
 public:
  static constexpr KindRange kinds = CellKind::Function;

  Function(Shape* shape, Entry entry_point, FunctionCode* own_code, Value own_scope)
      : Callable(shape, entry_point, own_code->realm,
                 own_code->constructor_kind != ConstructorKind::None ? IsConstructor : 0),
        code(own_code),
        scope(own_scope) {}

  // Its shape is `code->closure_shape()`. Counts the closure: see
  // `FunctionCode::watch_one_closure`.
  static Function* create(Runtime& runtime, FunctionCode* code, Value scope);

  // What `FunctionCode::closure_shape` keeps: a shared shape with lazy properties.
  static Shape* initial_shape(Runtime& runtime, Realm* realm, bool is_async, bool is_generator);

  FunctionCode* const code;
  const Value scope;  // a `Scope`, or undefined
  Field<ConstructorInfo*>
      constructor_info;  // null until it is first new.target, or makes a generator

  static constexpr int32_t code_offset = 32;
  static constexpr int32_t scope_offset = 40;
};

// The `this` of a base constructor: an empty object that inherits from new.target's `prototype`.
//
// The first few objects of a constructor get many inline slots. Then their shapes are cut down to
// the most that any of them used, so early and late objects keep the same shapes.
Result<Object*> create_this(Runtime& runtime, Object* new_target);

// The shape that a generator function's next generator has.
Shape* generator_shape_of(Runtime& runtime, Function* function);

// What lets compiled code do either without a call. The function is a constructor or makes
// generators. Settles the number of inline slots.
struct InstanceShape {
  Shape* shape;  // null if it cannot be known
  Assumption* assumption;
};
InstanceShape watch_instance_shape(Runtime& runtime, Function* new_target);

// Like an array, but a plain `Object` of the kind `Arguments`: dense elements, and the inline slots
// `length`, `callee` and Symbol.iterator, in that order.
Shape* arguments_shape(Runtime& runtime, bool is_sloppy);
Result<Object*> create_arguments(Runtime& runtime, Function* callee, bool is_sloppy,
                                 std::span<const Value> values);

}  // namespace hunch::internal
