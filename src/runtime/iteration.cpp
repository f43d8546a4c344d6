// The iterator protocol, with shortcuts for the built-in iterators.
#include "runtime/iteration.h"

#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"
#include "runtime/watch/usual.h"

namespace hunch::internal {

Exception throw_result_is_no_object(Runtime& runtime, Value result) {
  return throw_type_error(runtime, "Iterator result {} is not an object", describe(result));
}

Result<Value> throw_iterator_is_no_object(Runtime& runtime) {
  return throw_type_error(runtime, "Result of the Symbol.iterator method is not an object");
}

Result<IteratorRecord> get_iterator(Runtime& runtime, Value iterable) {
  if (iterable.is_nullish()) return throw_is_not(runtime, iterable, "iterable");
  Value method = TRY(get_property(runtime, iterable, runtime.symbols.iterator));
  return get_iterator_from_method(runtime, iterable, method);
}

Result<IteratorRecord> get_subject_iterator(Runtime& runtime, Value iterable) {
  Value method;
  if (!iterable.is_nullish()) {
    method = TRY(get_property(runtime, iterable, runtime.symbols.iterator));
  }
  if (!method.is_callable()) return throw_subject_is_not(runtime, iterable, "iterable");
  return get_iterator_from_method(runtime, iterable, method);
}

Result<Object*> call_iterator_method(Runtime& runtime, Value iterable, Value method) {
  if (!method.is_callable()) return throw_is_not(runtime, iterable, "iterable");
  if (method == intrinsic(runtime, Intrinsic::ArrayValues) && iterable.is_object()) {
    return make_object<ArrayIterator>(runtime, array_iterator_shape(runtime), iterable.as_object(),
                                      ArrayIterator::Values);
  }
  Value iterator = TRY(call_function(runtime, method, iterable));
  if (!iterator.is_object()) TRY(throw_iterator_is_no_object(runtime));
  return iterator.as_object();
}

Result<IteratorRecord> get_iterator_from_method(Runtime& runtime, Value iterable, Value method) {
  Object* iterator = TRY(call_iterator_method(runtime, iterable, method));
  return IteratorRecord{iterator, TRY(iterator->get(runtime, runtime.names.next))};
}

bool is_builtin_iterator(Value iterator, Value next) {
  if (!next.is<NativeFunction>()) return false;
  auto* function = next.as<NativeFunction>();
  if (auto* stepped = iterator.as_if<SteppedIterator>()) {
    // A pair is an array of the realm that `next` belongs to.
    return function->entry == stepped->methods->next &&
           (stepped->methods->second == nullptr ||
            function->realm == &Runtime::of(function).realm());
  }
  return iterator.is<ArrayIterator>() &&
         function == intrinsic(Runtime::of(function), Intrinsic::ArrayIteratorNext);
}

Result<Value> iterator_step(Runtime& runtime, Value iterator, Value next) {
  if (is_builtin_iterator(iterator, next)) {
    if (auto* stepped = iterator.as_if<SteppedIterator>()) return stepped->step(runtime);
    return iterator.as<ArrayIterator>()->step(runtime);
  }
  Value result = TRY(call_function(runtime, next, iterator));
  if (!result.is_object()) return throw_result_is_no_object(runtime, result);
  if (result.as_object()->shape() == iterator_result_shape(runtime)) {
    const auto* slots = reinterpret_cast<const Value*>(result.as_object() + 1);
    return to_boolean(slots[1]) ? Value::hole() : slots[0];
  }
  if (to_boolean(TRY(result.as_object()->get(runtime, runtime.names.done)))) return Value::hole();
  return result.as_object()->get(runtime, runtime.names.value);
}

Result<Value> iterator_skip(Runtime& runtime, Value iterator, Value next) {
  if (is_builtin_iterator(iterator, next)) return iterator_step(runtime, iterator, next);
  Value result = TRY(call_function(runtime, next, iterator));
  if (!result.is_object()) return throw_result_is_no_object(runtime, result);
  bool is_done = to_boolean(TRY(result.as_object()->get(runtime, runtime.names.done)));
  return is_done ? Value::hole() : Value();
}

Result<void> call_return_method(Runtime& runtime, Value iterator, Value method) {
  if (method.is_nullish()) return {};
  if (!method.is_callable()) {
    return throw_type_error(runtime, "The iterator's return method is not a function");
  }
  Value result = TRY(call_function(runtime, method, iterator));
  if (!result.is_object()) return throw_result_is_no_object(runtime, result);
  return {};
}

Result<void> iterator_close(Runtime& runtime, Value iterator) {
  Value method = TRY(get_property(runtime, iterator, runtime.names.return_));
  return call_return_method(runtime, iterator, method);
}

Exception iterator_close_on_exception(Runtime& runtime, Value iterator) {
  Value exception = TRY(runtime.catch_exception());
  if (iterator_close(runtime, iterator).threw()) TRY(runtime.catch_exception());
  return runtime.throw_value(exception);
}

[[gnu::noinline]] static Shape* make_iterator_result_shape(Runtime& runtime) {
  Realm& realm = runtime.realm();
  Shape* root = Shape::root(runtime, realm.intrinsic(Intrinsic::ObjectPrototype), CellKind::Object,
                            sizeof(Object), 2);
  Shape* shape = root->with_property(runtime.names.value)->with_property(runtime.names.done);
  return realm.set_slot(RealmSlot::IteratorResultShape, shape);
}

Shape* iterator_result_shape(Runtime& runtime) {
  auto* shape = runtime.realm().slot<Shape>(RealmSlot::IteratorResultShape);
  return HUNCH_LIKELY(shape != nullptr) ? shape : make_iterator_result_shape(runtime);
}

[[gnu::flatten]] Object* create_iterator_result(Runtime& runtime, Value value, bool done) {
  auto* result = make_object<Object>(runtime, iterator_result_shape(runtime));
  auto* slots = reinterpret_cast<Value*>(result + 1);
  slots[0] = value;
  slots[1] = Value::boolean(done);
  return result;
}

Shape* array_iterator_shape(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* shape = realm.slot<Shape>(RealmSlot::ArrayIteratorShape)) return shape;
  Shape* shape = Shape::root(runtime, realm.intrinsic(Intrinsic::ArrayIteratorPrototype),
                             CellKind::ArrayIterator, sizeof(ArrayIterator));
  return realm.set_slot(RealmSlot::ArrayIteratorShape, shape);
}

bool has_plain_array_iteration(Runtime& runtime, Value value) {
  auto* array = value.as_if<Array>();
  if (array == nullptr || array->has_flags(Object::Sparse)) return false;
  Shape* shape = array->shape();
  if (shape != runtime.realm().array_shape &&
      (shape->prototype() != intrinsic(runtime, Intrinsic::ArrayPrototype) ||
       shape->find(runtime.symbols.iterator).exists)) {
    return false;
  }
  return !array->may_inherit_elements() && is_usual(runtime, Usual::ArrayIterator) &&
         is_usual(runtime, Usual::ArrayIteratorNext) &&
         is_usual(runtime, Usual::ArrayIteratorReturn);
}

Result<Array*> append_items(Runtime& runtime, Array* array, IteratorRecord items) {
  // Nothing can observe the steps of a built-in iterator, so the way to take them is chosen once.
  auto* stepped = items.iterator.as_if<SteppedIterator>();
  if (stepped != nullptr && !is_builtin_iterator(items.iterator, items.next)) stepped = nullptr;
  if (stepped != nullptr && stepped->methods->try_append_rest != nullptr &&
      stepped->methods->try_append_rest(stepped, array)) {
    return array;
  }
  while (true) {
    TRY(runtime.poll());
    Value item = TRY(stepped != nullptr ? stepped->step(runtime)
                                        : iterator_step(runtime, items.iterator, items.next));
    if (item.is_hole()) return array;
    TRY(array->append(runtime, item));
  }
}

Result<void> iterable_to_list(Runtime& runtime, Value iterable, ValueList& list) {
  if (has_plain_array_iteration(runtime, iterable)) {
    Elements* elements = iterable.as_object()->elements();
    for (uint32_t index = 0; index < elements->length(); index++) {
      TRY(runtime.poll());
      Value item = elements->at(index);
      TRY(list.append(item.is_hole() ? Value() : item));
    }
    return {};
  }
  return for_each_item(runtime, iterable, [&](Value item) { return list.append(item); });
}

}  // namespace hunch::internal
