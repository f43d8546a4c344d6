// Escape analysis. A cell that is only loaded from, stored to and mentioned in states is never
// allocated: its fields become SSA values, and states say how to make it if they are ever used.
//
// Being stored in another cell counts as escaping. If that cell goes, the store goes too, and the
// next round can remove the inner one.
#include <algorithm>
#include <optional>
#include <unordered_map>

#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

// Every state may have to describe every object.
constexpr size_t max_objects = 400;
// Every block keeps a value for every field.
constexpr size_t max_tracked_values = 2'000'000;

constexpr MemoryAccess shape_word = {Cell::header_word_offset, MemoryType::Int32,
                                     AbstractHeap::Immutable};

struct Candidate {
  Node* allocation;
  bool escapes = false;
  std::vector<MemoryAccess> fields;
  std::vector<std::pair<uint32_t, const Block*>> stores;  // a field, and where it is written
  uint32_t first_value = 0;                               // of its fields, among those of all
  const ObjectFields* description = nullptr;

  uint32_t field_at(int32_t offset) const {
    return std::ranges::find(fields, offset, &MemoryAccess::offset) - fields.begin();
  }
};

class AllocationRemover {
 public:
  explicit AllocationRemover(Graph& graph)
      : graph_(graph), candidate_of_(graph.node_count(), none) {}

  bool run() {
    find_candidates();
    if (!choose_candidates()) return false;
    values_after_.resize(graph_.blocks.size());
    for (Block* block : graph_.blocks) rewrite(block);
    // In the first block, no pass will copy one and so split its identity.
    for (Candidate* candidate : chosen_) {
      graph_.change_op(candidate->allocation, Op::VirtualObject, {});
      candidate->allocation->block = graph_.blocks[0];
      graph_.blocks[0]->nodes.insert(graph_.arena, 0, candidate->allocation);
    }
    for (auto [phi, value] : loop_phis_) {
      phi->inputs.push_back(graph_.arena, values_after_[phi->block->predecessors[1]->order][value]);
    }
    graph_.apply_replacements();
    remove_trivial_phis(graph_);
    remove_dead_code(graph_);
    return true;
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  Candidate* candidate_for(const Node* node) {
    if (node->id >= candidate_of_.size() || candidate_of_[node->id] == none) return nullptr;
    Candidate* candidate = &candidates_[candidate_of_[node->id]];
    return candidate->escapes ? nullptr : candidate;
  }

  static std::optional<MemoryAccess> field_accessed_by(const Node* node) {
    if (node->op == Op::SetShape) return shape_word;
    bool has_fixed_offset = (node->op == Op::Load && node->inputs.size() == 1) ||
                            (node->op == Op::Store && node->inputs.size() == 2);
    return has_fixed_offset ? std::optional(node->payload<MemoryAccess>()) : std::nullopt;
  }

  void find_candidates() {
    for (Block* block : graph_.blocks) {
      for (Node* node : block->nodes) {
        if (node->op == Op::Allocate) {
          candidate_of_[node->id] = candidates_.size();
          candidates_.push_back({node});
        }
        if (node->has_trait(State) || node->op == Op::Claim) continue;
        for (uint32_t i = 0; i < node->inputs.size(); i++) {
          if (Candidate* candidate = candidate_for(node->inputs[i])) note_use(*candidate, node, i);
        }
      }
    }
    for (Block* block : graph_.blocks) {
      for (Node* phi : block->phis) {
        for (Node* input : phi->inputs) {
          if (Candidate* candidate = candidate_for(input)) candidate->escapes = true;
        }
      }
    }
  }

  void note_use(Candidate& candidate, const Node* user, uint32_t position) {
    std::optional<MemoryAccess> access = position == 0 ? field_accessed_by(user) : std::nullopt;
    // An access past the end can only be behind a guard that is yet to be folded.
    if (!access || access->offset + size_of(access->type) >
                       candidate.allocation->pointed_payload<Allocation>().size) {
      candidate.escapes = true;
      return;
    }
    uint32_t field = candidate.field_at(access->offset);
    if (field == candidate.fields.size()) candidate.fields.push_back(*access);
    if (candidate.fields[field].type != access->type) candidate.escapes = true;
    if (user->op != Op::Load) candidate.stores.emplace_back(field, user->block);
  }

  bool choose_candidates() {
    for (Candidate& candidate : candidates_) {
      if ((value_count_ + candidate.fields.size()) * graph_.blocks.size() > max_tracked_values)
        candidate.escapes = true;
      candidate.escapes = candidate.escapes || chosen_.size() == max_objects;
      if (candidate.escapes) continue;
      candidate.first_value = value_count_;
      value_count_ += candidate.fields.size();
      candidate.description = graph_.arena.make<ObjectFields>(
          ObjectFields{graph_.arena.copy<MemoryAccess>(candidate.fields)});
      chosen_.push_back(&candidate);
    }
    return !chosen_.empty();
  }

  void rewrite(Block* block) {
    std::vector<Node*>& values = values_after_[block->order];
    values = block->order == 0 ? std::vector<Node*>(value_count_)
                               : values_after_[block->predecessors[0]->order];
    if (block->is_loop_header()) {
      open_loop(block, values);
    } else if (block->predecessors.size() > 1) {
      merge(block, values);
    }
    for (Node* node : graph_.take_nodes(block)) {
      if (is_claim_about_candidate(node)) continue;
      if (Candidate* made = candidate_for(node)) {
        start(*made, block, values);
        continue;
      }
      Candidate* base =
          node->has_trait(State) || node->inputs.empty() ? nullptr : candidate_for(node->inputs[0]);
      if (base == nullptr) {
        if (node->state != nullptr) describe_objects(node, values);
        graph_.append(block, node);
        continue;
      }
      Node*& value = values[base->first_value + base->field_at(field_accessed_by(node)->offset)];
      if (node->op == Op::Load) {
        node->replacement = value;
      } else {
        value = node->op == Op::Store
                    ? resolve(node->inputs[1])
                    : graph_.int32(static_cast<int32_t>(node->payload<Transition>().to));
      }
    }
  }

  bool is_claim_about_candidate(const Node* node) {
    return node->op == Op::Claim && std::ranges::any_of(node->inputs, [this](Node* input) {
             return candidate_for(input) != nullptr;
           });
  }

  void start(Candidate& candidate, Block* block, std::vector<Node*>& values) {
    Node* cell = candidate.allocation;
    for (size_t i = 0; i < candidate.fields.size(); i++) {
      MemoryAccess field = candidate.fields[i];
      uint64_t bits =
          field.offset < 8 ? cell->pointed_payload<Allocation>().header >> field.offset * 8 : 0;
      if (field.offset < 8) bits &= (uint64_t{1} << size_of(field.type) * 8) - 1;
      Representation representation = representation_of(field.type);
      Node* value = graph_.constant(representation, bits, type_of(representation));
      if (field.type == MemoryType::Ref) {
        value = graph_.make_node(Op::Decompress, {Representation::Tagged, Type::Internal},
                                 {graph_.int32(0)});
        graph_.append(block, value);
      }
      values[candidate.first_value + i] = value;
    }
  }

  void open_loop(Block* header, std::vector<Node*>& values) {
    for (Candidate* candidate : chosen_) {
      for (auto [field, block] : candidate->stores) {
        uint32_t index = candidate->first_value + field;
        Node*& value = values[index];
        if (value == nullptr || !header->loop->contains(block) ||
            (value->op == Op::Phi && value->block == header))
          continue;
        Node* phi = graph_.make_phi(header, value->representation);
        phi->inputs.push_back(graph_.arena, value);
        loop_phis_.emplace_back(phi, index);
        value = phi;
      }
    }
  }

  // A field has no value where its allocation does not dominate.
  void merge(Block* block, std::vector<Node*>& values) {
    for (uint32_t i = 0; i < value_count_; i++) {
      auto incoming = [&](const Block* predecessor) {
        return values_after_[predecessor->order][i];
      };
      if (std::ranges::all_of(block->predecessors,
                              [&](Block* from) { return incoming(from) == values[i]; }))
        continue;
      if (!std::ranges::all_of(block->predecessors, incoming)) {
        values[i] = nullptr;
        continue;
      }
      values[i] = graph_.make_phi(block, values[i]->representation);
      for (Block* from : block->predecessors)
        values[i]->inputs.push_back(graph_.arena, incoming(from));
    }
  }

  const std::vector<Candidate*>& objects_in(const Node* state) {
    auto [entry, is_new] = objects_by_state_.try_emplace(state);
    std::vector<Candidate*>& objects = entry->second;
    if (!is_new) return objects;
    auto add = [&](Candidate* candidate) {
      if (std::ranges::count(objects, candidate) == 0) objects.push_back(candidate);
    };
    for (Node* input : state->inputs) {
      if (Candidate* candidate = candidate_for(input)) add(candidate);
      if (input->op == Op::FrameState || input->op == Op::ObjectState)
        std::ranges::for_each(objects_in(input), add);
    }
    return objects;
  }

  void describe_objects(Node* node, const std::vector<Node*>& values) {
    for (Candidate* candidate : objects_in(node->state)) {
      Node* wrapper = graph_.make_node(Op::ObjectState, {node->state, candidate->allocation});
      wrapper->set_payload(candidate->description);
      for (size_t i = 0; i < candidate->fields.size(); i++) {
        wrapper->inputs.push_back(graph_.arena, values[candidate->first_value + i]);
      }
      graph_.append(node->block, wrapper);
      node->state = wrapper;
    }
  }

  Graph& graph_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> candidate_of_;  // by node
  std::vector<Candidate*> chosen_;
  uint32_t value_count_ = 0;
  std::vector<std::vector<Node*>> values_after_;  // by block order
  std::vector<std::pair<Node*, uint32_t>> loop_phis_;
  std::unordered_map<const Node*, std::vector<Candidate*>> objects_by_state_;
};

}  // namespace

bool remove_allocations(Graph& graph) { return AllocationRemover(graph).run(); }

}  // namespace hunch::internal::jit
