// DataView.
#include "builtins/buffers/views.h"
#include "runtime/functions/builtin_id.h"

namespace hunch::internal::builtins {
namespace {

Result<void> require_range(Runtime& runtime, ArrayBuffer* buffer, uint64_t offset) {
  TRY(require_attached(runtime, buffer));
  if (offset <= buffer->byte_length()) return {};
  return throw_range_error(runtime, "Offset {} is outside the bounds of the buffer", offset);
}

Result<Value> construct_view(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  auto* buffer = call[0].as_if<ArrayBuffer>();
  if (buffer == nullptr) return throw_is_not(runtime, call[0], "an ArrayBuffer");
  uint64_t offset = TRY(to_index(runtime, call[1]));
  TRY(require_range(runtime, buffer, offset));
  size_t available = buffer->byte_length() - offset;
  std::optional<size_t> length;
  if (!call[2].is_undefined()) {
    length = TRY(to_index(runtime, call[2]));
    if (length > available)
      return throw_range_error(runtime, "Invalid DataView length: {}", *length);
  } else if (!buffer->max_length()) {
    length = available;
  }
  Object* prototype =
      TRY(prototype_from_constructor(runtime, call.new_target, Intrinsic::DataViewPrototype));
  TRY(require_range(runtime, buffer, offset + length.value_or(0)));
  return BufferView::create(runtime, CellKind::DataView, prototype, buffer, offset, length);
}

Result<Value> get_buffer(Runtime& runtime, const Call& call) {
  return TRY(this_as<DataView>(runtime, call))->buffer();
}

template <size_t (BufferView::*measure)() const>
Result<Value> get_measure(Runtime& runtime, const Call& call) {
  DataView* view = TRY(this_as<DataView>(runtime, call));
  TRY(require_in_bounds(runtime, view));
  return index_value((view->*measure)());
}

Result<uint64_t> to_offset(Runtime& runtime, Value value) {
  if (HUNCH_LIKELY(value.is_int32() && value.as_int32() >= 0)) return value.as_int32();
  return to_index(runtime, value);
}

Result<uint8_t*> locate(Runtime& runtime, DataView* view, uint64_t offset, CellKind kind) {
  if (HUNCH_LIKELY(offset + element_size_of(kind) <= view->length())) return view->data() + offset;
  TRY(require_in_bounds(runtime, view));
  return throw_range_error(runtime, "Offset is outside the bounds of the DataView");
}

uint64_t in_byte_order(CellKind kind, uint64_t bits, Value is_little_endian) {
  if (to_boolean(is_little_endian)) return bits;
  return __builtin_bswap64(bits) >> (64 - 8 * element_size_of(kind));
}

Result<Value> read(Runtime& runtime, const Call& call, CellKind kind) {
  DataView* view = TRY(this_as<DataView>(runtime, call));
  uint64_t offset = TRY(to_offset(runtime, call[0]));
  uint64_t bits = load_element(kind, TRY(locate(runtime, view, offset, kind)));
  return decode_element(runtime, kind, in_byte_order(kind, bits, call[1]));
}

Result<Value> write(Runtime& runtime, const Call& call, CellKind kind) {
  DataView* view = TRY(this_as<DataView>(runtime, call));
  uint64_t offset = TRY(to_offset(runtime, call[0]));
  uint64_t bits = encode_element(kind, TRY(to_element_numeric(runtime, kind, call[1])));
  store_element(kind, TRY(locate(runtime, view, offset, kind)), in_byte_order(kind, bits, call[2]));
  return Value();
}

template <auto access, CellKind kind>
Result<Value> entry_for(Runtime& runtime, const Call& call) {
  return access(runtime, call, kind);
}

#define HUNCH_METHODS(Type)                                                                      \
  method("get" #Type, 1, entry_for<read, CellKind::Type##Array>).known_as(BuiltinId::Get##Type), \
      method("set" #Type, 2, entry_for<write, CellKind::Type##Array>)                            \
          .known_as(BuiltinId::Set##Type)

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::DataViewConstructor),
    accessor("buffer", get_buffer),
    accessor("byteLength", get_measure<&BufferView::length>),
    accessor("byteOffset", get_measure<&BufferView::byte_offset>),
    HUNCH_METHODS(Int8),
    HUNCH_METHODS(Uint8),
    HUNCH_METHODS(Int16),
    HUNCH_METHODS(Uint16),
    HUNCH_METHODS(Int32),
    HUNCH_METHODS(Uint32),
    HUNCH_METHODS(Float16),
    HUNCH_METHODS(Float32),
    HUNCH_METHODS(Float64),
    HUNCH_METHODS(BigInt64),
    HUNCH_METHODS(BigUint64),
    to_string_tag("DataView"),
};
#undef HUNCH_METHODS

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::DataViewPrototype),
};

}  // namespace

constinit const BuiltinObject data_view_constructor =
    builtin_constructor("DataView", 1, construct_view, constructor_properties);
constinit const BuiltinObject data_view_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
