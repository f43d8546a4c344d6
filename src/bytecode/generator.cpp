// Parses a function, and runs the generator over its tree.
#include "bytecode/generator.h"

#include "bytecode/generate/function_generator.h"
#include "bytecode/verifier.h"

namespace hunch::internal::bytecode {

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
