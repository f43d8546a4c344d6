// `sort` and `toSorted`. They sort a copy, so a comparator that changes the array does no harm.
#include "builtins/array/array_like.h"
#include "builtins/array/merge_sort.h"
#include "builtins/array/methods.h"

namespace hunch::internal::builtins {
namespace {

// Moving the items needs no barriers. The first collection during the sort scans both arrays whole,
// and leaves every item old.
template <typename IsLess>
Result<void> sort_values(Runtime& runtime, ValueArray* items, IsLess is_less) {
  ValueArray* scratch = TRY(ValueArray::try_create(runtime, items->size() / 2));
  write_barrier(items);
  write_barrier(scratch);
  auto poll_and_compare = [&](Value left, Value right) -> Result<bool> {
    TRY(runtime.poll());
    return is_less(left, right);
  };
  TRY(MergeSort(std::span(items->data(), items->size()), scratch->data(), poll_and_compare).sort());
  keep_alive(scratch);
  return {};
}

bool is_string_less(Value left, Value right) {
  return left.as_string()->compare(right.as_string()) < 0;
}

// Converts each value once, and sorts their positions.
Result<void> sort_as_strings(Runtime& runtime, ValueArray* items) {
  ValueArray* keys = TRY(ValueArray::try_create(runtime, items->size()));
  ValueArray* order = TRY(ValueArray::try_create(runtime, items->size()));
  for (uint32_t i = 0; i < items->size(); i++) {
    TRY(runtime.poll());
    keys->set(i, TRY(to_string(runtime, items->at(i))));
    order->set(i, Value::int32(static_cast<int32_t>(i)));
  }
  TRY(sort_values(runtime, order, [keys](Value left, Value right) {
    return is_string_less(keys->at(left.as_int32()), keys->at(right.as_int32()));
  }));
  for (uint32_t i = 0; i < items->size(); i++) order->set(i, items->at(order->at(i).as_int32()));
  std::ranges::copy(order->span(), items->data());
  write_barrier(items);
  return {};
}

Result<void> sort_items(Runtime& runtime, ValueArray* items, Value comparator) {
  if (items->size() < 2) return {};
  if (!comparator.is_undefined()) {
    return sort_values(runtime, items, [&](Value left, Value right) -> Result<bool> {
      Value order = TRY(call_function(runtime, comparator, Value(), {left, right}));
      return TRY(to_number(runtime, order)) < 0;
    });
  }
  if (std::ranges::all_of(items->span(), &Value::is_string)) {
    return sort_values(runtime, items, is_string_less);
  }
  return sort_as_strings(runtime, items);
}

// Undefined is never compared, and goes last.
struct SortedElements {
  ValueArray* values = nullptr;
  uint64_t undefined_count = 0;

  uint64_t size() const { return values->size() + undefined_count; }
};

enum class Holes : uint8_t { Skip, Read };

Result<SortedElements> sort_elements(Runtime& runtime, const ArrayLike& array, Value comparator,
                                     Holes holes) {
  SortedElements sorted;
  ValueList list(runtime);
  Indexes indexes =
      holes == Holes::Skip ? TRY(array.indexes_in(0, array.length)) : Indexes(0, array.length);
  for (uint64_t i = 0; i < indexes.size(); i++) {
    Value element = TRY(holes == Holes::Skip ? array.get_if_present(indexes[i]) : array.get(i));
    if (element.is_undefined()) {
      sorted.undefined_count++;
    } else if (!element.is_hole()) {
      TRY(list.append(element));
    }
  }
  sorted.values = TRY(ValueArray::try_create(runtime, list.size()));
  std::ranges::copy(list, sorted.values->data());
  write_barrier(sorted.values);
  TRY(sort_items(runtime, sorted.values, comparator));
  return sorted;
}

Result<void> check_comparator(Runtime& runtime, Value comparator) {
  if (comparator.is_undefined() || comparator.is_callable()) return {};
  return throw_type_error(runtime,
                          "The comparison function must be either a function or undefined");
}

}  // namespace

Result<Value> array_sort(Runtime& runtime, const Call& call) {
  TRY(check_comparator(runtime, call[0]));
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  SortedElements sorted = TRY(sort_elements(runtime, array, call[0], Holes::Skip));

  uint64_t next = 0;
  if (Array* plain = array.as_plain()) {
    store_elements(plain, 0, sorted.values->span());
    next = sorted.values->size();
  }
  for (; next < sorted.values->size(); next++) TRY(array.set(next, sorted.values->at(next)));
  for (; next < sorted.size(); next++) TRY(array.set(next, Value()));
  Indexes rest = TRY(array.indexes_in(next, array.length));
  for (uint64_t i = 0; i < rest.size(); i++) TRY(array.set_or_delete(rest[i], Value::hole()));
  return array.object;
}

Result<Value> array_to_sorted(Runtime& runtime, const Call& call) {
  TRY(check_comparator(runtime, call[0]));
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (array.length > UINT32_MAX) return throw_range_error(runtime, "Invalid array length");
  SortedElements sorted = TRY(sort_elements(runtime, array, call[0], Holes::Read));

  Array* result = TRY(Array::create(runtime, sorted.values->span()));
  for (uint64_t i = 0; i < sorted.undefined_count; i++) {
    TRY(runtime.poll());
    TRY(result->append(runtime, Value()));
  }
  return result;
}

}  // namespace hunch::internal::builtins
