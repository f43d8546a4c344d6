// The methods that find an element or its index.
#include <cmath>
#include <cwchar>

#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

// For a comparison that may be slow, or may flatten a rope.
template <typename Iterator, typename Predicate>
[[gnu::always_inline]] inline Result<size_t> find_polling(Runtime& runtime, Iterator begin,
                                                          Iterator end, Predicate matches) {
  Iterator next = begin;
  for (; next != end && !matches(*next); ++next) TRY(runtime.poll());
  return static_cast<size_t>(next - begin);
}

// The number of elements before one that is strictly equal. The kind of comparison is chosen once.
template <typename Iterator>
Result<size_t> find_strictly_equal(Runtime& runtime, Iterator begin, Iterator end, Value wanted) {
  // A list of names tends to be searched again and again, and each name keeps its hash. Hashes are
  // nearly always unequal, which the processor predicts as it cannot for lengths or characters.
  constexpr uint32_t longest_hashed = 23;
  if (wanted.is_string() && wanted.as_string()->length() <= longest_hashed && end - begin > 4) {
    String* string = wanted.as_string();
    return find_polling(runtime, begin, end, [string, hash = string->hash()](Value element) {
      return element.is_string() && element.as_string()->length() <= longest_hashed &&
             element.as_string()->hash() == hash && element.as_string()->equals(string);
    });
  }
  if (wanted.is_string()) {
    return find_polling(runtime, begin, end, [string = wanted.as_string()](Value element) {
      return element.is_string() && element.as_string()->equals(string);
    });
  }
  if (wanted.is_bigint()) {
    return find_polling(runtime, begin, end, [wanted](Value element) {
      return element.is_bigint() && strictly_equal(element, wanted);
    });
  }
  if (!wanted.is_number()) return static_cast<size_t>(std::find(begin, end, wanted) - begin);
  double number = wanted.as_number();
  if (std::isnan(number)) return static_cast<size_t>(end - begin);
  // A whole number may be held either way, and there are two zeros.
  Value simplest = Value::number(number + 0.0);
  uint64_t ignored = number == 0 ? uint64_t{1} << 63 : 0;
  auto is_equal = [simplest, ignored,
                   bits = std::bit_cast<uint64_t>(number) | ignored](Value element) {
    return element == simplest || (std::bit_cast<uint64_t>(element.as_double()) | ignored) == bits;
  };
  return static_cast<size_t>(std::find_if(begin, end, is_equal) - begin);
}

// The index of the first element with just these bits. The C library finds one half of them several
// times as fast as a loop can, unless many other elements have that half too.
size_t find_bits(std::span<const Value> elements, Value wanted) {
  using Halves = std::array<wchar_t, 2>;
  auto [low, high] = std::bit_cast<Halves>(wanted.bits());
  const auto* halves = reinterpret_cast<const wchar_t*>(elements.data());
  size_t next = 0;
  for (size_t misses = 0; misses < 4 + next / 64; misses++, next++) {
    const wchar_t* found =
        std::wmemchr(halves + 2 * next, low != 0 ? low : high, 2 * (elements.size() - next));
    if (found == nullptr) return elements.size();
    next = (found - halves) / 2;
    if (elements[next] == wanted) return next;
  }
  return std::ranges::find(elements.subspan(next), wanted) - elements.begin();
}

Result<size_t> find_first(Runtime& runtime, std::span<const Value> elements, Value wanted) {
  constexpr size_t stretch = 1024;
  constexpr size_t few = 32;
  // Equal values of these kinds may differ in their bits.
  bool is_zero_or_nan = wanted.is_number() && !(std::abs(wanted.as_number()) > 0);
  if (elements.size() <= few || wanted.is_string() || wanted.is_bigint() || is_zero_or_nan) {
    return find_strictly_equal(runtime, elements.begin(), elements.end(), wanted);
  }
  if (!wanted.is_number()) return find_bits(elements, wanted);
  // A whole number may be held either way.
  Value as_double = Value::from_double(wanted.as_number());
  Value simplest = Value::number(wanted.as_number());
  for (size_t start = 0; start < elements.size(); start += stretch) {
    std::span<const Value> part =
        elements.subspan(start, std::min(stretch, elements.size() - start));
    size_t found = find_bits(part, simplest);
    if (simplest != as_double) found = find_bits(part.first(found), as_double);
    if (found < part.size()) return start + found;
  }
  return elements.size();
}

bool is_nan(Value value) { return value.is_double() && std::isnan(value.as_double()); }

Result<bool> contains(Runtime& runtime, std::span<const Value> elements, Value wanted) {
  if (is_nan(wanted)) return std::ranges::any_of(elements, is_nan);
  if (wanted.is_undefined() && TRY(contains(runtime, elements, Value::hole()))) return true;
  return TRY(find_first(runtime, elements, wanted)) != elements.size();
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
  if (Array* plain = array.as_readable()) {
    return Value::boolean(TRY(contains(runtime, elements_of(plain).subspan(start), call[0])));
  }
  Indexes indexes = TRY(array.indexes_in(start, array.length));
  for (uint64_t i = 0; i < indexes.size(); i++) {
    if (same_value_zero(TRY(array.get(indexes[i])), call[0])) return Value::boolean(true);
  }
  return Value::boolean(call[0].is_undefined() && indexes.size() < array.length - start);
}

Result<Value> array_index_of(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (array.length == 0) return Value::int32(-1);
  uint64_t start = TRY(to_relative_index(runtime, call[1], array.length));
  if (Array* plain = array.as_readable()) {
    std::span<Value> elements = elements_of(plain);
    size_t found = start + TRY(find_first(runtime, elements.subspan(start), call[0]));
    return found == elements.size() ? Value::int32(-1) : index_value(found);
  }
  Indexes indexes = TRY(array.indexes_in(start, array.length));
  for (uint64_t i = 0; i < indexes.size(); i++) {
    if (TRY(holds_at(array, indexes[i], call[0]))) return index_value(indexes[i]);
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
  if (Array* plain = array.as_readable()) {
    std::span<Value> elements = elements_of(plain).first(end);
    size_t passed = TRY(find_strictly_equal(runtime, elements.rbegin(), elements.rend(), call[0]));
    return Value::integer(static_cast<int64_t>(end - passed) - 1);
  }
  Indexes indexes = TRY(array.indexes_in(0, end));
  for (uint64_t i = indexes.size(); i-- > 0;) {
    if (TRY(holds_at(array, indexes[i], call[0]))) return index_value(indexes[i]);
  }
  return Value::int32(-1);
}

}  // namespace hunch::internal::builtins
