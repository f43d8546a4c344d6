// Node-API's functions that tie C's data to objects and environments: wraps, externals, type tags,
// finalizers and instance data.
#include "node_api/attachments.h"

#include "node_api/entry.h"
#include "runtime/values/bigint.h"
#include "runtime/values/conversions.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

// Null if it has none. The object keeps the index after the reference is gone, and an instance of a
// class has the property from the start.
[[gnu::always_inline]] inline Reference* attachment_of(State& state, Object* object, Symbol* key) {
  Value index = private_value(state, object, key);
  if (!index.is_int32()) return nullptr;
  Reference& reference = state.references.at(index.as_int32());
  bool is_current =
      reference.kind == Reference::Kind::Attachment && reference.target == Value(object);
  return is_current ? &reference : nullptr;
}

// No script can name the property, so no compiled code depends on its value.
napi_status attach_at(Environment& env, Object* object, SlotLocation location,
                      const Finalizer& finalizer, napi_ref* result) {
  ReferenceTable& table = env.state.references;
  Reference& reference =
      table.add(env, Reference::Kind::Attachment, object, 0, finalizer, result != nullptr);
  object->set_slot(location, Value::int32(static_cast<int32_t>(table.index_of(reference))));
  if (result != nullptr) *result = table.handle_of(reference);
  return napi_ok;
}

Status attach(Environment& env, Object* object, Symbol* key, const Finalizer& finalizer,
              napi_ref* result) {
  if (private_value(env.state, object, key).is_hole()) {
    TRY(add_own_property(env.runtime, object, key, Value(), Writable, OnRefusal::Throw));
  }
  SlotLocation location = env.state.lookups.find(object->shape(), key).location;
  return attach_at(env, object, location, finalizer, result);
}

[[gnu::noinline]] napi_status wrap_any(napi_env handle, napi_value value,
                                       const Finalizer& finalizer, napi_ref* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    Object* object = CELL_OF(Object, value, napi_invalid_arg);
    REQUIRE(result == nullptr || finalizer.function != nullptr);
    REQUIRE(attachment_of(env.state, object, env.state.wrap_key) == nullptr);
    return attach(env, object, env.state.wrap_key, finalizer, result);
  });
}

// The body takes the environment and the wrap's reference.
template <typename Body>
napi_status with_wrap(napi_env handle, napi_value object, Body body) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE_OR(env.exception.is_hole(), napi_pending_exception);
    Reference* wrap =
        attachment_of(env.state, CELL_OF(Object, object, napi_invalid_arg), env.state.wrap_key);
    REQUIRE(wrap != nullptr);
    return body(env, *wrap);
  });
}

}  // namespace

napi_status napi_wrap(napi_env handle, napi_value value, void* data, napi_finalize finalize,
                      void* hint, napi_ref* result) {
  Environment* env = finalize != nullptr ? find_ready(handle) : nullptr;
  Object* object = env != nullptr ? env->handles.find_as<Object>(value) : nullptr;
  const PropertyInfo* info =
      object != nullptr ? env->state.lookups.recall(object->shape(), env->state.wrap_key) : nullptr;
  if (info == nullptr || !info->exists || !object->slot(info->location).is_undefined()) {
    return wrap_any(handle, value, {finalize, data, hint}, result);
  }
  return env->last_status = attach_at(*env, object, info->location, {finalize, data, hint}, result);
}

napi_status napi_unwrap(napi_env handle, napi_value object, void** result) {
  return with_wrap(handle, object, [&](Environment&, Reference& wrap) {
    REQUIRE(result != nullptr);
    *result = wrap.finalizer.data;
    return napi_ok;
  });
}

napi_status napi_remove_wrap(napi_env handle, napi_value object, void** result) {
  return with_wrap(handle, object, [&](Environment& env, Reference& wrap) {
    if (result != nullptr) *result = wrap.finalizer.data;
    wrap.finalizer = {};
    wrap.kind = Reference::Kind::Plain;
    if (!wrap.is_held) env.state.references.remove(wrap);
    return napi_ok;
  });
}

napi_status napi_create_external(napi_env handle, void* data, napi_finalize finalize, void* hint,
                                 napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Object* external = Object::create(env.runtime, nullptr, 1);
    TRY(external->prevent_extensions(env.runtime, OnRefusal::Throw));
    REQUIRE_OR(env.give(external, result) == napi_ok, napi_generic_failure);
    return attach(env, external, env.state.external_key, {finalize, data, hint}, nullptr);
  });
}

napi_status napi_get_value_external(napi_env handle, napi_value value, void** result) {
  return inspect(handle, [&](Environment& env) {
    Reference* external =
        attachment_of(env.state, CELL_OF(Object, value, napi_invalid_arg), env.state.external_key);
    REQUIRE(external != nullptr && result != nullptr);
    *result = external->finalizer.data;
    return napi_ok;
  });
}

napi_status napi_add_finalizer(napi_env handle, napi_value value, void* data,
                               napi_finalize finalize, void* hint, napi_ref* result) {
  return inspect(handle, [&](Environment& env) {
    Object* object = CELL_OF(Object, value, napi_invalid_arg);
    REQUIRE(finalize != nullptr);
    ReferenceTable& table = env.state.references;
    Reference& reference = table.add(env, Reference::Kind::Plain, object, 0, {finalize, data, hint},
                                     result != nullptr);
    if (result != nullptr) *result = table.handle_of(reference);
    return napi_ok;
  });
}

napi_status napi_type_tag_object(napi_env handle, napi_value value, const napi_type_tag* tag) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    Object* object = OBJECT_OF(value);
    REQUIRE(tag != nullptr && private_value(env.state, object, env.state.type_tag_key).is_hole());
    // The last limb keeps the others from being dropped as leading zeros.
    const uint64_t limbs[] = {tag->lower, tag->upper, 1};
    TRY(add_own_property(env.runtime, object, env.state.type_tag_key,
                         BigInt::from_limbs(env.runtime, limbs, false), NoAttributes,
                         OnRefusal::Throw));
    return napi_ok;
  });
}

napi_status napi_check_object_type_tag(napi_env handle, napi_value value, const napi_type_tag* tag,
                                       bool* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    Object* object = OBJECT_OF(value);
    REQUIRE(tag != nullptr && result != nullptr);
    const auto* own = private_value(env.state, object, env.state.type_tag_key).as_if<BigInt>();
    *result = own != nullptr && own->limbs()[0] == tag->lower && own->limbs()[1] == tag->upper;
    return napi_ok;
  });
}

napi_status napi_set_instance_data(napi_env handle, void* data, napi_finalize finalize,
                                   void* hint) {
  return inspect(handle, [&](Environment& env) {
    env.instance_data = {finalize, data, hint};
    return napi_ok;
  });
}

napi_status napi_get_instance_data(napi_env handle, void** result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = env.instance_data.data;
    return napi_ok;
  });
}

napi_status napi_adjust_external_memory(napi_env handle, int64_t change, int64_t* result) {
  auto bytes = static_cast<size_t>(change);
  // Giving memory back must work even when the limit is exceeded.
  if (change <= 0) {
    return inspect(handle, [&](Environment& env) {
      REQUIRE(result != nullptr);
      size_t freed = std::min(0 - bytes, env.external_bytes);
      env.runtime.heap.remove_external(freed);
      env.external_bytes -= freed;
      *result = static_cast<int64_t>(env.external_bytes);
      return napi_ok;
    });
  }
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Heap& heap = env.runtime.heap;
    // The finalizers of what a collection has just found dead may make room.
    if (!heap.try_add_external(bytes)) {
      env.state.run_finalizers();
      if (!heap.try_add_external(bytes)) return env.runtime.throw_out_of_memory();
    }
    env.external_bytes += bytes;
    *result = static_cast<int64_t>(env.external_bytes);
    return napi_ok;
  });
}
