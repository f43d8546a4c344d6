// What array and object literals and patterns do beyond their ops.
#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::language {

namespace {

Result<Value> append_items(Runtime& runtime, Array* array, IteratorRecord items) {
  while (true) {
    TRY(runtime.poll());
    Value item = TRY(iterator_step(runtime, items.iterator, items.next));
    if (item.is_hole()) return array;
    TRY(array->append(runtime, item));
  }
}

}  // namespace

Result<Value> append_elements(Runtime& runtime, Arguments arguments) {
  auto* array = arguments[0].as<Array>();
  for (Value element : arguments.subspan(1)) TRY(array->append(runtime, element));
  return array;
}

Result<Value> append_spread(Runtime& runtime, Arguments arguments) {
  auto* array = arguments[0].as<Array>();
  if (!has_plain_array_iteration(runtime, arguments[1])) {
    return append_items(runtime, array, TRY(get_subject_iterator(runtime, arguments[1])));
  }
  auto* source = arguments[1].as<Array>();
  for (uint32_t i = 0; i < source->length(); i++) {
    TRY(runtime.poll());
    Value element = source->dense_element(i);
    TRY(array->append(runtime, element.is_hole() ? Value() : element));
  }
  return array;
}

Result<Value> append_remaining(Runtime& runtime, Arguments arguments) {
  return append_items(runtime, arguments[0].as<Array>(), {arguments[1], arguments[2]});
}

// An elision does not read the result's `value`.
Result<Value> skip_iterator_value(Runtime& runtime, Arguments arguments) {
  Value iterator = arguments[0];
  Value next = arguments[1];
  if (is_builtin_iterator(iterator, next)) return iterator_step(runtime, iterator, next);
  Value result = TRY(call_function(runtime, next, iterator));
  if (!result.is_object()) return throw_result_is_no_object(runtime, result);
  bool is_done = to_boolean(TRY(result.as_object()->get(runtime, runtime.names.done)));
  return is_done ? Value::hole() : Value();
}

Result<Value> copy_properties(Runtime& runtime, Arguments arguments) {
  KeyList omitted(runtime);
  if (arguments.size() > 2) {
    auto* keys = arguments[2].as<Array>();
    for (uint32_t i = 0; i < keys->length(); i++) {
      omitted.push_back(TRY(to_property_key(runtime, keys->dense_element(i))));
    }
  }
  TRY(copy_data_properties(runtime, arguments[0].as_object(), arguments[1], omitted.span()));
  return Value();
}

Result<Value> set_literal_prototype(Runtime& runtime, Arguments arguments) {
  Value prototype = arguments[1];
  if (!prototype.is_object() && !prototype.is_null()) return Value();
  TRY(arguments[0].as_object()->set_prototype_of(runtime, prototype.as_if<Object>(),
                                                 OnRefusal::Throw));
  return Value();
}

}  // namespace hunch::internal::language
