// What the optimizer remembers about one function between compilations, so that it never makes the
// same wrong guess for ever.
#pragma once

#include <map>
#include <vector>

#include "runtime/functions/function_code.h"

namespace hunch::internal::jit {

// An instruction that relies on an assumption.
struct Dependency {
  Assumption* assumption;
  FunctionCode* code;
  uint32_t offset;
};

// How many compilations were given up on account of one instruction.
struct Setbacks {
  uint32_t failures = 0;   // one of its guards failed
  uint32_t breakages = 0;  // one of its assumptions was broken
};

class History : public ManagedCell {
 public:
  History() : ManagedCell(CellKind::Internal) {}

  static History& of(FunctionCode* code) {
    if (code->optimizer_state.get() == nullptr) {
      code->optimizer_state.set(code, make<History>(Runtime::of(code)));
    }
    return *static_cast<History*>(code->optimizer_state.get());
  }

  Setbacks setbacks_at(uint32_t offset) const {
    auto found = setbacks.find(offset);
    return found != setbacks.end() ? found->second : Setbacks();
  }

  void trace(Tracer& tracer) {
    for (auto [offset, code] : loop_entries) tracer.visit(reinterpret_cast<Cell*>(code));
  }

  std::map<uint32_t, Setbacks> setbacks;  // by offset
  // Of its valid code, which keeps their cells alive.
  std::map<const CompiledCode*, std::vector<Dependency>> dependencies;
  // By the offset of the loop.
  std::map<uint32_t, CompiledCode*> loop_entries;
  uint32_t discard_count = 0;  // of its compiled code, for any reason
  uint32_t inlined_size = 0;   // of the bytecode that its last compilation inlined
  bool has_caught = false;     // its compiled code met an exception that one of its frames handles
  bool is_being_compiled = false;
  bool cannot_be_compiled = false;
};

}  // namespace hunch::internal::jit
