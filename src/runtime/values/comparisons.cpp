// The tests of operators.h: equality, order and `instanceof`.
#include <cmath>
#include <compare>

#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/operations.h"
#include "runtime/values/bigint_arithmetic.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"
#include "runtime/watch/hierarchy.h"

namespace hunch::internal {
namespace {

struct Order : std::partial_ordering {
  Order(std::partial_ordering order = unordered) : std::partial_ordering(order) {}
};

// The other is any primitive.
Result<Order> compare_bigint_with(Runtime& runtime, BigInt* bigint, Value other) {
  if (other.is_string()) {
    other = TRY(BigInt::parse(runtime, TRY(other.as_string()->flat())->characters()));
    if (other.is_undefined()) return Order();
  }
  if (other.is_bigint()) return Order(bigint->compare(other.as<BigInt>()) <=> 0);
  return Order(bigints::compare(runtime, bigint, TRY(to_number(runtime, other))));
}

Result<Order> compare_primitives(Runtime& runtime, Value left, Value right) {
  if (left.is_string() && right.is_string()) {
    return Order(left.as_string()->compare(right.as_string()) <=> 0);
  }
  if (left.is_bigint()) return compare_bigint_with(runtime, left.as<BigInt>(), right);
  if (right.is_bigint()) {
    return Order(0 <=> TRY(compare_bigint_with(runtime, right.as<BigInt>(), left)));
  }
  double first = TRY(to_number(runtime, left));
  return Order(first <=> TRY(to_number(runtime, right)));
}

Result<Order> compare(Runtime& runtime, Value left, Value right) {
  if (left.is_object()) left = TRY(to_primitive(runtime, left, PreferredType::Number));
  if (right.is_object()) right = TRY(to_primitive(runtime, right, PreferredType::Number));
  return compare_primitives(runtime, left, right);
}

}  // namespace

bool strictly_equal(Value left, Value right) {
  if (left.is_number()) return right.is_number() && left.as_number() == right.as_number();
  if (left == right) return true;
  if (left.is_string()) return right.is_string() && left.as_string()->equals(right.as_string());
  return left.is_bigint() && right.is_bigint() &&
         left.as<BigInt>()->compare(right.as<BigInt>()) == 0;
}

bool same_value_zero(Value left, Value right) {
  return strictly_equal(left, right) ||
         (left.is_double() && right.is_double() && std::isnan(left.as_double()) &&
          std::isnan(right.as_double()));
}

bool same_value(Value left, Value right) {
  if (!same_value_zero(left, right)) return false;
  if (!left.is_number() || left.as_number() != 0) return true;
  return std::signbit(left.as_number()) == std::signbit(right.as_number());
}

Result<Value> loosely_equal(Runtime& runtime, Value left, Value right) {
  if (left.is_nullish() || right.is_nullish()) {
    return Value::boolean(left.is_nullish() && right.is_nullish());
  }
  if (left.is_object() != right.is_object()) {
    Value first = TRY(to_primitive(runtime, left, PreferredType::Default));
    return loosely_equal(runtime, first, TRY(to_primitive(runtime, right, PreferredType::Default)));
  }
  if (left.is_object() || left.is_symbol() || right.is_symbol()) {
    return Value::boolean(left == right);
  }
  if (left.is_string() && right.is_string()) {
    return Value::boolean(left.as_string()->equals(right.as_string()));
  }
  return Value::boolean(std::is_eq(TRY(compare_primitives(runtime, left, right))));
}

Result<Value> less(Runtime& runtime, Value left, Value right) {
  return Value::boolean(std::is_lt(TRY(compare(runtime, left, right))));
}

Result<Value> less_equal(Runtime& runtime, Value left, Value right) {
  return Value::boolean(std::is_lteq(TRY(compare(runtime, left, right))));
}

Result<Value> greater(Runtime& runtime, Value left, Value right) {
  return Value::boolean(std::is_gt(TRY(compare(runtime, left, right))));
}

Result<Value> greater_equal(Runtime& runtime, Value left, Value right) {
  return Value::boolean(std::is_gteq(TRY(compare(runtime, left, right))));
}

Result<Value> instance_of(Runtime& runtime, Value value, Value constructor) {
  if (!constructor.is_object()) {
    return throw_type_error(runtime, "Right-hand side of 'instanceof' is not an object");
  }
  Value test = TRY(get_method(runtime, constructor, runtime.symbols.has_instance));
  if (test.is_undefined()) {
    if (!constructor.is_callable()) {
      return throw_type_error(runtime, "Right-hand side of 'instanceof' is not callable");
    }
  } else if (test != Value(intrinsic(runtime, Intrinsic::FunctionHasInstance))) {
    return Value::boolean(to_boolean(TRY(call_function(runtime, test, constructor, {value}))));
  }
  return ordinary_has_instance(runtime, constructor, value);
}

Result<Value> ordinary_has_instance(Runtime& runtime, Value constructor, Value value) {
  if (!constructor.is_callable()) return Value::boolean(false);
  if (auto* bound = constructor.as_if<BoundFunction>()) {
    TRY(runtime.check_stack());
    return instance_of(runtime, value, bound->target.get());
  }
  if (!value.is_object()) return Value::boolean(false);
  Value prototype = TRY(constructor.as_object()->get(runtime, runtime.names.prototype));
  if (!prototype.is_object()) {
    return throw_type_error(runtime, "Function has non-object prototype {} in instanceof check",
                            describe(prototype));
  }
  return Value::boolean(TRY(inherits_from(runtime, value, prototype.as_object())));
}

}  // namespace hunch::internal
