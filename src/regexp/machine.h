// The parts of the backtracking machine that are written in C++. Native code calls the first two.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/limits.h"
#include "regexp/pattern.h"
#include "regexp/program.h"

namespace hunch::internal::regexp {

// Makes room for `margin` more words above `top`, and returns the new place of `top`. If it
// cannot, it returns null and sets `state.failure`.
int32_t* grow_stack(MatchState& state, int32_t* top);

// A search cannot be resumed, so it answers the host's polls itself.
inline bool should_stop(MatchState& state) {
  state.limits->serve_poll();
  return state.limits->should_stop();
}

// The position after the text that a `BackReference` matches, or -1. It gives up on a long one if
// the search should stop, so the caller must poll before it takes that for a failure.
int32_t match_back_reference(MatchState& state, const Instruction& instruction, int32_t position);

MatchResult interpret(const Program& program, MatchState& state);

}  // namespace hunch::internal::regexp
