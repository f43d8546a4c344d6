// The length and the iterator of a typed array, and the methods of data views.
#include "jit/frontend/conversions.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "jit/frontend/iteration.h"
#include "jit/frontend/typed_arrays.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal::jit {

namespace {

void access_view(const IntrinsicCall& call, CellKind kind, bool is_store) {
  if (!is_accessed_in_place(call.builder, kind)) return;
  Writer& writer = call.writer;
  bool expects_int32s = call.guess == Guess::Int32Values;
  Node* view = call.receiver(CellKind::DataView);
  Node* index = expect_index(writer, call.argument(0), !expects_int32s, call.guess);
  Node* value =
      is_store ? to_element(call.builder, call.argument(1), kind, true, call.guess) : nullptr;

  MemoryAccess access = {0, memory_type_of(kind), AbstractHeap::BufferData,
                         MemoryAccess::ByteIndex};
  auto size = static_cast<int32_t>(element_size_of(kind));
  ViewStorage storage = storage_of(call.builder, view);
  call.require(writer.compare(Comparison::Below, index, storage.length), DeoptReason::OutOfBounds);
  if (size > 1) {
    Node* room = writer.add(Op::Int32Subtract, {storage.length, index});
    call.require(writer.compare(Comparison::LessEqual, writer.int32(size), room),
                 DeoptReason::OutOfBounds);
  }

  auto finish = [&] {
    Node* result = access_bytes(call.builder, storage, kind, access, index, value);
    if (!is_store && kind == CellKind::Uint32Array) {
      result = expects_int32s ? writer.add_checked(Op::Uint32ToInt32Checked, call.guess, {result})
                              : writer.add(Op::Uint32ToFloat64, {result});
    }
    call.produce(is_store ? writer.undefined() : result);
  };
  Label big_endian;
  if (size > 1) writer.jump_unless(writer.truthy(call.argument(is_store ? 2 : 1)), big_endian);
  finish();
  writer.bind(big_endian);
  access.flags |= MemoryAccess::BigEndian;
  finish();
}

}  // namespace

void expand_typed_array_length(const IntrinsicCall& call) {
  call.produce(storage_of(call.builder, call.receiver(typed_array_kinds)).length);
}

void expand_typed_array_values(const IntrinsicCall& call) {
  Node* array = call.receiver(typed_array_kinds);
  require_in_bounds(call.writer, array, call.guess);
  call.produce(allocate_array_iterator(call.builder, array, ArrayIterator::Values));
}

void expand_view_get(const IntrinsicCall& call, CellKind kind) { access_view(call, kind, false); }

void expand_view_set(const IntrinsicCall& call, CellKind kind) { access_view(call, kind, true); }

}  // namespace hunch::internal::jit
