// Compiles random graphs, and compares what their code computes with a plain evaluation. They have
// more live values than registers, nested loops, cold blocks, switches and calls.
#include "jit/backend/backend.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "hunch/options.hpp"
#include "jit/ir/control_flow.h"
#include "runtime/frames/compiled_code.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::jit {
namespace {

constexpr uint32_t parameter_count = 4;

int32_t mix(int32_t a, double b, int32_t c, int32_t d, int32_t e, int32_t f, int32_t g, int32_t h) {
  uint32_t hash = double_to_int32(b);
  for (uint32_t part : {a, c, d, e, f, g, h}) hash = hash * 31 + part;
  return static_cast<int32_t>(hash);
}
const Helper mix_helper = {
    "mix", reinterpret_cast<const void*>(&mix), Representation::Int32, Pure, no_heaps, no_heaps,
    false};

class RandomGraph {
 public:
  RandomGraph(Graph& graph, uint32_t seed) : graph_(graph), random_(seed) {}

  void build() {
    graph_.is_loop_entry = true;
    graph_.functions = {graph_.arena.make<InlinedFunction>()};
    graph_.blocks = {block_ = graph_.make_block()};
    for (uint32_t i = 0; i < parameter_count; i++) {
      variables_.push_back(add(Op::UnboxInt32, {add(Op::Parameter, {}, i)}));
    }
    for (uint32_t i = pick(20); i > 0; i--) variables_.push_back(integer_expression());
    integer_count_ = variables_.size();
    for (uint32_t i = pick(20) + 1; i > 0; i--) {
      variables_.push_back(add(Op::Int32ToFloat64, {integer()}));
    }
    statements(4);
    Node* hash = graph_.int32(0);
    for (Node* value : variables_) {
      if (pick(4) == 0) continue;
      if (value->representation == Representation::Float64)
        value = add(Op::TruncateFloat64, {value});
      hash = add(Op::Int32Add, {add(Op::Int32Multiply, {hash, graph_.int32(33)}), value});
    }
    add(Op::Return, {add(Op::BoxInt32, {hash})});
    analyze_control_flow(graph_);
  }

 private:
  uint32_t pick(size_t count) { return random_() % count; }
  template <typename T>
  T pick_from(std::initializer_list<T> choices) {
    return choices.begin()[pick(choices.size())];
  }

  Node* add(Op op, std::initializer_list<Node*> inputs, auto... payload) {
    bool is_declared = info_of(op).result.source == ResultInfo::Source::Node;
    ValueKind kind = {op == Op::Parameter ? Representation::Tagged : Representation::Int32,
                      Type::Any};
    Node* node = is_declared ? graph_.make_node(op, kind, inputs) : graph_.make_node(op, inputs);
    (node->set_payload(payload), ...);
    graph_.append(block_, node);
    return node;
  }
  Node* integer() {
    if (pick(5) != 0) return variables_[pick(integer_count_)];
    return graph_.int32(pick_from({0, 1, -1, 2, 7, 8, 255, 1000, INT32_MAX, INT32_MIN}));
  }
  Node* floating() {
    if (pick(5) == 0) return graph_.float64(pick_from({0.0, -0.0, 0.5, -2.5, 1e30}));
    return variables_[integer_count_ + pick(variables_.size() - integer_count_)];
  }
  Node* condition() {
    bool has_floats = variables_.size() > integer_count_;
    if (pick(6) == 0) return add(Op::Not, {condition()});
    if (pick(3) == 0) return add(Op::Int32AnyBits, {integer(), integer()});
    if (has_floats && pick(3) == 0) {
      return add(Op::Float64Compare, {floating(), floating()}, Comparison(pick(3)));
    }
    return add(Op::Int32Compare, {integer(), integer()}, Comparison(pick(5)));
  }
  Node* integer_expression() {
    using enum Op;
    return add(pick_from({Int32Add, Int32Add, Int32Subtract, Int32Subtract, Int32Xor, Int32Xor,
                          Int32Multiply, Int32Divide, Int32Remainder, Uint32Divide, Uint32Remainder,
                          Int32And, Int32Or, Int32ShiftLeft, Int32ShiftRight, Uint32ShiftRight}),
               {integer(), integer()});
  }
  Node* other_integer_expression() {
    switch (pick(6)) {
      case 0:
        return integer();
      case 1:
        return add(Op::TruncateFloat64, {floating()});
      case 2:
        return add(Op::BooleanToInt32, {condition()});
      case 3:
        return add(Op::Int32CountLeadingZeros, {integer()});
      default:
        break;
    }
    return pick(2) == 0 ? add(Op::Select, {condition(), integer(), integer()})
                        : add(Op::CallHelper,
                              {integer(), floating(), integer(), integer(), integer(), integer(),
                               integer(), integer()},
                              &mix_helper);
  }
  Node* float_expression() {
    using enum Op;
    switch (pick(8)) {
      case 0:
        return floating();
      case 1:
        return add(pick_from({Int32ToFloat64, Uint32ToFloat64}), {integer()});
      case 2:
        return add(pick_from({Float64Negate, Float64Absolute}), {floating()});
      case 3:
        return add(Float64Round, {floating()}, Rounding::HalfUp);
      default:
        return add(pick_from({Float64Add, Float64Subtract, Float64Multiply, Float64Divide,
                              Float64Minimum, Float64Maximum}),
                   {floating(), floating()});
    }
  }

  void statements(int depth) {
    for (uint32_t count = pick(8); count > 0; count--) {
      uint32_t choice = pick(depth > 0 ? 10 : 7);
      uint32_t target = pick(variables_.size());
      if (choice == 9) {
        loop(depth - 1);
      } else if (choice >= 7) {
        fork(depth - 1);
      } else if (target >= integer_count_) {
        variables_[target] = float_expression();
      } else {
        variables_[target] = choice < 2 ? other_integer_expression() : integer_expression();
      }
    }
  }

  Block* successor_of(Block* block) {
    Block* successor = graph_.make_block();
    graph_.connect(block, successor);
    return successor;
  }
  void jump(Block* target) {
    add(Op::Jump, {});
    graph_.connect(block_, target);
  }
  std::vector<Node*> make_phis(Block* block) {
    std::vector<Node*> phis;
    for (Node* value : variables_) {
      phis.push_back(pick(2) == 0 ? nullptr : graph_.make_phi(block, value->representation));
    }
    return phis;
  }
  void feed(const std::vector<Node*>& phis) {
    for (size_t i = 0; i < phis.size(); i++) {
      if (phis[i] != nullptr) phis[i]->inputs.push_back(graph_.arena, variables_[i]);
    }
  }
  void adopt(const std::vector<Node*>& phis) {
    for (size_t i = 0; i < phis.size(); i++) {
      if (phis[i] != nullptr) variables_[i] = phis[i];
    }
  }

  void fork(int depth) {
    uint32_t ways = pick(3) == 0 ? 4 : 2;
    if (ways == 2) {
      add(Op::Branch, {condition()});
    } else {
      static constexpr SwitchCases::Case cases[] = {
          {INT32_MIN, -99, 1}, {0, 0, 2}, {1, 6, 3}, {8, 8, 1}, {5000, INT32_MAX, 2}};
      auto some = std::span<const SwitchCases::Case>(cases).subspan(pick(3), pick(4));
      add(Op::Switch, {integer()}, graph_.arena.make<SwitchCases>(graph_.arena.copy(some)));
    }
    Block* start = block_;
    Block* merge = graph_.make_block();
    std::vector<Node*> phis = make_phis(merge);
    std::vector<Node*> before = variables_;
    for (uint32_t i = 0; i < ways; i++) {
      block_ = successor_of(start);
      block_->is_cold = pick(4) == 0;
      statements(depth);
      feed(phis);
      jump(merge);
      variables_ = before;
    }
    block_ = merge;
    adopt(phis);
  }

  void loop(int depth) {
    Block* header = graph_.make_block();
    std::vector<Node*> phis = make_phis(header);
    Node* counter = graph_.make_phi(header, Representation::Int32);
    counter->inputs.push_back(graph_.arena, graph_.int32(0));
    feed(phis);
    jump(header);
    block_ = header;
    adopt(phis);
    statements(depth);
    add(Op::Branch, {add(Op::Int32Compare, {counter, graph_.int32(3)}, Comparison::Less)});
    Block* exit_test = block_;
    std::vector<Node*> at_exit = variables_;
    block_ = successor_of(exit_test);
    statements(depth);
    counter->inputs.push_back(graph_.arena, add(Op::Int32Add, {counter, graph_.int32(1)}));
    feed(phis);
    add(Op::Poll, {});
    jump(header);
    block_ = successor_of(exit_test);
    variables_ = at_exit;
  }

  Graph& graph_;
  std::mt19937 random_;
  Block* block_ = nullptr;
  std::vector<Node*> variables_;  // the integers, then the doubles
  size_t integer_count_ = parameter_count;
};

// Holds every value as a double.
class Evaluator {
 public:
  Evaluator(const Graph& graph, const Value* parameters)
      : graph_(graph), parameters_(parameters), values_(graph.node_count()) {}

  int32_t run() {
    for (const Block* block = graph_.blocks[0];;) {
      for (const Node* node : block->nodes) values_[node->id] = evaluate(node);
      double last = value_of(block->terminator());
      if (block->successors.empty()) return static_cast<int32_t>(last);
      const Block* next = block->successors[static_cast<size_t>(last)];
      std::vector<double> arriving;
      for (const Node* phi : next->phis) {
        arriving.push_back(value_of(phi->inputs[next->predecessor_index(block)]));
      }
      for (uint32_t i = 0; i < arriving.size(); i++) values_[next->phis[i]->id] = arriving[i];
      block = next;
    }
  }

 private:
  double value_of(const Node* node) const {
    if (!node->is_constant()) return values_[node->id];
    return node->representation == Representation::Float64 ? node->float64() : node->int32();
  }

  double evaluate(const Node* node) const {
    auto input = [&](size_t i) { return i < node->inputs.size() ? value_of(node->inputs[i]) : 0; };
    auto whole = [&](size_t i) { return double_to_int32(input(i)); };
    auto wrap = [](uint32_t bits) { return static_cast<int32_t>(bits); };
    double x = input(0);
    double y = input(1);
    uint32_t a = whole(0);
    uint32_t b = whole(1);
    switch (node->op) {
      case Op::Parameter:
        return parameters_[node->payload<uint32_t>()].as_int32();
      case Op::Select:
        return x != 0 ? y : input(2);
      case Op::Uint32ToFloat64:
        return a;
      case Op::TruncateFloat64:
        return wrap(a);
      case Op::Int32Add:
        return wrap(a + b);
      case Op::Int32Subtract:
        return wrap(a - b);
      case Op::Int32Multiply:
        return wrap(a * b);
      case Op::Int32Divide:
        return double_to_int32(x / y);
      case Op::Int32Remainder:
        return double_to_int32(std::fmod(x, y));
      case Op::Uint32Divide:
        return b == 0 ? 0 : wrap(a / b);
      case Op::Uint32Remainder:
        return b == 0 ? 0 : wrap(a % b);
      case Op::Int32And:
        return wrap(a & b);
      case Op::Int32Or:
        return wrap(a | b);
      case Op::Int32Xor:
        return wrap(a ^ b);
      case Op::Int32ShiftLeft:
        return wrap(a << b % 32);
      case Op::Int32ShiftRight:
        return wrap(a) >> b % 32;
      case Op::Uint32ShiftRight:
        return wrap(a >> b % 32);
      case Op::Int32CountLeadingZeros:
        return std::countl_zero(a);
      case Op::Float64Add:
        return x + y;
      case Op::Float64Subtract:
        return x - y;
      case Op::Float64Multiply:
        return x * y;
      case Op::Float64Divide:
        return x / y;
      case Op::Float64Minimum:
        return minimum(x, y);
      case Op::Float64Maximum:
        return -minimum(-x, -y);
      case Op::Float64Negate:
        return -x;
      case Op::Float64Absolute:
        return std::fabs(x);
      case Op::Float64Round:
        return std::copysign(x - std::floor(x) >= 0.5 ? std::ceil(x) : std::floor(x), x);
      case Op::Int32Compare:
      case Op::Float64Compare:
        return std::array{x == y, x < y, x <= y, a < b, a <= b}[node->payload<uint8_t>()];
      case Op::Int32AnyBits:
        return (a & b) != 0;
      case Op::Not:
      case Op::Branch:
        return x == 0;
      case Op::CallHelper:
        return mix(whole(0), y, whole(2), whole(3), whole(4), whole(5), whole(6), whole(7));
      case Op::Switch:
        for (auto [low, high, successor] : node->pointed_payload<SwitchCases>().cases) {
          if (low <= x && x <= high) return successor;
        }
        return 0;
      default:
        return x;
    }
  }

  static double minimum(double x, double y) {
    if (std::isnan(x) || std::isnan(y)) return x + y;
    return x < y || (x == y && std::signbit(x)) ? x : y;
  }

  const Graph& graph_;
  const Value* parameters_;
  std::vector<double> values_;
};

class NoDeoptimization : public DeoptListener {
  void on_still_hot(CompiledCode*, Function*) override { FAIL(); }
  void on_deoptimized(CompiledCode*, FunctionCode*, uint32_t, DeoptReason, Guess) override {
    FAIL();
  }
};

TEST(Backend, RandomGraphsComputeWhatTheyMean) {
  std::unique_ptr<Runtime, void (*)(Runtime*)> runtime(Runtime::create({.jit = Jit::Off}),
                                                       Runtime::destroy);
  NoDeoptimization listener;
  std::unique_ptr<Backend> backend = Backend::create(*runtime, listener);
  if (backend == nullptr) GTEST_SKIP();
  Heap::DeferCollection no_stack_is_known(runtime->heap);

  for (uint32_t seed = 0; seed < 200; seed++) {
    Graph graph(runtime->limits());
    RandomGraph(graph, seed).build();
    CompiledCode* code = backend->install(*backend->generate(graph), nullptr, {});
    for (int32_t scale : {1, -7, 123'456'789}) {
      struct {
        Frame frame = {};
        Value parameters[parameter_count];
      } entry;
      for (uint32_t i = 0; i < parameter_count; i++) {
        entry.parameters[i] = Value::int32(static_cast<int32_t>(scale * (i + seed)));
      }
      Value result = backend->enter_loop(code, &entry.frame, parameter_count).result.value();
      ASSERT_EQ(result.bits(), Value::int32(Evaluator(graph, entry.parameters).run()).bits())
          << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace hunch::internal::jit
