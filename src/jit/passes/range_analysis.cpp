// Range analysis. It gives each int32 an interval, from how it was computed and from the
// comparisons that dominate its use, and drops the overflow, sign and bounds checks that the
// intervals settle.
#include <algorithm>
#include <bit>

#include "jit/ir/claims.h"
#include "jit/ir/fold.h"
#include "jit/passes/dominator_walk.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;
  const Node* less_than = nullptr;  // a value that it is known to be less than

  bool fits() const { return low >= INT32_MIN && high <= INT32_MAX; }
  bool contains(int64_t number) const { return low <= number && number <= high; }
};

constexpr Range not_negative = {0, INT32_MAX};

Range range_of_load(MemoryAccess access) {
  int bits = static_cast<int>(size_of(access.type)) * 8;
  if (access.type == MemoryType::Uint8 || access.type == MemoryType::Uint16)
    return {0, (1 << bits) - 1};
  if (access.type == MemoryType::Int8 || access.type == MemoryType::Int16)
    return {-(1 << (bits - 1)), (1 << (bits - 1)) - 1};
  return (access.flags & MemoryAccess::IsLength) != 0 ? not_negative : Range();
}

class RangeAnalysis {
 public:
  explicit RangeAnalysis(Graph& graph) : graph_(graph), defined_(graph.node_count()) {}

  bool run() {
    walk_dominator_tree(
        graph_,
        [&](Block* block) {
          size_t mark = facts_.mark();
          visit(block);
          return mark;
        },
        [&](size_t mark) { facts_.rewind(mark); });
    graph_.apply_replacements();
    return has_settled_test_;
  }

 private:
  Range range_of(const Node* node) const {
    if (node->is_constant()) return {node->int32(), node->int32()};
    Range range = facts_.of(node);
    range.low = std::max(range.low, defined_[node->id].low);
    range.high = std::min(range.high, defined_[node->id].high);
    return range;
  }

  void visit(Block* block) {
    if (Node* branch = branch_into(block))
      learn(branch->inputs[0], block == branch->block->successors[0]);
    ArenaVector<Node*> nodes = graph_.take_nodes(block);
    for (Node* phi : block->phis) {
      if (phi->representation == Representation::Int32) define(phi, range_of_phi(phi));
    }
    for (Node* node : nodes) {
      node->for_each_use([](Node*& input) { input = resolve(input); });
      if (node->op == Op::Guard) {
        bool expected = node->payload<GuardInfo>().expected;
        if (node->inputs[0] == graph_.boolean(expected)) continue;
        learn(node->inputs[0], expected);
      }
      if (node->op == Op::Int32Compare) settle(node);
      if (node->representation != Representation::Int32) {
        graph_.append(block, node);
        continue;
      }
      Range range = range_of_result(node);
      drop_check(node, range);
      graph_.append(block, node);
      if (node->has_trait(MayDeoptimize))
        range = {std::max<int64_t>(range.low, INT32_MIN), std::min<int64_t>(range.high, INT32_MAX)};
      if (range.fits()) define(node, range);
    }
  }

  void define(Node* node, Range range) {
    defined_[node->id] = range;
    claim(node->block, node);
  }

  void claim(Block* block, Node* value) {
    Range range = range_of(value);
    claim_range(graph_, block, value, static_cast<int32_t>(range.low),
                static_cast<int32_t>(range.high));
  }

  Range range_of_phi(const Node* phi) const {
    Range range = range_of(resolve(phi->inputs[0]));
    if (!phi->block->is_loop_header()) {
      for (Node* input : phi->inputs) {
        range = {std::min(range.low, range_of(resolve(input)).low),
                 std::max(range.high, range_of(resolve(input)).high)};
      }
      return range;
    }
    // A counter that cannot wrap around stays on one side of where it started.
    const Node* step = phi->inputs[1];
    bool is_addition = step->op == Op::Int32AddChecked;
    if ((!is_addition && step->op != Op::Int32SubtractChecked) || step->inputs[0] != phi ||
        !step->inputs[1]->is_constant())
      return {};
    bool rises = is_addition == (step->inputs[1]->int32() >= 0);
    return rises ? Range{range.low, INT32_MAX} : Range{INT32_MIN, range.high};
  }

  // Of the exact result, which may not fit.
  Range range_of_result(const Node* node) const {
    if (node->op == Op::Load) return range_of_load(node->payload<MemoryAccess>());
    if (node->op == Op::CharCodeAt) return {0, 0xffff};
    if (node->op == Op::BooleanToInt32) return {0, 1};
    if (node->op == Op::Int32CountLeadingZeros) return {0, 32};
    if (node->op == Op::Uint32ToInt32Checked)
      return range_of(node->inputs[0]).low >= 0 ? range_of(node->inputs[0]) : not_negative;
    if (node->info().inputs != "II") return {};
    Range a = range_of(node->inputs[0]);
    Range b = range_of(node->inputs[1]);
    int shift = static_cast<int>(b.low & 31);
    bool has_fixed_shift = b.low == b.high;
    switch (node->op) {
      case Op::Int32Add:
      case Op::Int32AddChecked:
        return {a.low + b.low, a.high + b.high};
      case Op::Int32Subtract:
      case Op::Int32SubtractChecked:
        return {a.low - b.high, a.high - b.low};
      case Op::Int32Multiply:
      case Op::Int32MultiplyChecked: {
        auto [low, high] =
            std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        return {low, high};
      }
      case Op::Int32Remainder:
      case Op::Int32RemainderChecked:
        if (b.low < 0) return {};
        return {a.low >= 0 ? 0 : -b.high, std::max<int64_t>(b.high - 1, 0)};
      case Op::Int32And:
        if (a.low < 0 && b.low < 0) return {};
        return {0, std::min(a.low >= 0 ? a.high : INT32_MAX, b.low >= 0 ? b.high : INT32_MAX)};
      case Op::Int32Or:
      case Op::Int32Xor:
        if (a.low < 0 || b.low < 0) return {};
        return {0, (int64_t{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1};
      case Op::Int32ShiftLeft:
        return has_fixed_shift ? Range{a.low << shift, a.high << shift} : Range();
      case Op::Uint32ShiftRight:
        if (a.low < 0)
          return has_fixed_shift && shift > 0 ? Range{0, int64_t{UINT32_MAX} >> shift} : Range();
        [[fallthrough]];
      case Op::Int32ShiftRight:
        return has_fixed_shift ? Range{a.low >> shift, a.high >> shift}
                               : Range{std::min<int64_t>(a.low, 0), std::max<int64_t>(a.high, 0)};
      default:
        return {};
    }
  }

  void drop_check(Node* node, Range result) {
    if (!node->has_trait(MayDeoptimize) || node->inputs[0]->representation != Representation::Int32)
      return;
    Node* left = node->inputs[0];
    Node* right = node->inputs.back();
    Range a = range_of(left);
    Range b = range_of(right);
    claim(node->block, left);
    claim(node->block, right);
    auto become = [&](Op op) {
      graph_.change_op(node, op, {left, right});
      node->replacement = fold(graph_, node->block, node);
    };
    if (node->op == Op::Uint32ToInt32Checked && a.low >= 0) node->replacement = left;
    if (node->op == Op::Int32AddChecked && result.fits()) become(Op::Int32Add);
    if (node->op == Op::Int32SubtractChecked && result.fits()) become(Op::Int32Subtract);
    if (node->op == Op::Int32RemainderChecked && a.low >= 0 && b.low > 0) {
      // The back ends multiply by a reciprocal only where the division is signed.
      bool has_reciprocal =
          right->is_constant() && !std::has_single_bit(right->payload<uint32_t>());
      become(has_reciprocal ? Op::Int32Remainder : Op::Uint32Remainder);
    }
    if (node->op == Op::Int32MultiplyChecked) {
      if (!(a.contains(0) && b.low < 0) && !(b.contains(0) && a.low < 0))
        node->set_payload(NegativeZero::Ignore);
      if (result.fits() && node->payload<NegativeZero>() == NegativeZero::Ignore)
        become(Op::Int32Multiply);
    }
  }

  std::optional<bool> outcome_of(const Node* test) const {
    auto comparison = test->payload<Comparison>();
    Range a = range_of(test->inputs[0]);
    Range b = range_of(test->inputs[1]);
    if (is_unsigned(comparison) && (a.low < 0 || b.low < 0)) return std::nullopt;
    if (a.high < b.low || a.less_than == test->inputs[1]) return comparison != Comparison::Equal;
    if (a.low > b.high) return false;
    if (comparison == Comparison::Equal) return std::nullopt;
    if (is_strict(comparison) ? a.low == b.high : a.high == b.low) return !is_strict(comparison);
    return std::nullopt;
  }

  void settle(Node* test) {
    std::optional<bool> outcome = outcome_of(test);
    if (!outcome) return;
    for (Node* input : test->inputs) rely_on(graph_, test->block, input);
    claim_outcome(graph_, test->block, test, *outcome);
    test->replacement = graph_.boolean(*outcome);
    has_settled_test_ = true;
  }

  void learn(const Node* test, bool outcome) {
    if (test->op != Op::Int32Compare) return;
    auto comparison = test->payload<Comparison>();
    Node* left = test->inputs[0];
    Node* right = test->inputs[1];
    if (comparison == Comparison::Equal) return;
    if (is_unsigned(comparison)) {
      if (!outcome || range_of(right).low < 0) return;
      facts_.change(left).low = std::max<int64_t>(range_of(left).low, 0);
    }
    bool is_less = is_strict(comparison) == outcome;
    if (!outcome) std::swap(left, right);
    Range a = range_of(left);
    Range b = range_of(right);
    // Code behind a test that cannot pass may keep any ranges, so long as none is empty.
    if (a.low + is_less > b.high) return;
    facts_.change(left) = {a.low, std::min(a.high, b.high - is_less),
                           is_less ? right : a.less_than};
    facts_.change(right).low = std::max(b.low, a.low + is_less);
  }

  Graph& graph_;
  std::vector<Range> defined_;  // by node: what holds wherever it is used
  ScopedFacts<Range> facts_;
  bool has_settled_test_ = false;
};

}  // namespace

bool narrow_ranges(Graph& graph) { return RangeAnalysis(graph).run(); }

}  // namespace hunch::internal::jit
