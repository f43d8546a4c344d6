// The methods that find an element or its index.
#include <cmath>

#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

// For a comparison that may be slow, or may flatten a rope.
template <typename Iterator, typename Predicate>
Result<size_t> find_polling(Runtime& runtime, Iterator begin, Iterator end, Predicate matches) {
  Iterator next = begin;
  for (; next != end && !matches(*next); ++next) TRY(runtime.poll());
  return static_cast<size_t>(next - begin);
}

// The number of elements before one that is strictly equal. The kind of comparison is chosen once.
template <typename Iterator>
Result<size_t> find_strictly_equal(Runtime& runtime, Iterator begin, Iterator end, Value wanted) {
  if (wanted.is_string()) {
    return find_polling(runtime, begin, end, [string = wanted.as_string()](Value element) {
      return element.is_string() && element.as_string()->length() == string->length() &&
             element.as_string()->equals(string);
    });
  }
  if (wanted.is_bigint()) {
    return find_polling(runtime, begin, end, [wanted](Value element) {
      return element.is_bigint() && strictly_equal(element, wanted);
    });
  }
  if (!wanted.is_number()) return static_cast<size_t>(std::find(begin, end, wanted) - begin);
  auto is_equal = [number = wanted.as_number()](Value element) {
    return element.is_number() && element.as_number() == number;
  };
  return static_cast<size_t>(std::find_if(begin, end, is_equal) - begin);
}

bool is_nan(Value value) { return value.is_double() && std::isnan(value.as_double()); }

Result<bool> contains(Runtime& runtime, std::span<const Value> elements, Value wanted) {
  if (is_nan(wanted)) return std::ranges::any_of(elements, is_nan);
  if (wanted.is_undefined() && TRY(contains(runtime, elements, Value::hole()))) return true;
  return TRY(find_strictly_equal(runtime, elements.begin(), elements.end(), wanted)) !=
         elements.size();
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
    return Value::boolean(TRY(contains(runtime, elements_of(plain).subspan(start), call[0])));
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
    size_t found = start + TRY(find_strictly_equal(runtime, elements.begin() + start,
                                                   elements.end(), call[0]));
    return found == elements.size() ? Value::int32(-1) : index_value(found);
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
    size_t passed = TRY(find_strictly_equal(runtime, elements.rbegin(), elements.rend(), call[0]));
    return Value::integer(static_cast<int64_t>(end - passed) - 1);
  }
  for (uint64_t i = end; i-- > 0;) {
    if (TRY(holds_at(array, i, call[0]))) return index_value(i);
  }
  return Value::int32(-1);
}

}  // namespace hunch::internal::builtins
