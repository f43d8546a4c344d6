// Emits the stubs. Each function that gives a label emits one, which starts there.
#pragma once

#include "assembler/assembler.h"
#include "jit/backend/stubs.h"
#include "runtime/functions/call.h"

namespace hunch::internal::jit {

using SlowFunction = uint64_t (*)(Runtime&, uint64_t, uint64_t);

class StubAssembler : public Assembler {
 public:
  Label emit_enter_function();
  Label emit_enter_loop();
  Label emit_generic_entry(Entry call_any_value);
  Label emit_bound_entry(Label generic_entry);
  Label emit_call_out();
  Label emit_deoptimize(Deoptimizer& deoptimizer, Label on_return);
  Label emit_slow_path(const Heap& heap, SlowPath path, SlowFunction function, bool saves_floats);

 private:
  Label start() {
    align(16);
    return here();
  }
  void arrive_from_host();
  void call_and_return_to_host(Register entry);
  // From a frame of this size.
  void note_exit(int32_t frame_size);
  // To or from consecutive words.
  void transfer_registers(RegisterSet registers, Address first, bool is_saving);
  void return_if_run_is_set_aside();
  void return_if_card_is_set(const Heap& heap);
  void return_if_characters_decide();

  // For each processor, whose folder defines them.
  void load_fixed_registers();
  // For a slow path that has no frame yet. Neither changes the flags.
  void borrow(std::span<const Register> registers);
  void give_back(std::span<const Register> registers);
  void call_preserving(SlowFunction function, RegisterSet saved);
};

}  // namespace hunch::internal::jit
