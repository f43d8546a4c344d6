#include "jit/frontend/lists.h"

#include "jit/frontend/actions.h"
#include "jit/frontend/elements.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

std::optional<std::vector<Node*>> items_of(Builder& builder, Node* list) {
  constexpr Guess guess = Guess::UnchangedList;
  Writer& writer = builder.writer;
  std::optional<uint32_t> count = builder.knowledge(list).element_count;
  Shape* shape = count ? writer.known_shape(list) : nullptr;
  if (shape == nullptr || !builder.may_guess(guess)) return std::nullopt;
  Node* expected = writer.int32(static_cast<int32_t>(*count));
  if (shape->object_kind() == CellKind::Array) {
    array_length(writer, list, guess);
  } else {
    PropertyKey key = builder.runtime.names.length;
    AccessRecord length =
        plan_access(builder.runtime, builder.code->realm, shape, key, Access::Get);
    if (length.action != Action::LoadOwn) return std::nullopt;
    Node* value = writer.load(slot_base(writer, list, length.location()),
                              field::property(key, length.location()));
    writer.require(writer.same(value, expected), DeoptReason::OutOfBounds, guess);
  }
  Node* elements = writer.load(list, field::elements);
  writer.require(
      writer.compare(Comparison::Equal, writer.load(elements, field::elements_length), expected),
      DeoptReason::OutOfBounds, guess);
  std::vector<Node*> items;
  for (uint32_t i = 0; i < *count; i++) {
    items.push_back(
        load_present_element(writer, elements, writer.int32(static_cast<int32_t>(i)), guess));
  }
  return items;
}

std::optional<std::vector<Node*>> iterated_items_of(Builder& builder, Node* list) {
  Runtime& runtime = builder.runtime;
  auto finds = [&](Intrinsic holder, PropertyKey key, Intrinsic expected) {
    Lookup* lookup = watch_lookup(runtime, intrinsic(runtime, holder), key);
    return lookup != nullptr && lookup->is_found() && lookup->state() == BindingState::Constant &&
           lookup->value() == Value(intrinsic(runtime, expected)) &&
           builder.compilation.assume(lookup);
  };
  bool is_plain =
      builder.knowledge(list).element_count &&
      builder.writer.known_shape(list) == builder.code->realm->array_shape &&
      finds(Intrinsic::ArrayPrototype, runtime.symbols.iterator, Intrinsic::ArrayValues) &&
      finds(Intrinsic::ArrayIteratorPrototype, runtime.names.next, Intrinsic::ArrayIteratorNext);
  return is_plain ? items_of(builder, list) : std::nullopt;
}

}  // namespace hunch::internal::jit
