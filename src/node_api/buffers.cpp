// Node-API's functions for array buffers, typed arrays and data views.
#include "node_api/buffers.h"

#include <fmt/core.h>

#include "node_api/entry.h"
#include "node_api/errors.h"
#include "runtime/objects/borrowed_buffer.h"

namespace hunch::internal::node_api {

Result<ArrayBuffer*> create_external_buffer(Environment& env, size_t length,
                                            const Finalizer& finalizer) {
  ValueArray* lender = ValueArray::create(env.runtime, 1);
  ArrayBuffer* buffer = TRY(
      create_borrowed_buffer(env.runtime, {static_cast<uint8_t*>(finalizer.data), length}, lender));
  lender->set(0, buffer);
  // Even without a finalizer, the buffer must be detached when the environment ends.
  Finalizer own = finalizer;
  if (own.function == nullptr) own.function = [](napi_env, void*, void*) {};
  env.state.references.add(env, Reference::Kind::Lender, lender, 0, own, false);
  return buffer;
}

namespace {

struct ElementType {
  CellKind kind;
  const char* name;
};
// In the order of `napi_typedarray_type`.
#define HUNCH_ROW(Name) {CellKind::Name##Array, #Name "Array"}
constexpr ElementType element_types[] = {
    HUNCH_ROW(Int8),    HUNCH_ROW(Uint8),    HUNCH_ROW(Uint8Clamped), HUNCH_ROW(Int16),
    HUNCH_ROW(Uint16),  HUNCH_ROW(Int32),    HUNCH_ROW(Uint32),       HUNCH_ROW(Float32),
    HUNCH_ROW(Float64), HUNCH_ROW(BigInt64), HUNCH_ROW(BigUint64),    HUNCH_ROW(Float16)};
#undef HUNCH_ROW
static_assert(element_types[napi_float16_array].kind == CellKind::Float16Array);

bool has_room(const ArrayBuffer* buffer, size_t offset, size_t count, size_t size) {
  return offset <= buffer->byte_length() && count <= (buffer->byte_length() - offset) / size;
}

Status refuse_range(Environment& env, const char* code, std::string_view message,
                    napi_status status) {
  static_cast<void>(throw_coded(env.runtime, Intrinsic::RangeErrorPrototype, code, message));
  return Status::thrown(status);
}

napi_status describe_view(Environment& env, BufferView* view, size_t* length, void** data,
                          napi_value* buffer, size_t* offset) {
  if (length != nullptr) *length = view->length();
  if (data != nullptr) *data = view->data();
  if (offset != nullptr) *offset = view->is_out_of_bounds() ? 0 : view->byte_offset();
  return buffer != nullptr ? env.give(view->buffer(), buffer) : napi_ok;
}

}  // namespace
}  // namespace hunch::internal::node_api

using namespace hunch::internal;
using namespace hunch::internal::node_api;

napi_status napi_is_arraybuffer(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result,
                    [](Value given) { return as_unshared_buffer(given) != nullptr; });
}

napi_status napi_is_detached_arraybuffer(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) {
    return given.is<ArrayBuffer>() && given.as<ArrayBuffer>()->is_detached();
  });
}

napi_status napi_is_typedarray(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<TypedArray>(); });
}

napi_status napi_is_dataview(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<DataView>(); });
}

napi_status napi_create_arraybuffer(napi_env handle, size_t length, void** data,
                                    napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    ArrayBuffer* buffer = TRY(ArrayBuffer::create(env.runtime, length));
    if (data != nullptr) *data = buffer->data();
    return env.give(buffer, result);
  });
}

napi_status napi_create_external_arraybuffer(napi_env handle, void* data, size_t length,
                                             napi_finalize finalize, void* hint,
                                             napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr && (data != nullptr || length == 0));
    ArrayBuffer* buffer = TRY(create_external_buffer(env, length, {finalize, data, hint}));
    if (data == nullptr) buffer->detach();
    return env.give(buffer, result);
  });
}

napi_status napi_get_arraybuffer_info(napi_env handle, napi_value value, void** data,
                                      size_t* length) {
  return inspect(handle, [&](Environment& env) {
    const ArrayBuffer* buffer = CELL_OF(ArrayBuffer, value, napi_invalid_arg);
    if (data != nullptr) *data = buffer->data();
    if (length != nullptr) *length = buffer->byte_length();
    return napi_ok;
  });
}

napi_status napi_detach_arraybuffer(napi_env handle, napi_value value) {
  return perform<Effect::Frees>(handle, [&](Environment& env) -> Status {
    ArrayBuffer* buffer = as_unshared_buffer(VALUE_OF(value));
    REQUIRE_OR(buffer != nullptr, napi_arraybuffer_expected);
    REQUIRE_OR(buffer->pin_count() == 0, napi_detachable_arraybuffer_expected);
    buffer->detach();
    return napi_ok;
  });
}

napi_status napi_create_typedarray(napi_env handle, napi_typedarray_type type, size_t length,
                                   napi_value value, size_t offset, napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    ArrayBuffer* buffer = CELL_OF(ArrayBuffer, value, napi_invalid_arg);
    REQUIRE(result != nullptr && static_cast<size_t>(type) < std::size(element_types));
    auto [kind, name] = element_types[type];
    size_t size = element_size_of(kind);
    if (offset % size != 0) {
      return refuse_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT",
                          fmt::format("start offset of {} should be a multiple of {}", name, size),
                          napi_generic_failure);
    }
    if (!has_room(buffer, offset, length, size)) {
      return refuse_range(env, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length",
                          napi_generic_failure);
    }
    Object* prototype = env.realm->intrinsic(typed_array_prototype_of(kind));
    return env.give(BufferView::create(env.runtime, kind, prototype, buffer, offset, length),
                    result);
  });
}

napi_status napi_get_typedarray_info(napi_env handle, napi_value value, napi_typedarray_type* type,
                                     size_t* length, void** data, napi_value* buffer,
                                     size_t* offset) {
  return inspect(handle, [&](Environment& env) {
    TypedArray* array = CELL_OF(TypedArray, value, napi_invalid_arg);
    if (type != nullptr) {
      const ElementType* row = std::ranges::find(element_types, array->kind(), &ElementType::kind);
      *type = static_cast<napi_typedarray_type>(row - element_types);
    }
    return describe_view(env, array, length, data, buffer, offset);
  });
}

napi_status napi_create_dataview(napi_env handle, size_t length, napi_value value, size_t offset,
                                 napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    ArrayBuffer* buffer = CELL_OF(ArrayBuffer, value, napi_invalid_arg);
    REQUIRE(result != nullptr);
    if (!has_room(buffer, offset, length, 1)) {
      return refuse_range(env, "ERR_NAPI_INVALID_DATAVIEW_ARGS",
                          "byte_offset + byte_length should be less than or equal to the size in "
                          "bytes of the array passed in",
                          napi_pending_exception);
    }
    Object* prototype = env.realm->intrinsic(Intrinsic::DataViewPrototype);
    return env.give(
        BufferView::create(env.runtime, CellKind::DataView, prototype, buffer, offset, length),
        result);
  });
}

napi_status napi_get_dataview_info(napi_env handle, napi_value value, size_t* length, void** data,
                                   napi_value* buffer, size_t* offset) {
  return inspect(handle, [&](Environment& env) {
    DataView* view = CELL_OF(DataView, value, napi_invalid_arg);
    return describe_view(env, view, length, data, buffer, offset);
  });
}
