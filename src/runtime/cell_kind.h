// The kinds of cell. Their order is used for range tests, which the constants below name.
#pragma once

#include <cstdint>

#include "heap/cell.h"

namespace hunch::internal {

enum class CellKind : uint8_t {
  // Cells that scripts never see. Some sit in slots and registers all the same.
  Internal,  // any that need not be told from the others
  Shape,
  ValueArray,
  Elements,
  SparseElements,
  Accessor,
  Scope,
  FunctionCode,
  CompiledCode,
  Assumption,
  PropertyTable,
  Ancestry,

  // From here on, cells are values, and have a shape.
  String,
  Symbol,
  BigInt,

  // From here on, objects.
  Object,
  Array,
  Arguments,
  Error,
  BooleanObject,
  NumberObject,
  SymbolObject,
  BigIntObject,
  Date,
  RegExp,
  Map,
  Set,
  WeakMap,
  WeakSet,
  WeakRef,
  FinalizationRegistry,
  Promise,
  Generator,
  AsyncGenerator,
  AsyncFunctionState,
  AsyncFromSyncIterator,
  ArrayIterator,
  MapIterator,
  SetIterator,
  StringIterator,
  RegExpStringIterator,
  IteratorHelper,
  WrappedIterator,
  DisposableStack,
  AsyncDisposableStack,
  RawJson,
  CallSite,
  IntlObject,
  ArrayBuffer,
  SharedArrayBuffer,
  DataView,
  HostObject,

  // Objects that answer for some of their keys themselves.
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  StringObject,
  MappedArguments,
  ModuleNamespace,
  Proxy,

  // From here on, callables.
  CallableProxy,
  BoundFunction,
  NativeFunction,
  Function,
};

struct KindRange {
  CellKind first;
  CellKind last;

  constexpr KindRange(CellKind only) : first(only), last(only) {}
  constexpr KindRange(CellKind from, CellKind to) : first(from), last(to) {}
  constexpr bool contains(CellKind kind) const { return kind >= first && kind <= last; }
};

inline constexpr KindRange object_kinds = {CellKind::Object, CellKind::Function};
inline constexpr KindRange callable_kinds = {CellKind::CallableProxy, CellKind::Function};
inline constexpr KindRange typed_array_kinds = {CellKind::Int8Array, CellKind::BigUint64Array};
inline constexpr KindRange exotic_kinds = {CellKind::Int8Array, CellKind::CallableProxy};
inline constexpr KindRange proxy_kinds = {CellKind::Proxy, CellKind::CallableProxy};

// A class of cells names its kinds as `static constexpr KindRange kinds`.
template <typename T>
bool is(const Cell* cell) {
  return T::kinds.contains(cell->kind());
}
template <typename T>
T* as(Cell* cell) {
  HUNCH_ASSERT(is<T>(cell));
  return static_cast<T*>(cell);
}
template <typename T>
T* as_if(Cell* cell) {
  return is<T>(cell) ? static_cast<T*>(cell) : nullptr;
}

}  // namespace hunch::internal
