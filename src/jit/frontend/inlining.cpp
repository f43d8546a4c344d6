#include "jit/frontend/inlining.h"

#include <fmt/core.h>

namespace hunch::internal::jit {

namespace {

// Sizes are in units of bytecode; an instruction takes about six.
constexpr uint32_t small_size = 72;  // costs no more than the call would
constexpr uint32_t max_size = 700;
constexpr uint32_t budget = 3000;  // for all that is not small
constexpr uint32_t budget_with_small = 12'000;
constexpr uint32_t quick_budget = 200;  // see `Compilation::is_quick`
constexpr uint32_t max_depth = 12;
constexpr uint32_t max_depth_if_small = 24;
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
    if (is_call(function.at(offset).op())) return true;
  }
  return false;
}

// Calling a generator function runs only as far as its first statement.
uint32_t size_of_call(const CallOperands& site, FunctionCode* code) {
  const bytecode::FunctionBytecode& function = *code->bytecode();
  if (!code->is_generator() || site.resumes) return function.code.size();
  uint32_t size = 0;
  while (size < function.code.size() && function.at(size).op() != Bytecode::Suspend)
    size = function.at(size).next_offset();
  return size;
}

// Null if it should be inlined, and otherwise the reason why not.
const char* objection_to_inlining(Builder& builder, const CallOperands& site, FunctionCode* code) {
  if (!builder.has(Feature::Inlining)) return "inlining is turned off";
  if (!site.may_inline) return "it is called through Reflect.apply";
  if (code->feedback == nullptr) return "it has never run";
  if (code->is_resumable() && !builder.has(Feature::Generators)) return "it can suspend";
  if (code->realm != builder.code->realm) return "it belongs to another realm";

  uint32_t depth = 0;
  uint32_t recursion = 0;
  for (Builder* outer = &builder; outer != nullptr; outer = outer->caller) {
    depth++;
    // Closures of one wrapper, say, may call each other without any recursion.
    Node* running = outer->read(bytecode::callee_register);
    bool is_other_closure =
        running != site.callee && running->is_constant() && site.callee->is_constant();
    // And a built-in may be what leads from one function to another.
    if (outer->code == code && !is_other_closure && !code->is_builtin()) recursion++;
  }
  uint32_t size = size_of_call(site, code);
  bool is_small = size <= small_size && recursion == 0;
  if (depth > (is_small ? max_depth_if_small : max_depth))
    return "the calls around it are nested too deeply";
  if (recursion > 0 &&
      (code->is_resumable() || !builder.has(Feature::RecursiveInlining) ||
       recursion > max_recursion || size > max_recursive_size || recursion != depth)) {
    return "it is recursive";
  }
  if (builder.share() * site.share < min_share_unless_leaf && makes_calls(*code->bytecode())) {
    return "the call has many targets";
  }
  if (size > max_size) return "it is too large";
  if (builder.frequency() * site.frequency * site.share <
      (is_small ? min_frequency_if_small : min_frequency)) {
    return "the call is rarely made";
  }
  // A function that does well with its own callees inlined would do worse here without them.
  uint32_t whole_size = size;
  if (recursion == 0 && size == code->bytecode()->code.size())
    whole_size += History::of(code).inlined_size;
  if (whole_size > 4 * small_size) is_small = false;
  if (builder.context.inlined_size + whole_size > (is_small ? budget_with_small : budget)) {
    return "the caller has grown too large";
  }
  return nullptr;
}

// Only an instruction that does nothing but call can be started again from the count.
bool should_put_off(Builder& builder, const CallOperands& site, uint32_t size) {
  bool only_calls = is_call(builder.instruction().op()) && !site.resumes;
  if (!builder.compilation.is_quick || !only_calls) return false;
  uint32_t size_so_far = builder.context.inlined_size - builder.context.put_off_size;
  return size > small_size && size_so_far + size > quick_budget;
}

void put_off(Builder& builder, uint32_t size) {
  Compilation& compilation = builder.compilation;
  compilation.has_put_off_inlining = true;
  builder.context.put_off_size += size;
  Node* counter =
      builder.writer.address(&History::of(compilation.code).calls_left[compilation.loop_offset]);
  builder.writer.add_checked(Op::CountDown, Guess::None, {counter});
}

}  // namespace

bool decide_to_inline(Builder& builder, const CallOperands& site, FunctionCode* callee) {
  const char* objection = objection_to_inlining(builder, site, callee);
  if (objection == nullptr) {
    uint32_t size = size_of_call(site, callee);
    if (should_put_off(builder, site, size)) {
      objection = "that waits for a second compilation, if the call stays hot";
      put_off(builder, size);
    }
    builder.context.inlined_size += size;
  }
  if (builder.runtime.observer != nullptr) {
    for (auto* observer : builder.compilation.observers)
      observer->on_inlining(builder.compilation, callee, objection);
    report(
        objection ? EventKind::InliningDeclined : EventKind::Inlined, builder.code,
        builder.instruction().offset(),
        objection ? fmt::format("{}: {}", display_name(callee), objection) : display_name(callee));
  }
  return objection == nullptr;
}

}  // namespace hunch::internal::jit
