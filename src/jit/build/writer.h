// Appends nodes to the graph, folding them as it goes. It knows values and cells, but no bytecode.
#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <vector>

#include "jit/build/shape_facts.h"
#include "jit/compilation.h"

namespace hunch::internal::jit {

using Nodes = std::span<Node* const>;

// Where the next node goes, and what is known there.
struct Position {
  Block* block = nullptr;  // null after a jump or a return: nodes added there are dropped
  // A state that dominates this point, with no side effect since. Guards share it: going back a few
  // instructions further costs nothing, and keeps intermediate values out of states.
  Node* checkpoint = nullptr;
  ShapeFacts shapes;
};

// A point that control flows forward to, perhaps with a value.
struct Label {
  std::vector<Position> sources;  // each is an unfinished block
  std::vector<Node*> values;

  bool is_used() const { return !sources.empty(); }
};

// What a C++ function may do. The traits, then the heaps that it reads and writes.
struct Effects {
  unsigned traits;
  HeapSet reads = no_heaps;
  HeapSet writes = no_heaps;
};
inline constexpr Effects computes = {Pure};
inline constexpr Effects flattens_strings = {MayCollect};
inline constexpr Effects allocates = {MayCollect | Unique};
inline constexpr Effects may_throw = {MayCollect | MayThrow | Required};
inline constexpr Effects may_run_script = {MayCollect | MayThrow | MayRunScript | Required,
                                           all_heaps, all_heaps};

// Describes a C++ function from its signature.
template <typename Return, typename... Parameters>
Helper describe_helper(const char* name, Return (*function)(Parameters...), Effects effects) {
  Representation result = Representation::Tagged;
  if constexpr (std::is_void_v<Return>) result = Representation::None;
  if constexpr (std::is_same_v<Return, bool>) result = Representation::Boolean;
  if constexpr (std::is_same_v<Return, int32_t>) result = Representation::Int32;
  if constexpr (std::is_same_v<Return, double>) result = Representation::Float64;
  return {.name = name,
          .function = reinterpret_cast<const void*>(function),
          .result = result,
          .traits = effects.traits,
          .reads = effects.reads,
          .writes = effects.writes,
          .takes_runtime = (std::is_same_v<Parameters, Runtime&> || ...)};
}
#define HELPER(function, effects) describe_helper(#function, function, effects)

// The helper's inputs from `first` on are passed as a pointer and a count.
inline Helper packing_from(int8_t first, Helper helper) {
  helper.packed_from = first;
  return helper;
}

class Writer {
 public:
  // Describes the interpreter's state before the instruction that is being built.
  class StateSource {
   public:
    virtual Node* state_before_instruction() = 0;

   protected:
    ~StateSource() = default;
  };

  explicit Writer(Compilation& compilation);

  // Nodes.

  Node* make(Op op, Nodes inputs) { return graph_.make_node(op, inputs, origin); }
  // Returns the node, or what it folds to.
  Node* add(Node* node);
  Node* add(Op op, std::initializer_list<Node*> inputs = {}) { return add(make(op, inputs)); }
  template <typename T>
  Node* add(Op op, std::initializer_list<Node*> inputs, T payload) {
    Node* node = make(op, inputs);
    node->set_payload(payload);
    return add(node);
  }
  // Not yet added, since one that may throw needs a state first.
  Node* make_helper_call(const Helper& helper, Nodes inputs, Type type);
  Node* call_helper(const Helper& helper, std::initializer_list<Node*> inputs,
                    Type type = Type::Value) {
    return add(make_helper_call(helper, inputs, type));
  }
  Node* select(Node* condition, Node* if_true, Node* if_false);

  // Constants. Numbers and booleans are unboxed.

  Node* constant(Value value);
  Node* int32(int32_t number) { return graph_.int32(number); }
  Node* float64(double number) { return graph_.float64(number); }
  Node* boolean(bool truth) { return graph_.boolean(truth); }
  Node* undefined() { return graph_.immediate(Value::undefined()); }
  Node* hole() { return graph_.immediate(Value::hole()); }
  Node* address(const void* pointer);
  // The cell's `CellRef`, as an int32.
  Node* reference(Cell* cell);

  // Conversions. Those that speculate do so under a guard.

  Node* tagged(Node* value);
  Node* expect_int32(Node* value);
  Node* expect_number(Node* value);  // as a Float64
  Node* truthy(Node* value);

  // Tests.

  Node* compare(Comparison comparison, Node* left, Node* right);
  Node* same(Node* left, Node* right) { return add(Op::Same, {tagged(left), tagged(right)}); }
  Node* has_tag(Node* value, Tag tag) { return add(Op::HasTag, {tagged(value)}, tag); }
  Node* has_kind(Node* value, KindRange kinds);
  Node* has_shape(Node* value, Shape* shape);
  Node* has_any_flag(Node* cell, uint8_t flags);
  Node* negate(Node* condition) { return add(Op::Not, {condition}); }

  // Guards.

  Node* checkpoint();
  void guard(Node* condition, DeoptReason reason, bool expected = true);
  void deoptimize(DeoptReason reason);

  // Control.

  bool is_reachable() const { return position.block != nullptr; }
  void terminate(Node* terminator);
  void jump(Label& label, Node* value = nullptr);
  // Ends the block with a branch. Carries on where the condition is as `expected`, and returns the
  // other way. Either may be unreachable.
  Position branch(Node* condition, bool expected = true);
  void jump_if(Node* condition, Label& label, Node* value = nullptr, bool expected = true);
  void jump_unless(Node* condition, Label& label, Node* value = nullptr) {
    jump_if(condition, label, value, false);
  }
  // Ends the block with a switch, and returns its successors, the default first.
  std::vector<Position> switch_on(Node* value, std::vector<SwitchCases::Case> cases,
                                  uint32_t successor_count);
  // Carries on from the label, which control must not fall into. Returns its value.
  Node* bind(Label& label);
  void mark_cold();

  // The parts of `bind`: start a block after these, give it its phis, and then close them.
  void start_merge(std::span<const Position> sources);
  Node* merge_values(std::span<const Position> sources, Nodes values);
  void finish_merge(std::span<const Position> sources);

  // Memory.

  Node* load(Node* base, MemoryAccess access, Type type = Type::Value, Node* index = nullptr);
  void store(Node* base, MemoryAccess access, Node* value, Node* index = nullptr);
  // For a cell that no state refers to yet, so that it is no side effect.
  void initialize(Node* cell, MemoryAccess access, Node* value);
  Node* allocate(uint64_t header, size_t size, Type type);
  Node* allocate_object(Shape* shape, uint8_t flags = 0);

  // Shapes.

  Shape* known_shape(Node* value);
  void learn_shape(Node* value, Shape* shape);
  void transition(Node* object, Shape* from, Shape* to);

  Position position;
  Origin& origin;
  StateSource* states = nullptr;

 private:
  bool assume_stable(Shape* shape);
  Position start_successor(const Position& from);

  Compilation& compilation_;
  Graph& graph_;
  std::map<std::tuple<const void*, unsigned, int8_t>, const Helper*> helpers_;
};

}  // namespace hunch::internal::jit
