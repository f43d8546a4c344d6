// Filling a new collection, and the test for what may be held weakly.
#include "builtins/collections/collections.h"

#include "runtime/iteration.h"
#include "runtime/objects/host_wrapper.h"
#include "runtime/values/symbol.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> get_element(Runtime& runtime, Object* pair, uint32_t index) {
  Value element = is<Array>(pair) ? pair->dense_element(index) : Value::hole();
  if (!element.is_hole()) return element;
  return pair->get(runtime, PropertyKey::from_integer(runtime, index));
}

}  // namespace

Result<Value> add_items(Runtime& runtime, Object* collection, Value iterable) {
  if (iterable.is_nullish()) return collection;
  bool takes_pairs = collection->kind() == CellKind::Map || collection->kind() == CellKind::WeakMap;
  Value adder = TRY(collection->get(runtime, takes_pairs ? runtime.names.set : runtime.names.add));
  TRY(require_callable(runtime, adder));
  TRY(runtime.check_stack());

  Value arguments[2];
  Call call = {adder.as<Callable>(), collection, Value(), arguments, takes_pairs ? 2u : 1u};
  TRY(for_each_item(runtime, iterable, [&](Value item) -> Result<Value> {
    if (!takes_pairs) {
      arguments[0] = item;
    } else if (item.is_object()) {
      arguments[0] = TRY(get_element(runtime, item.as_object(), 0));
      arguments[1] = TRY(get_element(runtime, item.as_object(), 1));
    } else {
      return throw_type_error(runtime, "Iterator value {} is not an entry object", describe(item));
    }
    return enter(runtime, call);
  }));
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
