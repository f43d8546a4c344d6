// The iterator protocol.
#pragma once

#include "runtime/objects/array.h"

namespace hunch::internal {

struct IteratorRecord {
  Value iterator;
  Value next;
};

Result<IteratorRecord> get_iterator(Runtime& runtime, Value iterable);
// The same for the subject of the running instruction, which an error then quotes.
Result<IteratorRecord> get_subject_iterator(Runtime& runtime, Value iterable);
Result<IteratorRecord> get_iterator_from_method(Runtime& runtime, Value iterable, Value method);
// The middle step of those: calls what Symbol.iterator gave, and checks the result.
Result<Object*> call_iterator_method(Runtime& runtime, Value iterable, Value method);

// Whether `next` is the built-in one for this iterator of an array, a string, a map or a set.
bool is_builtin_iterator(Value iterator, Value next);
// The next value, or the hole at the end. For a built-in iterator it makes no result object.
Result<Value> iterator_step(Runtime& runtime, Value iterator, Value next);
// The same, but no script sees the value being read, and it may be any but the hole.
Result<Value> iterator_skip(Runtime& runtime, Value iterator, Value next);

Result<Value> throw_iterator_is_no_object(Runtime& runtime);
Exception throw_result_is_no_object(Runtime& runtime, Value result);
Result<void> iterator_close(Runtime& runtime, Value iterator);
// Its second half, given the value of `return`.
Result<void> call_return_method(Runtime& runtime, Value iterator, Value method);
// While an exception is pending, which stays pending whatever `return` does.
Exception iterator_close_on_exception(Runtime& runtime, Value iterator);

// `{value, done}`, with those two inline slots.
Shape* iterator_result_shape(Runtime& runtime);
Object* create_iterator_result(Runtime& runtime, Value value, bool done);
Shape* array_iterator_shape(Runtime& runtime);

// Whether iterating this value just reads the dense elements of an array, holes as undefined, with
// nothing that a script could observe.
bool has_plain_array_iteration(Runtime& runtime, Value value);

Result<void> iterable_to_list(Runtime& runtime, Value iterable, ValueList& list);
// To an array that no script has seen.
Result<Array*> append_items(Runtime& runtime, Array* array, IteratorRecord items);

// Calls `Result<void> function(Value)` on each item, and closes the iterator if that throws.
template <typename Function>
Result<void> for_each_item(Runtime& runtime, IteratorRecord record, Function function) {
  while (true) {
    TRY(runtime.poll());
    Value item = TRY(iterator_step(runtime, record.iterator, record.next));
    if (item.is_hole()) return {};
    if (function(item).threw()) return iterator_close_on_exception(runtime, record.iterator);
  }
}

template <typename Function>
Result<void> for_each_item(Runtime& runtime, Value iterable, Function function) {
  return for_each_item(runtime, TRY(get_iterator(runtime, iterable)), function);
}

// The iterator of a string, a map or a set, which `iterator_step` steps directly.
class SteppedIterator : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::MapIterator, CellKind::StringIterator};
  // None of them runs script.
  struct Methods {
    Result<Value> (*next)(Runtime& runtime, const Call& call);  // the entry of its built-in `next`
    // The next item, or the first of the next pair; the hole at the end.
    Result<Value> (*advance)(Runtime& runtime, SteppedIterator* iterator);
    // The second of the pair just begun. Null unless the items are pairs.
    Value (*second)(SteppedIterator* iterator) = nullptr;
    // Appends all items that are left at once, or else returns false. It may be null.
    bool (*try_append_rest)(SteppedIterator* iterator, Array* array) = nullptr;
  };

  SteppedIterator(Shape* shape, const Methods* own_methods) : Object(shape), methods(own_methods) {}

  // The hole at the end.
  Result<Value> step(Runtime& runtime) {
    Value item = TRY(methods->advance(runtime, this));
    if (methods->second == nullptr || item.is_hole()) return item;
    const Value pair[] = {item, methods->second(this)};
    return Array::create(runtime, pair);
  }

  const Methods* const methods;
};

}  // namespace hunch::internal
