// The optimizing compiler, as a runtime's second tier.
#pragma once

#include <memory>

#include "runtime/optimizer.h"

namespace hunch::internal::jit {

// Null where machine code cannot be run.
std::unique_ptr<Optimizer> create_optimizer(Runtime& runtime);

}  // namespace hunch::internal::jit
