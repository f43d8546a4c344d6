// The compiler's graph: blocks of nodes in SSA form.
//
// Nothing moves a node above the guards and branches that make it safe, so a node needs no edges to
// them: redundancy is removed by dominance alone, and loops are peeled to expose it.
#pragma once

#include <cstring>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/arena.h"
#include "jit/ir/guess.h"
#include "jit/ir/payloads.h"

namespace hunch::internal::jit {

struct Block;

// The instruction that a node came from.
struct Origin {
  uint32_t function = 0;  // in `Graph::functions`
  uint32_t offset = 0;
};

enum class OnException : uint8_t {
  Propagate,   // no frame of this code has a handler: return the exception
  Deoptimize,  // let the interpreter find the handler
  Continue,    // the result is zero, and a branch on it follows
};

class Node {
 public:
  Node(Op own_op, ValueKind kind, uint32_t own_id, Origin own_origin)
      : op(own_op),
        representation(kind.representation),
        id(own_id),
        origin(own_origin),
        type_(kind.type) {}

  Op op;  // see `Graph::change_op`
  const Representation representation;
  OnException on_exception = OnException::Propagate;
  bool skips_barrier = false;  // for `SetShape`
  Guess guess = Guess::None;   // that it checks, if it may deoptimize
  const uint32_t id;
  Origin origin;
  Block* block = nullptr;
  ArenaVector<Node*> inputs;
  Node* state = nullptr;  // a `FrameState` or an `ObjectState`, if it may deoptimize or throw
  // Set by a pass to stand for this node; `Graph::apply_replacements` then redirects the uses.
  Node* replacement = nullptr;
  uint64_t payload_bits = 0;

  // It holds wherever the node is used, and is fixed when the node is made. What a guard or a
  // branch teaches belongs to a new node, an `Alias`. Only a phi's changes, with those of its
  // inputs.
  Type type() const { return type_; }
  ValueKind kind() const { return {representation, type_}; }

  template <typename T>
  T payload() const {
    T value;
    std::memcpy(static_cast<void*>(&value), &payload_bits, sizeof(T));
    return value;
  }
  template <typename T>
  void set_payload(T value) {
    payload_bits = payload_bits_of(value);
  }
  // For a payload that does not fit in a word.
  template <typename T>
  const T& pointed_payload() const {
    return *payload<const T*>();
  }

  const OpInfo& info() const { return info_of(op); }
  bool has_trait(unsigned any_of) const {
    unsigned traits = op == Op::CallHelper ? pointed_payload<Helper>().traits : info().traits;
    return (traits & any_of) != 0;
  }
  HeapSet reads() const;
  HeapSet writes() const;

  bool is_constant() const { return op == Op::Constant; }
  bool is_constant(Value value) const {
    return is_constant() && representation == Representation::Tagged &&
           payload_bits == value.bits();
  }
  int32_t int32() const { return payload<int32_t>(); }
  double float64() const { return payload<double>(); }
  Value value() const { return Value::from_bits(payload_bits); }

  // Calls `function(Node*&)` on each input, and on the state.
  template <typename Function>
  void for_each_use(Function function) {
    for (Node*& input : inputs) function(input);
    if (state != nullptr) function(state);
  }

 private:
  friend class Graph;
  Type type_;
};

// Follows replacements.
inline Node* resolve(Node* node) {
  while (node->replacement != nullptr) node = node->replacement;
  return node;
}

// A natural loop. Its header has two predecessors: the entry, then the back edge.
struct Loop {
  Block* header;
  Loop* parent;
  uint32_t depth;  // 1 for an outermost loop
  uint32_t index;  // in `Graph::loops`
  bool has_inner_loops;

  bool contains(const Block* block) const;
};

// A successor of a block with several successors has no other predecessor, and so no phis.
struct Block {
  uint32_t id;
  bool is_cold = false;      // expected to run rarely, if ever
  ArenaVector<Node*> phis;   // with an input for each predecessor
  ArenaVector<Node*> nodes;  // the last is a terminator
  ArenaVector<Block*> predecessors;
  ArenaVector<Block*> successors;

  // Set by `analyze_control_flow`.
  uint32_t order = 0;  // its position in `Graph::blocks`
  Block* dominator = nullptr;
  uint32_t dominator_depth = 0;
  Loop* loop = nullptr;  // the innermost

  Node* terminator() const { return nodes.back(); }
  bool is_loop_header() const { return loop != nullptr && loop->header == this; }
  uint32_t loop_depth() const { return loop != nullptr ? loop->depth : 0; }
  uint32_t predecessor_index(const Block* predecessor) const;
};

class Graph {
 public:
  explicit Graph(Limits& limits) : arena(limits) {}

  // None of these is placed anywhere yet. A node is given a kind exactly if its row declares none.
  Block* make_block();
  Node* make_node(Op op, std::span<Node* const> inputs, Origin origin = {});
  Node* make_node(Op op, std::initializer_list<Node*> inputs, Origin origin = {}) {
    return make_node(op, std::span(inputs.begin(), inputs.size()), origin);
  }
  Node* make_node(Op op, ValueKind kind, std::span<Node* const> inputs, Origin origin = {});
  Node* make_node(Op op, ValueKind kind, std::initializer_list<Node*> inputs, Origin origin = {}) {
    return make_node(op, kind, std::span(inputs.begin(), inputs.size()), origin);
  }
  Node* clone(const Node* node);
  // Adds it to the block, with any type. Its inputs are still to be added.
  Node* make_phi(Block* block, Representation representation);
  // For a phi that has all of its inputs.
  void join_input_types(Node* phi);
  // The same for all phis at once, which gives those of loops their least types.
  void infer_phi_types();

  // Makes the node another that has the same value. It loses the payload and the state that the new
  // op has no use for.
  void change_op(Node* node, Op op, std::initializer_list<Node*> inputs);

  void append(Block* block, Node* node);
  // Last, or before the terminator if the block has one.
  void place(Block* block, Node* node);
  // Empties the block, for a pass that appends its nodes again with others among them.
  ArenaVector<Node*> take_nodes(Block* block);
  void connect(Block* from, Block* to);
  // Removes the edge on the successor's side, with the inputs of its phis.
  void remove_predecessor(Block* block, uint32_t index);

  Node* constant(Representation representation, uint64_t bits, Type type);
  Node* int32(int32_t number);
  Node* float64(double number);
  Node* word(uint64_t bits);
  Node* boolean(bool truth);
  // Of a value that is no cell.
  Node* immediate(Value value);

  // Redirects every use of a replaced node, takes those nodes out of their blocks, and infers the
  // types of phis anew.
  void apply_replacements();

  // Every id is below these.
  uint32_t node_count() const { return node_count_; }
  uint32_t block_count() const { return block_count_; }

  Arena arena;
  // For hash tables that last as long as the graph.
  std::pmr::monotonic_buffer_resource table_memory;
  // After `analyze_control_flow`: the reachable blocks in reverse postorder, each loop contiguous
  // from its header to its back edge. The first is the entry.
  std::vector<Block*> blocks;
  std::vector<Loop*> loops;                       // outer before inner
  std::vector<const InlinedFunction*> functions;  // the first is the one being compiled

  bool is_loop_entry = false;  // entered by on-stack replacement
  uint32_t parameter_count = 0;
  bool reads_actual_arguments = false;
  uint32_t realm = 0;  // a `CellRef`; inlined functions belong to the same one
  // Some double came from a typed array, and may be a NaN that boxing has to make canonical.
  bool has_raw_doubles = false;
  bool stress_deopt = false;
  bool stress_types = false;
  // By `CellRef`: the code assumes that no object leaves these.
  std::pmr::unordered_set<uint32_t> stable_shapes{&table_memory};
  // Names for the cells that listings mention, by `CellRef`; filled only when one is asked for.
  std::unordered_map<uint32_t, std::string> cell_names;

 private:
  Node* create(Op op, ValueKind kind, std::span<Node* const> inputs, Origin origin);

  uint32_t node_count_ = 0;
  uint32_t block_count_ = 0;
  using ConstantKey = std::pair<Representation, uint64_t>;
  struct ConstantHash {
    size_t operator()(ConstantKey key) const { return key.second + static_cast<size_t>(key.first); }
  };
  std::pmr::unordered_map<ConstantKey, Node*, ConstantHash> constants_{64, &table_memory};
};

}  // namespace hunch::internal::jit
