#include "jit/frontend/runtime_calls.h"

#include "bytecode/runtime_functions.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/lists.h"
#include "jit/ir/fields.h"
#include "runtime/language/for_in.h"
#include "runtime/language/runtime_functions.h"

namespace hunch::internal::jit {

namespace {

using bytecode::RuntimeFunction;

// Carries on if the object may have lost a key.
void step_enumerator(Builder& builder, Node* enumerator) {
  using language::Enumerator;
  Writer& writer = builder.writer;
  constexpr AbstractHeap fixed = AbstractHeap::Immutable;
  constexpr MemoryAccess position = {Cell::header_word_offset, MemoryType::Int32,
                                     AbstractHeap::InternalField};
  Node* index = writer.load(enumerator, position);
  Node* count =
      writer.load(enumerator, {offsetof(Enumerator, key_count), MemoryType::Int32, fixed});
  Label done;
  Label changed;
  writer.jump_unless(writer.compare(Comparison::Below, index, count), done);
  Node* object =
      writer.load(enumerator, field::value(offsetof(Enumerator, object), fixed), Type::Object);
  Node* shape = writer.load(enumerator, {offsetof(Enumerator, shape), MemoryType::Int32, fixed});
  writer.jump_unless(writer.compare(Comparison::Equal, writer.add(Op::ShapeOf, {object}), shape),
                     changed);
  writer.store(enumerator, position, writer.add(Op::Int32Add, {index, writer.int32(1)}));
  Node* keys =
      writer.load(enumerator, field::value(offsetof(Enumerator, keys), fixed), Type::Internal);
  builder.produce(
      writer.load(keys, field::value(ValueArray::values_offset, fixed), Type::String, index));
  writer.bind(done);
  builder.produce(writer.hole());
  writer.bind(changed);
}

// Gives an array literal that is still being made new elements, or carries on if its size is not
// known.
void append_items(Builder& builder, Node* array, Nodes items) {
  size_t count = builder.knowledge(array).element_count.value_or(0) + items.size();
  if (!fits_inline(Elements::size_for(count))) return;
  std::optional<std::vector<Node*>> all = items_of(builder, array);
  if (!all) return;
  all->insert(all->end(), items.begin(), items.end());
  if (!all->empty())
    builder.writer.store(array, field::elements, allocate_elements(builder.writer, *all, count));
  builder.knowledge(array).element_count = count;
  builder.produce(array);
}

void take_shortcut(Builder& builder, RuntimeFunction function, Nodes inputs) {
  if (function == RuntimeFunction::ForInNext) return step_enumerator(builder, inputs[0]);
  if (function == RuntimeFunction::AppendElements) {
    append_items(builder, inputs[0], inputs.subspan(1));
  } else if (function == RuntimeFunction::AppendSpread) {
    if (auto items = iterated_items_of(builder, inputs[1]))
      append_items(builder, inputs[0], *items);
  } else {
    return;
  }
  // The runtime is about to add to it.
  if (builder.writer.is_reachable()) builder.knowledge(inputs[0]).element_count.reset();
}

}  // namespace

void build_runtime_call(Builder& builder) {
  auto function = static_cast<RuntimeFunction>(builder.instruction().operand(1));
  std::vector<Node*> inputs = builder.list_operand();
  for (Node*& input : inputs) input = builder.writer.tagged(input);
  if (builder.has(Feature::Intrinsics)) take_shortcut(builder, function, inputs);
  Helper helper =
      packing_from(0, describe_helper(name_of(function), entry_of(function), may_run_script));
  if (always_throws(function)) return builder.always_throw(helper, inputs);
  builder.produce_call(helper, inputs, Type::Any);
}

}  // namespace hunch::internal::jit
