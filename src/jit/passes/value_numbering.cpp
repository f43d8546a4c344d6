// Removes whatever a dominating node has already computed, loaded, stored or checked, and folds the
// rest, branches included.
//
// Each abstract heap has a version at each point, which a write or a merge of different versions
// renews. A load is keyed by the version of what it reads, so it is redundant exactly if its key is
// in the table. A test is never merged with an earlier one, which would force its result into a
// register; it is folded if a guard or a branch has shown its outcome.
#include <algorithm>
#include <bit>

#include "jit/ir/claims.h"
#include "jit/ir/control_flow.h"
#include "jit/ir/fields.h"
#include "jit/ir/fold.h"
#include "jit/passes/dominator_walk.h"
#include "jit/passes/passes.h"
#include "jit/passes/value_table.h"

namespace hunch::internal::jit {

namespace {

using Versions = std::array<uint32_t, 64>;

struct Facts {
  Type type = Type::Any;
  CellKind first_kind = CellKind::Internal;  // if it is a cell
  CellKind last_kind = object_kinds.last;
  bool has_stable_shape = false;
  bool rests_on_hole_test = false;  // nothing else has shown that it is no hole
  uint32_t shape = 0;
  uint32_t shape_version = 0;
  Node* unboxed = nullptr;  // as an int32
};

template <typename Function>
void for_each_heap(HeapSet heaps, Function function) {
  for (; heaps != 0; heaps &= heaps - 1) function(std::countr_zero(heaps));
}

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph)
      : graph_(graph),
        table_(graph.node_count()),
        versions_after_(graph.blocks.size()),
        is_reached_(graph.blocks.size()),
        loop_writes_(graph.loops.size()) {}

  bool run() {
    find_loop_writes();
    walk_dominator_tree(
        graph_,
        [&](Block* block) {
          std::pair marks(table_.mark(), facts_.mark());
          visit(block);
          return marks;
        },
        [&](std::pair<size_t, size_t> marks) {
          table_.rewind(marks.first);
          facts_.rewind(marks.second);
        });
    if (has_cut_edges_) analyze_control_flow(graph_);
    graph_.apply_replacements();
    return remove_trivial_phis(graph_) || has_cut_edges_;
  }

 private:
  void find_loop_writes() {
    for (Block* block : graph_.blocks) {
      if (block->loop == nullptr) continue;
      for (Node* node : block->nodes) loop_writes_[block->loop->index] |= node->writes();
    }
    for (size_t i = graph_.loops.size(); i-- > 0;) {
      if (Loop* parent = graph_.loops[i]->parent) loop_writes_[parent->index] |= loop_writes_[i];
    }
  }

  void renew(HeapSet heaps) {
    newest_version_++;
    for_each_heap(heaps, [&](int heap) { versions_[heap] = newest_version_; });
  }

  // Versions only grow, so the largest changes whenever any does.
  uint32_t version_of(HeapSet heaps) const {
    uint32_t version = 0;
    for_each_heap(heaps, [&](int heap) { version = std::max(version, versions_[heap]); });
    return version;
  }

  // False if every way in has been cut.
  bool enter(Block* block) {
    if (block->is_loop_header() && !leads_to(block->predecessors[0], block)) return false;
    bool is_first = true;
    HeapSet differing = block->is_loop_header() ? loop_writes_[block->loop->index] : no_heaps;
    for (Block* predecessor : block->predecessors) {
      if (!leads_to(predecessor, block)) continue;
      const Versions& incoming = versions_after_[predecessor->order];
      if (std::exchange(is_first, false)) versions_ = incoming;
      if (block->predecessors.size() == 1) break;
      for (size_t heap = 0; heap < incoming.size(); heap++) {
        differing |= HeapSet{incoming[heap] != versions_[heap]} << heap;
      }
    }
    renew(differing);
    return !is_first || block->order == 0;
  }

  bool leads_to(const Block* predecessor, const Block* block) const {
    return is_reached_[predecessor->order] &&
           std::ranges::count(predecessor->successors, block) != 0;
  }

  void visit(Block* block) {
    if ((block->order != 0 && !is_reached_[block->dominator->order]) || !enter(block)) return;
    is_reached_[block->order] = true;
    if (Node* branch = branch_into(block))
      learn(branch->inputs[0], block == branch->block->successors[0]);
    if (!block->is_loop_header()) {
      for (Node* phi : block->phis) simplify_phi(phi);
    }
    for (Node* node : graph_.take_nodes(block)) {
      if (visit(node)) graph_.append(block, node);
      if (node->has_trait(Terminator)) break;
    }
    versions_after_[block->order] = versions_;
  }

  void simplify_phi(Node* phi) {
    Node* only = nullptr;
    bool are_same = true;
    Type type;
    for (uint32_t i = 0; i < phi->inputs.size(); i++) {
      if (!leads_to(phi->block->predecessors[i], phi->block)) continue;
      Node* input = resolve(phi->inputs[i]);
      are_same = are_same && (only == nullptr || only == input);
      only = input;
      type = type | input->type();
    }
    if (are_same) {
      phi->replacement = only;
    } else {
      facts_.change(phi).type = type;
    }
  }

  // Returns whether the node stays.
  bool visit(Node* node) {
    node->for_each_use([](Node*& input) { input = resolve(input); });
    if (node->has_trait(State)) {
      prefer_unboxed_inputs(node);
      return true;
    }
    if (node->op == Op::Rely) return may_rest_on_check(node->inputs[0]);
    if (Node* simpler = simplify(node)) {
      node->replacement = simpler;
      return false;
    }
    if (node->op == Op::Guard) return visit_guard(node);
    if (node->op == Op::Branch || node->op == Op::Switch) visit_branch(node);
    if (node->op == Op::KeepAlive) return !node->inputs[0]->is_constant();
    if (node->writes() != no_heaps) renew(node->writes());
    remember(node);
    return true;
  }

  // A state can box for itself, and the unboxed value is likelier to be live anyway.
  void prefer_unboxed_inputs(Node* state) {
    for (Node*& input : state->inputs) {
      if (is_box(input)) {
        input = input->inputs[0];
      } else if (Node* unboxed = facts_.of(input).unboxed) {
        input = unboxed;
      }
    }
  }

  Type type_of(const Node* node) const { return node->type() & facts_.of(node).type; }

  // Asks something about the type that the user's input has here.
  template <typename Question>
  auto ask(const Node* user, Node* input, Question question) {
    auto answer = question(type_of(input));
    if (facts_.of(input).rests_on_hole_test && question(type_of(input) | Type::Hole) != answer) {
      rely_on(graph_, user->block, input);
    }
    return answer;
  }
  bool is_known_to_be(const Node* user, Node* input, Type wanted) {
    return ask(user, input, [=](Type type) { return type.is(wanted); });
  }

  static bool has_key(const Node* node) {
    if (node->reads() == set_of(AbstractHeap::Cache)) return false;
    return node->representation != Representation::None &&
           node->inputs.size() <= Computation::max_inputs && !node->has_trait(Unique | MayThrow) &&
           (node->op != Op::CallHelper || !node->has_trait(Required));
  }

  Computation key_of(const Node* node) const {
    Computation key = {node->op, version_of(node->reads()), node->payload_bits};
    std::ranges::copy(node->inputs, key.inputs.begin());
    if (node->op == Op::HasKind) {
      key.payload = payload_bits_of(
          KindTest{node->payload<KindTest>().first, node->payload<KindTest>().last});
    }
    if (node->info().payload == Payload::KnownCell) key.payload = 0;
    if (node->op == Op::HasShape) key.payload = node->payload<ShapeTest>().shape;
    return key;
  }

  Computation key_of_load(const Node* base, MemoryAccess access, const Node* index) const {
    access.flags &= ~(MemoryAccess::NeedsBarrier | MemoryAccess::Initializes);
    return {
        Op::Load, version_of(set_of(access.heap)), std::bit_cast<uint64_t>(access), {base, index}};
  }

  Node* simplify(Node* node) {
    Block* block = node->block;
    if (node->op == Op::Alias) {
      claim_type(graph_, block, node->inputs[0], node->type());
      Facts& facts = facts_.change(node->inputs[0]);
      facts.type = facts.type & node->type();
      return node->inputs[0];
    }
    if (node->op == Op::TruncateNumber && is_known_to_be(node, node->inputs[0], Type::Int32))
      graph_.change_op(node, Op::UnboxInt32, {node->inputs[0]});
    if (Node* folded = fold(graph_, block, node)) return folded;
    if (node->has_trait(Test) && node->inputs[0]->representation == Representation::Tagged) {
      if (std::optional<bool> outcome = decide(node)) {
        claim_outcome(graph_, block, node, *outcome);
        return graph_.boolean(*outcome);
      }
    }
    if (node->op == Op::ShapeOf) {
      if (uint32_t shape = shape_of(node->inputs[0])) {
        claim_shape(graph_, block, node->inputs[0], shape);
        return graph_.int32(static_cast<int32_t>(shape));
      }
    }
    if (node->info().payload == Payload::KnownCell &&
        is_known_to_be(node, node->inputs[0], Type::Cell))
      node->set_payload(KnownCell::Yes);
    if (node->op == Op::Store) drop_needless_barrier(node);
    Node* earlier = has_key(node) ? table_.find(key_of(node)) : nullptr;
    if (earlier != nullptr && node->op == Op::Load) claim_loaded(graph_, block, node, earlier);
    return earlier;
  }

  void drop_needless_barrier(Node* store) {
    auto access = store->payload<MemoryAccess>();
    Type type = type_of(store->inputs[1]);
    if ((access.flags & MemoryAccess::NeedsBarrier) == 0 || type.may_be(Type::Cell)) return;
    claim_type(graph_, store->block, store->inputs[1], type);
    access.flags &= ~MemoryAccess::NeedsBarrier;
    store->set_payload(access);
  }

  // Zero if it is not known.
  uint32_t shape_of(const Node* object) const {
    const Facts& facts = facts_.of(object);
    bool is_current = facts.has_stable_shape ||
                      facts.shape_version == version_of(set_of(shape_heap(facts.shape)));
    return is_current ? facts.shape : 0;
  }

  std::optional<bool> decide(Node* test) {
    Node* value = test->inputs[0];
    std::optional<bool> outcome = ask(test, value, [&](Type first) {
      return ask(test, test->inputs.back(),
                 [&](Type second) { return decide_by_type(test, first, second); });
    });
    if (outcome) return outcome;
    const Facts& facts = facts_.of(value);
    if (test->op == Op::HasKind) {
      auto kinds = test->payload<KindTest>();
      kinds.input_is_cell = is_known_to_be(test, value, Type::Cell);
      test->set_payload(kinds);
      if (facts.last_kind < kinds.first || facts.first_kind > kinds.last) return false;
      if (kinds.input_is_cell && facts.first_kind >= kinds.first && facts.last_kind <= kinds.last)
        return true;
    } else if (test->op == Op::HasShape) {
      auto shape = test->payload<ShapeTest>();
      shape.input_is_cell = is_known_to_be(test, value, Type::Cell);
      test->set_payload(shape);
      if (uint32_t known = shape_of(value)) return known == shape.shape;
    }
    return std::nullopt;
  }

  void learn_kinds(Node* value, KindRange kinds) {
    Facts& facts = facts_.change(value);
    facts.first_kind = std::max(facts.first_kind, kinds.first);
    facts.last_kind = std::min(facts.last_kind, kinds.last);
  }

  void learn_shape(Node* object, uint32_t shape, bool is_stable) {
    Facts& facts = facts_.change(object);
    facts.shape = shape;
    facts.has_stable_shape = is_stable;
    facts.shape_version = version_of(set_of(shape_heap(shape)));
  }

  void learn(Node* condition, bool outcome) {
    if (condition->op == Op::Not) return learn(condition->inputs[0], !outcome);
    if (!condition->has_trait(Test)) return;
    // Memory may have changed since the test was made.
    uint32_t version = test_versions_.of(condition);
    if (version != version_of(condition->reads())) return;
    table_.add(key_of(condition), graph_.boolean(outcome));
    Node* value = condition->inputs[0];
    if (value->representation != Representation::Tagged) return;
    bool may_be_hole = type_of(value).may_be(Type::Hole);
    Facts& facts = facts_.change(value);
    if (!narrow_by_test(condition, outcome, Type::Any).may_be(Type::Hole)) {
      facts.rests_on_hole_test =
          is_hole_test(condition) && (may_be_hole || facts.rests_on_hole_test);
    }
    facts.type = narrow_by_test(condition, outcome, facts.type);
    if (outcome && condition->op == Op::HasKind) {
      learn_kinds(value,
                  {condition->payload<KindTest>().first, condition->payload<KindTest>().last});
    } else if (outcome && condition->op == Op::HasShape) {
      auto test = condition->payload<ShapeTest>();
      learn_kinds(value, test.kind);
      learn_shape(value, test.shape, test.is_stable);
    }
  }

  bool visit_guard(Node* guard) {
    Node* condition = guard->inputs[0];
    bool expected = guard->payload<GuardInfo>().expected;
    if (condition == graph_.boolean(expected)) return false;
    if (condition->is_constant()) {
      end_block(guard, Op::Deoptimize, nullptr);
      return true;
    }
    learn(condition, expected);
    return true;
  }

  void visit_branch(Node* node) {
    Node*& input = node->inputs[0];
    ArenaVector<Block*>& successors = node->block->successors;
    if (input->op == Op::Not) {
      input = input->inputs[0];
      std::swap(successors[0], successors[1]);
    }
    if (!input->is_constant()) return;
    uint32_t taken = node->op == Op::Branch
                         ? input->payload_bits == 0
                         : successor_for(node->pointed_payload<SwitchCases>(), input->int32());
    end_block(node, Op::Jump, successors[taken]);
  }

  // Makes the node its block's terminator, with this one successor or none.
  void end_block(Node* node, Op op, Block* successor) {
    graph_.change_op(node, op, {});
    node->block->successors.truncate(0);
    if (successor != nullptr) node->block->successors.push_back(graph_.arena, successor);
    has_cut_edges_ = true;
  }

  void remember(Node* node) {
    if (node->has_trait(Test)) {
      test_versions_.change(node) = version_of(node->reads());
    } else if (node->op == Op::Store) {
      remember_store(node);
    } else if (node->op == Op::Allocate) {
      remember_allocation(node);
    } else if (node->op == Op::SetShape) {
      uint32_t shape = node->payload<Transition>().to;
      learn_shape(node->inputs[0], shape, graph_.stable_shapes.contains(shape));
    } else if (has_key(node)) {
      table_.add(key_of(node), node);
      if (node->op == Op::UnboxInt32) facts_.change(node->inputs[0]).unboxed = node;
    }
  }

  void remember_store(Node* store) {
    auto access = store->payload<MemoryAccess>();
    if (!is_lossless(access.type)) return;
    Node* index = store->inputs.size() > 2 ? store->inputs[2] : nullptr;
    table_.add(key_of_load(store->inputs[0], access, index), store->inputs[1]);
  }

  void remember_allocation(Node* cell) {
    uint64_t header = cell->pointed_payload<Allocation>().header;
    auto word = static_cast<uint32_t>(header);
    auto kind = static_cast<CellKind>(header >> Cell::kind_offset * 8);
    auto flags = static_cast<uint8_t>(header >> Cell::flags_offset * 8);
    learn_kinds(cell, kind);
    if (object_kinds.contains(kind)) {
      learn_shape(cell, word, graph_.stable_shapes.contains(word));
      table_.add(key_of_load(cell, field::flags, nullptr), graph_.int32(flags));
    } else if (kind == CellKind::Elements) {
      table_.add(key_of_load(cell, field::elements_length, nullptr),
                 graph_.int32(static_cast<int32_t>(word)));
    }
  }

  Graph& graph_;
  ValueTable table_;
  ScopedFacts<Facts> facts_;
  ScopedFacts<uint32_t> test_versions_;
  Versions versions_ = {};
  uint32_t newest_version_ = 0;
  std::vector<Versions> versions_after_;  // by block order
  std::vector<bool> is_reached_;
  std::vector<HeapSet> loop_writes_;
  bool has_cut_edges_ = false;
};

}  // namespace

bool number_values(Graph& graph) { return ValueNumbering(graph).run(); }

}  // namespace hunch::internal::jit
