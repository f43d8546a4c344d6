// The language's features that live in the runtime, and shortcuts past the few that are hot.
#include "bytecode/runtime_functions.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/language/for_in.h"
#include "runtime/language/runtime_functions.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

using bytecode::RuntimeFunction;

void Builder::build_runtime_call() {
  auto function = static_cast<RuntimeFunction>(instruction_.operand(1));
  std::vector<Node*> inputs = list_operand();
  for (Node*& input : inputs) input = writer_.tagged(input);
  if (has(Feature::Intrinsics)) {
    if (function == RuntimeFunction::ForInNext) step_enumerator(inputs[0]);
    if (function == RuntimeFunction::AppendElements)
      try_append(inputs[0], Nodes(inputs).subspan(1));
    std::vector<Node*> items;
    if (function == RuntimeFunction::AppendSpread && assume_plain_iteration(inputs[1]) &&
        try_spread(inputs[1], items)) {
      try_append(inputs[0], items);
    }
  }
  Helper helper =
      packing_from(0, describe_helper(name_of(function), entry_of(function), may_run_script));
  if (always_throws(function)) return always_throw(helper, inputs);
  produce_call(helper, inputs, Type::Any);
}

// Carries on if the object may have lost a key.
void Builder::step_enumerator(Node* enumerator) {
  using language::Enumerator;
  constexpr AbstractHeap fixed = AbstractHeap::Immutable;
  constexpr MemoryAccess position = {Cell::header_word_offset, MemoryType::Int32,
                                     AbstractHeap::InternalField};
  Node* index = writer_.load(enumerator, position);
  Node* count =
      writer_.load(enumerator, {offsetof(Enumerator, key_count), MemoryType::Int32, fixed});
  Label done;
  Label changed;
  writer_.jump_unless(writer_.compare(Comparison::Below, index, count), done);
  Node* object =
      writer_.load(enumerator, field::value(offsetof(Enumerator, object), fixed), Type::Object);
  Node* shape = writer_.load(enumerator, {offsetof(Enumerator, shape), MemoryType::Int32, fixed});
  writer_.jump_unless(writer_.compare(Comparison::Equal, writer_.add(Op::ShapeOf, {object}), shape),
                      changed);
  writer_.store(enumerator, position, writer_.add(Op::Int32Add, {index, writer_.int32(1)}));
  Node* keys =
      writer_.load(enumerator, field::value(offsetof(Enumerator, keys), fixed), Type::Internal);
  produce(writer_.load(keys, field::value(ValueArray::values_offset, fixed), Type::String, index));
  writer_.bind(done);
  produce(writer_.hole());
  writer_.bind(changed);
}

// That iterating over it would only read its elements. It must be of a known shape.
bool Builder::assume_plain_iteration(Node* list) {
  Shape* shape = writer_.known_shape(list);
  if (shape != code_->realm->array_shape || !knowledge(list).element_count) return false;
  auto finds = [&](Intrinsic holder, PropertyKey key, Intrinsic expected) {
    Lookup* lookup = watch_lookup(runtime_, intrinsic(runtime_, holder), key);
    return lookup != nullptr && lookup->is_found() && lookup->state() == BindingState::Constant &&
           lookup->value() == Value(intrinsic(runtime_, expected)) && compilation_.assume(lookup);
  };
  return finds(Intrinsic::ArrayPrototype, runtime_.symbols.iterator, Intrinsic::ArrayValues) &&
         finds(Intrinsic::ArrayIteratorPrototype, runtime_.names.next,
               Intrinsic::ArrayIteratorNext);
}

// Gives an array literal that is still being made new elements, of a size that is known.
void Builder::try_append(Node* array, Nodes items) {
  std::vector<Node*> all;
  size_t count = knowledge(array).element_count.value_or(0) + items.size();
  if (Elements::size_for(count) > Heap::largest_inline_size || !try_spread(array, all)) return;
  all.insert(all.end(), items.begin(), items.end());
  if (!all.empty()) writer_.store(array, field::elements, allocate_elements(all, all.size()));
  knowledge(array).element_count = all.size();
  produce(array);
}

}  // namespace hunch::internal::jit
