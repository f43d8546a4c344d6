#include "jit/ir/graph.h"

#include <algorithm>

namespace hunch::internal::jit {

namespace {

Type usual_type(Op op) {
  switch (op) {
    case Op::BoxInt32:
      return Type::Int32;
    case Op::BoxFloat64:
      return Type::Number;  // folding may yet find that it is an int32
    case Op::BoxBoolean:
      return Type::Boolean;
    case Op::FromCharCode:
      return Type::String;
    case Op::AncestryOf:
      return Type::Internal;
    default:
      return type_of(info_of(op).result);
  }
}

void remove_replaced(ArenaVector<Node*>& nodes) {
  nodes.erase_if([](Node* node) { return node->replacement != nullptr; });
  for (Node* node : nodes) node->for_each_use([](Node*& input) { input = resolve(input); });
}

}  // namespace

const char* describe(DeoptReason reason) {
  switch (reason) {
    case DeoptReason::NeverRan:
      return "this code had never run";
    case DeoptReason::WrongType:
      return "a value of a new type";
    case DeoptReason::WrongShape:
      return "an object of a new shape";
    case DeoptReason::WrongTarget:
      return "a new call target";
    case DeoptReason::WrongKey:
      return "a new property key";
    case DeoptReason::NotInt32:
      return "a result that is no int32";
    case DeoptReason::OutOfBounds:
      return "an index out of bounds";
    case DeoptReason::Hole:
      return "a missing element or an uninitialized variable";
    case DeoptReason::UnusualElements:
      return "sparse or frozen elements";
    case DeoptReason::OpenHierarchy:
      return "a proxy among the prototypes";
    case DeoptReason::NotDescendant:
      return "a receiver outside the class hierarchy";
    case DeoptReason::Reassigned:
      return "a variable assigned again";
    case DeoptReason::Exception:
      return "the first exception to be caught";
    case DeoptReason::Invalidated:
      return "the code was invalidated";
    case DeoptReason::Stress:
      return "stress";
  }
  HUNCH_UNREACHABLE();
}

HeapSet Node::reads() const {
  if (op == Op::Load) return set_of(payload<MemoryAccess>().heap);
  if (op == Op::CallHelper) return pointed_payload<Helper>().reads;
  return info().reads;
}

HeapSet Node::writes() const {
  switch (op) {
    case Op::Store: {
      auto access = payload<MemoryAccess>();
      return (access.flags & MemoryAccess::Initializes) != 0 ? no_heaps : set_of(access.heap);
    }
    case Op::SetShape:
      return set_of(shape_heap(payload<Transition>().from));
    case Op::CallHelper:
      return pointed_payload<Helper>().writes;
    case Op::Blackhole:
      return all_heaps;
    default:
      return has_trait(MayRunScript) ? all_heaps : no_heaps;
  }
}

bool Loop::contains(const Block* block) const {
  return block->order >= header->order && block->order <= header->predecessors[1]->order;
}

uint32_t Block::predecessor_index(const Block* predecessor) const {
  return std::ranges::find(predecessors, predecessor) - predecessors.begin();
}

Block* Graph::make_block() { return arena.make<Block>(Block{.id = block_count_++}); }

Node* Graph::make_node(Op op, std::span<Node* const> inputs, Origin origin) {
  Node* node = arena.make<Node>(Node{.op = op,
                                     .representation = info_of(op).result,
                                     .type = usual_type(op),
                                     .id = node_count_++,
                                     .origin = origin});
  node->inputs.reserve(arena, inputs.size());
  for (Node* input : inputs) node->inputs.push_back(arena, input);
  return node;
}

Node* Graph::clone(const Node* node) {
  Node* copy = make_node(node->op, node->inputs.span(), node->origin);
  copy->representation = node->representation;
  copy->on_exception = node->on_exception;
  copy->skips_barrier = node->skips_barrier;
  copy->type = node->type;
  copy->state = node->state;
  copy->payload_bits = node->payload_bits;
  return copy;
}

Node* Graph::make_phi(Block* block, Representation representation, Type type) {
  Node* phi = make_node(Op::Phi, {});
  phi->representation = representation;
  phi->type = type;
  phi->block = block;
  block->phis.push_back(arena, phi);
  return phi;
}

void Graph::append(Block* block, Node* node) {
  node->block = block;
  block->nodes.push_back(arena, node);
}

void Graph::insert_before_terminator(Block* block, Node* node) {
  node->block = block;
  block->nodes.insert(arena, block->nodes.size() - 1, node);
}

void Graph::connect(Block* from, Block* to) {
  from->successors.push_back(arena, to);
  to->predecessors.push_back(arena, from);
}

void Graph::remove_predecessor(Block* block, uint32_t index) {
  block->predecessors.erase(index);
  for (Node* phi : block->phis) phi->inputs.erase(index);
}

Node* Graph::constant(Representation representation, uint64_t bits, Type type) {
  Node*& node = constants_[static_cast<int>(representation)][bits];
  if (node == nullptr) {
    node = make_node(Op::Constant, {});
    node->representation = representation;
    node->type = type;
    node->payload_bits = bits;
  }
  return node;
}

Node* Graph::int32(int32_t number) {
  return constant(Representation::Int32, static_cast<uint32_t>(number), Type::Int32);
}

Node* Graph::float64(double number) {
  if (number != number) number = __builtin_nan("");
  return constant(Representation::Float64, std::bit_cast<uint64_t>(number), Type::Double);
}

Node* Graph::boolean(bool truth) { return constant(Representation::Boolean, truth, Type::Boolean); }

Node* Graph::immediate(Value value) {
  HUNCH_ASSERT(!value.is_cell());
  return constant(Representation::Tagged, value.bits(), Type::of(value));
}

void Graph::apply_replacements() {
  for (Block* block : blocks) {
    remove_replaced(block->phis);
    remove_replaced(block->nodes);
  }
}

}  // namespace hunch::internal::jit
