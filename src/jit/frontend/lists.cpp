#include "jit/frontend/lists.h"

#include "jit/frontend/actions.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/properties.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"
#include "runtime/watch/usual.h"

namespace hunch::internal::jit {
namespace {

constexpr int max_paths = 4;

bool is_one_length(uint8_t lengths) {
  return std::has_single_bit(lengths) && lengths != Lengths::bit_for(Lengths::limit);
}

void require_equal(Writer& writer, Node* count, uint32_t expected, Otherwise otherwise) {
  writer.require(
      writer.compare(Comparison::Equal, count, writer.int32(static_cast<int32_t>(expected))),
      DeoptReason::OutOfBounds, otherwise);
}

Node* load_own(Writer& writer, Node* object, Shape* shape, PropertyKey key) {
  SlotLocation location = shape->find(key).location;
  return writer.load(slot_base(writer, object, location), field::property(key, location));
}

std::array<Shape*, 2> arguments_shapes(Runtime& runtime) {
  return {arguments_shape(runtime, true), arguments_shape(runtime, false)};
}

// Of a dense array, or of an arguments object whose `length` is that of its elements.
Node* length_of_list(Builder& builder, Node* list, Otherwise otherwise) {
  Writer& writer = builder.writer;
  Label done;
  Position is_other = writer.branch(writer.has_kind(list, CellKind::Array));
  writer.jump(done, array_length(writer, list, otherwise));
  writer.position = is_other;
  if (writer.is_reachable()) {
    std::array shapes = arguments_shapes(builder.runtime);
    require_shapes(writer, list, shapes, otherwise);
    Node* length = writer.load(writer.load(list, field::elements), field::elements_length);
    Node* claimed = load_own(writer, list, shapes[0], builder.runtime.names.length);
    writer.require(writer.same(claimed, length), DeoptReason::OutOfBounds, otherwise);
    writer.jump(done, length);
  }
  Node* length = writer.bind(done);
  return writer.is_reachable() ? length : writer.int32(0);
}

std::vector<Node*> load_items(Writer& writer, Node* list, uint32_t count, Otherwise if_hole) {
  Node* elements = writer.load(list, field::elements);
  std::vector<Node*> items;
  for (uint32_t i = 0; i < count; i++) {
    items.push_back(
        load_present_element(writer, elements, writer.int32(static_cast<int32_t>(i)), if_hole));
  }
  return items;
}

std::vector<Node*> expect_items(Builder& builder, Node* list, uint32_t count, Guess guess) {
  require_equal(builder.writer, length_of_list(builder, list, guess), count, guess);
  return load_items(builder.writer, list, count, guess);
}

// `measure(otherwise)` gives the length, and `load(length, otherwise)` the items.
void branch_on_length(Builder& builder, uint8_t lengths, auto measure, auto load,
                      const ItemsUser& use) {
  Writer& writer = builder.writer;
  unsigned left = lengths & ~Lengths::bit_for(Lengths::limit);
  if (!builder.has(Feature::ListLengths) || left == 0 || std::popcount(left) > max_paths) return;
  Label other;
  Otherwise otherwise = is_one_length(lengths) ? builder.guess_or(Guess::ListLength, other) : other;
  Node* actual = measure(otherwise);
  for (; left != 0; left &= left - 1) {
    Label next;
    uint32_t length = std::countr_zero(left);
    require_equal(writer, actual, length, std::has_single_bit(left) ? otherwise : next);
    std::vector<Node*> items = load(length, otherwise);
    if (writer.is_reachable()) use(std::move(items), 1.0 / std::popcount(lengths));
    writer.bind(next);
  }
  writer.bind(other);
}

// Null unless the graph made it, and its shape is still known.
Shape* shape_of_own_list(Builder& builder, Node* list) {
  if (!builder.knowledge(list).element_count || !builder.may_guess(Guess::UnchangedList))
    return nullptr;
  return builder.writer.known_shape(list);
}

}  // namespace

std::optional<std::vector<Node*>> items_of(Builder& builder, Node* list) {
  if (shape_of_own_list(builder, list) == nullptr) return std::nullopt;
  return expect_items(builder, list, *builder.knowledge(list).element_count, Guess::UnchangedList);
}

std::optional<std::vector<Node*>> iterated_items_of(Builder& builder, Node* list, uint8_t lengths) {
  Runtime& runtime = builder.runtime;
  Writer& writer = builder.writer;
  auto assume = [&](Usual which) {
    return builder.compilation.assume(watch_usual(runtime, which));
  };
  Shape* plain = builder.code->realm->array_shape;
  Shape* own = shape_of_own_list(builder, list);
  if (own != nullptr && std::ranges::count(arguments_shapes(runtime), own) != 0) {
    if (!assume(Usual::ArrayIteratorNext)) return std::nullopt;
    writer.require(writer.same(load_own(writer, list, own, runtime.symbols.iterator),
                               writer.constant(intrinsic(runtime, Intrinsic::ArrayValues))),
                   DeoptReason::WrongTarget, Guess::UnchangedList);
    return items_of(builder, list);
  }
  bool can_guess = is_one_length(lengths) && builder.has(Feature::ListLengths) &&
                   builder.may_guess(Guess::ListLength);
  if ((own != plain && !can_guess) || !assume(Usual::ArrayIterator) ||
      !assume(Usual::ArrayIteratorNext)) {
    return std::nullopt;
  }
  if (own == plain) return items_of(builder, list);
  require_shapes(writer, list, {&plain, 1}, Guess::ListLength);
  return expect_items(builder, list, std::countr_zero(lengths), Guess::ListLength);
}

void for_each_length(Builder& builder, Node* list, uint8_t lengths, const ItemsUser& use) {
  if (auto items = items_of(builder, list)) return use(std::move(*items), 1);
  list = builder.writer.tagged(list);
  branch_on_length(
      builder, lengths,
      [&](Otherwise otherwise) { return length_of_list(builder, list, otherwise); },
      [&](uint32_t length, Otherwise otherwise) {
        return load_items(builder.writer, list, length, otherwise);
      },
      use);
}

void for_each_argument_count(Builder& builder, uint32_t first, uint8_t lengths,
                             const ItemsUser& use) {
  Writer& writer = builder.writer;
  if (builder.caller != nullptr) {
    Nodes arguments = builder.inlined_arguments();
    arguments = arguments.subspan(std::min<size_t>(first, arguments.size()));
    return use({arguments.begin(), arguments.end()}, 1);
  }
  auto measure = [&](Otherwise) {
    Node* skipped = writer.int32(static_cast<int32_t>(first));
    Node* count = builder.argument_count();
    if (first == 0) return count;
    return writer.select(writer.compare(Comparison::Less, count, skipped), writer.int32(0),
                         writer.add(Op::Int32Subtract, {count, skipped}));
  };
  auto load = [&](uint32_t length, Otherwise) {
    std::vector<Node*> items;
    for (uint32_t i = first; i < first + length; i++) {
      items.push_back(writer.load(builder.argument_vector(),
                                  field::value(i * sizeof(Value), AbstractHeap::Immutable)));
    }
    return items;
  };
  branch_on_length(builder, lengths, measure, load, use);
}

}  // namespace hunch::internal::jit
