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
    infer_types(true);
    for (Node* phi : phis_) {
      if (may_guess_entry(phi) && phi->type.is(Type::Number)) guard_entry(phi);
    }
    infer_types(false);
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
      if (node->has_trait(Required) && node->op != Op::Jump && node->op != Op::Guard) break;
    }
    return nullptr;
  }

  // The value comes from memory, a call or the interpreter, so nothing is known of it.
  bool may_guess_entry(const Node* phi) const {
    const Node* entry = phi->inputs[0];
    return phi->block->is_loop_header() && uses_[phi->id] != 0 && !entry->is_constant() &&
           !is_box(entry) && checkpoint_before(phi->block) != nullptr;
  }

  void infer_types(bool is_guessing) {
    for (Node* phi : phis_) phi->type = Type::None;
    for (bool is_changing = true; is_changing;) {
      is_changing = false;
      for (Node* phi : phis_) {
        Type type = phi->type;
        for (uint32_t i = 0; i < phi->inputs.size(); i++) {
          Type input = phi->inputs[i]->type;
          if (i == 0 && is_guessing && !input.is(Type::Number) && Type(Type::Number).is(input) &&
              may_guess_entry(phi)) {
            input = uses_[phi->id] == AsFloat64 ? Type::Number : Type::Int32;
          }
          type = type | input;
        }
        is_changing = is_changing || type != phi->type;
        phi->type = type;
      }
    }
  }

  Node* add_at_end(Block* block, Node* node) {
    if (Node* folded = fold(graph_, node)) return folded;
    graph_.insert_before_terminator(block, node);
    return node;
  }

  void guard_entry(Node* phi) {
    Node* entry = phi->inputs[0];
    bool is_int32 = phi->type.is(Type::Int32);
    if (!is_int32 && (uses_[phi->id] & AsFloat64) == 0) return;
    Block* block = phi->block->predecessors[0];
    Node* checkpoint = checkpoint_before(phi->block);
    // The entry's type is itself a guess if it is a phi, so nothing here may be folded yet.
    auto add = [&](Op op, Node* input) {
      Node* node = graph_.make_node(op, {input}, checkpoint->origin);
      graph_.insert_before_terminator(block, node);
      return node;
    };
    Node* test = add(Op::HasTag, entry);
    test->set_payload(is_int32 ? Tag::Int32 : Tag::Number);
    Node* guard = add(Op::Guard, test);
    guard->set_payload(GuardInfo{DeoptReason::WrongType});
    guard->state = checkpoint->state;
    phi->inputs[0] = add(Op::Alias, entry);
    phi->inputs[0]->type = is_int32 ? Type::Int32 : Type::Number;
  }

  Representation choose(const Node* phi) const {
    if (phi->type == Type::Int32) return Representation::Int32;
    if (phi->type == Type::Boolean) return Representation::Boolean;
    // Boxing an int32 as a double would upset code that has only seen int32s.
    bool is_used_as_float64 = (uses_[phi->id] & (AsFloat64 | AsInt32)) == AsFloat64;
    return phi->type.is(Type::Number) && is_used_as_float64 ? Representation::Float64
                                                            : Representation::Tagged;
  }

  bool unbox_phis() {
    std::vector<std::pair<Node*, Node*>> changed;
    for (Node* phi : phis_) {
      Representation representation = choose(phi);
      if (representation == Representation::Tagged) continue;
      Node* unboxed = graph_.make_phi(phi->block, representation, type_of(representation));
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
    // A tagged phi that held an int32 may now be given it as a double.
    std::erase_if(phis_, [](Node* phi) { return phi->replacement != nullptr; });
    infer_types(false);
    return true;
  }

  Graph& graph_;
  std::vector<Node*> phis_;  // the tagged ones
  std::vector<uint8_t> uses_;
};

}  // namespace

bool select_representations(Graph& graph) { return RepresentationSelector(graph).run(); }

}  // namespace hunch::internal::jit
