// Functions that Node-API has only under NAPI_EXPERIMENTAL. Its published headers leave them out,
// but an addon that was built against Node's own may link to them.
#include "node_api/entry.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

extern "C" {

NAPI_EXTERN napi_status node_api_post_finalizer(napi_env handle, napi_finalize finalize, void* data,
                                                void* hint) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(finalize != nullptr);
    env.state.references.add_dead(env, {finalize, data, hint});
    env.state.api.note_finalizers();
    return napi_ok;
  });
}

NAPI_EXTERN napi_status node_api_create_object_with_properties(napi_env handle,
                                                               napi_value prototype,
                                                               const napi_value* names,
                                                               const napi_value* values,
                                                               size_t count, napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr && (count == 0 || (names != nullptr && values != nullptr)));
    Value parent = prototype != nullptr ? VALUE_OF(prototype) : Value::null();
    REQUIRE(parent.is_object() || parent.is_nullish());
    Object* object = Object::create(env.runtime, parent.as_if<Object>());
    for (size_t i = 0; i < count; i++) {
      Value name = VALUE_OF(names[i]);
      Value value = VALUE_OF(values[i]);
      REQUIRE_OR(name.is_string() || name.is_symbol(), napi_name_expected);
      TRY(object->create_data_property(env.runtime, TRY(to_property_key(env.runtime, name)),
                                       value));
    }
    return env.give(object, result);
  });
}

NAPI_EXTERN napi_status node_api_set_prototype(napi_env handle, napi_value object,
                                               napi_value prototype) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Object* target = OBJECT_OF(object);
    Value parent = VALUE_OF(prototype);
    REQUIRE_OR(parent.is_object() || parent.is_null(), napi_object_expected);
    TRY(target->set_prototype_of(env.runtime, parent.as_if<Object>(), OnRefusal::Throw));
    return napi_ok;
  });
}

NAPI_EXTERN napi_status node_api_is_sharedarraybuffer(napi_env handle, napi_value value,
                                                      bool* result) {
  return test_value(handle, value, result,
                    [](Value given) { return given.has_kind(CellKind::SharedArrayBuffer); });
}

NAPI_EXTERN napi_status node_api_create_sharedarraybuffer(napi_env handle, size_t length,
                                                          void** data, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    ArrayBuffer* buffer =
        TRY(ArrayBuffer::create(env.runtime, length, {}, nullptr, CellKind::SharedArrayBuffer));
    if (data != nullptr) *data = buffer->data();
    return env.give(buffer, result);
  });
}

}  // extern "C"
