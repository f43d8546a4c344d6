// Where a signal found its thread.
#pragma once

#include <ucontext.h>

#include <cstdint>

namespace hunch::internal::platform {

// A processor that runs no generated code gives only some address on the stack.
struct Interruption {
  uintptr_t address = 0;
  uintptr_t stack_pointer = 0;
  uintptr_t link = 0;  // where a call leaves its return address in a register
};

// From the third argument of a handler.
inline Interruption interruption_of(const void* context) {
#if defined(__x86_64__)
  const auto& registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
  return {static_cast<uintptr_t>(registers[REG_RIP]), static_cast<uintptr_t>(registers[REG_RSP])};
#elif defined(__aarch64__)
  const mcontext_t& registers = static_cast<const ucontext_t*>(context)->uc_mcontext;
  return {registers.pc, registers.sp, registers.regs[30]};
#else
  return {.stack_pointer = reinterpret_cast<uintptr_t>(context)};
#endif
}

// The signal has ended the call, or the call is about to start again.
inline bool is_in_system_call(const void* context) {
  [[maybe_unused]] const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  // `syscall` is two bytes long, and leaves the address that follows it in rcx.
  uintptr_t distance =
      static_cast<uintptr_t>(machine.gregs[REG_RCX]) - interruption_of(context).address;
  return distance == 0 || distance == 2;
#elif defined(__aarch64__)
  constexpr uint32_t supervisor_call = 0xd4000001;
  constexpr uintptr_t smallest_page = 4096;
  const auto* next = reinterpret_cast<const uint32_t*>(machine.pc);
  bool may_follow_gap = machine.pc % smallest_page == 0;
  return next[0] == supervisor_call || may_follow_gap || next[-1] == supervisor_call;
#else
  return true;
#endif
}

inline bool is_return_instruction(const uint8_t* instruction) {
#ifdef __aarch64__
  return *reinterpret_cast<const uint32_t*>(instruction) == 0xd65f03c0;
#else
  return *instruction == 0xc3;
#endif
}

}  // namespace hunch::internal::platform
