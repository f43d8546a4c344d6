// The Iterator constructor, its prototype, and the wrapper that `Iterator.from` makes.
#include "builtins/builtin.h"
#include "builtins/iterator/helpers.h"
#include "builtins/iterator/iterator.js.h"
#include "builtins/iterator/zip.js.h"
#include "runtime/iteration.h"
#include "runtime/language/entries.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

class WrappedIterator : public Object {
 public:
  static constexpr KindRange kinds = CellKind::WrappedIterator;
  WrappedIterator(Shape* shape, IteratorRecord record) : Object(shape), inner(record) {}

  const IteratorRecord inner;
};

Result<Value> wrapped_next(Runtime& runtime, const Call& call) {
  auto [iterator, next] = TRY(this_as<WrappedIterator>(runtime, call))->inner;
  return call_function(runtime, next, iterator);
}

Result<Value> wrapped_return(Runtime& runtime, const Call& call) {
  Value iterator = TRY(this_as<WrappedIterator>(runtime, call))->inner.iterator;
  Value close = TRY(get_method(runtime, iterator, runtime.names.return_));
  if (close.is_undefined()) return create_iterator_result(runtime, Value(), true);
  return call_function(runtime, close, iterator);
}

Result<Value> construct_iterator(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  if (call.new_target == Value(call.callee))
    return throw_type_error(runtime, "Abstract class Iterator not directly constructable");
  return Object::create(runtime, TRY(prototype_from_constructor(runtime, call.new_target,
                                                                Intrinsic::IteratorPrototype)));
}

Result<Value> from(Runtime& runtime, const Call& call) {
  if (!call[0].is_object() && !call[0].is_string())
    return throw_is_not(runtime, call[0], "iterable");
  Value iterator = TRY(get_flattenable_iterator(runtime, call[0]));
  IteratorRecord record = {iterator, TRY(iterator.as_object()->get(runtime, runtime.names.next))};
  if (TRY(ordinary_has_instance(runtime, intrinsic(runtime, Intrinsic::IteratorConstructor),
                                iterator))
          .is_true())
    return iterator;
  return make_object<WrappedIterator>(
      runtime, intrinsic(runtime, Intrinsic::WrappedIteratorPrototype), record);
}

Result<Value> to_array(Runtime& runtime, const Call& call) {
  Object* iterator = TRY(this_as<Object>(runtime, call));
  Value operands[] = {Array::create(runtime), iterator,
                      TRY(iterator->get(runtime, runtime.names.next))};
  TRY(language::append_remaining(runtime, operands));
  return operands[0];
}

// Acts as if the prototype's accessor were a plain property that subclasses can shadow.
Result<Value> set_ignoring_prototype(Runtime& runtime, const Call& call, PropertyKey key) {
  Object* object = TRY(this_as<Object>(runtime, call));
  if (object == intrinsic(runtime, Intrinsic::IteratorPrototype)) {
    return throw_type_error(runtime, "Cannot assign to read only property '{}' of object",
                            key.describe());
  }
  TRY(TRY(object->has_own_property(runtime, key))
          ? object->set(runtime, key, call[0])
          : object->create_data_property(runtime, key, call[0]));
  return Value();
}

Result<Value> get_constructor(Runtime& runtime, const Call& call) {
  return intrinsic(runtime, Intrinsic::IteratorConstructor);
}
Result<Value> set_constructor(Runtime& runtime, const Call& call) {
  return set_ignoring_prototype(runtime, call, runtime.names.constructor);
}
Result<Value> get_tag(Runtime& runtime, const Call& call) {
  return String::from_utf8(runtime, "Iterator");
}
Result<Value> set_tag(Runtime& runtime, const Call& call) {
  return set_ignoring_prototype(runtime, call, runtime.symbols.to_string_tag);
}

constexpr PropertySpec functions[] = {
    prototype_property(Intrinsic::IteratorPrototype), method("from", 1, from),
    script_method("concat", 0, iterator_js::concat),  script_method("zip", 1, zip_js::zip),
    script_method("zipKeyed", 1, zip_js::zipKeyed),
};

constexpr PropertySpec methods[] = {
    accessor("constructor", get_constructor, set_constructor),
    script_method("map", 1, iterator_js::map),
    script_method("filter", 1, iterator_js::filter),
    script_method("take", 1, iterator_js::take),
    script_method("drop", 1, iterator_js::drop),
    script_method("flatMap", 1, iterator_js::flatMap),
    script_method("reduce", 1, iterator_js::reduce),
    method("toArray", 0, to_array),
    script_method("forEach", 1, iterator_js::forEach),
    script_method("some", 1, iterator_js::some),
    script_method("every", 1, iterator_js::every),
    script_method("find", 1, iterator_js::find),
    script_method("includes", 1, iterator_js::includes),
    script_method("chunks", 1, iterator_js::chunks),
    script_method("windows", 1, iterator_js::windows),
    method("@@iterator", 0, return_this),
    script_method("@@dispose", 0, iterator_js::dispose),
    accessor("@@toStringTag", get_tag, set_tag),
};

constexpr PropertySpec wrapper_methods[] = {
    method("next", 0, wrapped_next),
    method("return", 0, wrapped_return),
};

}  // namespace

constinit const BuiltinObject iterator_constructor =
    builtin_constructor("Iterator", 0, construct_iterator, functions);
constinit const BuiltinObject iterator_prototype = {.properties = methods};
constinit const BuiltinObject wrapped_iterator_prototype = {
    .inherits_from = Intrinsic::IteratorPrototype, .properties = wrapper_methods};

}  // namespace hunch::internal::builtins
