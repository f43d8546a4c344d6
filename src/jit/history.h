// What the optimizer remembers about one function between compilations, so that it never makes the
// same wrong guess for ever.
#pragma once

#include <map>

#include "runtime/functions/function_code.h"

namespace hunch::internal::jit {

class History : public ManagedCell {
 public:
  History() : ManagedCell(CellKind::Internal) {}

  static History& of(FunctionCode* code) {
    if (code->optimizer_state.get() == nullptr) {
      code->optimizer_state.set(code, make<History>(Runtime::of(code)));
    }
    return *static_cast<History*>(code->optimizer_state.get());
  }

  uint32_t failures_at(uint32_t offset) const {
    auto found = failures.find(offset);
    return found != failures.end() ? found->second : 0;
  }

  void trace(Tracer& tracer) {
    for (auto [offset, code] : loop_entries) tracer.visit(reinterpret_cast<Cell*>(code));
  }

  // By instruction: how many compilations were given up because a guess about it was wrong.
  std::map<uint32_t, uint32_t> failures;
  // By the offset of the loop.
  std::map<uint32_t, CompiledCode*> loop_entries;
  uint32_t discard_count = 0;  // of its compiled code, for any reason
  bool has_caught = false;     // its compiled code met an exception that one of its frames handles
  bool is_being_compiled = false;
  bool cannot_be_compiled = false;
};

}  // namespace hunch::internal::jit
