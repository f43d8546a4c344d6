// How a runtime runs code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hunch::internal {

enum class JitMode : uint8_t { Off, On, Eager };

struct Options {
  size_t memory_limit = size_t{3} << 30;
  size_t stack_size = 900 << 10;  // how much native stack scripts may use, below the host's frames

  JitMode jit = JitMode::On;
  bool compile_in_background = false;
  std::vector<std::string> compile_only;  // function names; empty for all
  std::vector<std::string> disabled;      // names of passes and mechanisms

  bool stress_gc = false;
  bool stress_deopt = false;

  // A function's name, or empty for all. The text goes to the observer.
  std::optional<std::string> print_bytecode;
  std::optional<std::string> print_ir;
};

}  // namespace hunch::internal
