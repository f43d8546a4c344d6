// The registers and optional features of x86-64.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace hunch::internal {

enum class Register : uint8_t {
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  None,
};

// Its value is the number of an xmm register.
enum class FloatRegister : uint8_t {};

inline constexpr int register_count = 16;  // of each kind

inline constexpr Register stack_pointer = Register::Rsp;
// A call pushes its return address.
inline constexpr bool has_link_register = false;
// The processor fetches this many bytes at a time.
inline constexpr uint32_t fetch_size = 64;

// The assembler overwrites these where it says so.
inline constexpr Register scratch_register = Register::R11;
inline constexpr FloatRegister scratch_float_register{15};

// The C calling convention.
inline constexpr Register c_result_register = Register::Rax;
inline constexpr Register c_argument_registers[] = {Register::Rdi, Register::Rsi, Register::Rdx,
                                                    Register::Rcx, Register::R8,  Register::R9};
inline constexpr Register c_preserved_registers[] = {Register::Rbx, Register::Rbp, Register::R12,
                                                     Register::R13, Register::R14, Register::R15};
inline constexpr std::array<FloatRegister, 0> c_preserved_float_registers = {};

std::string name_of(Register general);
std::string name_of(FloatRegister floating);

struct ProcessorFeatures {
  bool has_sse41 = false;  // `round` needs it; the others only make code faster
  bool has_avx = false;
  bool has_bmi2 = false;

  static ProcessorFeatures detect();
  bool is_enough() const { return has_sse41; }
};

}  // namespace hunch::internal
