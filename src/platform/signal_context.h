// Where a signal found its thread.
#pragma once

#include <ucontext.h>

#include <cstdint>

namespace hunch::internal::platform {

// All zeros on a processor that runs no generated code.
struct Interruption {
  uintptr_t address = 0;
  uintptr_t stack_pointer = 0;
  uintptr_t link = 0;  // where a call leaves its return address in a register
};

// From the third argument of a handler.
inline Interruption interruption_of([[maybe_unused]] const void* context) {
#if defined(__x86_64__)
  const auto& registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
  return {static_cast<uintptr_t>(registers[REG_RIP]), static_cast<uintptr_t>(registers[REG_RSP])};
#elif defined(__aarch64__)
  const mcontext_t& registers = static_cast<const ucontext_t*>(context)->uc_mcontext;
  return {registers.pc, registers.sp, registers.regs[30]};
#else
  return {};
#endif
}

}  // namespace hunch::internal::platform
