// Emits a program from a tree. The analyses in lookahead.cpp then prune its backtracking.
#include "regexp/compiler.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/charged.h"
#include "base/limits.h"
#include "regexp/characters.h"
#include "regexp/lookahead.h"
#include "regexp/parser.h"
#include "regexp/prefix_groups.h"

namespace hunch::internal::regexp {
namespace {

constexpr uint32_t max_unrolled_count = 8;
// Fewer alternatives are as quickly tried in turn.
constexpr size_t fewest_grouped_branches = 8;
constexpr uint32_t longest_grouped_prefix = 32;

struct Context {
  bool is_backward = false;
  // Whether a match can succeed without passing here exactly once. If not, a retry overwrites what
  // a capture here wrote, so its old value need not be kept.
  bool is_conditional = false;

  Context conditional() const { return {is_backward, true}; }
};

// The first alternative that is one class, if no earlier one can match where it does. Else null.
const Node* find_class_to_try_first(const Node& alternation) {
  CodePointSet earlier;
  for (Node* const& alternative : alternation.children.span()) {
    std::span<Node* const> nodes = Branch::of(alternative).nodes;
    if (nodes.empty() || nodes[0]->kind != Node::Kind::Class) return nullptr;
    if (alternative->kind == Node::Kind::Class) {
      earlier.intersect(CodePointSet(alternative->ranges));
      return earlier.ranges().empty() ? alternative : nullptr;
    }
    earlier.add_all(nodes[0]->ranges);
  }
  return nullptr;
}

class Compiler {
 public:
  Compiler(const Tree& tree, Flags flags, Limits& limits, Program& program)
      : tree_(tree), flags_(flags), limits_(limits), program_(program) {}

  const char* run();

 private:
  bool check_limits();
  void compile(const Node& node, Context context);
  void compile_class(const Node& node, Context context);
  void compile_alternation(const Node& node, Context context, const Node* left_out = nullptr);
  // These leave the jumps that must be bound to the end of the alternation. The last falls there.
  void compile_branches(std::span<const Branch> branches, Context context, uint32_t depth,
                        std::vector<uint32_t>& exits);
  void compile_groups(std::span<const PrefixGroup> groups, Context context, uint32_t depth,
                      std::vector<uint32_t>& exits);
  void compile_branch(Branch branch, Context context);
  void compile_sequence(std::span<Node* const> nodes, Context context);
  void compile_capture(const Node& node, Context context);
  void compile_lookaround(const Node& node);
  void compile_repetition(const Node& node, Context context);
  bool try_compile_simple_repetition(const Node& node, Context context);
  void compile_unrolled(const Node& node, Context context);
  bool try_compile_runs_between_others(const Node& node, Context context);
  void compile_iteration(const Node& node, Context context, std::optional<uint32_t> counter);
  uint32_t emit_choice_to_exit(bool is_greedy);
  void emit_code_unit(std::span<const Range> ranges);
  void emit_clear_groups(const Node& node);
  bool is_anchored(const Node& node, Assertion anchor);
  bool needs_code_points(const Node& node) const;
  uint32_t intern(std::span<const Range> ranges);

  uint32_t emit(Instruction instruction) {
    program_.instructions.push_back(instruction);
    return static_cast<uint32_t>(program_.instructions.size() - 1);
  }
  // The address of the next instruction, which from now on may be jumped to.
  uint32_t label() { return last_label_ = static_cast<uint32_t>(program_.instructions.size()); }
  void bind(uint32_t jump) { program_.instructions[jump].target = label(); }
  uint32_t add_registers(uint32_t count) {
    return std::exchange(program_.register_count, program_.register_count + count);
  }

  const Tree& tree_;
  Flags flags_;
  Limits& limits_;
  Program& program_;
  const char* error_ = nullptr;
  uint32_t last_label_ = 0;
  std::map<std::vector<Range>, uint32_t> class_indices_;
  size_t class_bytes_ = 0;
  Charge charge_{limits_};
};

const char* Compiler::run() {
  const Node& root = *tree_.root;
  program_.group_count = tree_.group_count;
  program_.register_count = 2 * tree_.group_count;
  program_.min_length = root.min_length;
  program_.max_length = root.max_length;
  program_.is_unicode = flags_.is_unicode();
  program_.is_single_attempt = flags_.has(Flag::Sticky) || is_anchored(root, Assertion::InputStart);
  program_.is_anchored_at_end = is_anchored(root, Assertion::InputEnd);

  // A back reference could see the stale value of any capture.
  compile(root, {.is_conditional = tree_.has_back_references});
  emit({Op::Match});
  if (error_ != nullptr) return error_;

  add_guards(program_);
  if (!program_.is_single_attempt) {
    find_landmarks(program_);
    if (program_.landmarks.empty()) find_hopeless_units(program_);
    if (!tree_.has_back_references) mark_leading_repeat(program_);
  }
  program_.stack_margin = 1;
  for (const Instruction& each : program_.instructions) program_.stack_margin += each.entry_size();
  if (program_.stack_margin > 4 * Program::max_instructions) return too_large_message;
  return nullptr;
}

bool Compiler::is_anchored(const Node& node, Assertion anchor) {
  if (limits_.is_stack_exhausted()) return false;
  bool is_start = anchor == Assertion::InputStart;
  auto check = [&](const Node* child) { return is_anchored(*child, anchor); };
  switch (node.kind) {
    case Node::Kind::Assertion:
      return node.assertion == anchor;
    case Node::Kind::Sequence:
      for (uint32_t i = 0; i < node.children.size(); i++) {
        const Node* child = node.children[is_start ? i : node.children.size() - 1 - i];
        if (check(child)) return true;
        if (child->max_length != 0) break;
      }
      return false;
    case Node::Kind::Repetition:
      return node.min_count > 0 && check(&node.body());
    case Node::Kind::Lookaround:
      return !node.is_negative && check(&node.body()) &&
             (node.body().max_length == 0 || (is_start && !node.looks_behind));
    case Node::Kind::Alternation:
    case Node::Kind::Capture:
      return std::ranges::all_of(node.children, check);
    default:
      return false;
  }
}

bool Compiler::check_limits() {
  if (limits_.is_stack_exhausted()) error_ = too_deep_message;
  if (program_.instructions.size() > Program::max_instructions) error_ = too_large_message;
  // With the tables that the passes after this one make, which cannot be stopped.
  constexpr size_t bytes_per_instruction = sizeof(Instruction) + 48;
  charge_.set(program_.instructions.capacity() * bytes_per_instruction + class_bytes_);
  if (limits_.should_stop()) error_ = interrupted_message;
  return error_ == nullptr;
}

void Compiler::compile(const Node& node, Context context) {
  if (!check_limits()) return;
  switch (node.kind) {
    case Node::Kind::Class:
      return compile_class(node, context);
    case Node::Kind::Sequence:
      return compile_sequence(node.children.span(), context);
    case Node::Kind::Alternation:
      return compile_alternation(node, context);
    case Node::Kind::Repetition:
      return compile_repetition(node, context);
    case Node::Kind::Capture:
      return compile_capture(node, context);
    case Node::Kind::Lookaround:
      return compile_lookaround(node);
    case Node::Kind::BackReference:
      emit({.op = Op::BackReference,
            .reads_code_points = flags_.is_unicode(),
            .is_backward = context.is_backward,
            .case_mode = node.case_mode,
            .operand = node.group});
      return;
    case Node::Kind::Assertion:
      emit({.op = Op::Assert, .assertion = node.assertion, .case_mode = node.case_mode});
      return;
  }
}

bool Compiler::needs_code_points(const Node& node) const {
  return flags_.is_unicode() && node.has_surrogates_or_pairs();
}

uint32_t Compiler::intern(std::span<const Range> ranges) {
  auto [entry, is_new] = class_indices_.try_emplace(std::vector(ranges.begin(), ranges.end()),
                                                    static_cast<uint32_t>(program_.classes.size()));
  if (is_new) {
    program_.classes.push_back(CharacterClass::from(ranges));
    class_bytes_ += 2 * (sizeof(CharacterClass) + ranges.size_bytes());  // with the index
  }
  return entry->second;
}

void Compiler::emit_code_unit(std::span<const Range> ranges) {
  std::vector<Instruction>& code = program_.instructions;
  if (last_label_ == code.size() || code.back().op != Op::Text) {
    emit({.op = Op::Text, .operand = static_cast<uint32_t>(program_.text.size())});
  }
  code.back().count++;
  program_.text.push_back(intern(ranges));
}

void Compiler::compile_class(const Node& node, Context context) {
  bool reads_code_points = needs_code_points(node);
  if (context.is_backward) {
    emit({.op = Op::CharacterBehind,
          .reads_code_points = reads_code_points,
          .operand = intern(node.ranges)});
  } else if (!reads_code_points) {
    emit_code_unit(node.ranges);
  } else if (node.has_one_lead()) {
    char32_t lead = U16_LEAD(node.ranges[0].first);
    emit_code_unit({{{lead, lead}}});
    std::vector<Range> trails;
    for (Range range : node.ranges)
      trails.push_back({U16_TRAIL(range.first), U16_TRAIL(range.last)});
    emit_code_unit(trails);
  } else {
    emit({.op = Op::CodePoint, .reads_code_points = true, .operand = intern(node.ranges)});
  }
}

void Compiler::compile_sequence(std::span<Node* const> nodes, Context context) {
  for (size_t i = 0; i < nodes.size(); i++) {
    compile(*nodes[context.is_backward ? nodes.size() - 1 - i : i], context);
  }
}

void Compiler::compile_alternation(const Node& node, Context context, const Node* left_out) {
  std::vector<Branch> branches;
  for (Node* const& alternative : node.children.span()) {
    if (alternative != left_out) branches.push_back(Branch::of(alternative));
  }
  std::vector<uint32_t> exits;
  compile_branches(branches, context.conditional(), 0, exits);
  for (uint32_t exit : exits) bind(exit);
}

void Compiler::compile_branches(std::span<const Branch> branches, Context context, uint32_t depth,
                                std::vector<uint32_t>& exits) {
  bool may_group = !context.is_backward && branches.size() >= fewest_grouped_branches &&
                   depth < longest_grouped_prefix;
  Charge scratch(limits_, branches.size() * scratch_bytes_per_branch);
  while (check_limits()) {
    std::vector<PrefixGroup> groups;
    if (may_group) groups = take_prefix_groups(branches, flags_.is_unicode());
    Branch single;
    if (groups.empty()) single = std::exchange(branches, branches.subspan(1))[0];

    uint32_t split = branches.empty() ? 0 : emit({.op = Op::Split, .pushes = true});
    if (groups.empty()) {
      compile_branch(single, context);
    } else {
      compile_groups(groups, context, depth, exits);
    }
    if (branches.empty()) return;
    exits.push_back(emit({Op::Jump}));
    bind(split);
  }
}

// A binary search for the one group that can match, which leaves nothing to backtrack to.
void Compiler::compile_groups(std::span<const PrefixGroup> groups, Context context, uint32_t depth,
                              std::vector<uint32_t>& exits) {
  while (groups.size() > 1) {
    std::span<const PrefixGroup> lower = groups.first(groups.size() / 2);
    groups = groups.subspan(lower.size());
    Guard guard = {intern(units_that_separate(lower, groups).ranges()), false};
    uint32_t split = emit({.op = Op::Split, .guard = guard});
    compile_groups(lower, context, depth, exits);
    exits.push_back(emit({Op::Jump}));
    bind(split);
  }
  emit_code_unit(groups[0].units);
  compile_branches(groups[0].rests, context, depth + 1, exits);
}

void Compiler::compile_branch(Branch branch, Context context) {
  if (branch.is_past_lead) {
    char32_t trail = U16_TRAIL(branch.nodes[0]->ranges[0].first);
    emit_code_unit({{{trail, trail}}});
  }
  compile_sequence(branch.nodes.subspan(branch.is_past_lead ? 1 : 0), context);
}

void Compiler::compile_capture(const Node& node, Context context) {
  uint32_t first = 2 * node.group + (context.is_backward ? 1 : 0);
  emit({.op = Op::SavePosition, .pushes = context.is_conditional, .operand = first});
  compile(node.body(), context);
  emit({.op = Op::SavePosition, .pushes = context.is_conditional, .operand = first ^ 1});
}

void Compiler::emit_clear_groups(const Node& node) {
  if (node.group_count == 0) return;
  emit({.op = Op::Clear,
        .pushes = true,
        .operand = 2 * node.first_group,
        .count = 2 * node.group_count});
}

void Compiler::compile_lookaround(const Node& node) {
  // Leaving drops the entries that would undo the body's captures, so one entry here does it.
  emit_clear_groups(node);
  uint32_t enter = emit({.op = Op::EnterLookaround, .operand = add_registers(2)});
  uint32_t split = node.is_negative ? emit({.op = Op::Split, .pushes = true}) : 0;
  compile(node.body(), {.is_backward = node.looks_behind, .is_conditional = true});
  emit({.op = node.is_negative ? Op::RejectLookaround : Op::AcceptLookaround,
        .operand = program_.instructions[enter].operand,
        .target = enter});
  bind(enter);
  if (node.is_negative) bind(split);
}

bool Compiler::try_compile_simple_repetition(const Node& node, Context context) {
  const Node& body = node.body();
  if (body.kind != Node::Kind::Class) return false;
  bool is_exact = node.min_count == node.max_count;
  // A `Repeat` counts code units.
  bool reads_code_points = needs_code_points(body);
  bool can_repeat = !context.is_backward && (node.is_greedy || is_exact) &&
                    (!reads_code_points || (node.min_count <= 1 && node.max_count == unbounded));
  if (node.max_count <= max_unrolled_count && (is_exact || !can_repeat)) {
    compile_unrolled(node, context);
    return true;
  }
  if (!can_repeat) return false;

  emit({.op = Op::Repeat,
        .pushes = !is_exact,
        .reads_code_points = reads_code_points,
        .operand = intern(body.ranges),
        .count = node.min_count,
        .max_count = node.max_count});
  return true;
}

// Of a class, and without a counter.
void Compiler::compile_unrolled(const Node& node, Context context) {
  std::vector<uint32_t> to_exit;
  for (uint32_t i = 0; i < node.max_count; i++) {
    if (i >= node.min_count) to_exit.push_back(emit_choice_to_exit(node.is_greedy));
    compile_class(node.body(), context);
  }
  for (uint32_t jump : to_exit) bind(jump);
}

// Makes /(?:\\.|[^"\\])*/ into /[^"\\]*(?:\\.[^"\\]*)*/, which tries the same ways in the same
// order.
bool Compiler::try_compile_runs_between_others(const Node& node, Context context) {
  const Node& body = node.body();
  if (body.kind != Node::Kind::Alternation || !node.is_greedy || node.min_count != 0 ||
      node.max_count != unbounded || node.group_count != 0 || body.min_length == 0 ||
      context.is_backward) {
    return false;
  }
  const Node* run = find_class_to_try_first(body);
  if (run == nullptr) return false;
  uint32_t head = label();
  emit({.op = Op::Repeat,
        .pushes = true,
        .reads_code_points = needs_code_points(*run),
        .operand = intern(run->ranges),
        .max_count = unbounded});
  uint32_t exit = emit_choice_to_exit(true);
  compile_alternation(body, context, run);
  emit({.op = Op::Loop, .target = head});
  bind(exit);
  return true;
}

// Returns the instruction that must be bound to the loop's exit.
uint32_t Compiler::emit_choice_to_exit(bool is_greedy) {
  uint32_t split = emit({.op = Op::Split, .pushes = true});
  if (is_greedy) return split;
  uint32_t exit = emit({Op::Jump});
  bind(split);
  return exit;
}

void Compiler::compile_repetition(const Node& node, Context context) {
  if (node.max_count == 0 || try_compile_simple_repetition(node, context)) return;
  if (node.min_count == 1 && node.max_count == 1) return compile(node.body(), context);
  if (try_compile_runs_between_others(node, context)) return;

  bool repeats = node.max_count > 1;
  bool is_bounded = repeats && node.max_count != unbounded;
  std::optional<uint32_t> counter;
  if (is_bounded || node.min_count > 1 || (node.min_count == 1 && node.body().min_length == 0)) {
    counter = add_registers(1);
    emit({.op = Op::Clear, .pushes = true, .operand = *counter, .count = 1});
  }
  std::vector<uint32_t> to_body;
  std::vector<uint32_t> to_exit;
  if (!counter && node.min_count == 1) to_body.push_back(emit({Op::Jump}));

  uint32_t head = label();
  // From here to the next `Loop`, the counter is the number of finished iterations.
  if (counter) emit({.op = Op::Increment, .pushes = true, .operand = *counter});
  if (counter && node.min_count > 0) {
    to_body.push_back(emit({.op = Op::JumpIfBelow, .operand = *counter, .count = node.min_count}));
  }
  if (is_bounded) {
    uint32_t below = emit({.op = Op::JumpIfBelow, .operand = *counter, .count = node.max_count});
    to_exit.push_back(emit({Op::Jump}));
    bind(below);
  }
  if (!counter && repeats && !node.is_greedy && !context.is_backward &&
      node.body().kind == Node::Kind::Class && !needs_code_points(node.body())) {
    emit(
        {.op = Op::Repeat, .leads_lazy_loop = true, .operand = intern({}), .max_count = unbounded});
  }
  to_exit.push_back(emit_choice_to_exit(node.is_greedy));
  for (uint32_t jump : to_body) bind(jump);
  compile_iteration(node, context.conditional(), counter);
  if (repeats) emit({.op = Op::Loop, .target = head});
  for (uint32_t jump : to_exit) bind(jump);
}

void Compiler::compile_iteration(const Node& node, Context context,
                                 std::optional<uint32_t> counter) {
  const Node& body = node.body();
  bool overwrites_its_groups =
      body.kind == Node::Kind::Capture && node.group_count == 1 && !tree_.has_back_references;
  if (node.max_count > 1 && !overwrites_its_groups) emit_clear_groups(node);
  if (body.min_length > 0) return compile(body, context);

  // An iteration that is not required must consume something.
  uint32_t start = add_registers(1);
  emit({.op = Op::SavePosition, .pushes = true, .operand = start});
  compile(body, context);
  std::optional<uint32_t> is_required;
  if (node.min_count > 0) {
    is_required = emit({.op = Op::JumpIfBelow, .operand = *counter, .count = node.min_count});
  }
  emit({.op = Op::RequireProgress, .operand = start});
  if (is_required) bind(*is_required);
}

}  // namespace

const char* compile_program(const Tree& tree, Flags flags, Limits& limits, Program& program) {
  return Compiler(tree, flags, limits, program).run();
}

}  // namespace hunch::internal::regexp
