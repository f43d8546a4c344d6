// `sort` and `toSorted`. They sort a copy, so a comparator that changes the array does no harm.
#include "builtins/array/array_like.h"
#include "builtins/array/merge_sort.h"
#include "builtins/array/methods.h"
#include "builtins/array/ranked_sort.h"

namespace hunch::internal::builtins {
namespace {

// Values that something else keeps alive, so that moving them needs no barrier.
struct UntracedValues : Cell {
  UntracedValues() : Cell(CellKind::Internal, Tracing::None) {}
  Value* data() { return reinterpret_cast<Value*>(this + 1); }
};

template <typename IsLess>
Result<void> sort_values(Runtime& runtime, ValueArray* items, IsLess is_less) {
  size_t count = items->size();
  void* memory = runtime.heap.try_allocate(sizeof(Cell) + (count + count / 2) * sizeof(Value));
  if (memory == nullptr) return runtime.throw_out_of_memory();
  std::span copy((new (memory) UntracedValues)->data(), count);
  copy_values(items->span(), copy.data());
  auto poll_and_compare = [&](Value left, Value right) -> Result<bool> {
    TRY(runtime.poll());
    return is_less(left, right);
  };
  TRY(MergeSort(copy, copy.data() + count, poll_and_compare).sort());
  copy_values(copy, items->data());
  write_barrier(items);
  return {};
}

Result<void> sort_items(Runtime& runtime, ValueArray* items, Value comparator) {
  if (items->size() < 2) return {};
  if (comparator.is_undefined()) return sort_as_strings(runtime, items);
  if (TRY(try_sort_by_difference(runtime, items, comparator))) return {};
  return sort_values(runtime, items, [&](Value left, Value right) -> Result<bool> {
    Value order = TRY(call_function(runtime, comparator, Value(), {left, right}));
    return order.is_int32() ? order.as_int32() < 0 : TRY(to_number(runtime, order)) < 0;
  });
}

// Undefined is never compared, and goes last.
struct SortedElements {
  ValueArray* values = nullptr;
  uint64_t undefined_count = 0;

  uint64_t size() const { return values->size() + undefined_count; }
};

enum class Holes : uint8_t { Skip, Read };

Result<SortedElements> collect_elements(Runtime& runtime, const ArrayLike& array, Holes holes) {
  SortedElements sorted;
  auto is_missing = [](Value element) { return element.is_undefined() || element.is_hole(); };
  Elements* dense = array.object->elements();
  if (is<Array>(array.object) && dense->length() == array.length &&
      std::none_of(dense->data(), dense->data() + array.length, is_missing)) {
    sorted.values = TRY(ValueArray::try_create(runtime, array.length));
    copy_values({dense->data(), array.length}, sorted.values->data());
    return sorted;
  }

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
  return sorted;
}

Result<SortedElements> sort_elements(Runtime& runtime, const ArrayLike& array, Value comparator,
                                     Holes holes) {
  SortedElements sorted = TRY(collect_elements(runtime, array, holes));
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
  if (next == array.length) return array.object;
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
