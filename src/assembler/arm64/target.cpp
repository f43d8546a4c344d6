#include "assembler/arm64/target.h"

#include "platform/processor.h"

namespace hunch::internal {

std::string name_of(Register general) {
  return general == stack_pointer ? "sp" : 'x' + std::to_string(static_cast<int>(general));
}

std::string name_of(FloatRegister floating) {
  return 'd' + std::to_string(static_cast<int>(floating));
}

ProcessorFeatures ProcessorFeatures::detect() {
  return {platform::processor().has_javascript_conversion};
}

}  // namespace hunch::internal
