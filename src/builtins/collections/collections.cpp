// Filling a new collection, and the test for what may be held weakly.
#include "builtins/collections/collections.h"

#include "builtins/array/array_like.h"
#include "runtime/iteration.h"
#include "runtime/objects/host_wrapper.h"
#include "runtime/values/symbol.h"

namespace hunch::internal::builtins {
namespace {

// Calls `add(key, value)` for an item of the iterable that a constructor was given.
template <typename Add>
Result<void> add_item(Runtime& runtime, bool takes_pairs, Value item, Add add) {
  if (!takes_pairs) return add(item, Value());
  if (!item.is_object()) {
    return throw_type_error(runtime, "Iterator value {} is not an entry object", describe(item));
  }
  Value key = TRY(get_element(runtime, item.as_object(), 0));
  return add(key, TRY(get_element(runtime, item.as_object(), 1)));
}

uint32_t expected_count(Value iterable) {
  constexpr uint32_t most_on_trust = 4096;  // the items of an array may all be the same
  if (auto* array = iterable.as_if<Array>()) return std::min(array->length(), most_on_trust);
  return iterable.is<Collection>() ? iterable.as<Collection>()->size() : 0;
}

Result<void> insert_items(Runtime& runtime, Collection* collection, Value iterable) {
  bool takes_pairs = collection->kind() == CellKind::Map;
  auto insert = [&](Value key, Value value) { return collection->insert(runtime, key, value); };
  if (!takes_pairs && has_plain_array_iteration(runtime, iterable)) {
    for (Value element : elements_of(iterable.as<Array>())) {
      TRY(runtime.poll());
      TRY(insert(or_undefined(element), Value()));
    }
    return {};
  }
  IteratorRecord items = TRY(get_iterator(runtime, iterable));
  auto* stepped = items.iterator.as_if<SteppedIterator>();
  if (stepped == nullptr || !is_builtin_iterator(items.iterator, items.next) ||
      takes_pairs != (stepped->methods->second != nullptr)) {
    return for_each_item(runtime, items,
                         [&](Value item) { return add_item(runtime, takes_pairs, item, insert); });
  }
  // No script would see the pairs, so none is made.
  while (true) {
    TRY(runtime.poll());
    Value key = TRY(stepped->methods->advance(runtime, stepped));
    if (key.is_hole()) return {};
    if (insert(key, takes_pairs ? stepped->methods->second(stepped) : Value()).threw()) {
      return iterator_close_on_exception(runtime, stepped);
    }
  }
}

}  // namespace

Result<Value> add_items(Runtime& runtime, Object* collection, Value iterable, Entry builtin_adder) {
  if (iterable.is_nullish()) return collection;
  bool takes_pairs = collection->kind() == CellKind::Map || collection->kind() == CellKind::WeakMap;
  Value adder = TRY(collection->get(runtime, takes_pairs ? runtime.names.set : runtime.names.add));
  TRY(require_callable(runtime, adder));
  TRY(runtime.check_stack());
  if (adder.as<Callable>()->entry == builtin_adder) {
    auto* table = as<Collection>(collection);
    table->reserve(runtime, expected_count(iterable));
    TRY(insert_items(runtime, table, iterable));
    table->trim(runtime);
    return table;
  }
  auto call_adder = [&](Value key, Value value) -> Result<void> {
    const Value arguments[] = {key, value};
    TRY(enter(runtime,
              {adder.as<Callable>(), collection, Value(), arguments, takes_pairs ? 2U : 1U}));
    return {};
  };
  TRY(for_each_item(runtime, iterable,
                    [&](Value item) { return add_item(runtime, takes_pairs, item, call_adder); }));
  return collection;
}

bool can_be_held_weakly(Value value) {
  return value.is_object() || (value.is_symbol() && !value.as<Symbol>()->is_registered());
}

Result<Cell*> require_weak_target(Runtime& runtime, Value value, std::string_view role) {
  if (auto* wrapper = value.as_if<HostWrapper>()) wrapper->is_weakly_held = true;
  if (can_be_held_weakly(value)) return value.as_cell();
  return throw_type_error(runtime,
                          "{} cannot be {}: it must be an object or an unregistered symbol",
                          describe(value), role);
}

}  // namespace hunch::internal::builtins
