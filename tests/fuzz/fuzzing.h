// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/limits.h"

namespace hunch::fuzz {

// Each target defines this. It stops the process if the engine gets the input wrong.
void check_input(std::string_view input);

// Enough for any nesting that fits in an input, in the large frames of a sanitized build.
inline constexpr size_t stack_size = 6 << 20;

inline void limit_stack(internal::Limits& limits) {
  limits.set_stack_limit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack_size);
}

}  // namespace hunch::fuzz
