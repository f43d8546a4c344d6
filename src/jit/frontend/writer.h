// Appends nodes to the graph, folding them as it goes. It knows values and cells, but no bytecode.
#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <vector>

#include "jit/compilation.h"
#include "jit/frontend/helper.h"
#include "jit/frontend/shape_facts.h"

namespace hunch::internal::jit {

using Nodes = std::span<Node* const>;

// An array that is known to have these elements. See constant_tables.h.
struct ConstantTable {
  const Node* array;
  std::span<const Value> values;
};

// Where the next node goes, and what is known there.
struct Position {
  Block* block = nullptr;  // null after a jump or a return: nodes added there are dropped
  // A state that dominates this point, with no side effect since. Guards share it: going back a few
  // instructions further costs nothing, and keeps intermediate values out of states.
  Node* checkpoint = nullptr;
  ShapeFacts shapes;
  std::vector<ConstantTable> tables;
};

// A point that control flows forward to, perhaps with a value.
struct Label {
  std::vector<Position> sources;  // each is an unfinished block
  std::vector<Node*> values;

  bool is_used() const { return !sources.empty(); }
};

// Where control goes if a test fails: to a label, or to the interpreter at the cost of a guess.
struct Otherwise {
  Otherwise(Guess failed) : guess(failed) {}
  Otherwise(Label& target) : label(&target) {}

  Guess guess = Guess::None;
  Label* label = nullptr;
};

class Writer {
 public:
  // The instruction that is being built.
  class Site {
   public:
    virtual Node* state_before_instruction() = 0;
    virtual bool may_guess(Guess guess) const = 0;

   protected:
    ~Site() = default;
  };

  explicit Writer(Compilation& compilation);

  // Nodes.

  Node* make(Op op, Nodes inputs) { return graph_.make_node(op, inputs, origin); }
  Node* make(Op op, ValueKind kind, Nodes inputs) {
    return graph_.make_node(op, kind, inputs, origin);
  }
  // Returns the node, or what it folds to.
  Node* add(Node* node);
  Node* add(Op op, std::initializer_list<Node*> inputs = {}) { return add(make(op, inputs)); }
  template <typename T>
  Node* add(Op op, std::initializer_list<Node*> inputs, T payload) {
    Node* node = make(op, inputs);
    node->set_payload(payload);
    return add(node);
  }
  // For an op that may deoptimize.
  Node* add_checked(Op op, Guess guess, std::initializer_list<Node*> inputs, auto... payload) {
    Node* node = make(op, inputs);
    node->guess = guess;
    (node->set_payload(payload), ...);
    return add(node);
  }
  // Not yet added, since one that may throw needs a state first.
  Node* make_helper_call(const Helper& helper, Nodes inputs, Type type);
  Node* call_helper(const Helper& helper, std::initializer_list<Node*> inputs,
                    Type type = Type::Value) {
    return add(make_helper_call(helper, inputs, type));
  }
  // The type is for where the condition rules out some of the choices' own.
  Node* select(Node* condition, Node* if_true, Node* if_false, Type type = Type::Any);
  // A new node for the value, with a type that holds only from here on.
  Node* alias(Node* value, Type type);
  Node* decompress(Node* reference, Type type);
  // Keeps the checks that the value has passed; see `rely_on`.
  void rely_on(Node* value);

  // Constants. Numbers and booleans are unboxed.

  Node* constant(Value value);
  Node* int32(int32_t number) { return graph_.int32(number); }
  Node* float64(double number) { return graph_.float64(number); }
  Node* word(uint64_t bits) { return graph_.word(bits); }
  Node* boolean(bool truth) { return graph_.boolean(truth); }
  Node* undefined() { return graph_.immediate(Value::undefined()); }
  Node* hole() { return graph_.immediate(Value::hole()); }
  // Also what stands for an exception.
  Node* null_pointer() { return graph_.constant(Representation::Tagged, 0, Type::Any); }
  Node* address(const void* pointer) { return word(reinterpret_cast<uintptr_t>(pointer)); }
  // The cell's `CellRef`, as an int32.
  Node* reference(Cell* cell);

  // Conversions.

  Node* tagged(Node* value);
  Node* expect_int32(Node* value, Guess guess);
  Node* expect_number(Node* value, Guess guess);  // as a Float64
  Node* truthy(Node* value);

  // Tests.

  Node* compare(Comparison comparison, Node* left, Node* right);
  Node* same(Node* left, Node* right) { return add(Op::Same, {tagged(left), tagged(right)}); }
  Node* is_hole(Node* value) { return same(value, hole()); }
  Node* has_tag(Node* value, Tag tag) { return add(Op::HasTag, {tagged(value)}, tag); }
  Node* has_kind(Node* value, KindRange kinds);
  Node* has_shape(Node* value, Shape* shape);
  Node* has_any_flag(Node* cell, uint8_t flags);
  Node* negate(Node* condition) { return add(Op::Not, {condition}); }

  // Guards.

  // The state that the next guard would go back to, which is made now if there is none.
  Node* checkpoint();
  // These carry on if the condition is true, or if it is false, or not at all.
  void require(Node* condition, DeoptReason reason, Otherwise otherwise) {
    check(condition, true, reason, otherwise);
  }
  void forbid(Node* condition, DeoptReason reason, Otherwise otherwise) {
    check(condition, false, reason, otherwise);
  }
  void give_up(DeoptReason reason, Otherwise otherwise);
  // Returns the value, tagged.
  Node* require_kind(Node* value, KindRange kinds, Otherwise otherwise);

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
  // The value had the shape at some time, so it still has if nothing ever leaves that.
  void learn_past_shape(Node* value, Shape* shape);
  void transition(Node* object, Shape* from, Shape* to);

  Position position;
  Origin& origin;
  Site* site = nullptr;

 private:
  void check(Node* condition, bool expected, DeoptReason reason, Otherwise otherwise);
  void claim_known_shape(Node* value, Shape* shape);
  bool assume_stable(Shape* shape);
  Position start_successor(const Position& from);

  Compilation& compilation_;
  Graph& graph_;
  std::map<std::tuple<const void*, unsigned, int8_t>, const Helper*> helpers_;
};

}  // namespace hunch::internal::jit
