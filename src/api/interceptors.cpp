// Gives a bound class computed keys, and iteration.
//
// The keys are served by a proxy behind the class's prototype. So its objects stay ordinary, and
// its methods and properties are found first, as quickly as any.
#include "api/bound_function.h"
#include "runtime/errors.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

// Of both traps. The function is undefined if there is no setter.
enum Capture : uint32_t { HostFunction, TakesIndexes };

// What the host's function is given for the key, or the hole if the key is not one for it.
Result<Value> intercepted_key(Runtime& runtime, const Call& call, PropertyKey key, Value receiver) {
  bool takes_indexes = capture(call, TakesIndexes).is_true();
  if (!receiver.is<HostObject>() || key.is_symbol() || key.is_index() != takes_indexes) {
    return Value::hole();
  }
  if (takes_indexes) return Value::number(key.index());
  return TRY(call[0].as_object()->has_property(runtime, key)) ? Value::hole() : call[1];
}

Result<Value> get_trap(Runtime& runtime, const Call& call) {
  PropertyKey key = TRY(to_property_key(runtime, call[1]));
  Value argument = TRY(intercepted_key(runtime, call, key, call[2]));
  if (argument.is_hole()) return call[0].as_object()->get(runtime, key, call[2]);
  return call_function(runtime, capture(call, HostFunction), call[2], {argument});
}

Result<Value> set_trap(Runtime& runtime, const Call& call) {
  PropertyKey key = TRY(to_property_key(runtime, call[1]));
  Value argument = TRY(intercepted_key(runtime, call, key, call[3]));
  if (argument.is_hole()) {
    return Value::boolean(
        TRY(call[0].as_object()->set(runtime, key, call[2], call[3], OnRefusal::ReturnFalse)));
  }
  if (capture(call, HostFunction).is_undefined()) {
    return throw_type_error(runtime, "Cannot assign to read only property '{}'", key.describe());
  }
  TRY(call_function(runtime, capture(call, HostFunction), call[3], {argument, call[2]}));
  return Value::boolean(true);
}

// A second would silently hide the first.
void claim(const HostClass* host_class, bool& is_bound, const char* member) {
  if (std::exchange(is_bound, true)) {
    throw hunch::Error("TypeError", *host_class->name + " has `" + member + "` already");
  }
}

Result<Value> entries_of(Runtime& runtime, Object* record) {
  Array* entries = Array::create(runtime);
  for (Value key : TRY(enumerable_own_keys(runtime, record))->span()) {
    const Value entry[] = {key, TRY(record->get(runtime, TRY(to_property_key(runtime, key))))};
    TRY(entries->append(runtime, TRY(Array::create(runtime, entry))));
  }
  return entries;
}

Result<Value> iterate_items(Runtime& runtime, const Call& call) {
  Value items = TRY(call_function(runtime, capture(call, HostFunction), call.this_value));
  // A map whose keys are strings has become a plain object.
  if (items.has_kind(CellKind::Object) &&
      !TRY(items.as_object()->has_property(runtime, runtime.symbols.iterator))) {
    items = TRY(entries_of(runtime, items.as_object()));
  }
  return invoke(runtime, items, runtime.symbols.iterator);
}

}  // namespace
}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::HostClass;
using internal::HostEntry;
using internal::NativeFunction;

void ClassBinding::add_interceptor(bool takes_indexes, std::unique_ptr<Binding> getter,
                                   std::unique_ptr<Binding> setter) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  internal::Runtime& runtime = entry.runtime;
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::Object* handler = internal::Object::create(runtime, nullptr);
    auto add_trap = [&](const char* name, internal::Entry trap, std::unique_ptr<Binding> binding) {
      internal::Value function;
      if (binding)
        function = create_typed_function(runtime, *host_class->name + "[]", std::move(binding));
      handler->define_directly(
          entry.make_key(name),
          NativeFunction::create(runtime, trap, name, 0,
                                 {function, internal::Value::boolean(takes_indexes)}));
    };
    add_trap("get", internal::get_trap, std::move(getter));
    add_trap("set", internal::set_trap, std::move(setter));

    internal::Object* prototype = host_class->prototype;
    internal::Object* target = internal::Object::create(runtime, prototype->shape()->prototype());
    internal::Object* proxy = entry.check(construct(
        runtime, intrinsic(runtime, internal::Intrinsic::ProxyConstructor), {target, handler}));
    // Only now, since making the proxy may run out of stack.
    internal::claim(host_class,
                    takes_indexes ? host_class->intercepts_indexes : host_class->intercepts_names,
                    takes_indexes ? "indexed" : "named");
    entry.check(prototype->set_prototype_of(runtime, proxy, internal::OnRefusal::Throw));
  });
}

void ClassBinding::add_iteration(std::unique_ptr<Binding> items) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  internal::Runtime& runtime = entry.runtime;
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::claim(host_class, host_class->is_iterable, "iterable");
    constexpr const char* name = "[Symbol.iterator]";
    internal::Value method =
        NativeFunction::create(runtime, internal::iterate_items, name, 0,
                               {create_typed_function(runtime, name, std::move(items))});
    entry.check(host_class->prototype->define_own_property(
        runtime, runtime.symbols.iterator,
        internal::PropertyDescriptor::data(method, internal::MethodAttributes),
        internal::OnRefusal::Throw));
  });
}

}  // namespace hunch::detail
