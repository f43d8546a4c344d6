#include "jit/frontend/calls.h"

#include <algorithm>

#include "interpreter/generic_ops.h"
#include "jit/frontend/host_calls.h"
#include "jit/frontend/inlining.h"
#include "jit/frontend/intrinsics/table.h"
#include "jit/frontend/lists.h"
#include "jit/ir/fields.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t max_bound_arguments = 8;

// A method that was looked up on several shapes arrives as a phi of constants.
const Knowledge& knowledge_of_callee(Builder& builder, Node* callee) {
  Knowledge& known = builder.knowledge(callee);
  bool is_complete_phi =
      callee->op == Op::Phi && callee->inputs.size() > 1 && callee->type() == Type::Callable;
  if (is_complete_phi && known.likely_targets.empty()) {
    for (Node* input : callee->inputs) {
      auto* target = constant_as<Callable>(input);
      if (target != nullptr && std::ranges::count(known.likely_targets, target) == 0)
        known.likely_targets.push_back(target);
    }
  }
  return known;
}

void produce_result(Builder& builder, const CallOperands& site, Node* result) {
  Writer& writer = builder.writer;
  if (site.constructed == nullptr) return builder.produce(result);
  result = writer.tagged(result);
  if (!result->type().may_be(Type::Object)) return builder.produce(site.constructed);
  builder.produce(
      writer.select(writer.has_kind(result, object_kinds), result, site.constructed, Type::Object));
}

void emit_call(Builder& builder, const CallOperands& site, const CallTarget& target) {
  Writer& writer = builder.writer;
  if (!writer.is_reachable()) return;
  std::vector<Node*> inputs = {site.callee, site.this_value,
                               site.new_target ? site.new_target : writer.undefined()};
  inputs.insert(inputs.end(), site.arguments.begin(), site.arguments.end());
  for (Node*& input : inputs) input = writer.tagged(input);
  Type type = site.constructs() && site.constructed == nullptr ? Type::Object : Type::Value;
  Node* node = writer.make(Op::Call, {Representation::Tagged, type}, inputs);
  node->set_payload(builder.compilation.graph.arena.make<CallTarget>(target));
  produce_result(builder, site, builder.add_throwing(node, site.constructed));
}

void call_generically(Builder& builder, const CallOperands& site) {
  if (!site.constructs()) return emit_call(builder, site, {});
  std::vector<Node*> inputs = {site.callee, site.new_target};
  inputs.insert(inputs.end(), site.arguments.begin(), site.arguments.end());
  for (Node*& input : inputs) input = builder.writer.tagged(input);
  builder.produce_call(packing_from(2, HELPER(generic::construct, may_run_script)), inputs,
                       Type::Object);
}

// Null if its shape is not known.
Node* allocate_this(Builder& builder, Node* new_target) {
  auto* function = constant_as<Function>(new_target);
  if (function == nullptr || !is_constructor(function)) return nullptr;
  auto [shape, assumption] = watch_instance_shape(builder.runtime, function);
  if (shape == nullptr || shape->object_size() > Heap::largest_inline_size) return nullptr;
  builder.compilation.assume(assumption);
  return builder.writer.allocate_object(shape);
}

CallTarget direct_target(Builder& builder, FunctionCode* code) {
  Compilation& compilation = builder.compilation;
  compilation.keep(code);
  bool has_last_code = code->compiled.get() != nullptr && !History::of(code).has_quick_code;
  CallTarget target = {.code = code,
                       .direct_entry = &code->direct_entry,
                       .likely_entry = has_last_code ? code->direct_entry : nullptr,
                       .parameter_count = code->parameter_count,
                       .reads_actual_arguments = code->bytecode()->reads_actual_arguments,
                       .is_self = code == compilation.code && !compilation.loop_offset};
  if (target.is_self) {
    const BitSet& live = builder.context.liveness_of(code).live_before(0);
    target.reads_this = live.contains(bytecode::this_register);
    target.reads_new_target = live.contains(bytecode::new_target_register);
  }
  return target;
}

void call_script_function(Builder& builder, CallOperands site, FunctionCode* code) {
  if (site.constructs() && code->constructor_kind != ConstructorKind::Derived) {
    if (code->constructor_kind == ConstructorKind::Base)
      site.constructed = allocate_this(builder, site.new_target);
    if (site.constructed == nullptr) return call_generically(builder, site);
    site.this_value = site.constructed;
  }
  if (!decide_to_inline(builder, site, code)) {
    return emit_call(builder, site,
                     code->bytecode() != nullptr ? direct_target(builder, code) : CallTarget());
  }
  Label returns = builder.build_inlined(site, code);
  for (size_t i = 0; i < returns.sources.size(); i++) {
    builder.writer.position = returns.sources[i];
    produce_result(builder, site, returns.values[i]);
  }
}

void call_native_function(Builder& builder, const CallOperands& site, NativeFunction* function) {
  if (function->realm != builder.code->realm ||
      (site.new_target != nullptr && !is_constructor(function))) {
    return call_generically(builder, site);
  }
  expand_intrinsic(builder, site, function);
  call_host_directly(builder, site, function);
  emit_call(builder, site, {.native_entry = reinterpret_cast<const void*>(function->entry)});
}

// Its target, its `this` and its leading arguments. Empty unless those are known.
std::vector<Node*> parts_of_bound(Builder& builder, Node* function) {
  auto* bound = constant_as<BoundFunction>(function);
  if (bound == nullptr) return builder.knowledge(function).bound;
  std::span<const Value> leading = bound->bound_arguments->span();
  if (is<BoundFunction>(bound->target.get()) || leading.size() > max_bound_arguments) return {};
  Writer& writer = builder.writer;
  std::vector<Node*> parts = {writer.constant(bound->target.get()),
                              writer.constant(bound->bound_this)};
  for (Value argument : leading) parts.push_back(writer.constant(argument));
  return parts;
}

// Rewrites the call as the one that the bound function makes.
bool try_unbind(Builder& builder, CallOperands& site) {
  std::vector<Node*> parts = parts_of_bound(builder, site.callee);
  if (parts.empty() || site.new_target != nullptr) return false;
  site.callee = parts[0];
  site.this_value = parts[1];
  site.arguments.insert(site.arguments.begin(), parts.begin() + 2, parts.end());
  return true;
}

// A tree of direct branches beats an indirect call, which is the last resort.
void call_likely_targets(Builder& builder, const CallOperands& site,
                         std::span<Callable* const> targets) {
  Writer& writer = builder.writer;
  std::vector<SwitchCases::Case> cases;
  for (uint32_t i = 0; i < targets.size(); i++) {
    int32_t bits = writer.reference(targets[i])->int32();
    cases.push_back({bits, bits, i + 1});
  }
  Node* callee = writer.add(Op::Compress, {site.callee});
  std::vector<Position> arms = writer.switch_on(callee, std::move(cases), targets.size() + 1);
  for (size_t i = 0; i < targets.size(); i++) {
    writer.position = arms[i + 1];
    CallOperands arm = site;
    arm.callee = writer.constant(targets[i]);
    arm.share /= static_cast<double>(targets.size());
    call(builder, std::move(arm));
  }
  writer.position = arms[0];
  call_generically(builder, site);
}

// The operand that the call's second target is about, if there is one.
Node** second_target_of(CallOperands& site) {
  if (site.new_target != nullptr) return &site.new_target;
  auto* function = constant_as<NativeFunction>(site.callee);
  BuiltinId id = function != nullptr ? function->id() : BuiltinId::None;
  if (id == BuiltinId::FunctionCall || id == BuiltinId::FunctionApply) return &site.this_value;
  return id == BuiltinId::ReflectApply && !site.arguments.empty() ? site.arguments.data() : nullptr;
}

// The instruction's call, with these arguments.
void call_with_feedback(Builder& builder, std::vector<Node*> arguments, double share = 1) {
  const CallSlot& feedback = builder.slot<CallSlot>();
  bool constructs = is_construction(builder.instruction().op());
  CallOperands site = {
      .callee = builder.operand(1),
      .this_value = constructs ? builder.writer.undefined() : builder.operand(2),
      .arguments = std::move(arguments),
      .new_target = constructs ? builder.operand(2) : nullptr,
      .frequency = static_cast<double>(feedback.count) / std::max(builder.code->call_count, 1u),
      .share = builder.path_share() * share};
  if (builder.instruction().op() == Bytecode::Call) site.list_lengths = feedback.list_lengths;
  if (!builder.try_speculating(feedback.state != CallSlot::State::Empty) ||
      !builder.has(Feature::DirectCalls)) {
    return call_generically(builder, site);
  }
  bool is_own_target = site.new_target == site.callee;
  site.callee = speculate_on_target(builder, site.callee, feedback.state, feedback.target);
  if (is_own_target) {
    site.new_target = site.callee;
  } else if (Node** second = second_target_of(site)) {
    *second = speculate_on_target(builder, *second, feedback.second_state, feedback.second_target);
  }
  call(builder, std::move(site));
}

}  // namespace

void build_call(Builder& builder) { call_with_feedback(builder, builder.list_operand()); }

void build_call_with_array(Builder& builder) {
  for_each_length(builder, builder.operand(3), builder.slot<CallSlot>().list_lengths,
                  [&](std::vector<Node*> arguments, double share) {
                    call_with_feedback(builder, std::move(arguments), share);
                  });
  if (!builder.writer.is_reachable()) return;
  builder.produce_call(
      is_construction(builder.instruction().op())
          ? HELPER(generic::construct_with_array, may_run_script)
          : HELPER(generic::call_with_array, may_run_script),
      {builder.tagged_operand(1), builder.tagged_operand(2), builder.tagged_operand(3)});
}

void build_construct_forwarding(Builder& builder) {
  for_each_argument_count(builder, 0, builder.slot<CallSlot>().list_lengths,
                          [&](std::vector<Node*> arguments, double share) {
                            call_with_feedback(builder, std::move(arguments), share);
                          });
  if (!builder.writer.is_reachable()) return;
  builder.produce_call(HELPER(generic::construct, may_run_script),
                       {builder.tagged_operand(1), builder.tagged_operand(2),
                        builder.argument_vector(), builder.argument_count()},
                       Type::Object);
}

void call(Builder& builder, CallOperands site) {
  if (!builder.writer.is_reachable()) return;
  if (builder.runtime.limits().is_stack_exhausted()) return call_generically(builder, site);
  if (auto* function = constant_as<Function>(site.callee))
    return call_script_function(builder, std::move(site), function->code);
  if (auto* native = constant_as<NativeFunction>(site.callee))
    return call_native_function(builder, site, native);
  if (try_unbind(builder, site)) return call(builder, std::move(site));
  const Knowledge& known = knowledge_of_callee(builder, site.callee);
  if (known.code != nullptr) return call_script_function(builder, std::move(site), known.code);
  if (!known.likely_targets.empty() && site.new_target == nullptr &&
      builder.has(Feature::PolymorphicCalls)) {
    return call_likely_targets(builder, site, known.likely_targets);
  }
  call_generically(builder, site);
}

Node* speculate_on_target(Builder& builder, Node* value, CallSlot::State state,
                          CellRef<Cell> target) {
  Writer& writer = builder.writer;
  Cell* cell = target.get(&builder.runtime);
  const Knowledge& known = knowledge_of_callee(builder, value);
  // A class's code does not say what its instances or its parent are.
  bool is_known =
      known.code != nullptr && (state != CallSlot::State::OneCallable || known.scope != nullptr ||
                                !is_construction(builder.instruction().op()));
  if (cell == nullptr || value->is_constant() || is_known || !known.likely_targets.empty() ||
      !known.bound.empty() || !builder.may_guess(Guess::CallTarget)) {
    return value;
  }
  auto require = [&](Node* test) {
    writer.require(test, DeoptReason::WrongTarget, Guess::CallTarget);
  };
  if (state == CallSlot::State::OneCallable) {
    require(writer.same(value, writer.constant(cell)));
    return writer.constant(cell);
  }
  if (state != CallSlot::State::OneCode) return value;
  value = writer.tagged(value);
  require(writer.has_kind(value, CellKind::Function));
  require(
      writer.same(writer.load(value, field::function_code, Type::Internal), writer.constant(cell)));
  Node* checked = writer.alias(value, Type::Callable);
  builder.knowledge(checked).code = as<FunctionCode>(cell);
  return checked;
}

}  // namespace hunch::internal::jit
