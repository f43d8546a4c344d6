// The methods that find an element or its index.
#include <cmath>

#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

// The first element that is strictly equal, with the kind of comparison chosen once.
template <typename Iterator>
Iterator find_strictly_equal(Iterator begin, Iterator end, Value wanted) {
  if (wanted.is_number()) {
    return std::find_if(begin, end, [number = wanted.as_number()](Value element) {
      return element.is_number() && element.as_number() == number;
    });
  }
  if (wanted.is_string()) {
    return std::find_if(begin, end, [string = wanted.as_string()](Value element) {
      return element.is_string() && element.as_string()->length() == string->length() &&
             element.as_string()->equals(string);
    });
  }
  if (wanted.is_bigint()) {
    return std::find_if(begin, end, [wanted](Value element) {
      return element.is_bigint() && strictly_equal(element, wanted);
    });
  }
  return std::find(begin, end, wanted);
}

bool is_nan(Value value) { return value.is_double() && std::isnan(value.as_double()); }

bool contains(std::span<const Value> elements, Value wanted) {
  if (is_nan(wanted)) return std::ranges::any_of(elements, is_nan);
  if (wanted.is_undefined() && contains(elements, Value::hole())) return true;
  return find_strictly_equal(elements.begin(), elements.end(), wanted) != elements.end();
}

Result<bool> holds_at(const ArrayLike& array, uint64_t index, Value wanted) {
  Value element = TRY(array.get_if_present(index));
  return !element.is_hole() && strictly_equal(element, wanted);
}

}  // namespace

Result<Value> array_at(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  auto length = static_cast<double>(array.length);
  double index = TRY(to_integer_or_infinity(runtime, call[0]));
  if (index < 0) index += length;
  if (index < 0 || index >= length) return Value();
  return array.get(static_cast<uint64_t>(index));
}

Result<Value> array_includes(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (array.length == 0) return Value::boolean(false);
  uint64_t start = TRY(to_relative_index(runtime, call[1], array.length));
  if (Array* plain = array.as_plain()) {
    return Value::boolean(contains(elements_of(plain).subspan(start), call[0]));
  }
  for (uint64_t i = start; i < array.length; i++) {
    if (same_value_zero(TRY(array.get(i)), call[0])) return Value::boolean(true);
  }
  return Value::boolean(false);
}

Result<Value> array_index_of(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (array.length == 0) return Value::int32(-1);
  uint64_t start = TRY(to_relative_index(runtime, call[1], array.length));
  if (Array* plain = array.as_plain()) {
    std::span<Value> elements = elements_of(plain);
    auto found = find_strictly_equal(elements.begin() + start, elements.end(), call[0]);
    return Value::integer(found == elements.end() ? -1 : found - elements.begin());
  }
  for (uint64_t i = start; i < array.length; i++) {
    if (TRY(holds_at(array, i, call[0]))) return index_value(i);
  }
  return Value::int32(-1);
}

Result<Value> array_last_index_of(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (array.length == 0) return Value::int32(-1);
  auto length = static_cast<double>(array.length);
  double last = call.count > 1 ? TRY(to_integer_or_infinity(runtime, call[1])) : length;
  if (last < 0) last += length;
  auto end = static_cast<uint64_t>(std::clamp(last + 1, 0.0, length));
  if (Array* plain = array.as_plain()) {
    std::span<Value> elements = elements_of(plain).first(end);
    auto found = find_strictly_equal(elements.rbegin(), elements.rend(), call[0]);
    return Value::integer(elements.rend() - found - 1);
  }
  for (uint64_t i = end; i-- > 0;) {
    if (TRY(holds_at(array, i, call[0]))) return index_value(i);
  }
  return Value::int32(-1);
}

}  // namespace hunch::internal::builtins
