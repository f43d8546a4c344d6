#include "jit/ir/graph.h"

#include <algorithm>

namespace hunch::internal::jit {

namespace {

Type union_of_inputs(const Node* phi) {
  Type type;
  for (const Node* input : phi->inputs) type = type | input->type();
  return type;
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
    case DeoptReason::StillHot:
      return "it has earned a second compilation";
    case DeoptReason::Stress:
      return "stress";
  }
  HUNCH_UNREACHABLE();
}

static MemoryInfo memory_of(const Node* node) {
  if (!node->info().memory.is_in_payload) return node->info().memory;
  switch (node->op) {
    case Op::Load:
      return {set_of(node->payload<MemoryAccess>().heap), no_heaps};
    case Op::Store: {
      auto access = node->payload<MemoryAccess>();
      bool initializes = (access.flags & MemoryAccess::Initializes) != 0;
      return {no_heaps, initializes ? no_heaps : set_of(access.heap)};
    }
    case Op::SetShape:
      return {no_heaps, set_of(shape_heap(node->payload<Transition>().from))};
    case Op::CallHelper:
      return {node->pointed_payload<Helper>().reads, node->pointed_payload<Helper>().writes};
    default:
      HUNCH_UNREACHABLE();
  }
}

HeapSet Node::reads() const { return memory_of(this).reads; }
HeapSet Node::writes() const { return memory_of(this).writes; }

bool Loop::contains(const Block* block) const {
  return block->order >= header->order && block->order <= header->predecessors[1]->order;
}

uint32_t Block::predecessor_index(const Block* predecessor) const {
  return std::ranges::find(predecessors, predecessor) - predecessors.begin();
}

Block* Graph::make_block() { return arena.make<Block>(Block{.id = block_count_++}); }

Node* Graph::create(Op op, ValueKind kind, std::span<Node* const> inputs, Origin origin) {
  Node* node = arena.make<Node>(op, kind, node_count_++, origin);
  node->inputs.reserve(arena, inputs.size());
  for (Node* input : inputs) node->inputs.push_back(arena, input);
  return node;
}

Node* Graph::make_node(Op op, std::span<Node* const> inputs, Origin origin) {
  HUNCH_ASSERT(info_of(op).result.source == ResultInfo::Source::Row);
  return create(op, info_of(op).result.kind, inputs, origin);
}

Node* Graph::make_node(Op op, ValueKind kind, std::span<Node* const> inputs, Origin origin) {
  HUNCH_ASSERT(info_of(op).result.source == ResultInfo::Source::Node);
  if (kind.representation != Representation::Tagged) kind.type = type_of(kind.representation);
  return create(op, kind, inputs, origin);
}

Node* Graph::clone(const Node* node) {
  Node* copy = create(node->op, node->kind(), node->inputs.span(), node->origin);
  copy->on_exception = node->on_exception;
  copy->skips_barrier = node->skips_barrier;
  copy->guess = node->guess;
  copy->state = node->state;
  copy->payload_bits = node->payload_bits;
  return copy;
}

Node* Graph::make_phi(Block* block, Representation representation) {
  Node* phi = create(Op::Phi, {representation, type_of(representation)}, {}, {});
  phi->block = block;
  block->phis.push_back(arena, phi);
  return phi;
}

void Graph::join_input_types(Node* phi) {
  HUNCH_ASSERT(phi->op == Op::Phi);
  if (phi->representation == Representation::Tagged) phi->type_ = union_of_inputs(phi);
}

void Graph::infer_phi_types() {
  std::vector<Node*> phis;
  for (Block* block : blocks) {
    for (Node* phi : block->phis) {
      if (phi->representation != Representation::Tagged) continue;
      phi->type_ = Type::None;
      phis.push_back(phi);
    }
  }
  for (bool is_changing = true; is_changing;) {
    is_changing = false;
    for (Node* phi : phis) {
      Type type = union_of_inputs(phi);
      is_changing |= std::exchange(phi->type_, type) != type;
    }
  }
}

void Graph::change_op(Node* node, Op op, std::initializer_list<Node*> inputs) {
  const OpInfo& info = info_of(op);
  if (info.result.source == ResultInfo::Source::Row) {
    HUNCH_ASSERT(info.result.kind.representation == node->representation);
    HUNCH_ASSERT(info.result.kind.type.is(node->type_));
    node->type_ = info.result.kind.type;
  }
  node->op = op;
  node->inputs.truncate(0);
  for (Node* input : inputs) node->inputs.push_back(arena, input);
  if (info.payload == Payload::None) node->payload_bits = 0;
  if (!node->has_trait(MayDeoptimize)) node->state = nullptr;
}

void Graph::append(Block* block, Node* node) {
  node->block = block;
  block->nodes.push_back(arena, node);
}

void Graph::place(Block* block, Node* node) {
  bool is_finished = !block->nodes.empty() && block->nodes.back()->has_trait(Terminator);
  node->block = block;
  block->nodes.insert(arena, block->nodes.size() - is_finished, node);
}

ArenaVector<Node*> Graph::take_nodes(Block* block) {
  ArenaVector<Node*> nodes = std::exchange(block->nodes, {});
  block->nodes.reserve(arena, nodes.size());
  return nodes;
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
  Node*& node = constants_[{representation, bits}];
  if (node == nullptr) {
    node = create(Op::Constant, {representation, type}, {}, {});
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

Node* Graph::word(uint64_t bits) { return constant(Representation::Word, bits, Type::None); }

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
  infer_phi_types();
}

}  // namespace hunch::internal::jit
