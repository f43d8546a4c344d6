#include "assembler/x64/target.h"

#include "platform/processor.h"

namespace hunch::internal {

std::string name_of(Register general) {
  constexpr const char* low_names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"};
  auto number = static_cast<size_t>(general);
  return number < std::size(low_names) ? low_names[number] : 'r' + std::to_string(number);
}

std::string name_of(FloatRegister floating) {
  return "xmm" + std::to_string(static_cast<int>(floating));
}

ProcessorFeatures ProcessorFeatures::detect() {
  const platform::Processor& known = platform::processor();
  return {known.has_sse41, known.has_avx, known.has_bmi2};
}

}  // namespace hunch::internal
