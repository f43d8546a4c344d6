// The base of the tools that look inside the compiler.
#pragma once

#include "jit/observer.h"
#include "runtime/events.h"
#include "runtime/optimizer.h"

namespace hunch::internal::inspect {

// It observes the runtime for as long as it lives, and must not outlive it.
class Tool : public Observer, public jit::CompilerObserver {
 public:
  explicit Tool(Runtime& runtime) : runtime_(runtime) { add_observer(runtime, this); }
  Tool(const Tool&) = delete;
  virtual ~Tool() { remove_observer(runtime_, this); }

  jit::CompilerObserver* compiler_observer() final { return this; }

 protected:
  // For the destructor of a tool that watches no passes.
  void leave_compilations() {
    if (runtime_.optimizer != nullptr) runtime_.optimizer->abandon_compilations();
  }
  // So that all code is compiled again, with this tool or without it.
  void discard_all_code(std::string_view reason);

  Runtime& runtime_;
};

}  // namespace hunch::internal::inspect
