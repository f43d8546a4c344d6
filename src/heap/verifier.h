// Checks of the heap, which abort with a description of the first fault.
#pragma once

#include <unordered_set>

#include "heap/allocator.h"
#include "heap/roots.h"

namespace hunch::internal {

// What the unreached bits mean.
enum class Unreached : uint8_t {
  Undecided,
  Condemned,  // dead, but weak tables may still refer to them
  Forgotten,  // dead, and nothing may
};

// At the start of a young collection: no root or old cell refers to a dead cell, and each reference
// from an old cell to a young one has been remembered.
void verify_generations(const BlockSpace& space, const Allocator& allocator, const Roots& roots,
                        Unreached unreached);

// Just after a young collection: no reached cell refers to an unreached one, unless either is
// pending.
void verify_marking(const BlockSpace& space, const Allocator& allocator, const Roots& roots,
                    const std::unordered_set<const Cell*>& pending);
// The same when nothing is pending, so that the value of each reached key is reached too.
void verify_finished_marking(const BlockSpace& space, const Allocator& allocator,
                             const Roots& roots);

}  // namespace hunch::internal
