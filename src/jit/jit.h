// The optimizing compiler, as a runtime's second tier.
#pragma once

#include <memory>

#include "runtime/optimizer.h"

namespace hunch::internal::jit {

// Where machine code cannot be run, it compiles nothing.
std::unique_ptr<Optimizer> create_optimizer(Runtime& runtime);

}  // namespace hunch::internal::jit
