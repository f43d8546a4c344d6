// The back end as the rest of the compiler sees it: from a graph to running machine code and, by
// deoptimization, back to the interpreter.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "jit/ir/graph.h"
#include "runtime/optimizer.h"

namespace hunch::internal::jit {

class Compilation;
class Deoptimizer;
struct Stubs;

// Code in a plain buffer, with its tables.
class MachineCode;
struct MachineCodeDeleter {
  void operator()(MachineCode* code) const;
};
using MachineCodePointer = std::unique_ptr<MachineCode, MachineCodeDeleter>;

class DeoptListener {
 public:
  // Called once the frames are rebuilt, before they run. The site is the origin of the node that
  // failed, which may lie after the instruction that runs next. It may invalidate the code.
  // For `DeoptReason::StillHot`, in place of the next. The code is that of this closure.
  virtual void on_still_hot(CompiledCode* code, Function* closure) = 0;
  virtual void on_deoptimized(CompiledCode* code, FunctionCode* function, uint32_t offset,
                              DeoptReason reason, Guess guess) = 0;

 protected:
  ~DeoptListener() = default;
};

// One for each runtime. It owns the stubs that all of its compiled code shares.
class Backend {
 public:
  // Null where there is no executable memory, or the processor is not one that it can compile for.
  static std::unique_ptr<Backend> create(Runtime& runtime, DeoptListener& listener);
  ~Backend();

  // Safe on any thread. The graph's control flow is analyzed, and it has no `Checkpoint`, dead node
  // or pending replacement. For an observed compilation, the code gets notes. Null if the script is
  // to stop.
  MachineCodePointer generate(Graph& graph, Compilation* observed = nullptr) const;
  // The cells are those that the code refers to. Null if there is no room for it.
  CompiledCode* install(MachineCode& code, FunctionCode* function, std::span<Cell* const> cells);

  // As in `Optimizer`.
  const void* uncompiled_entry() const;
  Optimizer::Trampoline trampoline() const;
  Optimizer::LoopExit enter_loop(CompiledCode* code, Frame* frame, uint32_t frame_registers);

  // Marks it invalid, and makes each of its live frames deoptimize when it is returned to.
  void invalidate(CompiledCode* code);

 private:
  Backend(Runtime& runtime, DeoptListener& listener);

  Runtime& runtime_;
  std::unique_ptr<Deoptimizer> deoptimizer_;
  std::unique_ptr<Stubs> stubs_;
  std::vector<Value> entry_frame_;  // the copy that a loop was last entered with
};

}  // namespace hunch::internal::jit
