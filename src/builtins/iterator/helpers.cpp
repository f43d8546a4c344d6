// Iterator helper objects, and the steps that their generators take.
#include "builtins/iterator/helpers.h"

#include <cmath>

#include "builtins/builtin.h"
#include "runtime/iteration.h"
#include "runtime/language/generator.h"

namespace hunch::internal::builtins {
namespace {

class IteratorHelper : public Object {
 public:
  static constexpr KindRange kinds = CellKind::IteratorHelper;
  IteratorHelper(Shape* shape, Array* iterators, Generator* body)
      : Object(shape), open(iterators), generator(body) {}

  Array* const open;
  Generator* const generator;
};

// Null once it has finished.
Result<Value> suspended_generator(Runtime& runtime, const IteratorHelper* helper) {
  Generator* generator = helper->generator;
  if (generator->state.as_int32() == Generator::running)
    return throw_type_error(runtime, "Generator is already running");
  return generator->state.as_int32() == Generator::finished ? Value::null() : Value(generator);
}

// The hole at the end.
Result<Value> step_helper(Runtime& runtime, const IteratorHelper* helper) {
  auto* generator = TRY(suspended_generator(runtime, helper)).as_if<Generator>();
  if (generator == nullptr) return Value::hole();
  Value value = TRY(generator->resume(runtime, bytecode::ResumeMode::Next, Value()));
  return generator->state.as_int32() == Generator::finished ? Value::hole() : value;
}

Result<Value> helper_next(Runtime& runtime, const Call& call) {
  Value value = TRY(step_helper(runtime, TRY(this_as<IteratorHelper>(runtime, call))));
  return create_iterator_result(runtime, value.is_hole() ? Value() : value, value.is_hole());
}

Result<Value> helper_return(Runtime& runtime, const Call& call) {
  const IteratorHelper* helper = TRY(this_as<IteratorHelper>(runtime, call));
  if (auto* generator = TRY(suspended_generator(runtime, helper)).as_if<Generator>()) {
    generator->state =
        Value::int32(generator->state.as_int32() == 0 ? Generator::finished : Generator::running);
    Result<void> outcome = close_iterators(runtime, helper->open, {});
    generator->finish();
    TRY(outcome);
  }
  return create_iterator_result(runtime, Value(), true);
}

Result<void> require_iterator(Runtime& runtime, Value value) {
  if (value.is_object()) return {};
  return throw_type_error(runtime, "Iterator method called on {}, which is not an object",
                          describe(value));
}

Result<Value> to_limit(Runtime& runtime, Value value) {
  double number = TRY(to_number(runtime, value));
  if (!(number > -1))
    return throw_range_error(runtime, "{} must be positive", describe(Value::number(number)));
  if (number > max_safe_integer && std::isfinite(number)) {
    return throw_range_error(runtime, "{} is too large", describe(Value::number(number)));
  }
  return Value::number(TRY(to_integer_or_infinity(runtime, Value::number(number))));
}

// Nothing is converted. A count of items to skip may be zero or infinite, and a size may not.
Result<void> check_count(Runtime& runtime, Value value, bool is_size) {
  double number = value.is_number() ? value.as_number() : NAN;
  if (number != std::trunc(number) || (is_size && std::isinf(number))) {
    return throw_is_not(runtime, value, "an integer");
  }
  bool fits = is_size ? number >= 1 && number <= UINT32_MAX
                      : number >= 0 && (number <= max_safe_integer || std::isinf(number));
  if (!fits) return throw_range_error(runtime, "{} is out of range", describe(value));
  return {};
}

constexpr PropertySpec methods[] = {
    method("next", 0, helper_next),
    method("return", 0, helper_return),
    to_string_tag("Iterator Helper"),
};

}  // namespace

Result<Value> helper_step(Runtime& runtime, const Call& call) {
  // In a chain of helpers, no script could see the result objects.
  auto* next = call[1].as_if<NativeFunction>();
  bool is_chained = next != nullptr && next->entry == helper_next &&
                    next->realm == &runtime.realm() && call[0].is<IteratorHelper>();
  Value value = TRY(is_chained ? step_helper(runtime, call[0].as<IteratorHelper>())
                               : iterator_step(runtime, call[0], call[1]));
  return value.is_hole() ? Value(intrinsic(runtime, Intrinsic::ScriptHelpers)) : value;
}

Result<Value> helper_skip(Runtime& runtime, const Call& call) {
  return Value::boolean(!TRY(iterator_skip(runtime, call[0], call[1])).is_hole());
}

Result<Value> helper_close(Runtime& runtime, const Call& call) {
  TRY(iterator_close(runtime, call[0]));
  return Value();
}

Result<Value> helper_close_and_throw(Runtime& runtime, const Call& call) {
  static_cast<void>(runtime.throw_value(call[1]));
  return iterator_close_on_exception(runtime, call[0]);
}

Result<void> close_iterators(Runtime& runtime, Array* open, Result<void> outcome) {
  for (uint32_t i = open->length(); i-- > 0;) {
    Value iterator = open->dense_element(i);
    if (!iterator.is_object()) continue;
    outcome = outcome.threw() ? iterator_close_on_exception(runtime, iterator)
                              : iterator_close(runtime, iterator);
  }
  return outcome;
}

Result<Value> helper_close_all(Runtime& runtime, const Call& call) {
  Result<void> outcome = call.count > 1 ? runtime.throw_value(call[1]) : Result<void>();
  TRY(close_iterators(runtime, call[0].as<Array>(), outcome));
  return Value();
}

Result<Value> helper_check_count(Runtime& runtime, const Call& call) {
  TRY(require_iterator(runtime, call[0]));
  if (!check_count(runtime, call[1], call[2].is_true()).threw()) return Value();
  return iterator_close_on_exception(runtime, call[0]);
}

Result<Value> helper_open_with_callback(Runtime& runtime, const Call& call) {
  TRY(require_iterator(runtime, call[0]));
  if (require_callable(runtime, call[1]).threw())
    return iterator_close_on_exception(runtime, call[0]);
  return call[0].as_object()->get(runtime, runtime.names.next);
}

Result<Value> helper_check_limit(Runtime& runtime, const Call& call) {
  TRY(require_iterator(runtime, call[0]));
  Result<Value> limit = to_limit(runtime, call[1]);
  return limit.threw() ? iterator_close_on_exception(runtime, call[0]) : limit;
}

Result<Value> get_flattenable_iterator(Runtime& runtime, Value value) {
  Value method = TRY(get_method(runtime, value, runtime.symbols.iterator));
  Value iterator = method.is_undefined() ? value : TRY(call_function(runtime, method, value));
  TRY(require_iterator(runtime, iterator));
  return iterator;
}

Result<Value> helper_flatten(Runtime& runtime, const Call& call) {
  TRY(require_iterator(runtime, call[0]));
  return get_flattenable_iterator(runtime, call[0]);
}

Result<Value> helper_make_iterator(Runtime& runtime, const Call& call) {
  return make_object<IteratorHelper>(runtime,
                                     intrinsic(runtime, Intrinsic::IteratorHelperPrototype),
                                     call[0].as<Array>(), call[1].as<Generator>());
}

constinit const BuiltinObject iterator_helper_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = methods};

}  // namespace hunch::internal::builtins
