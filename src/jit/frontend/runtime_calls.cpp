#include "jit/frontend/runtime_calls.h"

#include "bytecode/runtime_functions.h"
#include "jit/frontend/allocation.h"
#include "jit/frontend/enumeration.h"
#include "jit/frontend/generators.h"
#include "jit/frontend/lists.h"
#include "jit/ir/fields.h"
#include "runtime/language/runtime_functions.h"

namespace hunch::internal::jit {

namespace {

using bytecode::RuntimeEffect;
using bytecode::RuntimeFunction;

Helper helper_for(RuntimeFunction function) {
  Effects effects = may_run_script;
  if (effect_of(function) == RuntimeEffect::Makes) effects = {may_throw.traits, all_heaps};
  if (effect_of(function) == RuntimeEffect::FillsArray)
    effects = {may_throw.traits, all_heaps, element_heaps | set_of(AbstractHeap::ObjectFlags)};
  return packing_from(0, describe_helper(name_of(function), entry_of(function), effects));
}

// The `Lengths` that a spread has had, where it ends the arguments of a call.
uint8_t lengths_of_spread(Builder& builder, Node* array) {
  bytecode::Instruction next = builder.next_instruction();
  std::optional<uint32_t> before = builder.knowledge(array).element_count;
  if (next.op() != Bytecode::CallWithArray && next.op() != Bytecode::ConstructWithArray) return 0;
  uint8_t lengths = builder.slot_of<CallSlot>(next).list_lengths;
  bool is_short = lengths < Lengths::bit_for(Lengths::limit);
  return before && *before < Lengths::limit && is_short ? lengths >> *before : 0;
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

void append_in_graph(Builder& builder, RuntimeFunction function, Nodes inputs) {
  if (function == RuntimeFunction::AppendElements) {
    append_items(builder, inputs[0], inputs.subspan(1));
  } else if (auto items =
                 iterated_items_of(builder, inputs[1], lengths_of_spread(builder, inputs[0]))) {
    append_items(builder, inputs[0], *items);
  }
  // The runtime is about to add to it.
  if (builder.writer.is_reachable()) builder.knowledge(inputs[0]).element_count.reset();
}

void take_shortcut(Builder& builder, RuntimeFunction function, Nodes inputs) {
  bool has_generators = builder.has(Feature::Generators);
  switch (function) {
    using enum RuntimeFunction;
    case AppendElements:
    case AppendSpread:
      return append_in_graph(builder, function, inputs);
    case ForInNext:
      return step_enumerator(builder, inputs[0], helper_for(function));
    case NewGenerator:
      if (has_generators) allocate_generator(builder, inputs[0]);
      return;
    case MarkDelegating:
      if (has_generators) mark_delegating(builder, inputs[0]);
      return;
    case ResolveAsync:
      if (has_generators) resolve_async(builder, inputs[0], inputs[1]);
      return;
    default:
      return;
  }
}

}  // namespace

void build_runtime_call(Builder& builder) {
  auto function = static_cast<RuntimeFunction>(builder.instruction().operand(1));
  std::vector<Node*> inputs = builder.list_operand();
  for (Node*& input : inputs) input = builder.writer.tagged(input);
  if (builder.has(Feature::Intrinsics)) take_shortcut(builder, function, inputs);
  if (effect_of(function) == RuntimeEffect::Throws)
    return builder.always_throw(helper_for(function), inputs);
  builder.produce_call(helper_for(function), inputs, Type::Any);
}

}  // namespace hunch::internal::jit
