// The walk over the bytecode, and how registers flow between instructions.
//
// Instructions are built in order of offset. An entry into the middle of a loop nest needs no
// special case: the back edge of a loop that was never opened is just an edge to its start, from
// which the whole loop is then built. The graph stays reducible, with the rest of that first
// iteration peeled.
#include "jit/build/builder.h"

#include <ranges>

#include "hunch/options.hpp"
#include "jit/ir/control_flow.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

using bytecode::Operand;
using bytecode::Register;

namespace {

// An instruction takes its generic form once this many guesses about it have been wrong.
constexpr uint32_t max_failures = 4;
constexpr uint32_t max_breakages = 8;
// Code that has never run is compiled after all, once a function has been thrown away this often.
constexpr uint32_t max_discards_for_pruning = 16;

bool is_conditional_jump(const bytecode::Instruction& instruction) {
  return instruction.has_target() && instruction.falls_through();
}

bool has_sense(const bytecode::Instruction& instruction) {
  return std::ranges::count(instruction.info().operands, Operand::Sense) != 0;
}

}  // namespace

void build_graph(Compilation& compilation) {
  Heap::DeferCollection no_collection(compilation.runtime.heap);
  Graph& graph = compilation.graph;
  FunctionCode* code = compilation.code;
  graph.is_loop_entry = compilation.loop_offset.has_value();
  graph.parameter_count = code->parameter_count;
  graph.reads_actual_arguments = code->bytecode()->reads_actual_arguments;
  graph.realm = CellRef<Realm>(code->realm).bits();
  graph.stress_deopt = compilation.runtime.options().stress_deopt;

  CellRef<Realm> outer_realm = std::exchange(compilation.runtime.current_realm, code->realm);
  BuildContext context(compilation);
  Builder(context, code, nullptr).build_outermost();
  History::of(code).inlined_size = context.inlined_size;
  compilation.runtime.current_realm = outer_realm;
  analyze_control_flow(graph);
}

const bytecode::Liveness& BuildContext::liveness_of(FunctionCode* code) {
  return liveness.try_emplace(code, arena, *code->bytecode()).first->second;
}

Builder::Builder(BuildContext& context, FunctionCode* code, Builder* caller)
    : context_(context),
      compilation_(context.compilation),
      runtime_(compilation_.runtime),
      writer_(context.writer),
      code_(code),
      bytecode_(*code->bytecode()),
      liveness_(context.liveness_of(code)),
      history_(History::of(code)),
      caller_(caller),
      instruction_(bytecode_.at(0)),
      registers_(bytecode_.register_count, writer_.undefined()) {
  Graph& graph = compilation_.graph;
  function_ = graph.arena.make<InlinedFunction>(
      InlinedFunction{.code = code,
                      .caller = caller ? caller->function_ : nullptr,
                      .call_offset = caller ? caller->instruction_.offset() : 0,
                      .index = static_cast<uint32_t>(graph.functions.size())});
  graph.functions.push_back(function_);
  compilation_.keep(code);
}

void Builder::build_outermost() {
  uint32_t start = compilation_.loop_offset.value_or(0);
  uint32_t passed_count = compilation_.loop_offset
                              ? bytecode_.register_count
                              : bytecode::first_parameter_register + bytecode_.parameter_count;
  liveness_.live_before(start).for_each([&](uint32_t index) {
    if (index >= passed_count || index == bytecode::scope_register) return;
    registers_[index] = writer_.add(Op::Parameter, {}, index);
    if (!compilation_.loop_offset) registers_[index]->type = Type::Value | Type::Hole;
  });
  Node* callee = registers_[bytecode::callee_register];
  callee->type = Type::Callable;
  if (has(Feature::ConstantBindings) && compilation_.assume(code_->watch_one_closure())) {
    callee = writer_.constant(compilation_.function);
  }
  enter_with_callee(callee);
  build_from(start);
}

void Builder::enter_with_callee(Node* callee) {
  Node* scope = knowledge(callee).scope;
  if (auto* function = constant_as<Function>(callee)) scope = writer_.constant(function->scope);
  if (scope == nullptr)
    scope = writer_.load(callee, field::function_scope, Type::Internal | Type::Undefined);
  registers_[bytecode::callee_register] = callee;
  registers_[bytecode::scope_register] = scope;
}

void Builder::build_from(uint32_t offset) {
  writer_.states = this;
  while (writer_.is_reachable() || !pending_.empty()) {
    if (!writer_.is_reachable()) offset = pending_.begin()->first;
    instruction_ = bytecode_.at(offset);
    writer_.origin = {function_->index, offset};
    merge_edges(offset);
    if (const bytecode::LoopInfo* loop = liveness_.loop_at(offset)) open_loop(*loop);
    build_instruction(offset);
    offset = instruction_.next_offset();
  }
}

void Builder::add_edge(uint32_t target) {
  if (!writer_.is_reachable()) return;
  Edges& edges = pending_[target];
  edges.sources.push_back(writer_.position);
  edges.registers.push_back(registers_);
  writer_.position.block = nullptr;
}

void Builder::merge_edges(uint32_t offset) {
  if (pending_.empty() || pending_.begin()->first != offset) return;
  add_edge(offset);
  Edges edges = std::move(pending_.extract(pending_.begin()).mapped());
  writer_.start_merge(edges.sources);
  registers_ = edges.registers[0];
  if (edges.sources.size() == 1) return;
  std::vector<Node*> values(edges.sources.size());
  liveness_.live_before(offset).for_each([&](uint32_t index) {
    for (size_t i = 0; i < values.size(); i++) values[i] = edges.registers[i][index];
    registers_[index] = writer_.merge_values(edges.sources, values);
  });
  writer_.finish_merge(edges.sources);
}

void Builder::open_loop(const bytecode::LoopInfo& loop) {
  Graph& graph = compilation_.graph;
  std::erase_if(open_loops_, [&](const OpenLoop& old) { return old.offset >= loop.header; });
  OpenLoop open = {loop.header, graph.make_block()};
  // Passes may guess at the types that the loop starts with, unless such a guess has failed.
  writer_.position.checkpoint = nullptr;
  if (failures() == 0 && has(Feature::Speculation)) writer_.add(Op::Checkpoint);
  liveness_.live_before(loop.header).for_each([&](uint32_t index) {
    bool is_fixed = index == bytecode::callee_register || index == bytecode::scope_register;
    if (is_fixed || !loop.assigned.contains(index)) return;
    Node* phi = graph.make_phi(open.header, Representation::Tagged, Type::Any);
    phi->inputs.push_back(graph.arena, writer_.tagged(registers_[index]));
    registers_[index] = phi;
    open.phi_registers.push_back(index);
  });
  writer_.add(Op::Jump);
  graph.connect(writer_.position.block, open.header);
  writer_.position.block = open.header;
  writer_.position.checkpoint = nullptr;
  writer_.position.shapes.forget_unstable();
  open_loops_.push_back(std::move(open));
}

void Builder::close_loop() {
  auto open = std::ranges::find(open_loops_, instruction_.target(), &OpenLoop::offset);
  if (open == open_loops_.end()) return add_edge(instruction_.target());
  Graph& graph = compilation_.graph;
  writer_.add(Op::Poll);
  for (size_t i = 0; i < open->phi_registers.size(); i++) {
    Node* value = writer_.tagged(registers_[open->phi_registers[i]]);
    open->header->phis[i]->inputs.push_back(graph.arena, value);
  }
  graph.connect(writer_.position.block, open->header);
  writer_.terminate(writer_.make(Op::Jump, {}));
  open_loops_.erase(open);
}

void Builder::build_instruction(uint32_t offset) {
  Instruction instruction = instruction_ = bytecode_.at(offset);
  writer_.origin = {function_->index, offset};
  dispatch();
  HUNCH_ASSERT(!writer_.is_reachable());
  Label results = std::exchange(results_, {});
  if (!results.is_used()) return;

  // Paths that differ in a way that the next instruction will ask about are not merged before it.
  bool is_duplicated = next_is_worth_duplicating(results.values);
  if (results.sources.size() == 1 || !(is_duplicated || instruction.has_target())) {
    return complete(writer_.bind(results));
  }
  std::vector<Node*> registers = registers_;
  for (size_t i = 0; i < results.sources.size(); i++) {
    writer_.position = results.sources[i];
    registers_ = registers;
    complete(results.values[i]);
    if (is_duplicated) {
      is_duplicating_ = true;
      call_share_ = 1.0 / static_cast<double>(results.sources.size());
      build_instruction(instruction.next_offset());
      is_duplicating_ = false;
      call_share_ = 1;
    }
    add_edge(instruction_.next_offset());
    instruction_ = instruction;
    writer_.origin = {function_->index, offset};
  }
}

bool Builder::next_is_worth_duplicating(Nodes results) const {
  if (results.size() < 2 || is_duplicating_ || !instruction_.has_output()) return false;
  Instruction next = bytecode_.at(instruction_.next_offset());
  if (liveness_.loop_at(next.offset()) != nullptr) return false;
  if (is_conditional_jump(next)) {
    return next.source(0) == instruction_.output() &&
           std::ranges::any_of(results, [](Node* result) { return result->is_constant(); });
  }
  return next.op() == Bytecode::Call && next.source(1) == instruction_.output() &&
         has(Feature::PolymorphicCalls) && std::ranges::any_of(results, constant_as<Callable>);
}

void Builder::produce(Node* result) {
  bool is_wanted = instruction_.has_output() || instruction_.has_target();
  if (is_wanted && (has_sense(instruction_) || instruction_.op() == Bytecode::InstanceOf)) {
    result = writer_.truthy(result);
  }
  writer_.jump(results_, is_wanted ? result : nullptr);
}

void Builder::complete(Node* result) {
  bool sense = !has_sense(instruction_) || instruction_.operand(Operand::Sense) != 0;
  if (instruction_.has_target()) {
    Position next = writer_.branch(result, sense);
    add_edge(instruction_.target());
    writer_.position = next;
  } else if (instruction_.has_output()) {
    write(instruction_.output(), sense ? result : writer_.negate(result));
  }
}

Node* Builder::read(bytecode::Source source) {
  return source >= 0 ? registers_[source] : writer_.constant(code_->constants[source]);
}

std::vector<Node*> Builder::list_operand() {
  std::vector<Node*> values;
  for (bytecode::Source source : instruction_.list()) values.push_back(read(source));
  return values;
}

PropertyKey Builder::name_operand() const {
  return PropertyKey::from_name(code_->constant(instruction_.operand(Operand::Name)).as_cell());
}

void Builder::write(Register target, Node* value) {
  registers_[target] = value;
  // A checkpoint that holds the register's old value would keep both alive.
  if (Node* checkpoint = writer_.position.checkpoint) {
    const auto& point = checkpoint->pointed_payload<ResumePoint>();
    if (point.function == function_ && liveness_.live_before(point.offset).contains(target)) {
      writer_.position.checkpoint = nullptr;
    }
  }
}

bool Builder::may_speculate(bool has_run) {
  auto [failure_count, breakages] = history_.setbacks_at(instruction_.offset());
  if (!has(Feature::Speculation) || failure_count >= max_failures || breakages >= max_breakages)
    return false;
  if (has_run) return true;
  if (History::of(compilation_.code).discard_count < max_discards_for_pruning) {
    writer_.deoptimize(DeoptReason::NeverRan);
  }
  return false;
}

void Builder::require(Node* condition, DeoptReason reason, Label* fallback, bool expected) {
  if (fallback == nullptr) return writer_.guard(condition, reason, expected);
  writer_.jump_if(condition, *fallback, nullptr, !expected);
}

void Builder::give_up(DeoptReason reason, Label* fallback) {
  require(writer_.boolean(false), reason, fallback);
}

}  // namespace hunch::internal::jit
