// What a program's next characters must be, and the work that this knowledge saves.
#pragma once

#include "regexp/program.h"

namespace hunch::internal::regexp {

// Guards each choice with the characters that its first way can start with, and stops it from
// pushing if none of those can start its other way. So /\d+px/ and /cat|dog/ never backtrack.
// A lazy loop passes at once over the characters that cannot start what follows it.
void add_guards(Program& program);

// Picks the rarest of the code units near the start of every match, for a search to look for.
void find_landmarks(Program& program);

// For a pattern such as /^\s*|\s*$/, which has no landmarks since it may match nothing.
void find_hopeless_units(Program& program);

// Keeps patterns like /\w+@/ from rescanning a word from each of its letters. Unsound if a back
// reference can tell where the attempt began.
void mark_leading_repeat(Program& program);

}  // namespace hunch::internal::regexp
