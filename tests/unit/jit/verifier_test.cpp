// The verifier finds what breaks the rules of the graph, and a fold records what it relied on.
#include "jit/ir/verifier.h"

#include <gtest/gtest.h>

#include "base/limits.h"
#include "jit/ir/control_flow.h"
#include "jit/ir/fold.h"

namespace hunch::internal::jit {
namespace {

// A branch on a parameter, whose two arms merge and return.
class Diamond : public testing::Test {
 protected:
  Diamond() {
    graph.blocks = {entry};
    parameter =
        add(entry, graph.make_node(Op::Parameter, {Representation::Tagged, Type::Value}, {}));
    add(entry, graph.make_node(Op::Branch, {add(entry, graph.make_node(Op::Truthy, {parameter}))}));
    for (Block* arm : {left, right}) {
      graph.connect(entry, arm);
      add(arm, graph.make_node(Op::Jump, {}));
      graph.connect(arm, merge);
    }
    phi = graph.make_phi(merge, Representation::Tagged);
    for (Value value : {Value::null(), Value::undefined()})
      phi->inputs.push_back(graph.arena, graph.immediate(value));
    graph.join_input_types(phi);
    add(merge, graph.make_node(Op::Return, {phi}));
    analyze_control_flow(graph);
  }

  Node* add(Block* block, Node* node) {
    graph.place(block, node);
    return node;
  }
  bool has_fault(std::string_view words) {
    return find_fault(graph).value_or("").find(words) != std::string::npos;
  }

  Limits limits;
  Graph graph{limits};
  Block* entry = graph.make_block();
  Block* left = graph.make_block();
  Block* right = graph.make_block();
  Block* merge = graph.make_block();
  Node* parameter;
  Node* phi;
};

TEST_F(Diamond, HasNoFault) {
  EXPECT_EQ(find_fault(graph), std::nullopt);
  EXPECT_EQ(phi->type(), Type::Nullish);
}

TEST_F(Diamond, APhiMustCoverItsInputs) {
  phi->inputs[0] = parameter;
  EXPECT_TRUE(has_fault("outside its type"));
  graph.infer_phi_types();
  EXPECT_EQ(find_fault(graph), std::nullopt);
}

TEST_F(Diamond, ATypeMustBeThatOfTheRow) {
  Node* box = add(left, graph.make_node(Op::BoxInt32, {graph.int32(1)}));
  box->op = Op::BoxFloat64;
  box->inputs[0] = graph.float64(0.5);
  EXPECT_TRUE(has_fault("another type than its row"));
}

TEST_F(Diamond, ADefinitionMustDominateItsUse) {
  merge->terminator()->inputs[0] = add(left, graph.make_node(Op::BoxInt32, {graph.int32(1)}));
  EXPECT_TRUE(has_fault("does not dominate"));
}

TEST_F(Diamond, ACheckMustNameItsGuess) {
  InlinedFunction function = {};
  Node* state = add(left, graph.make_node(Op::FrameState, {}));
  state->set_payload(graph.arena.make<ResumePoint>(ResumePoint{&function}));
  Node* sum = add(left, graph.make_node(Op::Int32AddChecked, {graph.int32(1), graph.int32(2)}));
  sum->state = state;
  EXPECT_TRUE(has_fault("no name"));
  sum->guess = Guess::Int32Arithmetic;
  EXPECT_EQ(find_fault(graph), std::nullopt);
}

TEST_F(Diamond, AFoldReliesOnWhatItLooksAtAndNotOnWhatItHandsOn) {
  Node* number = add(left, graph.make_node(Op::UnboxInt32, {parameter}));
  Node* truth = add(left, graph.make_node(Op::UnboxBoolean, {parameter}));
  size_t size = left->nodes.size();
  EXPECT_EQ(fold(graph, left, graph.make_node(Op::BoxBoolean, {truth})), parameter);
  EXPECT_EQ(fold(graph, left, graph.make_node(Op::Int32Add, {number, graph.int32(0)})), number);
  EXPECT_EQ(left->nodes.size(), size);

  EXPECT_EQ(fold(graph, left, graph.make_node(Op::Int32Compare, {number, number})),
            graph.boolean(true));
  const Node* last = left->nodes[left->nodes.size() - 2];
  EXPECT_EQ(last->op, Op::Rely);
  EXPECT_EQ(last->inputs[0], number);
}

}  // namespace
}  // namespace hunch::internal::jit
