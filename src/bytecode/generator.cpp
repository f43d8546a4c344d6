// Parses a function, and runs the generator over its tree.
#include "bytecode/generator.h"

#include "bytecode/generate/function_generator.h"
#include "bytecode/verifier.h"

namespace hunch::internal::bytecode {

namespace {

template <typename... Tables>
size_t bytes_in(const Tables&... tables) {
  return (malloc_footprint(tables) + ...);
}

}  // namespace

size_t bytes_owned_by(const FunctionBytecode& function) {
  size_t bytes =
      malloc_footprint(sizeof(function)) +
      bytes_in(function.code, function.constants, function.handlers, function.switch_tables,
               function.scope_layouts, function.object_layouts, function.templates,
               function.eval_calls, function.global_declarations, function.positions);
  for (const auto& table : function.switch_tables) bytes += bytes_in(table.targets);
  for (const auto& layout : function.scope_layouts) bytes += bytes_in(layout.slots);
  for (const auto& layout : function.object_layouts) bytes += bytes_in(layout.keys);
  return bytes + function.inner_functions.size() * sizeof(void*);
}

GenerateResult generate(const syntax::FunctionInfo& function, Limits& limits) {
  using Outcome = FunctionGenerator::Outcome;
  Arena arena(limits);
  syntax::TreeResult parsed = syntax::parse_function(function, arena, limits);
  if (parsed.tree == nullptr) return {nullptr, std::move(parsed.error)};

  GenerateResult result;
  auto attempt = [&](bool hopes_for_read_only_arguments) {
    result.bytecode = std::make_unique<FunctionBytecode>();
    return FunctionGenerator(*parsed.tree, arena, limits, *result.bytecode,
                             hopes_for_read_only_arguments)
        .run();
  };
  Outcome outcome = attempt(true);
  if (outcome == Outcome::ArgumentsEscape) outcome = attempt(false);
  if (outcome == Outcome::Done) {
    if (is_debug_build) verify(arena, *result.bytecode);
    return result;
  }

  result.bytecode = nullptr;
  result.error.kind = outcome == Outcome::Interrupted ? syntax::ParseErrorKind::Interrupted
                                                      : syntax::ParseErrorKind::TooLarge;
  result.error.message = outcome == Outcome::TooDeep
                             ? "Maximum call stack size exceeded"
                             : "The function is too large: split it into smaller ones";
  result.error.source = function.script->shared_source();
  result.error.start = function.start;
  result.error.end = function.start;
  return result;
}

}  // namespace hunch::internal::bytecode
