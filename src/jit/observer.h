// What a tool can see of the compiler's work. See `Observer::compiler_observer`.
#pragma once

#include <cstdint>
#include <string_view>

namespace hunch::internal {
class CompiledCode;
class FunctionCode;
}  // namespace hunch::internal

namespace hunch::internal::jit {

class Compilation;
struct Program;
enum class DeoptReason : uint8_t;

// It may read the heap, but must not change what the compiler has read.
class CompilerObserver {
 public:
  // While any says so, each compilation runs from start to finish on the runtime's thread, with no
  // script in between. Otherwise `on_pass` and `on_lowered` may come on another thread, and must do
  // nothing, and `Optimizer::abandon_compilations` must come before the observer's end.
  virtual bool watches_passes() const { return true; }

  virtual void on_started(Compilation& compilation) {}
  // The call is at the compilation's `origin`. The objection is null if the callee is inlined.
  virtual void on_inlining(Compilation& compilation, FunctionCode* callee, const char* objection) {}
  // After the graph is built, and after each pass.
  virtual void on_pass(Compilation& compilation, std::string_view name) {}
  // After lowering, and again when every operand has its location.
  virtual void on_lowered(Compilation& compilation, Program& program, bool is_allocated) {}
  // The code is null if the compilation was abandoned.
  virtual void on_finished(Compilation& compilation, CompiledCode* code) {}

  virtual void on_deoptimized(CompiledCode* code, FunctionCode* function, uint32_t offset,
                              DeoptReason reason) {}
  virtual void on_invalidated(CompiledCode* code, std::string_view reason) {}
  // By its function's second compilation. No `on_invalidated` follows.
  virtual void on_replaced(CompiledCode* code) {}

 protected:
  ~CompilerObserver() = default;
};

}  // namespace hunch::internal::jit
