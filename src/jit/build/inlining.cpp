// Decides which calls to inline, and builds the callee in their place.
#include <fmt/core.h>

#include "jit/build/builder.h"

namespace hunch::internal::jit {

namespace {

// Sizes are in units of bytecode; an instruction takes about six.
constexpr uint32_t small_size = 72;  // costs no more than the call would
constexpr uint32_t max_size = 700;
constexpr uint32_t budget = 3000;  // for all that is not small
constexpr uint32_t budget_with_small = 12'000;
constexpr uint32_t max_depth = 12;
constexpr uint32_t max_recursion = 3;
constexpr uint32_t max_recursive_size = 160;
// Calls per run of the outermost function.
constexpr double min_frequency = 0.15;
constexpr double min_frequency_if_small = 0.01;

// A call that goes to one target less often than this has too many to inline each with its own
// calls.
constexpr double min_share_unless_leaf = 0.2;

bool makes_calls(const bytecode::FunctionBytecode& function) {
  for (uint32_t offset = 0; offset < function.code.size();
       offset = function.at(offset).next_offset()) {
    Bytecode op = function.at(offset).op();
    if (op >= Bytecode::Call && op <= Bytecode::ConstructForwarding) return true;
  }
  return false;
}

}  // namespace

const char* Builder::objection_to_inlining(const CallOperands& site, FunctionCode* code) const {
  if (!has(Feature::Inlining)) return "inlining is turned off";
  if (code->feedback == nullptr) return "it has never run";
  if (code->is_resumable()) return "it can suspend";
  if (code->realm != code_->realm) return "it belongs to another realm";

  uint32_t depth = 0;
  uint32_t recursion = 0;
  for (const Builder* builder = this; builder != nullptr; builder = builder->caller_) {
    depth++;
    // Closures of one wrapper, say, may call each other without any recursion.
    Node* running = builder->registers_[bytecode::callee_register];
    bool is_other_closure =
        running != site.callee && running->is_constant() && site.callee->is_constant();
    if (builder->code_ == code && !is_other_closure) recursion++;
  }
  uint32_t size = code->bytecode()->code.size();
  bool is_small = size <= small_size && recursion == 0;
  if (depth > max_depth) return "the calls around it are nested too deeply";
  if (recursion > 0 && (!has(Feature::RecursiveInlining) || recursion > max_recursion ||
                        size > max_recursive_size || recursion != depth)) {
    return "it is recursive";
  }
  if (share_ * site.share < min_share_unless_leaf && makes_calls(*code->bytecode())) {
    return "the call has many targets";
  }
  if (size > max_size) return "it is too large";
  if (frequency_ * site.frequency * site.share <
      (is_small ? min_frequency_if_small : min_frequency)) {
    return "the call is rarely made";
  }
  // A function that does well with its own callees inlined would do worse here without them.
  uint32_t whole_size = size + (recursion == 0 ? History::of(code).inlined_size : 0);
  if (whole_size > 4 * small_size) is_small = false;
  if (context_.inlined_size + whole_size > (is_small ? budget_with_small : budget)) {
    return "the caller has grown too large";
  }
  return nullptr;
}

bool Builder::try_inline(const CallOperands& site, FunctionCode* code) {
  const char* objection = objection_to_inlining(site, code);
  if (runtime_.observer != nullptr) {
    for (auto* observer : compilation_.observers)
      observer->on_inlining(compilation_, code, objection);
    report(objection ? EventKind::InliningDeclined : EventKind::Inlined, code_,
           instruction_.offset(),
           objection ? fmt::format("{}: {}", display_name(code), objection) : display_name(code));
  }
  if (objection != nullptr) return false;
  context_.inlined_size += code->bytecode()->code.size();

  Builder callee(context_, code, this);
  callee.caller_state_ = state_during_instruction(site.constructed);
  callee.arguments_ = site.arguments;
  callee.frequency_ = frequency_ * site.frequency * site.share;
  callee.share_ = share_ * site.share;
  callee.enter_with_callee(site.callee);
  callee.registers_[bytecode::this_register] = site.this_value;
  if (site.new_target != nullptr)
    callee.registers_[bytecode::new_target_register] = site.new_target;
  for (size_t i = 0; i < std::min<size_t>(site.arguments.size(), code->parameter_count); i++) {
    callee.registers_[bytecode::first_parameter_register + i] = site.arguments[i];
  }
  Origin origin = writer_.origin;
  callee.build_from(0);
  writer_.origin = origin;
  writer_.states = this;

  for (size_t i = 0; i < callee.returns_.sources.size(); i++) {
    writer_.position = callee.returns_.sources[i];
    Node*& checkpoint = writer_.position.checkpoint;
    if (checkpoint != nullptr && checkpoint->origin.function >= callee.function_->index)
      checkpoint = nullptr;
    produce_call_result(site, callee.returns_.values[i]);
  }
  return true;
}

}  // namespace hunch::internal::jit
