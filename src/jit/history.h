// What the optimizer remembers about one function between compilations, so that it never makes the
// same wrong guess for ever.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "jit/ir/guess.h"
#include "runtime/functions/function_code.h"

namespace hunch::internal::jit {

// An instruction that relies on an assumption.
struct Dependency {
  Assumption* assumption;
  FunctionCode* code;
  uint32_t offset;
};

// Of one compilation whose code is valid, and so has not outlived the cells that are named here.
struct InstalledCode {
  uint32_t serial;
  std::vector<Dependency> dependencies;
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

  bool may_guess(uint32_t offset, Guess guess) const {
    auto found = failures_.find({offset, guess});
    return found == failures_.end() || found->second.count < info_of(guess).attempts;
  }
  // The function may be inlined in many places, and each copy will fail for the same cause. So a
  // failure counts only if its compilation, named by its serial, could have known of the last one.
  void count_failure(uint32_t offset, Guess guess, uint32_t serial, uint32_t newest_serial) {
    Failures& failures = failures_[{offset, guess}];
    if (serial <= failures.known_after_serial) return;
    failures.count++;
    failures.known_after_serial = newest_serial;
  }

  // How many compilations were given up because an assumption of this instruction was broken.
  uint32_t breakages_at(uint32_t offset) const {
    auto found = breakages_.find(offset);
    return found != breakages_.end() ? found->second : 0;
  }
  void count_breakage(uint32_t offset) { breakages_[offset]++; }

  void trace(Tracer& tracer) {
    for (auto [offset, code] : loop_entries) tracer.visit(reinterpret_cast<Cell*>(code));
  }

  std::map<const CompiledCode*, InstalledCode> installed;
  // By the offset of the loop.
  std::map<uint32_t, CompiledCode*> loop_entries;
  // By the offset of the array literal. Compiled code reads them, and the function's own constants
  // keep their cells alive.
  std::map<uint32_t, std::vector<Value>> constant_tables;
  uint32_t discard_count = 0;  // of its compiled code, for any reason
  uint32_t inlined_size = 0;   // of the bytecode that its last compilation inlined
  // Quick code counts down at the calls that it has not inlined: see `Compilation::is_quick`. These
  // are by the offset of the loop that it is entered from, if any.
  std::map<std::optional<uint32_t>, int32_t> calls_left;
  bool has_quick_code = false;  // for calls
  bool is_still_hot = false;    // the count has once run out
  bool has_caught = false;      // its compiled code met an exception that one of its frames handles
  bool is_being_compiled = false;
  bool cannot_be_compiled = false;
  bool has_unreported_loss = false;  // a collection discarded its code, and could tell no observer

 private:
  struct Failures {
    uint32_t count = 0;
    uint32_t known_after_serial = 0;
  };

  std::map<std::pair<uint32_t, Guess>, Failures> failures_;  // by offset
  std::map<uint32_t, uint32_t> breakages_;                   // likewise
};

}  // namespace hunch::internal::jit
