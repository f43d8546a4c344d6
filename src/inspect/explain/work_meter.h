// Measures the work that the program hands to built-ins and packages, from the outside: a probe on
// the instruction counts its runs and sizes its operands. So a built-in needs to do nothing for it.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "inspect/explain/operation.h"
#include "inspect/known_functions.h"
#include "inspect/sources.h"
#include "inspect/tool.h"

namespace hunch::internal::inspect {

class WorkMeter final : public Tool, Prober {
 public:
  WorkMeter(Runtime& runtime, Sources& sources, KnownFunctions& functions);
  ~WorkMeter() override;

  const Operation* find(Site site) const;  // null if it is none
  uint64_t allocated_bytes() const;
  uint64_t patterns_compiled_at(Site site) const;
  // What the program was waiting for at a time when no script ran: the user's last `await`, or
  // their last callback for the shell's library. Its code is null if there was none.
  Site suspension_before(Duration time) const;

  bool watches_passes() const override { return false; }
  void on_first_run(FunctionCode* code) override;
  void on_interrupt() override;
  void on_pattern_compiled(RegExpCode* code) override;

 private:
  struct Hash {
    size_t operator()(Site site) const {
      return reinterpret_cast<uintptr_t>(site.code) * 31 + site.offset;
    }
  };

  struct Recent {
    const uint16_t* instruction;
    const FunctionCode* code;
    Operation* operation;
  };

  bool is_call_within_script(Frame* frame);
  Recent& recent_at(const uint16_t* instruction);
  void on_instruction(Frame* frame) override;
  Probe* find_probe(const FunctionCode* code, uint32_t offset) override;
  // These give null for an instruction that is not worth a probe.
  Operation* operation_at(Frame* frame);
  Operation* make_operation(Frame* frame, Site site);
  Operation* make_runtime_call(Site site, bytecode::Instruction instruction);
  Operation* make_call(Frame* frame, Site site, bytecode::Instruction instruction);

  Sources& sources_;
  KnownFunctions& functions_;
  const uint64_t bytes_before_;
  std::deque<Operation> operations_;
  std::unordered_map<Site, Operation*, Hash> by_site_;
  // In front of that, since the interpreter asks at every call.
  std::array<Recent, 4096> recent_ = {};
  const Script* last_bundle_ = nullptr;  // only to compare with
  std::unordered_set<const Operation*> suspending_;
  std::unordered_map<Site, uint64_t, Hash> pattern_counts_;
  Site suspension_;
  std::vector<std::pair<Duration, Site>> suspensions_;  // each with the last time that it held
};

}  // namespace hunch::internal::inspect
