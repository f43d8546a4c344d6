#include "jit/frontend/constant_tables.h"

#include <algorithm>

#include "jit/frontend/allocation.h"
#include "jit/history.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t least_length = 4;
constexpr size_t most_tables = 8;  // at one position

// A literal is short enough that this cannot fail.
Array* copy_table(Runtime& runtime, const Value* values, uint32_t count) {
  auto* elements = new (runtime.heap.allocate(Elements::size_for(count))) Elements(count, count);
  copy_values({values, count}, elements->data());
  auto* array = make_object<Array>(runtime, runtime.realm().array_shape.get());
  array->set_elements(elements);
  return array;
}

// Empty unless all are constants, and none is the hole.
std::span<const Value> constants_of_literal(Builder& builder) {
  auto items = builder.instruction().list();
  auto is_value = [&](bytecode::Source item) {
    return item < 0 && !builder.code->constants[item].is_hole();
  };
  if (items.size() < least_length || !std::ranges::all_of(items, is_value)) return {};
  std::vector<Value>& values =
      History::of(builder.code).constant_tables[builder.instruction().offset()];
  if (values.empty()) {
    for (bytecode::Source item : items) values.push_back(builder.code->constants[item]);
  }
  builder.compilation.keep(builder.code);
  return values;
}

}  // namespace

void build_new_array(Builder& builder) {
  Writer& writer = builder.writer;
  std::span<const Value> values;
  if (builder.has(Feature::ConstantTables)) values = constants_of_literal(builder);
  if (values.empty()) return produce_array(builder, builder.list_operand());

  Shape* shape = builder.code->realm->array_shape;
  Node* array = nullptr;
  if (fits_inline(Elements::size_for(values.size()))) {
    array = allocate_with_elements(builder, shape, builder.list_operand());
  } else {
    writer.checkpoint();  // so that the guards that follow need no array in their state
    Node* count = writer.int32(static_cast<int32_t>(values.size()));
    array = writer.call_helper(HELPER(copy_table, allocates),
                               {writer.address(values.data()), count}, Type::OtherObject);
    writer.learn_shape(array, shape);
  }
  if (writer.position.tables.size() < most_tables)
    writer.position.tables.push_back({array, values});
  builder.produce(array);
}

std::optional<std::span<const Value>> find_table(const Writer& writer, const Node* array) {
  auto found = std::ranges::find(writer.position.tables, array, &ConstantTable::array);
  return found != writer.position.tables.end() ? std::optional(found->values) : std::nullopt;
}

Node* load_from_table(Writer& writer, std::span<const Value> table, Node* index) {
  if (index->is_constant() && index->payload<uint32_t>() < table.size())
    return writer.constant(table[index->int32()]);
  Type type;
  for (Value value : table) type = type | Type::of(value);
  return writer.load(writer.address(table.data()), field::value(0, AbstractHeap::Immutable), type,
                     index);
}

}  // namespace hunch::internal::jit
