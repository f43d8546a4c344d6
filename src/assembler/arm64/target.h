// The registers and optional features of AArch64.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace hunch::internal {

// Its value is the number of an x register.
enum class Register : uint8_t { Link = 30, Sp, None };

// Its value is the number of a v register.
enum class FloatRegister : uint8_t {};

inline constexpr int register_count = 32;  // of each kind

inline constexpr Register stack_pointer = Register::Sp;
inline constexpr bool has_link_register = true;
// The processor fetches this many bytes at a time.
inline constexpr uint32_t fetch_size = 32;

// The assembler overwrites these where it says so.
inline constexpr Register scratch_register{15};
inline constexpr FloatRegister scratch_float_register{31};
// These are the assembler's alone: any instruction may overwrite them, as a veneer does the first.
inline constexpr Register first_private_register{16};
inline constexpr Register second_private_register{17};
inline constexpr FloatRegister private_float_register{30};

template <typename Kind, size_t count>
constexpr std::array<Kind, count> registers_from(size_t first) {
  std::array<Kind, count> registers = {};
  for (Kind& each : registers) each = static_cast<Kind>(first++);
  return registers;
}

// The C calling convention.
inline constexpr Register c_result_register{0};
inline constexpr auto c_argument_registers = registers_from<Register, 8>(0);
inline constexpr auto c_preserved_registers = registers_from<Register, 10>(19);
inline constexpr auto c_preserved_float_registers = registers_from<FloatRegister, 8>(8);
// Generated code leaves these alone. Android keeps a second stack in the first, and profilers
// follow the second from one frame of C++ to the next.
inline constexpr Register platform_register{18};
inline constexpr Register frame_pointer{29};

std::string name_of(Register general);
std::string name_of(FloatRegister floating);

struct ProcessorFeatures {
  bool has_javascript_conversion = false;

  static ProcessorFeatures detect();
  bool is_enough() const { return true; }
};

}  // namespace hunch::internal
