// Node-API's functions for `Buffer`.
#include "node_api/buffers.h"

#include "host/addons/addons.h"
#include "node_api/entry.h"
#include "node_api/errors.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

bool is_view(Value value) { return value.is<TypedArray>() || value.is<DataView>(); }

// It may run the script that defines the class.
Object* buffer_prototype() {
  return ApiAccess::unwrap(hunch::host::Addons::only().buffer_prototype()).as_object();
}

napi_status give_buffer(Environment& env, Object* prototype, ArrayBuffer* bytes, size_t offset,
                        size_t length, napi_value* result) {
  return env.give(
      BufferView::create(env.runtime, CellKind::Uint8Array, prototype, bytes, offset, length),
      result);
}

}  // namespace

napi_status napi_create_buffer(napi_env handle, size_t length, void** data, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Object* prototype = buffer_prototype();
    ArrayBuffer* bytes = TRY(ArrayBuffer::create(env.runtime, length));
    if (data != nullptr) *data = bytes->data();
    return give_buffer(env, prototype, bytes, 0, length, result);
  });
}

napi_status napi_create_buffer_copy(napi_env handle, size_t length, const void* source, void** data,
                                    napi_value* result) {
  void* copy = nullptr;
  bool has_source = source != nullptr || length == 0;
  napi_status status = napi_create_buffer(handle, length, &copy, has_source ? result : nullptr);
  if (status != napi_ok) return status;
  if (length != 0) std::memcpy(copy, source, length);
  if (data != nullptr) *data = copy;
  return napi_ok;
}

napi_status napi_create_external_buffer(napi_env handle, size_t length, void* data,
                                        napi_finalize finalize, void* hint, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr && (data != nullptr || length == 0));
    Object* prototype = buffer_prototype();
    ArrayBuffer* bytes = TRY(create_external_buffer(env, length, {finalize, data, hint}));
    return give_buffer(env, prototype, bytes, 0, length, result);
  });
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env handle, napi_value value,
                                                    size_t offset, size_t length,
                                                    napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    ArrayBuffer* bytes = as_unshared_buffer(VALUE_OF(value));
    REQUIRE_OR(bytes != nullptr, napi_arraybuffer_expected);
    Object* prototype = buffer_prototype();
    if (offset > bytes->byte_length() || length > bytes->byte_length() - offset) {
      return throw_coded(env.runtime, Intrinsic::RangeErrorPrototype, "ERR_OUT_OF_RANGE",
                         "The byte offset + length is out of range");
    }
    return give_buffer(env, prototype, bytes, offset, length, result);
  });
}

// As in Node, any view will do.
napi_status napi_is_buffer(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, is_view);
}

napi_status napi_get_buffer_info(napi_env handle, napi_value value, void** data, size_t* length) {
  return inspect(handle, [&](Environment& env) {
    Value given = VALUE_OF(value);
    REQUIRE(is_view(given));
    const auto* view = static_cast<BufferView*>(given.as_cell());
    const auto* array = given.as_if<TypedArray>();
    if (data != nullptr) *data = view->data();
    if (length != nullptr) *length = array != nullptr ? array->byte_length() : view->length();
    return napi_ok;
  });
}
