#include "jit/frontend/writer.h"

#include "jit/ir/claims.h"
#include "jit/ir/fields.h"
#include "jit/ir/fold.h"
#include "runtime/watch/watch.h"

namespace hunch::internal::jit {
namespace {

// Whether the program could tell if a failed guard made it run twice. A helper that is `Required`
// may change what is in no heap, such as the state of `Math.random`.
bool has_side_effect(const Node* node) {
  return node->writes() != no_heaps || node->has_trait(MayThrow) ||
         (node->op == Op::CallHelper && node->has_trait(Required));
}

}  // namespace

Writer::Writer(Compilation& compilation)
    : origin(compilation.origin), compilation_(compilation), graph_(compilation.graph) {
  position.block = graph_.make_block();
  graph_.blocks.push_back(position.block);
}

Node* Writer::add(Node* node) {
  if (!is_reachable()) return node;
  if (Node* folded = fold(graph_, position.block, node)) return folded;
  if (node->has_trait(MayDeoptimize)) {
    HUNCH_ASSERT(site->may_guess(node->guess));
    node->state = checkpoint();
  }
  graph_.append(position.block, node);
  if (has_side_effect(node)) position.checkpoint = nullptr;
  if ((node->writes() & element_heaps) != 0) position.tables.clear();
  if (node->has_trait(MayRunScript)) position.shapes.forget_unstable();
  return node;
}

Node* Writer::make_helper_call(const Helper& helper, Nodes inputs, Type type) {
  // Equal calls must have equal payloads, for value numbering.
  const Helper*& shared = helpers_[{helper.function, helper.traits, helper.packed_from}];
  if (shared == nullptr) shared = graph_.arena.make<Helper>(helper);
  Node* node = make(Op::CallHelper, {helper.result, type}, inputs);
  node->set_payload(shared);
  return node;
}

Node* Writer::select(Node* condition, Node* if_true, Node* if_false, Type type) {
  ValueKind kind = {if_true->representation, (if_true->type() | if_false->type()) & type};
  return add(make(Op::Select, kind, std::array{condition, if_true, if_false}));
}

Node* Writer::alias(Node* value, Type type) {
  return add(make(Op::Alias, {Representation::Tagged, type}, {&value, 1}));
}

Node* Writer::decompress(Node* reference, Type type) {
  return add(make(Op::Decompress, {Representation::Tagged, type}, {&reference, 1}));
}

void Writer::rely_on(Node* value) {
  if (is_reachable()) jit::rely_on(graph_, position.block, value);
}

Node* Writer::constant(Value value) {
  if (value.is_int32()) return int32(value.as_int32());
  if (value.is_number()) return float64(value.as_double());
  if (value.is_boolean()) return boolean(value.is_true());
  if (value.is_cell()) compilation_.keep(value.as_cell());
  return graph_.constant(Representation::Tagged, value.bits(), Type::of(value));
}

Node* Writer::reference(Cell* cell) {
  compilation_.keep(cell);
  return int32(static_cast<int32_t>(CellRef<Cell>(cell).bits()));
}

Node* Writer::tagged(Node* value) {
  if (value->representation == Representation::Tagged) return value;
  return add(boxing_op(value->representation), {value});
}

Node* Writer::expect_int32(Node* value, Guess guess) {
  if (value->representation == Representation::Int32) return value;
  if (value->representation == Representation::Float64) {
    return add_checked(Op::Float64ToInt32Checked, guess, {value}, NegativeZero::Deoptimize);
  }
  require(has_tag(value, Tag::Int32), DeoptReason::WrongType, guess);
  return add(Op::UnboxInt32, {tagged(value)});
}

Node* Writer::expect_number(Node* value, Guess guess) {
  if (value->representation == Representation::Float64) return value;
  if (value->representation == Representation::Int32) return add(Op::Int32ToFloat64, {value});
  require(has_tag(value, Tag::Number), DeoptReason::WrongType, guess);
  return add(Op::UnboxFloat64, {tagged(value)});
}

Node* Writer::truthy(Node* value) {
  if (value->op == Op::BoxFloat64) value = value->inputs[0];
  switch (value->representation) {
    case Representation::Boolean:
      return value;
    case Representation::Int32:
      return negate(compare(Comparison::Equal, value, int32(0)));
    case Representation::Float64:
      return compare(Comparison::Less, float64(0), add(Op::Float64Absolute, {value}));
    default:
      return add(Op::Truthy, {value});
  }
}

Node* Writer::compare(Comparison comparison, Node* left, Node* right) {
  bool is_float = left->representation == Representation::Float64;
  return add(is_float ? Op::Float64Compare : Op::Int32Compare, {left, right}, comparison);
}

Node* Writer::has_kind(Node* value, KindRange kinds) {
  if (value->is_constant() && value->type().is(Type::Cell)) {
    return boolean(value->value().has_kind(kinds));
  }
  if (Shape* shape = position.shapes.find(value)) {
    claim_known_shape(value, shape);
    return boolean(kinds.contains(shape->object_kind()));
  }
  return add(Op::HasKind, {tagged(value)}, KindTest{kinds.first, kinds.last});
}

Node* Writer::has_shape(Node* value, Shape* shape) {
  if (Shape* known = known_shape(value)) return boolean(known == shape);
  Runtime& runtime = compilation_.runtime;
  if (shape == runtime.number_shape) return has_tag(value, Tag::Number);
  if (shape == runtime.boolean_shape) return has_tag(value, Tag::Boolean);
  if (shape == runtime.string_shape) return has_kind(value, CellKind::String);
  auto bits = static_cast<uint32_t>(reference(shape)->int32());
  return add(
      Op::HasShape, {tagged(value)},
      ShapeTest{.shape = bits, .kind = shape->object_kind(), .is_stable = assume_stable(shape)});
}

Node* Writer::has_any_flag(Node* cell, uint8_t flags) {
  return add(Op::Int32AnyBits, {load(cell, field::flags), int32(flags)});
}

Node* Writer::checkpoint() {
  if (position.checkpoint == nullptr) position.checkpoint = site->state_before_instruction();
  return position.checkpoint;
}

void Writer::check(Node* condition, bool expected, DeoptReason reason, Otherwise otherwise) {
  if (otherwise.label != nullptr) {
    jump_if(condition, *otherwise.label, nullptr, !expected);
  } else if (!condition->is_constant()) {
    add_checked(Op::Guard, otherwise.guess, {condition}, GuardInfo{reason, expected});
  } else if (condition != boolean(expected)) {
    give_up(reason, otherwise);
  }
}

void Writer::give_up(DeoptReason reason, Otherwise otherwise) {
  if (otherwise.label != nullptr) return jump(*otherwise.label);
  add_checked(Op::Deoptimize, otherwise.guess, {}, GuardInfo{reason});
  position.block = nullptr;
}

Node* Writer::require_kind(Node* value, KindRange kinds, Otherwise otherwise) {
  value = tagged(value);
  require(has_kind(value, kinds), DeoptReason::WrongType, otherwise);
  return value;
}

void Writer::terminate(Node* terminator) {
  add(terminator);
  position.block = nullptr;
}

void Writer::jump(Label& label, Node* value) {
  if (!is_reachable()) return;
  label.sources.push_back(position);
  label.values.push_back(value);
  position.block = nullptr;
}

Position Writer::start_successor(const Position& from) {
  Position successor = from;
  successor.block = graph_.make_block();
  graph_.connect(from.block, successor.block);
  return successor;
}

Position Writer::branch(Node* condition, bool expected) {
  if (!is_reachable() || condition == boolean(expected)) return {};
  if (condition->is_constant()) return std::exchange(position, {});
  if (condition->op == Op::Not) return branch(condition->inputs[0], !expected);
  add(Op::Branch, {condition});
  Position if_true = start_successor(position);
  Position if_false = start_successor(position);
  position = expected ? if_true : if_false;
  return expected ? if_false : if_true;
}

void Writer::jump_if(Node* condition, Label& label, Node* value, bool expected) {
  Position other = branch(condition, expected);
  jump(label, value);
  position = other;
}

std::vector<Position> Writer::switch_on(Node* value, std::vector<SwitchCases::Case> cases,
                                        uint32_t successor_count) {
  std::vector<Position> successors(successor_count);
  if (!is_reachable()) return successors;
  std::ranges::sort(cases, {}, &SwitchCases::Case::low);
  auto* table =
      graph_.arena.make<SwitchCases>(SwitchCases{graph_.arena.copy<SwitchCases::Case>(cases)});
  if (value->is_constant()) {
    successors[successor_for(*table, value->int32())] = position;
  } else {
    add(Op::Switch, {value}, table);
    for (Position& successor : successors) successor = start_successor(position);
  }
  position.block = nullptr;
  return successors;
}

Node* Writer::bind(Label& label) {
  HUNCH_ASSERT(!is_reachable());
  if (!label.is_used()) return undefined();
  start_merge(label.sources);
  Node* value = merge_values(label.sources, label.values);
  finish_merge(label.sources);
  label = {};
  return value;
}

void Writer::mark_cold() {
  if (!is_reachable()) return;
  // The block may hold earlier code that is not cold, if the branch to it was folded.
  if (!position.block->nodes.empty()) {
    add(Op::Jump);
    position = start_successor(position);
  }
  position.block->is_cold = true;
}

void Writer::start_merge(std::span<const Position> sources) {
  position = sources[0];
  if (sources.size() == 1) return;
  position.block = graph_.make_block();
  for (const Position& source : sources.subspan(1)) {
    if (source.checkpoint != position.checkpoint) position.checkpoint = nullptr;
    position.shapes.intersect(source.shapes);
    std::erase_if(position.tables, [&](const ConstantTable& table) {
      return std::ranges::count(source.tables, table.array, &ConstantTable::array) == 0;
    });
  }
}

Node* Writer::merge_values(std::span<const Position> sources, Nodes values) {
  if (std::ranges::all_of(values, [&](Node* value) { return value == values[0]; }))
    return values[0];
  Representation representation = values[0]->representation;
  for (Node* value : values) {
    if (value->representation != representation) representation = Representation::Tagged;
  }
  Block* merge = position.block;
  Node* phi = graph_.make_phi(merge, representation);
  for (size_t i = 0; i < values.size(); i++) {
    position.block = sources[i].block;
    phi->inputs.push_back(graph_.arena,
                          representation == Representation::Tagged ? tagged(values[i]) : values[i]);
  }
  graph_.join_input_types(phi);
  position.block = merge;
  return phi;
}

void Writer::finish_merge(std::span<const Position> sources) {
  if (sources.size() == 1) return;
  for (const Position& source : sources) {
    graph_.append(source.block, make(Op::Jump, {}));
    graph_.connect(source.block, position.block);
  }
}

Node* Writer::load(Node* base, MemoryAccess access, Type type, Node* index) {
  if (access.type == MemoryType::Ref) type = Type::Internal;
  Node* node = make(Op::Load, {representation_of(access.type), type}, {&base, 1});
  if (index != nullptr) node->inputs.push_back(graph_.arena, index);
  node->set_payload(access);
  return add(node);
}

void Writer::store(Node* base, MemoryAccess access, Node* value, Node* index) {
  if (representation_of(access.type) == Representation::Tagged) {
    value = tagged(value);
    if (value->type().may_be(Type::Cell)) access.flags |= MemoryAccess::NeedsBarrier;
  }
  Node* node = graph_.make_node(Op::Store, {base, value}, origin);
  if (index != nullptr) node->inputs.push_back(graph_.arena, index);
  node->set_payload(access);
  add(node);
  position.checkpoint = nullptr;
}

void Writer::initialize(Node* cell, MemoryAccess access, Node* value) {
  Node* kept = position.checkpoint;
  access.flags |= MemoryAccess::Initializes;
  store(cell, access, value);
  position.checkpoint = kept;
}

Node* Writer::allocate(uint64_t header, size_t size, Type type) {
  Node* node = make(Op::Allocate, {Representation::Tagged, type}, {});
  node->set_payload(graph_.arena.make<Allocation>(Allocation{header, static_cast<uint32_t>(size)}));
  return add(node);
}

Node* Writer::allocate_object(Shape* shape, uint8_t flags) {
  CellKind kind = shape->object_kind();
  uint64_t header = Cell::header_bits(reference(shape)->int32(), kind, flags, Tracing::Object);
  Node* object = allocate(header, shape->object_size(), Type::around(kind));
  learn_shape(object, shape);
  return object;
}

bool Writer::assume_stable(Shape* shape) {
  bool is_stable = !shape->is_private() && compilation_.has(Feature::ExactTypes) &&
                   compilation_.assume(watch_stable_shape(compilation_.runtime, shape));
  if (is_stable) graph_.stable_shapes.insert(CellRef<Shape>(shape).bits());
  return is_stable;
}

Shape* Writer::known_shape(Node* value) {
  if (!compilation_.has(Feature::ExactTypes)) return nullptr;
  Runtime& runtime = compilation_.runtime;
  if (value->type().is(Type::String)) return runtime.string_shape;
  if (value->type().is(Type::Number)) return runtime.number_shape;
  if (value->is_constant() && value->type().is(Type::Object)) {
    Shape* shape = value->value().as_object()->shape();
    if (assume_stable(shape)) return shape;
  }
  Shape* shape = position.shapes.find(value);
  if (shape != nullptr) claim_known_shape(value, shape);
  return shape;
}

void Writer::claim_known_shape(Node* value, Shape* shape) {
  if (is_reachable()) claim_shape(graph_, position.block, value, CellRef<Shape>(shape).bits());
}

void Writer::learn_shape(Node* value, Shape* shape) {
  if (!object_kinds.contains(shape->object_kind())) return;
  position.shapes.add({value, shape, assume_stable(shape)});
}

void Writer::learn_past_shape(Node* value, Shape* shape) {
  if (object_kinds.contains(shape->object_kind()) && assume_stable(shape))
    position.shapes.add({value, shape, true});
}

void Writer::transition(Node* object, Shape* from, Shape* to) {
  claim_known_shape(object, from);
  add(Op::SetShape, {object},
      Transition{static_cast<uint32_t>(reference(from)->int32()),
                 static_cast<uint32_t>(reference(to)->int32())});
  position.shapes.forget_shape(from);
  learn_shape(object, to);
}

}  // namespace hunch::internal::jit
