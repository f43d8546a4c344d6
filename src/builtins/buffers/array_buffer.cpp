// ArrayBuffer and SharedArrayBuffer. A runtime has one thread, so the second differs only in that
// it can neither shrink nor be detached.
#include <algorithm>

#include "builtins/buffers/views.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

constexpr CellKind unshared = CellKind::ArrayBuffer;
constexpr CellKind shared = CellKind::SharedArrayBuffer;

Result<ArrayBuffer*> this_buffer(Runtime& runtime, const Call& call, CellKind kind) {
  if (!call.this_value.has_kind(kind)) return throw_incompatible_receiver(runtime, call);
  return call.this_value.as<ArrayBuffer>();
}

Result<void> require_within_maximum(Runtime& runtime, uint64_t length,
                                    std::optional<uint64_t> max_length) {
  if (!max_length || length <= *max_length) return {};
  return throw_range_error(runtime, "Invalid array buffer length: {} is above maxByteLength, {}",
                           length, *max_length);
}

template <CellKind kind, Intrinsic usual_prototype>
Result<Value> construct_buffer(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  uint64_t length = TRY(to_index(runtime, call[0]));
  std::optional<uint64_t> max_length;
  if (call[1].is_object()) {
    PropertyKey key = PropertyKey::from_ascii(runtime, "maxByteLength");
    Value option = TRY(call[1].as_object()->get(runtime, key));
    if (!option.is_undefined()) max_length = TRY(to_index(runtime, option));
  }
  TRY(require_within_maximum(runtime, length, max_length));
  Object* prototype = TRY(prototype_from_constructor(runtime, call.new_target, usual_prototype));
  return ArrayBuffer::create(runtime, length, max_length, prototype, kind);
}

Result<Value> is_view(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is<TypedArray>() || call[0].is<DataView>());
}

template <CellKind kind>
Result<Value> get_byte_length(Runtime& runtime, const Call& call) {
  return index_value(TRY(this_buffer(runtime, call, kind))->byte_length());
}

template <CellKind kind>
Result<Value> get_max_byte_length(Runtime& runtime, const Call& call) {
  ArrayBuffer* buffer = TRY(this_buffer(runtime, call, kind));
  if (buffer->is_detached()) return Value::int32(0);
  return index_value(buffer->max_length().value_or(buffer->byte_length()));
}

template <CellKind kind>
Result<Value> get_resizable(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_buffer(runtime, call, kind))->max_length().has_value());
}

Result<Value> get_detached(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_buffer(runtime, call, unshared))->is_detached());
}

template <CellKind kind>
Result<Value> resize(Runtime& runtime, const Call& call) {
  ArrayBuffer* buffer = TRY(this_buffer(runtime, call, kind));
  if (!buffer->max_length()) {
    return throw_type_error(runtime, "Cannot resize a buffer that was made without maxByteLength");
  }
  uint64_t length = TRY(to_index(runtime, call[0]));
  TRY(require_attached(runtime, buffer));
  TRY(require_within_maximum(runtime, length, buffer->max_length()));
  if (kind == shared && length < buffer->byte_length()) {
    return throw_range_error(runtime, "A SharedArrayBuffer cannot shrink");
  }
  TRY(buffer->resize(runtime, length));
  return Value();
}

template <CellKind kind, Intrinsic usual_constructor>
Result<Value> slice(Runtime& runtime, const Call& call) {
  ArrayBuffer* buffer = TRY(this_buffer(runtime, call, kind));
  TRY(require_attached(runtime, buffer));
  size_t length = buffer->byte_length();
  size_t start = TRY(to_relative_index(runtime, call[0], length));
  size_t end = std::max(start, TRY(to_relative_index(runtime, call[1], length, length)));

  Value species = TRY(species_constructor(runtime, buffer, usual_constructor));
  Object* object = TRY(construct(runtime, species, {index_value(end - start)}));
  if (object->kind() != kind || object == buffer) {
    return throw_type_error(runtime, "The species constructor did not make a new buffer");
  }
  auto* copy = as<ArrayBuffer>(object);
  TRY(require_attached(runtime, copy));
  if (copy->byte_length() < end - start) {
    return throw_type_error(runtime, "The species constructor made a buffer that is too short");
  }
  TRY(require_attached(runtime, buffer));
  end = std::min(end, buffer->byte_length());
  if (start < end) TRY(move_bytes(runtime, copy->data(), buffer->data() + start, end - start));
  return copy;
}

template <bool stays_resizable>
Result<Value> transfer(Runtime& runtime, const Call& call) {
  ArrayBuffer* buffer = TRY(this_buffer(runtime, call, unshared));
  uint64_t length = buffer->byte_length();
  if (!call[0].is_undefined()) length = TRY(to_index(runtime, call[0]));
  TRY(require_attached(runtime, buffer));
  std::optional<uint64_t> max_length = stays_resizable ? buffer->max_length() : std::nullopt;
  TRY(require_within_maximum(runtime, length, max_length));
  return buffer->transfer(runtime, length, max_length);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::ArrayBufferPrototype),
    method("isView", 1, is_view),
    species_accessor,
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::ArrayBufferConstructor),
    accessor("byteLength", get_byte_length<unshared>),
    accessor("detached", get_detached),
    accessor("maxByteLength", get_max_byte_length<unshared>),
    accessor("resizable", get_resizable<unshared>),
    method("resize", 1, resize<unshared>),
    method("slice", 2, slice<unshared, Intrinsic::ArrayBufferConstructor>),
    method("transfer", 0, transfer<true>),
    method("transferToFixedLength", 0, transfer<false>),
    to_string_tag("ArrayBuffer"),
};

constexpr PropertySpec shared_constructor_properties[] = {
    prototype_property(Intrinsic::SharedArrayBufferPrototype),
    species_accessor,
};

constexpr PropertySpec shared_prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::SharedArrayBufferConstructor),
    accessor("byteLength", get_byte_length<shared>),
    method("grow", 1, resize<shared>),
    accessor("growable", get_resizable<shared>),
    accessor("maxByteLength", get_max_byte_length<shared>),
    method("slice", 2, slice<shared, Intrinsic::SharedArrayBufferConstructor>),
    to_string_tag("SharedArrayBuffer"),
};

}  // namespace

constinit const BuiltinObject array_buffer_constructor = builtin_constructor(
    "ArrayBuffer", 1, construct_buffer<unshared, Intrinsic::ArrayBufferPrototype>,
    constructor_properties);
constinit const BuiltinObject array_buffer_prototype = {.properties = prototype_properties};

constinit const BuiltinObject shared_array_buffer_constructor = builtin_constructor(
    "SharedArrayBuffer", 1, construct_buffer<shared, Intrinsic::SharedArrayBufferPrototype>,
    shared_constructor_properties);
constinit const BuiltinObject shared_array_buffer_prototype = {.properties =
                                                                   shared_prototype_properties};

}  // namespace hunch::internal::builtins
