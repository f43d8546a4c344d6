// Calls and `new`: finds out as much as it can about the target, and then inlines or calls it.
#include "builtins/protocol/protocol.h"
#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t max_bound_arguments = 8;

}  // namespace

CallOperands Builder::call_operands(std::vector<Node*> arguments) {
  Bytecode op = instruction_.op();
  bool is_construct = op != Bytecode::Call && op != Bytecode::CallWithArray;
  return {
      .callee = operand(1),
      .this_value = is_construct ? writer_.undefined() : operand(2),
      .arguments = std::move(arguments),
      .new_target = is_construct ? operand(2) : nullptr,
      .frequency = static_cast<double>(slot<CallSlot>().count) / std::max(code_->call_count, 1u),
      .share = call_share_};
}

// Reads the elements back from an array or an arguments object that this graph made. It may have
// been changed since, so all is guarded; later passes usually prove the guards and drop the object.
bool Builder::try_spread(Node* list, std::vector<Node*>& values) {
  std::optional<uint32_t> count = knowledge(list).element_count;
  Shape* shape = writer_.known_shape(list);
  if (!count || shape == nullptr || failures() > 0 || !has(Feature::Speculation)) return false;
  Node* expected = writer_.int32(static_cast<int32_t>(*count));
  if (shape->object_kind() == CellKind::Array) {
    array_length(list);
  } else {
    PropertyInfo length = shape->find(runtime_.names.length);
    if (!length.exists) return false;
    Node* value = writer_.load(slot_base(list, length.location),
                               field::property(runtime_.names.length, length.location), Type::Any);
    writer_.guard(writer_.same(value, expected), DeoptReason::OutOfBounds);
  }
  Node* elements = writer_.load(list, field::elements);
  writer_.guard(
      writer_.compare(Comparison::Equal, writer_.load(elements, field::elements_length), expected),
      DeoptReason::OutOfBounds);
  values.clear();
  for (uint32_t i = 0; i < *count; i++) {
    values.push_back(writer_.load(elements, field::element(i), Type::Value | Type::Hole));
    writer_.guard(writer_.same(values.back(), writer_.hole()), DeoptReason::Hole, false);
  }
  return true;
}

void Builder::build_call_with_array() {
  std::vector<Node*> arguments;
  if (try_spread(operand(3), arguments))
    return call_with_feedback(call_operands(std::move(arguments)));
  produce_call(instruction_.op() == Bytecode::CallWithArray
                   ? HELPER(generic::call_with_array, may_run_script)
                   : HELPER(generic::construct_with_array, may_run_script),
               {tagged_operand(1), tagged_operand(2), tagged_operand(3)});
}

void Builder::build_construct_forwarding() {
  if (caller_ != nullptr) return call_with_feedback(call_operands(arguments_));
  produce_call(HELPER(generic::construct, may_run_script),
               {tagged_operand(1), tagged_operand(2), writer_.add(Op::ArgumentVector),
                writer_.add(Op::ArgumentCount)},
               Type::Object);
}

// A method that was looked up on several shapes arrives as a phi of constants.
const Knowledge& Builder::knowledge_of_callee(Node* callee) {
  Knowledge& known = knowledge(callee);
  bool is_complete_phi =
      callee->op == Op::Phi && callee->inputs.size() > 1 && callee->type == Type::Callable;
  if (is_complete_phi && known.likely_targets.empty()) {
    for (Node* input : callee->inputs) {
      auto* target = constant_as<Callable>(input);
      if (target != nullptr && std::ranges::count(known.likely_targets, target) == 0)
        known.likely_targets.push_back(target);
    }
  }
  return known;
}

// Returns the value, as a constant if the guard makes it one.
Node* Builder::speculate_on_target(Node* value, CallSlot::State state, CellRef<Cell> target) {
  Cell* cell = target.get(&runtime_);
  const Knowledge& known = knowledge_of_callee(value);
  if (cell == nullptr || value->is_constant() || known.code != nullptr ||
      !known.likely_targets.empty() || failures() >= 3) {
    return value;
  }
  if (state == CallSlot::State::OneCallable) {
    writer_.guard(writer_.same(value, writer_.constant(cell)), DeoptReason::WrongTarget);
    return writer_.constant(cell);
  }
  if (state != CallSlot::State::OneCode) return value;
  value = writer_.tagged(value);
  writer_.guard(writer_.has_kind(value, CellKind::Function), DeoptReason::WrongTarget);
  Node* code = writer_.load(value, field::function_code, Type::Internal);
  writer_.guard(writer_.same(code, writer_.constant(cell)), DeoptReason::WrongTarget);
  // What the guard shows holds only after it, so it goes on a node that exists only there.
  Node* checked = writer_.add(Op::Alias, {value});
  checked->type = Type::Callable;
  knowledge(checked).code = as<FunctionCode>(cell);
  return checked;
}

void Builder::call_with_feedback(CallOperands site) {
  const CallSlot& feedback = slot<CallSlot>();
  if (!may_speculate(feedback.state != CallSlot::State::Empty) || !has(Feature::DirectCalls)) {
    return call_generically(site);
  }
  bool is_own_target = site.new_target == site.callee;
  site.callee = speculate_on_target(site.callee, feedback.state, feedback.target);
  if (is_own_target) {
    site.new_target = site.callee;
  } else if (site.new_target != nullptr) {
    site.new_target =
        speculate_on_target(site.new_target, feedback.second_state, feedback.second_target);
  } else if (site.callee == writer_.constant(intrinsic(runtime_, Intrinsic::FunctionCall)) ||
             site.callee == writer_.constant(intrinsic(runtime_, Intrinsic::FunctionApply))) {
    site.this_value =
        speculate_on_target(site.this_value, feedback.second_state, feedback.second_target);
  }
  call(std::move(site));
}

void Builder::call(CallOperands site) {
  if (!writer_.is_reachable()) return;
  if (runtime_.limits().is_stack_exhausted()) return call_generically(site);
  if (auto* function = constant_as<Function>(site.callee))
    return call_script_function(std::move(site), function->code);
  if (auto* native = constant_as<NativeFunction>(site.callee))
    return call_native_function(std::move(site), native);
  auto* bound = constant_as<BoundFunction>(site.callee);
  if (bound != nullptr && site.new_target == nullptr && !is<BoundFunction>(bound->target.get())) {
    std::span<const Value> leading;
    if (bound->bound_arguments.get() != nullptr) leading = bound->bound_arguments->span();
    if (leading.size() <= max_bound_arguments) {
      for (size_t i = 0; i < leading.size(); i++) {
        site.arguments.insert(site.arguments.begin() + static_cast<ptrdiff_t>(i),
                              writer_.constant(leading[i]));
      }
      site.callee = writer_.constant(bound->target.get());
      site.this_value = writer_.constant(bound->bound_this);
      return call(std::move(site));
    }
  }
  const Knowledge& known = knowledge_of_callee(site.callee);
  if (known.code != nullptr) return call_script_function(std::move(site), known.code);
  if (!known.likely_targets.empty() && site.new_target == nullptr &&
      has(Feature::PolymorphicCalls)) {
    return call_likely_targets(site, known.likely_targets);
  }
  call_generically(site);
}

// A tree of direct branches beats an indirect call, which is the last resort.
void Builder::call_likely_targets(const CallOperands& site, std::span<Callable* const> targets) {
  std::vector<SwitchCases::Case> cases;
  for (uint32_t i = 0; i < targets.size(); i++) {
    int32_t bits = writer_.reference(targets[i])->int32();
    cases.push_back({bits, bits, i + 1});
  }
  Node* callee = writer_.add(Op::Compress, {site.callee});
  std::vector<Position> arms = writer_.switch_on(callee, std::move(cases), targets.size() + 1);
  for (size_t i = 0; i < targets.size(); i++) {
    writer_.position = arms[i + 1];
    CallOperands arm = site;
    arm.callee = writer_.constant(targets[i]);
    arm.share /= static_cast<double>(targets.size());
    call(std::move(arm));
  }
  writer_.position = arms[0];
  call_generically(site);
}

Node* Builder::allocate_this(Node* new_target) {
  auto* function = constant_as<Function>(new_target);
  if (function == nullptr) return nullptr;
  auto [shape, assumption] = watch_instance_shape(runtime_, function);
  if (shape == nullptr || shape->object_size() > Heap::largest_inline_size) return nullptr;
  compilation_.assume(assumption);
  return writer_.allocate_object(shape);
}

void Builder::call_script_function(CallOperands site, FunctionCode* code) {
  if (site.new_target != nullptr && code->constructor_kind != ConstructorKind::Derived) {
    if (code->constructor_kind == ConstructorKind::Base)
      site.constructed = allocate_this(site.new_target);
    if (site.constructed == nullptr) return call_generically(site);
    site.this_value = site.constructed;
  }
  if (try_inline(site, code)) return;
  if (code->bytecode() == nullptr) return emit_call(site, {});

  compilation_.keep(code);
  CallTarget target = {
      .code = code,
      .direct_entry = &code->direct_entry,
      .likely_entry = code->compiled.get() != nullptr ? code->direct_entry : nullptr,
      .parameter_count = code->parameter_count,
      .reads_actual_arguments = code->bytecode()->reads_actual_arguments,
      .is_self = code == compilation_.code && !compilation_.loop_offset};
  if (target.is_self) {
    const BitSet& live = context_.liveness_of(code).live_before(0);
    target.reads_this = live.contains(bytecode::this_register);
    target.reads_new_target = live.contains(bytecode::new_target_register);
  }
  emit_call(site, target);
}

void Builder::call_native_function(CallOperands site, NativeFunction* function) {
  if (function->realm != code_->realm) return call_generically(site);
  if (site.new_target != nullptr) {
    if (!is_constructor(function)) return call_generically(site);
  } else if (try_call_through(site, function)) {
    return call(std::move(site));
  }
  if (has(Feature::Intrinsics) && try_intrinsic(site, function)) return;
  Label generic;
  builtins::Protocol* protocol = builtins::Protocol::tested_by(function);
  if (protocol != nullptr
          ? !site.arguments.empty() && try_protocol_test(site.arguments[0], protocol, generic)
          : try_host_call(site, function, generic)) {
    writer_.bind(generic);
  }
  emit_call(site, {.native_entry = reinterpret_cast<const void*>(function->entry)});
}

// Rewrites a call of `call` or `apply` as the call that it makes.
bool Builder::try_call_through(CallOperands& site, NativeFunction* function) {
  bool is_apply = function == intrinsic(runtime_, Intrinsic::FunctionApply);
  if (!is_apply && function != intrinsic(runtime_, Intrinsic::FunctionCall)) return false;
  std::vector<Node*> arguments;
  if (site.arguments.size() > 1) {
    if (is_apply && !try_spread(site.arguments[1], arguments)) return false;
    if (!is_apply) arguments.assign(site.arguments.begin() + 1, site.arguments.end());
  }
  site.callee = std::exchange(site.this_value,
                              site.arguments.empty() ? writer_.undefined() : site.arguments[0]);
  site.arguments = std::move(arguments);
  return true;
}

void Builder::call_generically(const CallOperands& site) {
  if (site.new_target == nullptr) return emit_call(site, {});
  std::vector<Node*> inputs = {writer_.tagged(site.callee), writer_.tagged(site.new_target)};
  for (Node* argument : site.arguments) inputs.push_back(writer_.tagged(argument));
  produce_call(packing_from(2, HELPER(generic::construct, may_run_script)), inputs, Type::Object);
}

void Builder::emit_call(const CallOperands& site, const CallTarget& target) {
  std::vector<Node*> inputs = {site.callee, site.this_value,
                               site.new_target ? site.new_target : writer_.undefined()};
  inputs.insert(inputs.end(), site.arguments.begin(), site.arguments.end());
  for (Node*& input : inputs) input = writer_.tagged(input);
  Node* node = writer_.make(Op::Call, inputs);
  node->set_payload(compilation_.graph.arena.make<CallTarget>(target));
  node->type =
      site.new_target != nullptr && site.constructed == nullptr ? Type::Object : Type::Value;
  produce_call_result(site, add_throwing(node, site.constructed));
}

void Builder::produce_call_result(const CallOperands& site, Node* result) {
  if (site.constructed == nullptr) return produce(result);
  result = writer_.tagged(result);
  if (!result->type.may_be(Type::Object)) return produce(site.constructed);
  Node* chosen = writer_.select(writer_.has_kind(result, object_kinds), result, site.constructed);
  if (chosen->op == Op::Select) chosen->type = Type::Object;
  produce(chosen);
}

}  // namespace hunch::internal::jit
