// The methods of typed arrays that look for an element. They compare bits, and box nothing.
#include <algorithm>
#include <cstring>

#include "base/simd.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/views.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

// The elements that equal some value: those whose masked bits are in a range.
struct Pattern {
  uint64_t mask;
  uint64_t first;
  uint64_t last;

  bool matches(uint64_t bits) const { return (bits & mask) - first <= last - first; }
};

using Equality = bool (*)(Value, Value);

// Empty if no element could equal the value.
std::optional<Pattern> pattern_for(Runtime& runtime, CellKind kind, Value value, Equality equals) {
  if (is_bigint_kind(kind) ? !value.is_bigint() : !value.is_number()) return {};
  uint64_t bits = encode_element(kind, value);
  if (!equals(decode_element(runtime, kind, bits), value)) return {};
  if (is_float_kind(kind)) {
    uint64_t magnitude = encode_element(kind, Value::number(-0.0)) - 1;
    if (value.as_number() == 0) return Pattern{magnitude, 0, 0};
    if (std::isnan(value.as_number())) {
      return Pattern{magnitude, encode_element(kind, Value::number(INFINITY)) + 1, magnitude};
    }
  }
  return Pattern{UINT64_MAX, bits, bits};
}

enum class Direction : uint8_t { Forwards, Backwards };

// The index of a match in the range, which may now reach past the array's end, or -1.
int64_t search_stretch(Runtime& runtime, TypedArray* array, size_t start, size_t end, Value value,
                       Equality equals, Direction direction) {
  std::optional<Pattern> found = pattern_for(runtime, array->kind(), value, equals);
  end = std::min(end, array->length());
  if (!found || start >= end) return -1;
  Pattern pattern = *found;
  return with_element_bits(array->kind(), [&]<typename Bits>(Bits) -> int64_t {
    const auto* elements = reinterpret_cast<const Bits*>(array->data());
    if (direction == Direction::Backwards) {
      while (end != start && !pattern.matches(elements[end - 1])) end--;
      return end != start ? static_cast<int64_t>(end - 1) : -1;
    }
    if (sizeof(Bits) == 1) {
      const void* match =
          std::memchr(elements + start, static_cast<int>(pattern.first), end - start);
      return match != nullptr ? static_cast<const Bits*>(match) - elements : -1;
    }
    if (sizeof(Bits) < 8 && pattern.first == pattern.last) {
      auto mask = simd::repeat(static_cast<Bits>(pattern.mask));
      auto wanted = simd::repeat(static_cast<Bits>(pattern.first));
      auto matches = [=](auto lanes) { return (lanes & mask) == wanted; };
      start = simd::find(elements + start, elements + end, matches) - elements;
    }
    while (start != end && !pattern.matches(elements[start])) start++;
    return start != end ? static_cast<int64_t>(start) : -1;
  });
}

Result<int64_t> search(Runtime& runtime, TypedArray* array, size_t start, size_t end, Value value,
                       Equality equals, Direction direction) {
  for (size_t passed = 0; start + passed < end;) {
    TRY(runtime.poll());
    size_t count = std::min<size_t>(end - start - passed, 1 << 20);
    size_t first = direction == Direction::Forwards ? start + passed : end - passed - count;
    int64_t found = search_stretch(runtime, array, first, first + count, value, equals, direction);
    if (found >= 0) return found;
    passed += count;
  }
  return int64_t{-1};
}

}  // namespace

Result<Value> typed_array_at(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  auto length = static_cast<double>(array->length());
  double index = TRY(to_integer_or_infinity(runtime, call[0]));
  if (index < 0) index += length;
  if (index < 0 || index >= length || index >= static_cast<double>(array->length())) return Value();
  return array->at(static_cast<size_t>(index));
}

Result<Value> typed_array_includes(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  size_t length = array->length();
  if (length == 0) return Value::boolean(false);
  size_t start = TRY(to_relative_index(runtime, call[1], length));
  // Elements that were lost just now read as undefined.
  if (call[0].is_undefined()) return Value::boolean(std::max(start, array->length()) < length);
  return Value::boolean(TRY(search(runtime, array, start, length, call[0], same_value_zero,
                                   Direction::Forwards)) >= 0);
}

Result<Value> typed_array_index_of(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  size_t length = array->length();
  if (length == 0) return Value::int32(-1);
  size_t start = TRY(to_relative_index(runtime, call[1], length));
  return Value::integer(
      TRY(search(runtime, array, start, length, call[0], strictly_equal, Direction::Forwards)));
}

Result<Value> typed_array_last_index_of(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  auto length = static_cast<double>(array->length());
  if (length == 0) return Value::int32(-1);
  double last = call.count > 1 ? TRY(to_integer_or_infinity(runtime, call[1])) : -1;
  if (last < 0) last += length;
  auto end = static_cast<size_t>(std::clamp(last + 1, 0.0, length));
  return Value::integer(
      TRY(search(runtime, array, 0, end, call[0], strictly_equal, Direction::Backwards)));
}

}  // namespace hunch::internal::builtins
