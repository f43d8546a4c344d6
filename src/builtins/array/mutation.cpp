// The methods that change an array in place.
#include <cstring>

#include "base/simd.h"
#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"
#include "builtins/array/species.h"
#include "builtins/array/splice_range.h"

namespace hunch::internal::builtins {
namespace {

void move_elements(Array* array, size_t to, size_t from, size_t count) {
  if (count == 0 || to == from) return;
  Value* data = array->elements()->data();
  std::memmove(data + to, data + from, count * sizeof(Value));
  // The collector remembers a large array by parts, and a young value may have changed parts.
  write_barrier(array->elements(), data + to, data + to + count);
}

// Replaces a range of a plain array. False, with nothing changed, if it cannot grow.
bool try_splice_plain(Array* array, const SpliceRange& range) {
  size_t added = range.items.size();
  size_t tail = array->length() - range.end();
  if (added < range.removed && range.start < tail) {
    size_t shrinkage = range.removed - added;
    move_elements(array, shrinkage, 0, range.start);
    array->remove_front(shrinkage);
  } else if (added > range.removed && range.start < tail &&
             array->try_add_front(added - range.removed)) {
    move_elements(array, 0, added - range.removed, range.start);
  } else {
    if (range.new_length > Elements::max_capacity) return false;
    if (added > range.removed && !array->try_resize(range.new_length)) return false;
    move_elements(array, range.start + added, range.end(), tail);
    if (added < range.removed) array->try_resize(range.new_length);
  }
  for (size_t i = 0; i < added; i++) array->elements()->set(range.start + i, range.items[i]);
  return true;
}

Result<void> splice(const ArrayLike& array, const SpliceRange& range) {
  Array* plain = array.as_plain();
  if (plain != nullptr && try_splice_plain(plain, range)) return {};

  if (range.items.size() != range.removed) {
    TRY(array.move(range.start + range.items.size(), range.end(), array.length - range.end()));
  }
  for (uint64_t i = array.length; i > range.new_length; i--) {
    TRY(array.set_or_delete(i - 1, Value::hole()));
  }
  for (size_t i = 0; i < range.items.size(); i++) TRY(array.set(range.start + i, range.items[i]));
  return array.set_length(range.new_length);
}

Result<Value> insert(Runtime& runtime, const ArrayLike& array, uint64_t start,
                     std::span<const Value> items) {
  uint64_t new_length = array.length + items.size();
  TRY(check_length(runtime, new_length));
  TRY(splice(array, {.start = start, .items = items, .new_length = new_length}));
  return index_value(new_length);
}

Result<Value> remove(const ArrayLike& array, uint64_t index) {
  if (array.length == 0) {
    TRY(array.set_length(0));
    return Value();
  }
  Value element = TRY(array.get(index));
  TRY(splice(array, {.start = index, .removed = 1, .new_length = array.length - 1}));
  return element;
}

}  // namespace

Result<Value> array_push(Runtime& runtime, const Call& call) {
  Array* plain = as_plain(call.this_value);
  constexpr uint32_t few = 8;
  uint32_t done = 0;
  if (plain != nullptr && call.count <= few) {
    while (done < call.count && plain->try_add_dense_element(plain->length(), call[done])) done++;
    if (done == call.count) return index_value(plain->length());
  }
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  return insert(runtime, array, array.length, call.from(done));
}

Result<Value> array_unshift(Runtime& runtime, const Call& call) {
  return insert(runtime, TRY(ArrayLike::from(runtime, call.this_value)), 0, call.from(0));
}

Result<Value> array_pop(Runtime& runtime, const Call& call) {
  Array* plain = as_plain(call.this_value);
  if (plain != nullptr && plain->length() != 0) {
    Value last = elements_of(plain).back();
    plain->try_resize(plain->length() - 1);
    return or_undefined(last);
  }
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  return remove(array, array.length - 1);
}

Result<Value> array_shift(Runtime& runtime, const Call& call) {
  Array* plain = as_plain(call.this_value);
  if (plain != nullptr && plain->length() != 0) {
    Value first = elements_of(plain).front();
    plain->remove_front(1);
    return or_undefined(first);
  }
  return remove(TRY(ArrayLike::from(runtime, call.this_value)), 0);
}

Result<Value> array_splice(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  SpliceRange range = TRY(SpliceRange::from(runtime, call, array.length));
  Object* removed = TRY(copy_slice(runtime, array, range.start, range.removed));
  TRY(splice(array, range));
  return removed;
}

Result<Value> array_reverse(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  if (Array* plain = array.as_plain()) {
    std::ranges::reverse(elements_of(plain));
    write_barrier(plain->elements());
    return plain;
  }
  for (uint64_t lower = 0; lower < array.length / 2; lower++) {
    uint64_t upper = array.length - 1 - lower;
    Value lower_value = TRY(array.get_if_present(lower));
    Value upper_value = TRY(array.get_if_present(upper));
    if (lower_value.is_hole() && upper_value.is_hole()) continue;
    TRY(array.set_or_delete(lower, upper_value));
    TRY(array.set_or_delete(upper, lower_value));
  }
  return array.object;
}

Result<Value> array_fill(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  uint64_t start = TRY(to_relative_index(runtime, call[1], array.length));
  uint64_t end = TRY(to_relative_index(runtime, call[2], array.length, array.length));
  if (start >= end) return array.object;
  if (Array* plain = array.as_plain()) {
    Value* data = plain->elements()->data();
    simd::fill(data + start, end - start, call[0]);
    if (call[0].is_cell()) write_barrier(plain->elements(), data + start, data + end);
    return plain;
  }
  for (uint64_t i = start; i < end; i++) TRY(array.set(i, call[0]));
  return array.object;
}

Result<Value> array_copy_within(Runtime& runtime, const Call& call) {
  ArrayLike array = TRY(ArrayLike::from(runtime, call.this_value));
  uint64_t to = TRY(to_relative_index(runtime, call[0], array.length));
  uint64_t from = TRY(to_relative_index(runtime, call[1], array.length));
  uint64_t end = TRY(to_relative_index(runtime, call[2], array.length, array.length));
  if (from >= end) return array.object;
  uint64_t count = std::min(end - from, array.length - to);
  if (Array* plain = array.as_plain()) {
    move_elements(plain, to, from, count);
  } else if (to < from + count) {
    TRY(array.move(to, from, count));
  } else {
    // Ranges that do not overlap are copied forwards, and a proxy can tell.
    for (uint64_t i = 0; i < count; i++) TRY(array.move(to + i, from + i, 1));
  }
  return array.object;
}

}  // namespace hunch::internal::builtins
