#include "jit/frontend/cursors.h"

#include "jit/ir/fields.h"
#include "runtime/objects/collection.h"

namespace hunch::internal::jit {
namespace {

using Layout = builtins::CollectionIteratorLayout;
constexpr AbstractHeap position = AbstractHeap::InternalField;
constexpr AbstractHeap entries = AbstractHeap::CollectionEntries;

constexpr MemoryAccess collection_field = field::value(Layout::collection, position);
// An index is far below 2^31, so its upper half stays zero.
constexpr MemoryAccess next_index = {Layout::cursor + Collection::Cursor::next_index_offset,
                                     MemoryType::Int32, position};
// A serial number has its top bit set, as a number does.
constexpr MemoryAccess last_serial =
    field::value(Layout::cursor + Collection::Cursor::last_serial_offset, position);

// The entries of a table.
class Table {
 public:
  Table(Writer& writer, Node* table) : writer_(writer), table_(table) {
    Node* capacity =
        writer.load(table, {Cell::header_word_offset, MemoryType::Int32, AbstractHeap::Immutable});
    start_ = writer.add(Op::Int32Multiply, {capacity, writer.int32(Collection::bucket_size)});
    entry_size_ =
        writer.load(table, {Cell::flags_offset, MemoryType::Uint8, AbstractHeap::Immutable});
  }

  Node* used() const {
    return writer_.load(table_, {Collection::used_offset, MemoryType::Int32, entries});
  }
  Node* load(Node* index, int32_t offset, Type type) const {
    Node* place =
        writer_.add(Op::Int32Add, {start_, writer_.add(Op::Int32Multiply, {index, entry_size_})});
    return writer_.load(
        table_,
        {Collection::buckets_offset + offset, MemoryType::Tagged, entries, MemoryAccess::ByteIndex},
        type, place);
  }

 private:
  Writer& writer_;
  Node* const table_;
  Node* start_;
  Node* entry_size_;
};

Node* load_pointer(Writer& writer, Node* cell, MemoryAccess field, Label& if_null) {
  Node* pointer = writer.load(cell, field, Type::Any);
  writer.jump_if(writer.same(pointer, writer.null_pointer()), if_null);
  return pointer;
}

Node* one_before(Writer& writer, Node* index) {
  return writer.add(Op::Int32Subtract, {index, writer.int32(1)});
}

}  // namespace

Node* advance_cursor(Writer& writer, Node* iterator, Label& at_end) {
  Label in_full;
  Label is_in_place;
  Label has_key;
  Node* collection = load_pointer(writer, iterator, collection_field, at_end);
  Table table(writer, load_pointer(writer, collection,
                                   field::value(Collection::table_offset, entries), in_full));
  Node* index = writer.load(iterator, next_index);
  writer.jump_unless(writer.compare(Comparison::Below, index, table.used()), in_full);
  writer.jump_if(writer.compare(Comparison::Equal, index, writer.int32(0)), is_in_place);
  Node* passed = table.load(one_before(writer, index), Collection::serial_offset, Type::Any);
  writer.jump_unless(writer.same(passed, writer.load(iterator, last_serial, Type::Any)), in_full);
  writer.jump(is_in_place);

  writer.bind(is_in_place);
  Node* key = table.load(index, 0, Type::Value | Type::Hole);
  writer.jump_if(writer.is_hole(key), in_full);
  writer.store(iterator, next_index, writer.add(Op::Int32Add, {index, writer.int32(1)}));
  writer.store(iterator, last_serial, table.load(index, Collection::serial_offset, Type::Number));
  writer.jump(has_key, writer.alias(key, Type::Value));

  writer.bind(in_full);
  writer.mark_cold();
  constexpr Effects advances = {Required, set_of(position) | set_of(entries), set_of(position)};
  Node* found = writer.call_helper(HELPER(builtins::next_collection_key, advances), {iterator},
                                   Type::Value | Type::Hole);
  writer.jump_if(writer.is_hole(found), at_end);
  writer.jump(has_key, writer.alias(found, Type::Value));
  return writer.bind(has_key);
}

Node* value_at_cursor(Writer& writer, Node* iterator) {
  Node* collection = writer.load(iterator, collection_field, Type::Any);
  Table table(writer,
              writer.load(collection, field::value(Collection::table_offset, entries), Type::Any));
  return table.load(one_before(writer, writer.load(iterator, next_index)), Collection::value_offset,
                    Type::Value);
}

Node* has_mode(Writer& writer, Node* iterator, builtins::IterationMode mode) {
  Node* actual = writer.load(iterator, {Layout::mode, MemoryType::Uint8, AbstractHeap::Immutable});
  return writer.compare(Comparison::Equal, actual, writer.int32(static_cast<int32_t>(mode)));
}

}  // namespace hunch::internal::jit
