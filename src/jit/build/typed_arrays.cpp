// Loads from and stores to typed arrays and data views.
#include "jit/build/builder.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

namespace {

MemoryType memory_type_of(CellKind kind) {
  switch (kind) {
    case CellKind::Int8Array:
      return MemoryType::Int8;
    case CellKind::Uint8Array:
    case CellKind::Uint8ClampedArray:
      return MemoryType::Uint8;
    case CellKind::Int16Array:
      return MemoryType::Int16;
    case CellKind::Uint16Array:
      return MemoryType::Uint16;
    case CellKind::Float32Array:
      return MemoryType::Float32;
    case CellKind::Float64Array:
      return MemoryType::Float64;
    default:
      return MemoryType::Int32;
  }
}

// For such names as "getInt16".
std::optional<CellKind> kind_accessed_by(std::string_view method) {
  using enum CellKind;
  constexpr std::pair<std::string_view, CellKind> types[] = {
      {"Int8", Int8Array},       {"Uint8", Uint8Array},    {"Int16", Int16Array},
      {"Uint16", Uint16Array},   {"Int32", Int32Array},    {"Uint32", Uint32Array},
      {"Float32", Float32Array}, {"Float64", Float64Array}};
  for (auto [type, kind] : types) {
    if (method.substr(std::size("get") - 1) == type) return kind;
  }
  return std::nullopt;
}

}  // namespace

Builder::ViewStorage Builder::storage_of(Node* view) {
  auto* constant = constant_as<TypedArray>(view);
  if (constant != nullptr && compilation_.assume(constant->buffer()->watch_unchanged())) {
    return {writer_.address(constant->data()),
            writer_.int32(static_cast<int32_t>(constant->length()))};
  }
  return {writer_.load(view, field::view_data), writer_.load(view, field::view_length)};
}

Node* Builder::to_element(Node* value, CellKind kind, bool may_be_double) {
  uint16_t seen = TypeSlot::Int32 | (may_be_double ? TypeSlot::Double : 0);
  if (representation_of(memory_type_of(kind)) == Representation::Float64)
    return to_float64(value, seen);
  if (kind != CellKind::Uint8ClampedArray) return truncate(value, seen);
  if (may_be_double || value->representation == Representation::Float64) {
    Node* number =
        writer_.add(Op::Float64Minimum, {writer_.expect_number(value), writer_.float64(255)});
    number = writer_.add(Op::Float64Maximum, {number, writer_.float64(0)});
    return writer_.add(Op::TruncateFloat64,
                       {writer_.add(Op::Float64Round, {number}, Rounding::HalfEven)});
  }
  value = writer_.expect_int32(value);
  Node* zero = writer_.int32(0);
  Node* most = writer_.int32(255);
  value = writer_.select(writer_.compare(Comparison::Less, value, zero), zero, value);
  return writer_.select(writer_.compare(Comparison::Less, most, value), most, value);
}

// Null for a store.
Node* Builder::access_bytes(Node* view, Node* data, MemoryAccess access, Node* index, Node* value) {
  Node* result = nullptr;
  if (value != nullptr) {
    writer_.store(data, access, value, index);
  } else {
    result = writer_.load(data, access, {}, index);
    if (result->representation == Representation::Float64)
      compilation_.graph.has_raw_doubles = true;
  }
  if (!view->is_constant()) writer_.add(Op::KeepAlive, {view});
  return result;
}

void Builder::access_typed_array(Node* array, CellKind kind, Node* index, Node* value,
                                 uint32_t seen) {
  MemoryAccess element = {0, memory_type_of(kind), AbstractHeap::BufferData};
  if (value != nullptr) value = to_element(value, kind, (seen & KeyedSlot::StoredDouble) != 0);
  auto [data, length] = storage_of(array);
  Label outside;
  require(writer_.compare(Comparison::Below, index, length), DeoptReason::OutOfBounds,
          (seen & KeyedSlot::OutOfBounds) != 0 ? &outside : nullptr);
  Node* result = access_bytes(array, data, element, index, value);
  if (result != nullptr && kind == CellKind::Uint32Array) {
    bool is_wide = (seen & KeyedSlot::WideResult) != 0;
    result = writer_.add(is_wide ? Op::Uint32ToFloat64 : Op::Uint32ToInt32Checked, {result});
  }
  produce(result);

  writer_.bind(outside);
  writer_.mark_cold();
  produce(writer_.undefined());
}

bool Builder::try_data_view_method(const CallOperands& site, std::string_view name) {
  std::optional<CellKind> kind = kind_accessed_by(name);
  if (!kind || failures() > 1) return false;
  bool is_store = name.starts_with("set");
  Node* view = writer_.tagged(site.this_value);
  writer_.guard(writer_.has_kind(view, CellKind::DataView), DeoptReason::WrongType);
  Node* index = expect_index(argument(site, 0), failures() > 0, nullptr);
  Node* value = is_store ? to_element(argument(site, 1), *kind, true) : nullptr;

  MemoryAccess access = {0, memory_type_of(*kind), AbstractHeap::BufferData,
                         MemoryAccess::ByteIndex};
  auto size = static_cast<int32_t>(size_of(access.type));
  ViewStorage storage = storage_of(view);
  writer_.guard(writer_.compare(Comparison::Below, index, storage.length),
                DeoptReason::OutOfBounds);
  if (size > 1) {
    Node* room = writer_.add(Op::Int32Subtract, {storage.length, index});
    writer_.guard(writer_.compare(Comparison::LessEqual, writer_.int32(size), room),
                  DeoptReason::OutOfBounds);
  }

  auto finish = [&] {
    Node* result = access_bytes(view, storage.data, access, index, value);
    if (!is_store && kind == CellKind::Uint32Array) {
      result =
          writer_.add(failures() > 0 ? Op::Uint32ToFloat64 : Op::Uint32ToInt32Checked, {result});
    }
    produce(is_store ? writer_.undefined() : result);
  };
  Label big_endian;
  if (size > 1) writer_.jump_unless(writer_.truthy(argument(site, 1 + is_store)), big_endian);
  finish();
  writer_.bind(big_endian);
  access.flags |= MemoryAccess::BigEndian;
  finish();
  return true;
}

}  // namespace hunch::internal::jit
