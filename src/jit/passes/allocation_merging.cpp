// Where paths that have each made a cell of the same sort meet, makes one cell after they have met,
// and fills it from theirs. Escape analysis, which gives up at a phi, then removes theirs, and
// often the new one too. So an iterator that returns its results from several places allocates
// nothing.
//
// That keeps identity because nothing but the phi can reach those cells afterwards, and each passes
// through it at most once.
#include <algorithm>
#include <optional>

#include "jit/ir/control_flow.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {
namespace {

// What is done with a cell that is allocated in the graph.
struct Uses {
  bool escapes = false;
  uint32_t phi_count = 0;
  std::vector<MemoryAccess> stored;
  const Node* last_transition = nullptr;
  std::vector<const Block*> transition_blocks;
};

bool is_phi_of_allocations(const Node* phi) {
  return !phi->block->is_loop_header() && std::ranges::all_of(phi->inputs, [](const Node* input) {
    return input->op == Op::Allocate;
  });
}

// An object's slots have no shape to say that they hold the same keys on each path. One path's may
// be still empty where another's is not, and the store that later fills it disturbs no heap, so the
// zero that was copied would be taken for its value.
bool is_array_of_slots(const Node* cell, const Uses& uses) {
  return !cell->type().is(Type::Object) && std::ranges::any_of(uses.stored, [](MemoryAccess field) {
    return field.heap >= AbstractHeap::FirstProperty;
  });
}

// False if the offset is there already with another type.
bool add_field(std::vector<MemoryAccess>& fields, MemoryAccess field) {
  auto known = std::ranges::find(fields, field.offset, &MemoryAccess::offset);
  if (known != fields.end()) return known->type == field.type;
  fields.push_back({field.offset, field.type, field.heap});
  return true;
}

class AllocationMerger {
 public:
  explicit AllocationMerger(Graph& graph) : graph_(graph) {}

  bool run() {
    std::vector<Node*> phis;
    for (Block* block : graph_.blocks)
      std::ranges::copy_if(block->phis, std::back_inserter(phis), is_phi_of_allocations);
    if (phis.empty()) return false;
    for (Node* phi : phis) {
      for (Node* input : phi->inputs) uses_[input];
    }
    for (Block* block : graph_.blocks) find_uses(block);
    bool has_changed = false;
    for (Node* phi : phis) has_changed |= try_merge(phi);
    if (has_changed) graph_.apply_replacements();
    return has_changed;
  }

 private:
  Uses* uses_of(const Node* node) {
    auto found = node->op == Op::Allocate ? uses_.find(node) : uses_.end();
    return found != uses_.end() ? &found->second : nullptr;
  }

  void find_uses(const Block* block) {
    for (const Node* phi : block->phis) {
      for (const Node* input : phi->inputs) {
        if (Uses* uses = uses_of(input)) uses->phi_count++;
      }
    }
    for (const Node* node : block->nodes) {
      if (node->has_trait(State) || node->op == Op::Claim) continue;
      for (uint32_t i = 0; i < node->inputs.size(); i++) {
        if (Uses* uses = uses_of(node->inputs[i]))
          uses->escapes |= i != 0 || !note_use(*uses, node);
      }
    }
  }

  // False if it is more than a use of one field.
  static bool note_use(Uses& uses, const Node* user) {
    if (user->op == Op::SetShape) {
      uses.last_transition = user;
      uses.transition_blocks.push_back(user->block);
      return true;
    }
    if (user->op == Op::Load) return user->inputs.size() == 1;
    if (user->op != Op::Store || user->inputs.size() != 2) return false;
    auto field = user->payload<MemoryAccess>();
    return field.offset >= static_cast<int32_t>(sizeof(Allocation::header)) &&
           add_field(uses.stored, field);
  }

  // The cell as it is when it arrives by this way. Empty if it cannot be merged.
  std::optional<Allocation> arriving(const Node* phi, uint32_t way) {
    const Node* cell = phi->inputs[way];
    const Uses& uses = *uses_of(cell);
    if (uses.escapes || uses.phi_count != 1 || cell->block->loop != phi->block->loop ||
        dominates(cell->block, phi->block) || is_array_of_slots(cell, uses)) {
      return std::nullopt;
    }
    for (const Block* block : uses.transition_blocks) {
      if (!dominates(block, phi->block->predecessors[way])) return std::nullopt;
    }
    Allocation allocation = cell->pointed_payload<Allocation>();
    if (uses.last_transition != nullptr) {
      allocation.header &= ~uint64_t{UINT32_MAX};
      allocation.header |= uses.last_transition->payload<Transition>().to;
    }
    return allocation;
  }

  bool try_merge(Node* phi) {
    std::optional<Allocation> common = arriving(phi, 0);
    std::vector<MemoryAccess> fields;
    for (uint32_t way = 0; way < phi->inputs.size(); way++) {
      std::optional<Allocation> own = arriving(phi, way);
      if (!own || own->header != common->header || own->size != common->size) return false;
      for (MemoryAccess field : uses_of(phi->inputs[way])->stored) {
        if (field.offset + size_of(field.type) > own->size || !add_field(fields, field))
          return false;
      }
    }

    Block* block = phi->block;
    Node* merged =
        graph_.make_node(Op::Allocate, phi->inputs[0]->kind(), {}, phi->inputs[0]->origin);
    merged->set_payload(graph_.arena.make<Allocation>(*common));
    ArenaVector<Node*> rest = graph_.take_nodes(block);
    graph_.append(block, merged);
    for (MemoryAccess field : fields) {
      Node* value = join_field(phi, field);
      field.flags = MemoryAccess::Initializes;
      if (value->representation == Representation::Tagged)
        field.flags |= MemoryAccess::NeedsBarrier;
      Node* store = graph_.make_node(Op::Store, {merged, value}, merged->origin);
      store->set_payload(field);
      graph_.append(block, store);
    }
    for (Node* node : rest) graph_.append(block, node);
    phi->replacement = merged;
    return true;
  }

  Node* join_field(const Node* phi, MemoryAccess field) {
    ValueKind kind = {representation_of(field.type),
                      field.type == MemoryType::Ref ? Type::Internal : Type::Any};
    Node* joined = graph_.make_phi(phi->block, kind.representation);
    for (uint32_t way = 0; way < phi->inputs.size(); way++) {
      Node* load = graph_.make_node(Op::Load, kind, {phi->inputs[way]}, phi->inputs[way]->origin);
      load->set_payload(field);
      graph_.place(phi->block->predecessors[way], load);
      joined->inputs.push_back(graph_.arena, load);
    }
    return joined;
  }

  Graph& graph_;
  std::unordered_map<const Node*, Uses> uses_;
};

}  // namespace

bool merge_allocations(Graph& graph) { return AllocationMerger(graph).run(); }

}  // namespace hunch::internal::jit
