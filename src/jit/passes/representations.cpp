// Keeps numbers and booleans unboxed through phis.
//
// The builder makes a phi tagged whenever it cannot yet see all of its inputs. This pass works out
// the phis' types, unboxes those that allow it, and puts a box after each for its users; value
// numbering then cancels that against their unboxing. A loop that only ever assigns numbers to a
// variable, and uses it as one, guards on entry that it starts as one too.
#include <ranges>

#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

class RepresentationSelector {
 public:
  explicit RepresentationSelector(Graph& graph) : graph_(graph), uses_(graph.node_count()) {
    for (Block* block : graph.blocks) {
      for (Node* phi : block->phis) {
        if (phi->representation == Representation::Tagged) phis_.push_back(phi);
      }
    }
  }

  bool run() {
    if (phis_.empty()) return false;
    find_uses();
    std::vector<Type> hoped = hoped_types();
    for (Node* phi : phis_) {
      if (may_guess_entry(phi) && hoped[phi->id].is(Type::Number)) guard_entry(phi, hoped[phi->id]);
    }
    graph_.infer_phi_types();
    return unbox_phis();
  }

 private:
  enum Use : uint8_t { AsInt32 = 1, AsFloat64 = 2, AsTruncated = 4 };

  void find_uses() {
    for (Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op == Op::UnboxInt32) uses_[node->inputs[0]->id] |= AsInt32;
        if (node->op == Op::UnboxFloat64) uses_[node->inputs[0]->id] |= AsFloat64;
        if (node->op == Op::TruncateNumber) uses_[node->inputs[0]->id] |= AsTruncated;
      }
    }
    for (bool is_changing = true; is_changing;) {
      is_changing = false;
      for (Node* phi : std::views::reverse(phis_)) {
        for (Node* input : phi->inputs) {
          if (input->op != Op::Phi || (uses_[phi->id] & ~uses_[input->id]) == 0) continue;
          uses_[input->id] |= uses_[phi->id];
          is_changing = true;
        }
      }
    }
  }

  static Node* checkpoint_before(const Block* header) {
    for (Node* node : std::views::reverse(header->predecessors[0]->nodes)) {
      if (node->op == Op::Checkpoint) return node;
      bool is_harmless = node->op == Op::Jump || node->op == Op::Guard || node->op == Op::Rely;
      if (node->has_trait(Required) && !is_harmless) break;
    }
    return nullptr;
  }

  // The value comes from memory, a call or the interpreter, so nothing is known of it.
  bool may_guess_entry(const Node* phi) const {
    const Node* entry = phi->inputs[0];
    return phi->block->is_loop_header() && uses_[phi->id] != 0 && !entry->is_constant() &&
           !is_box(entry) && checkpoint_before(phi->block) != nullptr;
  }

  // By node: the types that the phis would have if each guess at an entry held.
  std::vector<Type> hoped_types() const {
    std::vector<Type> types(graph_.node_count());
    for (bool is_changing = true; is_changing;) {
      is_changing = false;
      for (Node* phi : phis_) {
        Type type = types[phi->id];
        for (uint32_t i = 0; i < phi->inputs.size(); i++) {
          const Node* node = phi->inputs[i];
          Type input = node->op == Op::Phi ? types[node->id] : node->type();
          if (i == 0 && !input.is(Type::Number) && Type(Type::Number).is(input) &&
              may_guess_entry(phi)) {
            input = uses_[phi->id] == AsFloat64 ? Type::Number : Type::Int32;
          }
          type = type | input;
        }
        is_changing |= std::exchange(types[phi->id], type) != type;
      }
    }
    return types;
  }

  Node* add_at_end(Block* block, Node* node) {
    if (Node* folded = fold(graph_, block, node)) return folded;
    graph_.place(block, node);
    return node;
  }

  void guard_entry(Node* phi, Type hoped) {
    Node* entry = phi->inputs[0];
    bool is_int32 = hoped.is(Type::Int32);
    if (!is_int32 && (uses_[phi->id] & AsFloat64) == 0) return;
    Block* block = phi->block->predecessors[0];
    Node* checkpoint = checkpoint_before(phi->block);
    // An entry that is a phi may yet change its representation, so nothing here is folded.
    Node* test = graph_.make_node(Op::HasTag, {entry}, checkpoint->origin);
    test->set_payload(is_int32 ? Tag::Int32 : Tag::Number);
    Node* guard = graph_.make_node(Op::Guard, {test}, checkpoint->origin);
    guard->set_payload(GuardInfo{DeoptReason::WrongType});
    guard->guess = checkpoint->guess;
    guard->state = checkpoint->state;
    ValueKind checked = {Representation::Tagged, is_int32 ? Type::Int32 : Type::Number};
    phi->inputs[0] = graph_.make_node(Op::Alias, checked, {entry}, checkpoint->origin);
    for (Node* node : {test, guard, phi->inputs[0]}) graph_.place(block, node);
  }

  Representation choose(const Node* phi) const {
    if (phi->type() == Type::Int32) return Representation::Int32;
    if (phi->type() == Type::Boolean) return Representation::Boolean;
    // Boxing an int32 as a double would upset code that has only seen int32s.
    bool is_used_as_float64 = (uses_[phi->id] & (AsFloat64 | AsInt32)) == AsFloat64;
    return phi->type().is(Type::Number) && is_used_as_float64 ? Representation::Float64
                                                              : Representation::Tagged;
  }

  bool unbox_phis() {
    std::vector<std::pair<Node*, Node*>> changed;
    for (Node* phi : phis_) {
      Representation representation = choose(phi);
      if (representation == Representation::Tagged) continue;
      Node* unboxed = graph_.make_phi(phi->block, representation);
      Node* box = graph_.make_node(boxing_op(representation), {unboxed});
      box->block = phi->block;
      phi->block->nodes.insert(graph_.arena, 0, box);
      phi->replacement = box;
      changed.emplace_back(phi, unboxed);
    }
    for (auto [phi, unboxed] : changed) {
      for (uint32_t i = 0; i < phi->inputs.size(); i++) {
        Node* unbox =
            graph_.make_node(unboxing_op(unboxed->representation), {resolve(phi->inputs[i])});
        unboxed->inputs.push_back(graph_.arena, add_at_end(phi->block->predecessors[i], unbox));
      }
    }
    if (changed.empty()) return false;
    graph_.apply_replacements();
    return true;
  }

  Graph& graph_;
  std::vector<Node*> phis_;  // the tagged ones
  std::vector<uint8_t> uses_;
};

}  // namespace

bool select_representations(Graph& graph) { return RepresentationSelector(graph).run(); }

}  // namespace hunch::internal::jit
