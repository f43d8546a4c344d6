// What array and object literals and patterns do beyond their ops.
#include <algorithm>

#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::language {

namespace {

// To an array that no script has seen. Holes become undefined.
Result<void> append_all(Runtime& runtime, Array* array, std::span<const Value> values) {
  if (values.empty()) return {};
  auto fill_hole = [](Value value) { return value.is_hole() ? Value() : value; };
  size_t start = array->length();
  size_t end = start + values.size();
  if (!array->has_flags(Object::Sparse) && end <= Elements::max_capacity / 2) {
    Elements* elements = array->elements();
    if (end > elements->capacity()) {
      // Another item often follows.
      Elements* larger = Elements::try_create(runtime, end, end + start / 2 + 1);
      if (larger == nullptr) return runtime.throw_out_of_memory();
      for (size_t i = 0; i < start; i++) larger->data()[i] = elements->at(i);
      array->set_elements(elements = larger);
    }
    std::ranges::transform(values, elements->data() + start, fill_hole);
    elements->set_length(end);
    write_barrier(elements, elements->data() + start, elements->data() + end);
    return {};
  }
  for (Value value : values) {
    TRY(runtime.poll());
    TRY(array->append(runtime, fill_hole(value)));
  }
  return {};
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
  Elements* source = arguments[1].as<Array>()->elements();
  TRY(append_all(runtime, array, {source->data(), source->length()}));
  return array;
}

Result<Value> append_remaining(Runtime& runtime, Arguments arguments) {
  return append_items(runtime, arguments[0].as<Array>(), {arguments[1], arguments[2]});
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
