// Where only the low 32 bits of a result are used, as in `(a + b) | 0`, computes it with wrapping
// integer arithmetic: no overflow check, and no doubles.
//
// That is exact only while the doubles that the language prescribes would not have rounded, so the
// pass counts how many bits each value may still grow by before it reaches 2^53.
//
// Dropping a check changes a node's value, so nothing may have been concluded from the old one.
// A pass that folds a use away because of what a check guarantees leaves a `Rely` (`fold`), and
// here any use other than a truncating one keeps the check.
#include <bit>
#include <cstdlib>
#include <ranges>

#include "jit/ir/fold.h"
#include "jit/passes/passes.h"
#include "runtime/values/operators.h"

namespace hunch::internal::jit {

namespace {

constexpr int full_headroom = 20;
constexpr int exact = -1;  // the headroom of a value whose every bit is needed

// How many bits multiplying by it can add.
int growth_of_factor(int32_t factor) {
  return std::bit_width(static_cast<uint64_t>(std::abs(int64_t{factor})));
}

bool truncates_inputs(const Node* node) {
  switch (node->op) {
    case Op::Int32And:
    case Op::Int32Or:
    case Op::Int32Xor:
    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Uint32ShiftRight:
      return true;
    default:
      return false;
  }
}

// Rebuilds the expression under a `TruncateFloat64` from the int32s that it was made of.
class IntegerRewriter {
 public:
  IntegerRewriter(Graph& graph, Node* truncation) : graph_(graph), truncation_(truncation) {}

  Node* rewrite() {
    Node* number = truncation_->inputs[0];
    bool is_remainder =
        number->op == Op::CallHelper && number->pointed_payload<Helper>().function ==
                                            reinterpret_cast<const void*>(number_remainder);
    if (number->op != Op::Float64Divide && !is_remainder) return low_bits(number, full_headroom);
    if (Node* result =
            divide(number, Op::Int32ToFloat64, is_remainder ? Op::Int32Remainder : Op::Int32Divide))
      return result;
    return divide(number, Op::Uint32ToFloat64,
                  is_remainder ? Op::Uint32Remainder : Op::Uint32Divide);
  }

 private:
  Node* divide(Node* number, Op conversion, Op op) {
    Node* left = integer_source_of(graph_, number->inputs[0], conversion);
    Node* right = integer_source_of(graph_, number->inputs[1], conversion);
    return left && right ? add(op, left, right) : nullptr;
  }

  Node* low_bits(Node* number, int headroom) {
    for (Op conversion : {Op::Int32ToFloat64, Op::Uint32ToFloat64}) {
      if (Node* source = integer_source_of(graph_, number, conversion)) return source;
    }
    Op op = number->op == Op::Float64Add ? Op::Int32Add : Op::Int32Subtract;
    int growth = 1;
    if (number->op == Op::Float64Multiply) {
      Node* factor = integer_source_of(graph_, number->inputs[1], Op::Int32ToFloat64);
      if (factor == nullptr || !factor->is_constant()) return nullptr;
      op = Op::Int32Multiply;
      growth = growth_of_factor(factor->int32());
    } else if (number->op != Op::Float64Add && number->op != Op::Float64Subtract) {
      return nullptr;
    }
    if (growth > headroom || --fuel_ < 0) return nullptr;
    Node* left = low_bits(number->inputs[0], headroom - growth);
    Node* right = left ? low_bits(number->inputs[1], headroom - growth) : nullptr;
    return right ? add(op, left, right) : nullptr;
  }

  Node* add(Op op, Node* left, Node* right) {
    Node* node = graph_.make_node(op, {left, right}, truncation_->origin);
    graph_.append(truncation_->block, node);
    return node;
  }

  Graph& graph_;
  Node* truncation_;
  int fuel_ = 32;  // shared operands would make the walk exponential
};

bool remove_doubles(Graph& graph) {
  bool has_changed = false;
  for (Block* block : graph.blocks) {
    for (Node* node : graph.take_nodes(block)) {
      node->for_each_use([](Node*& input) { input = resolve(input); });
      if (node->op == Op::TruncateFloat64)
        node->replacement = IntegerRewriter(graph, node).rewrite();
      has_changed = has_changed || node->replacement != nullptr;
      graph.append(block, node);
    }
  }
  if (!has_changed) return false;
  graph.apply_replacements();
  remove_dead_code(graph);
  return true;
}

// Drops the node's check if its headroom allows, and returns the headroom of its inputs. Any use
// that is not known here, a `Rely` above all, needs every bit.
int relax(Graph& graph, Node* node, int headroom) {
  auto become = [&](Op op) { graph.change_op(node, op, {node->inputs[0], node->inputs[1]}); };
  if (truncates_inputs(node)) return full_headroom;
  if (headroom == exact) return exact;
  switch (node->op) {
    case Op::Int32AddChecked:
    case Op::Int32SubtractChecked:
      if (headroom == 0) return exact;
      become(node->op == Op::Int32AddChecked ? Op::Int32Add : Op::Int32Subtract);
      return headroom - 1;
    case Op::Int32MultiplyChecked: {
      int growth = node->inputs[1]->is_constant() ? growth_of_factor(node->inputs[1]->int32()) : 32;
      node->set_payload(NegativeZero::Ignore);
      if (growth > headroom) return exact;
      become(Op::Int32Multiply);
      return headroom - growth;
    }
    // A fraction or a NaN must not be dropped before a later addition has seen it.
    case Op::Int32DivideChecked:
    case Op::Int32RemainderChecked:
      if (headroom == full_headroom)
        become(node->op == Op::Int32DivideChecked ? Op::Int32Divide : Op::Int32Remainder);
      return exact;
    case Op::Uint32ToInt32Checked:
      node->replacement = node->inputs[0];
      node->state = nullptr;
      return exact;
    default:
      return exact;
  }
}

// Whether the node gives the same for either zero. A sum is -0 only if both operands are, so of two
// products the second keeps its check.
bool ignores_sign_of_zero(const Node* node, uint32_t input) {
  if (node->op == Op::Int32Compare) return true;
  return node->op == Op::Int32AddChecked && node->inputs[0] != node->inputs[1] &&
         (input == 0 || node->inputs[0]->op != Op::Int32MultiplyChecked);
}

bool remove_checks(Graph& graph) {
  std::vector<int8_t> headroom(graph.node_count(), full_headroom);
  std::vector<bool> needs_sign_of_zero(graph.node_count());
  auto limit = [&](const Node* node, int most) {
    headroom[node->id] = static_cast<int8_t>(std::min<int>(headroom[node->id], most));
  };
  for (Block* block : graph.blocks) {
    for (Node* phi : block->phis) {
      for (Node* input : phi->inputs) {
        limit(input, exact);
        needs_sign_of_zero[input->id] = true;
      }
    }
  }
  // A state matters only if a check that uses it stays.
  std::vector<bool> is_used_state(graph.node_count());
  bool has_changed = false;
  for (Block* block : std::views::reverse(graph.blocks)) {
    for (Node* node : std::views::reverse(block->nodes)) {
      if (node->op == Op::Claim || (node->has_trait(State) && !is_used_state[node->id])) continue;
      bool had_state = node->state != nullptr;
      if (node->op == Op::Int32MultiplyChecked && !needs_sign_of_zero[node->id])
        node->set_payload(NegativeZero::Ignore);
      int of_inputs = relax(graph, node, headroom[node->id]);
      has_changed = has_changed || (had_state && node->state == nullptr);
      bool stores_integer =
          node->op == Op::Store && node->payload<MemoryAccess>().heap == AbstractHeap::BufferData;
      for (uint32_t i = 0; i < node->inputs.size(); i++) {
        limit(node->inputs[i], stores_integer && i == 1 ? full_headroom : of_inputs);
        if (of_inputs == exact && !ignores_sign_of_zero(node, i))
          needs_sign_of_zero[node->inputs[i]->id] = true;
      }
      node->for_each_use([&](const Node* input) { is_used_state[input->id] = true; });
    }
  }
  if (has_changed) graph.apply_replacements();
  return has_changed;
}

}  // namespace

bool truncate_arithmetic(Graph& graph) {
  bool has_changed = remove_doubles(graph);
  return remove_checks(graph) || has_changed;
}

}  // namespace hunch::internal::jit
