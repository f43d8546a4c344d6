// The methods that make a new array from the elements of others.
#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "builtins/array/species.h"
#include "builtins/array/splice_range.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

// Into an array that no script has seen. Missing elements become undefined.
Result<void> copy_range(const ArrayLike& target, uint64_t to, const ArrayLike& source,
                        uint64_t from, uint64_t count) {
  Array* plain_source = source.as_readable();
  Array* plain_target = target.as_plain();
  if (plain_source != nullptr && plain_target != nullptr) {
    std::ranges::transform(elements_of(plain_source).subspan(from, count),
                           elements_of(plain_target).begin() + to, or_undefined);
    write_barrier(plain_target->elements());
    return {};
  }
  for (uint64_t i = 0; i < count; i++) TRY(target.define(to + i, TRY(source.get(from + i))));
  return {};
}

Result<ArrayLike> create_array(Runtime& runtime, uint64_t length) {
  return ArrayLike(runtime, TRY(Array::with_length(runtime, length)), length);
}

Result<bool> is_concat_spreadable(Runtime& runtime, Value value) {
  if (!value.is_object()) return false;
  if (value.is<Array>() && has_default_spreading(runtime, value.as<Array>())) return true;
  Value spreadable = TRY(value.as_object()->get(runtime, runtime.symbols.is_concat_spreadable));
  if (!spreadable.is_undefined()) return to_boolean(spreadable);
  return is_array(runtime, value);
}

// Room for all that is likely to come, so that the result is allocated once.
uint64_t expected_length(Array* first, std::span<const Value> items) {
  uint64_t length = first->length();
  for (Value item : items) length += item.is<Array>() ? item.as<Array>()->length() : 1;
  return length <= Elements::max_capacity ? length : 0;
}

// Appends one operand of `concat`, and returns the new length. The target is `is_private` if no
// script has seen it, and is then all holes from `length` on.
Result<uint64_t> concat_item(Runtime& runtime, const ArrayLike& target, bool is_private,
                             uint64_t length, Value item) {
  if (!TRY(is_concat_spreadable(runtime, item))) {
    TRY(check_length(runtime, length + 1));
    TRY(target.define(length, item));
    return length + 1;
  }
  ArrayLike source = TRY(ArrayLike::from(runtime, item));
  uint64_t new_length = length + source.length;
  TRY(check_length(runtime, new_length));

  Array* plain_source = source.as_readable();
  Array* plain_target = is_private ? as_plain(target.object) : nullptr;
  if (plain_source != nullptr && plain_target != nullptr && new_length <= plain_target->length()) {
    store_elements(plain_target, length, elements_of(plain_source));
    return new_length;
  }
  Indexes indexes =
      is_private ? TRY(source.indexes_in(0, source.length)) : Indexes(0, source.length);
  for (uint64_t i = 0; i < indexes.size(); i++) {
    Value element = TRY(source.get_if_present(indexes[i]));
    TRY(target.define(length + indexes[i], element));
  }
  return new_length;
}

// `concat` in one step. The hole unless each operand is a plain array or no object.
Result<Value> try_concat_plainly(Runtime& runtime, Array* first, std::span<const Value> items) {
  auto is_plain_list = [&](Value item) {
    return as_readable(item) != nullptr && has_default_spreading(runtime, item.as<Array>());
  };
  // What holds for one array holds for another of its shape, but for its own elements.
  auto is_like_first = [&](Value item) {
    return item.is<Array>() && item.as_object()->shape() == first->shape() &&
           !item.as_object()->has_flags(Object::Sparse);
  };
  if (!is_plain_list(first)) return Value::hole();
  for (Value item : items) {
    if (item.is_object() && !is_like_first(item) && !is_plain_list(item)) return Value::hole();
  }
  uint64_t length = expected_length(first, items);
  if (length == 0 || length > items_in_piece) return Value::hole();
  Array* result = Array::create(runtime);
  Elements* elements = Elements::try_create(runtime, length, length);
  if (elements == nullptr) return runtime.throw_out_of_memory();
  Value* next = elements->data();
  auto append = [&](std::span<const Value> values) {
    copy_values(values, next);
    next += values.size();
  };
  append(elements_of(first));
  for (const Value& item : items) {
    append(item.is<Array>() ? elements_of(item.as<Array>()) : std::span(&item, 1));
  }
  result->set_elements(elements);
  return result;
}

// Returns the target's new length.
Result<uint64_t> flatten(Runtime& runtime, const ArrayLike& target, uint64_t length,
                         const ArrayLike& source, double depth) {
  TRY(runtime.check_stack());
  for (uint64_t i = 0; i < source.length; i++) {
    Value element = TRY(source.get_if_present(i));
    if (element.is_hole()) continue;
    if (depth > 0 && element.is_object() && TRY(is_array(runtime, element))) {
      ArrayLike inner = TRY(ArrayLike::from(runtime, element));
      length = TRY(flatten(runtime, target, length, inner, depth - 1));
    } else {
      TRY(target.define(length++, element));
    }
  }
  return length;
}

}  // namespace

Result<Value> array_slice(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  uint64_t start = TRY(to_relative_index(runtime, call[0], array.length));
  uint64_t end = TRY(to_relative_index(runtime, call[1], array.length, array.length));
  return copy_slice(runtime, array, start, std::max(start, end) - start);
}

Result<Value> array_concat(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  bool is_private = is<Array>(object) && has_default_species(runtime, as<Array>(object));
  if (is_private) {
    Value result = TRY(try_concat_plainly(runtime, as<Array>(object), call.from(0)));
    if (!result.is_hole()) return result;
  }
  Object* result =
      is_private
          ? TRY(Array::with_length(runtime, expected_length(as<Array>(object), call.from(0))))
          : TRY(array_species_create(runtime, object, 0));
  ArrayLike target(runtime, result);

  uint64_t length = TRY(concat_item(runtime, target, is_private, 0, object));
  for (Value item : call.from(0)) {
    length = TRY(concat_item(runtime, target, is_private, length, item));
  }
  if (!is_private || as<Array>(result)->length() != length) TRY(target.set_length(length));
  return result;
}

Result<Value> array_flat(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  double depth = call[0].is_undefined() ? 1 : TRY(to_integer_or_infinity(runtime, call[0]));
  ArrayLike target(runtime, TRY(array_species_create(runtime, array.object, 0)));
  TRY(flatten(runtime, target, 0, array, depth));
  return target.object;
}

Result<Value> array_to_reversed(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (Array* plain = array.as_readable()) {
    Array* copy = TRY(copy_without_holes(runtime, plain));
    std::ranges::reverse(elements_of(copy));
    write_barrier(copy->elements());
    return copy;
  }
  ArrayLike result = TRY(create_array(runtime, array.length));
  for (uint64_t i = 0; i < array.length; i++) {
    TRY(result.define(i, TRY(array.get(array.length - 1 - i))));
  }
  return result.object;
}

Result<Value> array_to_spliced(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  SpliceRange range = TRY(SpliceRange::from(runtime, call, array.length));
  ArrayLike result = TRY(create_array(runtime, range.new_length));
  TRY(copy_range(result, 0, array, 0, range.start));
  uint64_t next = range.start;
  for (Value item : range.items) TRY(result.define(next++, item));
  TRY(copy_range(result, next, array, range.end(), array.length - range.end()));
  return result.object;
}

Result<Value> array_with(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  double relative = TRY(to_integer_or_infinity(runtime, call[0]));
  double position = relative < 0 ? relative + static_cast<double>(array.length) : relative;
  if (position < 0 || position >= static_cast<double>(array.length)) {
    return throw_range_error(runtime, "Invalid index : {}", describe(Value::number(relative)));
  }
  auto index = static_cast<uint64_t>(position);
  if (Array* plain = array.as_readable()) {
    Array* copy = TRY(copy_without_holes(runtime, plain));
    copy->elements()->set(index, call[1]);
    return copy;
  }
  ArrayLike result = TRY(create_array(runtime, array.length));
  TRY(copy_range(result, 0, array, 0, index));
  TRY(result.define(index, call[1]));
  TRY(copy_range(result, index + 1, array, index + 1, array.length - index - 1));
  return result.object;
}

}  // namespace hunch::internal::builtins
