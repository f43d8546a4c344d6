// `sort` and `toSorted` of typed arrays: by radix, unless there is a comparator.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "builtins/array/merge_sort.h"
#include "builtins/array/ranked_sort.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/views.h"

namespace hunch::internal::builtins {
namespace {

// Turns an element's bits into an unsigned integer that has the same order.
template <typename Bits>
class SortKey {
 public:
  explicit SortKey(CellKind kind) {
    bool is_signed =
        with_element_type(kind, [](auto zero) { return std::is_signed_v<decltype(zero)>; });
    if (is_signed || is_float_kind(kind)) flipped_ = sign_bit;
    if (is_float_kind(kind)) flipped_if_negative_ = sign_bit - 1;
  }

  Bits operator()(Bits bits) const {
    Bits if_negative = static_cast<std::make_signed_t<Bits>>(bits) >> (8 * sizeof(Bits) - 1);
    return bits ^ flipped_ ^ (if_negative & flipped_if_negative_);
  }

  static constexpr Bits sign_bit = Bits{1} << (8 * sizeof(Bits) - 1);

 private:
  Bits flipped_ = 0;
  Bits flipped_if_negative_ = 0;
};

template <typename Bits, typename Action>
Result<void> for_each_polling(Runtime& runtime, std::span<Bits> elements, Action action) {
  constexpr size_t stretch = 64 << 10;
  for (size_t start = 0; start < elements.size(); start += stretch) {
    TRY(runtime.poll());
    std::ranges::for_each(elements.subspan(start, std::min(stretch, elements.size() - start)),
                          action);
  }
  return {};
}

// If it is stopped, `elements` still holds all of them.
template <typename Bits>
Result<void> radix_sort(Runtime& runtime, std::span<Bits> elements, SortKey<Bits> key) {
  ArrayBuffer* scratch = TRY(ArrayBuffer::create(runtime, elements.size_bytes()));
  std::span from = elements;
  std::span to(reinterpret_cast<Bits*>(scratch->data()), elements.size());
  auto sort_by_digit = [&](size_t shift) -> Result<void> {
    auto digit = [=](Bits bits) { return static_cast<uint8_t>(key(bits) >> shift); };
    uint32_t places[256] = {};
    TRY(for_each_polling(runtime, from, [&](Bits bits) { places[digit(bits)]++; }));
    if (places[digit(from[0])] == from.size()) return {};
    std::exclusive_scan(std::begin(places), std::end(places), places, uint32_t{0});
    TRY(for_each_polling(runtime, from,
                         [&places, digit, to](Bits bits) { to[places[digit(bits)]++] = bits; }));
    std::swap(from, to);
    return {};
  };
  Result<void> result;
  for (size_t shift = 0; shift < 8 * sizeof(Bits) && !result.threw(); shift += 8) {
    result = sort_by_digit(shift);
  }
  if (from.data() != elements.data()) std::ranges::copy(from, elements.data());
  scratch->detach();
  return result;
}

template <typename Bits>
Result<void> sort_numerically(Runtime& runtime, CellKind kind, std::span<Bits> elements) {
  if (is_float_kind(kind)) {
    // A NaN goes last, whatever its sign.
    uint64_t infinity = encode_element(kind, Value::number(INFINITY));
    for (Bits& bits : elements) {
      Bits magnitude = bits & (SortKey<Bits>::sign_bit - 1);
      if (magnitude > infinity) bits = magnitude;
    }
  }
  SortKey<Bits> key(kind);
  constexpr size_t fewest_for_radix = 64 * sizeof(Bits);
  if (elements.size() >= fewest_for_radix) return radix_sort(runtime, elements, key);
  std::ranges::sort(elements, {}, key);
  return {};
}

// Whether their differences are numbers that give the numeric order, in which equal ones are alike.
template <typename Bits>
bool subtracts_in_order(CellKind kind, std::span<Bits> elements) {
  if (!is_float_kind(kind)) return !is_bigint_kind(kind);
  constexpr Bits negative_zero = SortKey<Bits>::sign_bit;
  uint64_t infinity = encode_element(kind, Value::number(INFINITY));
  return std::ranges::none_of(elements, [=](Bits bits) {
    return bits == negative_zero || static_cast<Bits>(bits & ~negative_zero) > infinity;
  });
}

// It sorts a copy, so a comparator that changes the array does no harm.
template <typename Bits>
Result<void> sort_by_comparator(Runtime& runtime, TypedArray* array, Value comparator) {
  CellKind kind = array->kind();
  size_t length = array->length();
  TypedArray* copy = TRY(copy_typed_array(runtime, array, kind));
  TypedArray* scratch = TRY(TypedArray::create(runtime, kind, length / 2));
  auto is_less = [&](Bits left, Bits right) -> Result<bool> {
    TRY(runtime.poll());
    Value order = TRY(
        call_function(runtime, comparator, Value(),
                      {decode_element(runtime, kind, left), decode_element(runtime, kind, right)}));
    return TRY(to_number(runtime, order)) < 0;
  };
  std::span items(reinterpret_cast<Bits*>(copy->data()), length);
  TRY(MergeSort(items, reinterpret_cast<Bits*>(scratch->data()), is_less).sort());
  keep_alive(scratch);
  std::copy_n(items.data(), std::min(length, array->length()),
              reinterpret_cast<Bits*>(array->data()));
  keep_alive(copy);
  return {};
}

Result<Value> sort_in_place(Runtime& runtime, TypedArray* array, Value comparator) {
  if (array->length() < 2) return array;
  CellKind kind = array->kind();
  int direction = comparator.is_undefined() ? 1 : TRY(direction_of_difference(runtime, comparator));
  TRY(with_element_bits(kind, [&]<typename Bits>(Bits) -> Result<void> {
    std::span elements(reinterpret_cast<Bits*>(array->data()), array->length());
    if (!comparator.is_undefined() && (direction == 0 || !subtracts_in_order(kind, elements))) {
      return sort_by_comparator<Bits>(runtime, array, comparator);
    }
    TRY(sort_numerically(runtime, kind, elements));
    if (direction < 0) std::ranges::reverse(elements);
    return {};
  }));
  return array;
}

}  // namespace

Result<Value> typed_array_sort(Runtime& runtime, const Call& call) {
  if (!call[0].is_undefined()) TRY(require_callable(runtime, call[0]));
  return sort_in_place(runtime, TRY(this_typed_array(runtime, call)), call[0]);
}

Result<Value> typed_array_to_sorted(Runtime& runtime, const Call& call) {
  if (!call[0].is_undefined()) TRY(require_callable(runtime, call[0]));
  TypedArray* array = TRY(this_typed_array(runtime, call));
  return sort_in_place(runtime, TRY(copy_typed_array(runtime, array, array->kind())), call[0]);
}

}  // namespace hunch::internal::builtins
