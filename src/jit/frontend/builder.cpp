// The walk over the bytecode, and how registers flow between instructions.
//
// Instructions are built in order of offset. An entry into the middle of a loop nest needs no
// special case: the back edge of a loop that was never opened is just an edge to its start, from
// which the whole loop is then built. The graph stays reducible, with the rest of that first
// iteration peeled.
#include "jit/frontend/builder.h"

#include <ranges>

#include "hunch/options.hpp"
#include "jit/frontend/frontend.h"
#include "jit/ir/fields.h"

namespace hunch::internal::jit {

using bytecode::Operand;
using bytecode::Register;

namespace {

// An instruction takes its generic form once this many of its assumptions have been broken.
constexpr uint32_t max_breakages = 8;
// Code that has never run is compiled after all, once a function has been thrown away this often.
constexpr uint32_t max_discards_for_pruning = 16;

bool is_conditional_jump(const bytecode::Instruction& instruction) {
  return instruction.has_target() && instruction.falls_through();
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
  graph.stress_types = compilation.runtime.options().stress_types;

  CellRef<Realm> outer_realm = std::exchange(compilation.runtime.current_realm, code->realm);
  BuildContext context(compilation);
  Builder(context, code, nullptr).build_outermost();
  History::of(code).inlined_size = context.inlined_size;
  compilation.runtime.current_realm = outer_realm;
}

const bytecode::Liveness& BuildContext::liveness_of(FunctionCode* code) {
  return liveness.try_emplace(code, arena, *code->bytecode()).first->second;
}

Builder::Builder(BuildContext& own_context, FunctionCode* own_code, Builder* own_caller)
    : context(own_context),
      compilation(context.compilation),
      runtime(compilation.runtime),
      writer(context.writer),
      code(own_code),
      liveness(context.liveness_of(code)),
      caller(own_caller),
      history_(History::of(code)),
      instruction_(code->bytecode()->at(0)),
      registers_(code->register_count, writer.undefined()) {
  Graph& graph = compilation.graph;
  function_ = graph.arena.make<InlinedFunction>(
      InlinedFunction{.code = code,
                      .caller = caller ? caller->function_ : nullptr,
                      .call_offset = caller ? caller->instruction_.offset() : 0,
                      .index = static_cast<uint32_t>(graph.functions.size())});
  graph.functions.push_back(function_);
  compilation.keep(code);
}

void Builder::build_outermost() {
  uint32_t start = compilation.loop_offset.value_or(0);
  uint32_t passed_count = compilation.loop_offset
                              ? code->register_count
                              : bytecode::first_parameter_register + code->parameter_count;
  Type passed_type = compilation.loop_offset ? Type::Any : Type::Value | Type::Hole;
  liveness.live_before(start).for_each([&](uint32_t index) {
    if (index >= passed_count || index == bytecode::scope_register) return;
    Type type = index == bytecode::callee_register ? Type::Callable : passed_type;
    Node* parameter = writer.make(Op::Parameter, {Representation::Tagged, type}, {});
    parameter->set_payload(index);
    registers_[index] = writer.add(parameter);
  });
  if (code->bytecode()->reads_actual_arguments) {
    argument_vector_ = writer.add(Op::ArgumentVector);
    argument_count_ = writer.add(Op::ArgumentCount);
  }
  bool is_only_closure =
      has(Feature::ConstantBindings) && compilation.assume(code->watch_one_closure());
  enter_with_callee(is_only_closure ? writer.constant(compilation.function)
                                    : registers_[bytecode::callee_register]);
  build_from(start);
}

Label Builder::build_inlined(const CallOperands& site, FunctionCode* callee_code) {
  Builder callee(context, callee_code, this);
  callee.caller_state_ = state_during_instruction(site.constructed);
  callee.arguments_ = site.arguments;
  callee.frequency_ = frequency_ * site.frequency * site.share;
  callee.share_ = share_ * site.share;
  callee.enter_with_callee(site.callee);
  callee.registers_[bytecode::this_register] = site.this_value;
  if (site.new_target != nullptr)
    callee.registers_[bytecode::new_target_register] = site.new_target;
  std::copy_n(site.arguments.begin(),
              std::min<size_t>(site.arguments.size(), callee_code->parameter_count),
              callee.registers_.begin() + bytecode::first_parameter_register);
  Origin origin = writer.origin;
  callee.build_from(0);
  writer.origin = origin;
  writer.site = this;

  // A guard after the call should not go back into it.
  for (Position& exit : callee.returns_.sources) {
    if (exit.checkpoint != nullptr && exit.checkpoint->origin.function >= callee.function_->index)
      exit.checkpoint = nullptr;
  }
  return std::move(callee.returns_);
}

void Builder::enter_with_callee(Node* callee) {
  Node* scope = knowledge(callee).scope;
  if (auto* function = constant_as<Function>(callee)) scope = writer.constant(function->scope);
  if (scope == nullptr)
    scope = writer.load(callee, field::function_scope, Type::Internal | Type::Undefined);
  registers_[bytecode::callee_register] = callee;
  registers_[bytecode::scope_register] = scope;
}

void Builder::build_from(uint32_t offset) {
  writer.site = this;
  while (writer.is_reachable() || !pending_.empty()) {
    if (!writer.is_reachable()) offset = pending_.begin()->first;
    instruction_ = code->bytecode()->at(offset);
    writer.origin = {function_->index, offset};
    merge_edges(offset);
    if (const bytecode::LoopInfo* loop = liveness.loop_at(offset)) open_loop(*loop);
    build_instruction(offset);
    offset = instruction_.next_offset();
  }
}

void Builder::jump_to(uint32_t target) {
  if (!writer.is_reachable()) return;
  Edges& edges = pending_[target];
  edges.sources.push_back(writer.position);
  edges.registers.push_back(registers_);
  writer.position.block = nullptr;
}

void Builder::merge_edges(uint32_t offset) {
  if (pending_.empty() || pending_.begin()->first != offset) return;
  jump_to(offset);
  Edges edges = std::move(pending_.extract(pending_.begin()).mapped());
  writer.start_merge(edges.sources);
  registers_ = edges.registers[0];
  if (edges.sources.size() == 1) return;
  std::vector<Node*> values(edges.sources.size());
  liveness.live_before(offset).for_each([&](uint32_t index) {
    for (size_t i = 0; i < values.size(); i++) values[i] = edges.registers[i][index];
    registers_[index] = writer.merge_values(edges.sources, values);
  });
  writer.finish_merge(edges.sources);
}

void Builder::open_loop(const bytecode::LoopInfo& loop) {
  Graph& graph = compilation.graph;
  std::erase_if(open_loops_, [&](const OpenLoop& old) { return old.offset >= loop.header; });
  OpenLoop open = {loop.header, graph.make_block()};
  // Passes may guess at the types that the loop starts with, unless such a guess has failed.
  writer.position.checkpoint = nullptr;
  if (may_guess(Guess::LoopEntryTypes))
    writer.add_checked(Op::Checkpoint, Guess::LoopEntryTypes, {});
  liveness.live_before(loop.header).for_each([&](uint32_t index) {
    bool is_fixed = index == bytecode::callee_register || index == bytecode::scope_register;
    if (is_fixed || !loop.assigned.contains(index)) return;
    Node* phi = graph.make_phi(open.header, Representation::Tagged);
    phi->inputs.push_back(graph.arena, writer.tagged(registers_[index]));
    registers_[index] = phi;
    open.phi_registers.push_back(index);
  });
  writer.add(Op::Jump);
  graph.connect(writer.position.block, open.header);
  writer.position.block = open.header;
  writer.position.checkpoint = nullptr;
  writer.position.shapes.forget_unstable();
  writer.position.tables.clear();
  open_loops_.push_back(std::move(open));
}

void Builder::close_loop() {
  auto open = std::ranges::find(open_loops_, instruction_.target(), &OpenLoop::offset);
  if (open == open_loops_.end()) return jump_to(instruction_.target());
  Graph& graph = compilation.graph;
  writer.add(Op::Poll);
  for (size_t i = 0; i < open->phi_registers.size(); i++) {
    Node* value = writer.tagged(registers_[open->phi_registers[i]]);
    open->header->phis[i]->inputs.push_back(graph.arena, value);
  }
  graph.connect(writer.position.block, open->header);
  writer.terminate(writer.make(Op::Jump, {}));
  open_loops_.erase(open);
}

void Builder::return_value(Node* value) {
  if (caller != nullptr) return writer.jump(returns_, value);
  Node* result = writer.tagged(value);
  writer.terminate(writer.make(Op::Return, {&result, 1}));
}

void Builder::build_instruction(uint32_t offset) {
  bytecode::Instruction instruction = instruction_ = code->bytecode()->at(offset);
  writer.origin = {function_->index, offset};
  dispatch(*this);
  HUNCH_ASSERT(!writer.is_reachable());
  Label results = std::exchange(results_, {});
  if (!results.is_used()) return;

  // Paths that differ in a way that the next instruction will ask about are not merged before it.
  bool is_duplicated = next_is_worth_duplicating(results.values);
  if (results.sources.size() == 1 || !(is_duplicated || instruction.has_target())) {
    return complete(writer.bind(results));
  }
  std::vector<Node*> registers = registers_;
  for (size_t i = 0; i < results.sources.size(); i++) {
    writer.position = results.sources[i];
    registers_ = registers;
    complete(results.values[i]);
    if (is_duplicated) {
      is_duplicating_ = true;
      path_share_ = 1.0 / static_cast<double>(results.sources.size());
      build_instruction(instruction.next_offset());
      is_duplicating_ = false;
      path_share_ = 1;
    }
    jump_to(instruction_.next_offset());
    instruction_ = instruction;
    writer.origin = {function_->index, offset};
  }
}

bool Builder::next_is_worth_duplicating(Nodes results) const {
  if (results.size() < 2 || is_duplicating_ || !instruction_.has_output()) return false;
  bytecode::Instruction next = next_instruction();
  if (liveness.loop_at(next.offset()) != nullptr) return false;
  if (is_conditional_jump(next)) {
    return next.source(0) == instruction_.output() &&
           std::ranges::any_of(results, [](Node* result) { return result->is_constant(); });
  }
  return is_result_called() && has(Feature::PolymorphicCalls) &&
         std::ranges::any_of(results, constant_as<Callable>);
}

bool Builder::is_result_called() const {
  if (!instruction_.has_output()) return false;
  bytecode::Instruction next = next_instruction();
  return next.op() == Bytecode::Call && next.source(1) == instruction_.output();
}

void Builder::produce(Node* result) {
  bool is_wanted = instruction_.has_output() || instruction_.has_target();
  if (is_wanted &&
      (instruction_.info().has(Operand::Sense) || instruction_.op() == Bytecode::InstanceOf)) {
    result = writer.truthy(result);
  }
  writer.jump(results_, is_wanted ? result : nullptr);
}

void Builder::complete(Node* result) {
  bool sense =
      !instruction_.info().has(Operand::Sense) || instruction_.operand(Operand::Sense) != 0;
  if (instruction_.has_target()) {
    Position next = writer.branch(result, sense);
    jump_to(instruction_.target());
    writer.position = next;
  } else if (instruction_.has_output()) {
    write(instruction_.output(), sense ? result : writer.negate(result));
  }
}

Node* Builder::read(bytecode::Source source) {
  return source >= 0 ? registers_[source] : writer.constant(code->constants[source]);
}

std::vector<Node*> Builder::list_operand() {
  std::vector<Node*> values;
  for (bytecode::Source source : instruction_.list()) values.push_back(read(source));
  return values;
}

PropertyKey Builder::name_operand() const {
  return PropertyKey::from_name(code->constant(instruction_.operand(Operand::Name)).as_cell());
}

void Builder::write(Register target, Node* value) {
  registers_[target] = value;
  // A checkpoint that holds the register's old value would keep both alive.
  if (Node* checkpoint = writer.position.checkpoint) {
    const auto& point = checkpoint->pointed_payload<ResumePoint>();
    if (point.function == function_ && liveness.live_before(point.offset).contains(target)) {
      writer.position.checkpoint = nullptr;
    }
  }
}

bool Builder::try_speculating(bool has_run) {
  if (!may_guess(Guess::Feedback) || history_.breakages_at(instruction_.offset()) >= max_breakages)
    return false;
  if (!has_run && History::of(compilation.code).discard_count < max_discards_for_pruning) {
    writer.give_up(DeoptReason::NeverRan, Guess::None);
  }
  return has_run;
}

bool Builder::may_guess(Guess guess) const {
  return has(Feature::Speculation) && history_.may_guess(instruction_.offset(), guess);
}

}  // namespace hunch::internal::jit
