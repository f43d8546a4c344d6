// Node-API's functions and classes that are written in C, and the calls from C into scripts.
#include "node_api/attachments.h"
#include "node_api/entry.h"
#include "node_api/errors.h"
#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

// The capture of a function that is written in C.
class Callback : public ManagedCell {
 public:
  Callback(napi_env own_env, napi_callback own_function, void* own_data, Symbol* own_brand,
           std::string_view own_name)
      : ManagedCell(CellKind::Internal),
        env(own_env),
        function(own_function),
        data(own_data),
        brand(own_brand),
        name(std::make_unique<char[]>(own_name.size() + 1)) {
    own_name.copy(name.get(), own_name.size());
  }

  void trace(Tracer& tracer) {
    tracer.visit(brand);
    tracer.visit(instance_shape);
  }

  const napi_env env;
  const napi_callback function;
  void* const data;
  // The private key of a class's instances, or null. Its constructor adds it, and its methods
  // require it, since C code takes the pointer that `this` wraps on trust.
  Symbol* const brand;
  const std::unique_ptr<char[]> name;  // outside the cell, since the function points into it
  Field<Shape*> instance_shape;        // of the last one that was not of a subclass, with the brand
};

Callback& callback_of(const Call& call) {
  return *static_cast<Callback*>(capture(call, 0).as_cell());
}

// Null once its context is closed.
[[gnu::always_inline]] inline Environment* prepare_to_call(const Callback& callback) {
  Environment* env = Environment::find(callback.env);
  if (HUNCH_UNLIKELY(env == nullptr)) return nullptr;
  env->state.api.release_dead_objects();
  env->state.run_finalizers();
  return env->realm->is_closed() ? nullptr : env;
}

Exception throw_closed(Runtime& runtime) {
  return throw_type_error(runtime, "The context of this function is closed");
}

[[gnu::always_inline]] inline Result<Value> invoke_callback(Environment& env, const Call& call,
                                                            Value this_value) {
  const Callback& callback = callback_of(call);
  Invocation invocation = {++env.last_invocation_id, call, this_value, callback.data,
                           env.invocation};
  env.invocation = &invocation;
  Result<Value> result = env.call_user([&] {
    return callback.function(callback.env, reinterpret_cast<napi_callback_info>(invocation.id));
  });
  env.invocation = invocation.outer;
  return result;
}

[[gnu::noinline]] Result<Object*> create_instance(Environment& env, const Call& call) {
  constexpr uint32_t private_slots = 2;  // for the brand and the wrap
  Runtime& runtime = env.runtime;
  Object* new_target = call.new_target.as_object();
  PropertyInfo own = env.state.lookups.find(new_target->shape(), runtime.names.prototype.name());
  Value prototype = own.exists ? new_target->slot(own.location) : Value();
  if (!prototype.is_object()) {
    prototype = TRY(prototype_from_constructor(runtime, new_target, Intrinsic::ObjectPrototype));
  }
  Callback& callback = callback_of(call);
  if (Shape* shape = callback.instance_shape; shape != nullptr && prototype == shape->prototype()) {
    auto* instance = make_object<Object>(runtime, shape);
    for (uint32_t i = 0; i < private_slots; i++) {
      instance->set_slot(shape->location_of_slot(i), Value());
    }
    return instance;
  }
  Object* instance = Object::create(runtime, prototype.as_object());
  if (callback.brand == nullptr) return instance;
  NamedProperties(instance).add(callback.brand, Value(), NoAttributes);
  NamedProperties(instance).add(env.state.wrap_key, Value(), Writable);
  if (new_target == call.callee) callback.instance_shape.set(&callback, instance->shape());
  return instance;
}

[[gnu::flatten]] Result<Value> enter_function(Runtime& runtime, const Call& call) {
  Environment* env = prepare_to_call(callback_of(call));
  if (HUNCH_UNLIKELY(env == nullptr)) return throw_closed(runtime);
  Value this_value = call.is_construct() ? TRY(create_instance(*env, call)) : call.this_value;
  Value result = TRY(invoke_callback(*env, call, this_value));
  return call.is_construct() && !result.is_object() ? this_value : result;
}

[[gnu::flatten]] Result<Value> enter_method(Runtime& runtime, const Call& call) {
  Environment* env = prepare_to_call(callback_of(call));
  if (HUNCH_UNLIKELY(env == nullptr)) return throw_closed(runtime);
  if (!call.this_value.is_object() ||
      private_value(env->state, call.this_value.as_object(), callback_of(call).brand).is_hole()) {
    return throw_type_error(runtime, "Illegal invocation");
  }
  return invoke_callback(*env, call, call.this_value);
}

// Only a method of a class cannot be constructed.
NativeFunction* create_function(Environment& env, Entry entry, std::string_view name,
                                napi_callback function, void* data, Symbol* brand = nullptr) {
  Runtime& runtime = env.runtime;
  auto* callback = make<Callback>(runtime, env.handle, function, data, brand, name);
  Shape* shape = Shape::lazy_root(runtime, env.realm->intrinsic(Intrinsic::FunctionPrototype),
                                  CellKind::NativeFunction, sizeof(NativeFunction) + sizeof(Value));
  NativeFunction::Identity identity = {.name = callback->name.get(),
                                       .role = NativeFunction::Role::Method};
  uint8_t flags = entry == enter_function ? Object::IsConstructor : 0;
  auto* made = make_object<NativeFunction>(runtime, shape, entry, env.realm, flags, identity);
  made->set_capture(0, callback);
  return made;
}

// The brand is that of the class whose prototype the object is, or null.
Status define_property(Environment& env, Object* object, const napi_property_descriptor& given,
                       Symbol* brand) {
  Runtime& runtime = env.runtime;
  PropertyKey key;
  if (given.utf8name != nullptr) {
    key = TRY(key_from_utf8(runtime, given.utf8name));
  } else {
    Value name = VALUE_OF(given.name);
    REQUIRE_OR(name.is_string() || name.is_symbol(), napi_name_expected);
    key = TRY(to_property_key(runtime, name));
  }

  PropertyDescriptor descriptor = {.enumerable = (given.attributes & napi_enumerable) != 0,
                                   .configurable = (given.attributes & napi_configurable) != 0};
  auto function_of = [&](napi_callback callback, std::string_view name) {
    return create_function(env, brand != nullptr ? enter_method : enter_function, name, callback,
                           given.data, brand);
  };
  if (given.getter != nullptr || given.setter != nullptr) {
    descriptor.getter = given.getter != nullptr ? function_of(given.getter, "") : Value();
    descriptor.setter = given.setter != nullptr ? function_of(given.setter, "") : Value();
  } else {
    descriptor.writable = (given.attributes & napi_writable) != 0;
    descriptor.value = given.method != nullptr
                           ? function_of(given.method, key.is_symbol() ? "" : key.describe())
                           : VALUE_OF(given.value);
  }
  REQUIRE(TRY(object->define_own_property(runtime, key, descriptor, OnRefusal::ReturnFalse)));
  return napi_ok;
}

const Invocation* find_invocation(const Environment& env, napi_callback_info info) {
  const Invocation* invocation = env.invocation;
  while (invocation != nullptr && invocation->id != reinterpret_cast<uintptr_t>(info)) {
    invocation = invocation->outer;
  }
  return invocation;
}

// As in sloppy code, `this` is always an object.
[[gnu::noinline]] napi_status give_primitive_this(napi_env handle, Value primitive,
                                                  napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    return env.give(PrimitiveObject::create(env.runtime, primitive), result);
  });
}

// Few arguments need no cell. The action takes a span of them.
template <typename Action>
[[gnu::always_inline]] inline Status with_arguments(Environment& env, size_t count,
                                                    const napi_value* arguments, Action action) {
  REQUIRE(count == 0 || arguments != nullptr);
  if (HUNCH_UNLIKELY(count > max_argument_count)) {
    return throw_range_error(env.runtime, "Too many arguments in a function call");
  }
  Value few[6];
  Value* values = few;
  if (count > std::size(few)) values = TRY(ValueArray::try_create(env.runtime, count))->data();
  for (size_t i = 0; i < count; i++) values[i] = VALUE_OF(arguments[i]);
  return action(std::span<const Value>(values, count));
}

}  // namespace

napi_status napi_create_function(napi_env handle, const char* utf8, size_t length,
                                 napi_callback callback, void* data, napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    std::optional name = text_of(utf8, utf8 != nullptr ? length : 0);
    REQUIRE(name && callback != nullptr && result != nullptr);
    return env.give(create_function(env, enter_function, *name, callback, data), result);
  });
}

napi_status napi_define_properties(napi_env handle, napi_value object, size_t count,
                                   const napi_property_descriptor* properties) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(count == 0 || properties != nullptr);
    Object* target = OBJECT_OF(object);
    for (size_t i = 0; i < count; i++) {
      Status status = define_property(env, target, properties[i], nullptr);
      REQUIRE_OR(status.code == napi_ok, status);
    }
    return napi_ok;
  });
}

napi_status napi_define_class(napi_env handle, const char* utf8, size_t length,
                              napi_callback callback, void* data, size_t count,
                              const napi_property_descriptor* properties, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    std::optional name = text_of(utf8, length);
    REQUIRE(utf8 != nullptr && name && callback != nullptr && result != nullptr);
    REQUIRE(count == 0 || properties != nullptr);
    Symbol* brand = Symbol::create(env.runtime, nullptr, Symbol::Private);
    Object* constructor = create_function(env, enter_function, *name, callback, data, brand);
    Object* prototype = TRY(constructor->get(env.runtime, env.runtime.names.prototype)).as_object();
    for (const napi_property_descriptor& property : std::span(properties, count)) {
      Status status = (property.attributes & napi_static) != 0
                          ? define_property(env, constructor, property, nullptr)
                          : define_property(env, prototype, property, brand);
      REQUIRE_OR(status.code == napi_ok, status);
    }
    return env.give(constructor, result);
  });
}

napi_status napi_get_cb_info(napi_env handle, napi_callback_info info, size_t* count,
                             napi_value* arguments, napi_value* this_value, void** data) {
  return inspect(handle, [&](Environment& env) {
    const Invocation* invocation = find_invocation(env, info);
    REQUIRE(invocation != nullptr && (arguments == nullptr || count != nullptr));
    const Call& call = invocation->call;
    for (size_t i = 0, wanted = arguments != nullptr ? *count : 0; i < wanted; i++) {
      Value argument = i < call.count ? call.arguments[i] : Value();
      REQUIRE_OR(env.give(argument, &arguments[i]) == napi_ok, napi_generic_failure);
    }
    if (count != nullptr) *count = call.count;
    if (data != nullptr) *data = invocation->data;
    if (this_value == nullptr) return napi_ok;
    Value receiver = invocation->this_value;
    if (receiver.is_nullish()) receiver = env.realm->global();
    if (!receiver.is_object()) return give_primitive_this(handle, receiver, this_value);
    return env.give(receiver, this_value);
  });
}

napi_status napi_get_new_target(napi_env handle, napi_callback_info info, napi_value* result) {
  return inspect(handle, [&](Environment& env) {
    const Invocation* invocation = find_invocation(env, info);
    REQUIRE(invocation != nullptr && result != nullptr);
    *result = nullptr;
    const Call& call = invocation->call;
    return call.is_construct() ? env.give(call.new_target, result) : napi_ok;
  });
}

[[gnu::flatten]] napi_status napi_call_function(napi_env handle, napi_value receiver,
                                                napi_value function, size_t count,
                                                const napi_value* arguments, napi_value* result) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    Value this_value = VALUE_OF(receiver);
    Callable* callee = CELL_OF(Callable, function, napi_invalid_arg);
    return with_arguments(env, count, arguments, [&](std::span<const Value> values) -> Status {
      return env.give_if_wanted(TRY(call_function(env.runtime, callee, this_value, values)),
                                result);
    });
  });
}

[[gnu::flatten]] napi_status napi_new_instance(napi_env handle, napi_value constructor,
                                               size_t count, const napi_value* arguments,
                                               napi_value* result) {
  auto body = [&](Environment& env) -> Status {
    Callable* callee = CELL_OF(Callable, constructor, napi_invalid_arg);
    REQUIRE(result != nullptr);
    return with_arguments(env, count, arguments, [&](std::span<const Value> values) -> Status {
      return env.give(TRY(construct(env.runtime, callee, values)), result);
    });
  };
  // From one callback to another, no script runs.
  Environment* env = Environment::find(handle);
  bool is_in_callback = env != nullptr && env->invocation != nullptr;
  const Callable* callee = is_in_callback ? env->handles.find_as<Callable>(constructor) : nullptr;
  if (callee != nullptr && callee->entry == enter_function) {
    return perform<Effect::Builds>(handle, body);
  }
  return perform<Effect::RunsJobs>(handle, body);
}

napi_status napi_instanceof(napi_env handle, napi_value object, napi_value constructor,
                            bool* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Value value = VALUE_OF(object);
    REQUIRE(result != nullptr);
    *result = false;
    Value function = OBJECT_OF(constructor);
    if (!function.is_callable()) {
      static_cast<void>(throw_coded(env.runtime, Intrinsic::TypeErrorPrototype,
                                    "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function"));
      return Status::thrown(napi_function_expected);
    }
    *result = TRY(instance_of(env.runtime, value, function)).is_true();
    return napi_ok;
  });
}
