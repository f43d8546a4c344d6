// For `--stress=types`: makes the code test the type of each node, what each op takes for granted
// of its inputs, and the claims that the front end and the other passes have recorded.
#include <algorithm>

#include "jit/ir/claims.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

// What the code for the node does not check of its first input.
Type type_taken_for_granted(const Node* node) {
  switch (node->op) {
    case Op::UnboxInt32:
      return Type::Int32;
    case Op::UnboxFloat64:
    case Op::TruncateNumber:
      return Type::Number;
    case Op::UnboxBoolean:
      return Type::Boolean;
    case Op::CharCodeAt:
      return Type::String;
    case Op::Compress:
    case Op::ShapeOf:
    case Op::TableEntry:
      return Type::Cell;
    case Op::HasKind:
      return node->payload<KindTest>().input_is_cell ? Type::Cell : Type::Any;
    case Op::HasShape:
      return node->payload<ShapeTest>().input_is_cell ? Type::Cell : Type::Any;
    case Op::AncestryOf:
    case Op::AncestorOf:
      return node->payload<KnownCell>() == KnownCell::Yes ? Type::Cell : Type::Any;
    default:
      return Type::Any;
  }
}

void claim_own_type(Graph& graph, Block* block, Node* node) {
  bool is_declared = node->info().result.source != ResultInfo::Source::Row;
  if (is_declared && node->representation == Representation::Tagged && !node->has_trait(State)) {
    claim_type(graph, block, node, node->type());
  }
}

// The call whose result has just been found to be no exception, or null.
Node* call_returning_to(const Block* block) {
  if (block->predecessors.size() != 1 || block->predecessors[0]->successors.back() != block)
    return nullptr;
  const Node* branch = block->predecessors[0]->terminator();
  if (branch->op != Op::Branch || branch->inputs[0]->op != Op::Same) return nullptr;
  std::span<Node* const> compared = branch->inputs[0]->inputs.span();
  return compared[1]->is_constant(Value::from_bits(0)) ? compared[0] : nullptr;
}

void add_claims(Graph& graph, Block* block) {
  ArenaVector<Node*> nodes = graph.take_nodes(block);
  for (Node* phi : block->phis) claim_own_type(graph, block, phi);
  if (Node* call = call_returning_to(block)) claim_own_type(graph, block, call);
  for (Node* node : nodes) {
    Type granted = type_taken_for_granted(node);
    if (granted != Type::Any) claim_type(graph, block, node->inputs[0], granted);
    graph.append(block, node);
    if (node->on_exception != OnException::Continue) claim_own_type(graph, block, node);
  }
}

class ClaimExpander {
 public:
  ClaimExpander(Graph& graph, Node* claim) : graph_(graph), claim_(claim) {}

  void expand() {
    auto [op, payload_bits, outcome] = claim_->pointed_payload<Claim>();
    Node* test = op == Op::Load ? compare_with_memory(payload_bits) : repeat_test(op, payload_bits);
    if (!outcome) test = add(graph_.make_node(Op::Not, {test}));
    auto subject =
        std::ranges::find_if_not(claim_->inputs, [](Node* input) { return input->is_constant(); });
    add(graph_.make_node(Op::Verify, {test}))
        ->set_payload(subject != claim_->inputs.end() ? (*subject)->id : claim_->id);
  }

 private:
  Node* add(Node* node) {
    node->origin = claim_->origin;
    graph_.append(claim_->block, node);
    return node;
  }

  // The back end would take the inputs' types at their word, so it is given copies that have none.
  Node* repeat_test(Op op, uint64_t payload_bits) {
    std::vector<Node*> inputs;
    for (Node* input : claim_->inputs) {
      bool has_type = input->representation == Representation::Tagged &&
                      (inputs.empty() || !input->is_constant());
      inputs.push_back(
          has_type ? add(graph_.make_node(Op::Opaque, {Representation::Tagged, Type::Any}, {input}))
                   : input);
    }
    Node* test = add(graph_.make_node(op, inputs));
    test->payload_bits = payload_bits;
    return test;
  }

  Node* compare_with_memory(uint64_t access_bits) {
    std::span<Node* const> inputs = claim_->inputs.span();
    Node* expected = inputs.back();
    Node* load = add(graph_.make_node(Op::Load, {expected->representation, Type::Any},
                                      inputs.first(inputs.size() - 1)));
    load->payload_bits = access_bits;
    if (load->representation == Representation::Tagged)
      return add(graph_.make_node(Op::Same, {load, expected}));
    Node* test = add(graph_.make_node(Op::Int32Compare, {load, expected}));
    test->set_payload(Comparison::Equal);
    return test;
  }

  Graph& graph_;
  Node* claim_;
};

}  // namespace

bool test_claims(Graph& graph) {
  for (Block* block : graph.blocks) add_claims(graph, block);
  for (Block* block : graph.blocks) {
    for (Node* node : graph.take_nodes(block)) {
      if (node->op == Op::Claim) {
        ClaimExpander(graph, node).expand();
      } else {
        graph.append(block, node);
      }
    }
  }
  return false;
}

}  // namespace hunch::internal::jit
