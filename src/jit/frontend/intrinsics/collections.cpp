// The hot methods of maps and sets, as direct calls whose effects are known. So they disturb no
// other load or check, and `has` and `get` of one key share a search.
#include "jit/frontend/cursors.h"
#include "jit/frontend/intrinsics/expansions.h"
#include "runtime/objects/collection.h"

namespace hunch::internal::jit {

namespace {

constexpr HeapSet entries = set_of(AbstractHeap::CollectionEntries);
constexpr Effects counts = {Pure, entries};
constexpr Effects searches = {flattens_strings.traits, entries};
constexpr Effects inserts = {may_throw.traits, entries, entries};

int32_t count_entries(Collection* collection) { return static_cast<int32_t>(collection->size()); }

Value find_entry(Collection* collection, Value key) { return collection->find(key); }

Result<Value> insert_entry(Runtime& runtime, Collection* collection, Value key, Value value) {
  TRY(collection->insert(runtime, key, value));
  return collection;
}

// The hole if the key is absent.
Node* search(const IntrinsicCall& call, CellKind kind) {
  return call.writer.call_helper(HELPER(find_entry, searches),
                                 {call.receiver(kind), call.writer.tagged(call.argument(0))},
                                 Type::Value | Type::Hole);
}

}  // namespace

void expand_collection_size(const IntrinsicCall& call, CellKind kind) {
  call.produce(call.writer.call_helper(HELPER(count_entries, counts), {call.receiver(kind)}));
}

void expand_collection_has(const IntrinsicCall& call, CellKind kind) {
  call.produce(call.writer.negate(call.writer.is_hole(search(call, kind))));
}

void expand_map_get(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* found = search(call, CellKind::Map);
  call.produce(writer.select(writer.is_hole(found), writer.undefined(), found, Type::Value));
}

// At the end, it gives the cursor itself.
void expand_cursor_key(const IntrinsicCall& call) {
  Label at_end;
  Node* cursor = call.writer.tagged(call.argument(0));
  call.produce(advance_cursor(call.writer, cursor, at_end));
  call.writer.bind(at_end);
  call.produce(cursor);
}

void expand_cursor_value(const IntrinsicCall& call) {
  call.produce(value_at_cursor(call.writer, call.writer.tagged(call.argument(0))));
}

void expand_collection_insert(const IntrinsicCall& call, CellKind kind) {
  Writer& writer = call.writer;
  call.builder.produce_call(
      HELPER(insert_entry, inserts),
      {call.receiver(kind), writer.tagged(call.argument(0)), writer.tagged(call.argument(1))},
      Type::OtherObject);
}

}  // namespace hunch::internal::jit
