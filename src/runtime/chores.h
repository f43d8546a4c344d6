// Marks the engine's costly work on a script's behalf, so that a profiler can name it.
#pragma once

#include "runtime/events.h"
#include "runtime/runtime.h"

namespace hunch::internal {

enum class Chore : uint8_t {
  None,
  Collecting,
  Compiling,
  MakingBytecode,
  MakingError,
  WritingStack,
  CompilingPattern,
  Flattening,
  Observing,  // a tool's own work
  Count,
};

// Scopes may nest. `Chore::None` marks nothing.
class ChoreScope {
 public:
  ChoreScope(Runtime& runtime, Chore chore)
      : observers_(chore != Chore::None ? runtime.observer : nullptr) {
    notify(observers_, &Observer::on_chore_started, chore);
  }
  ChoreScope(const ChoreScope&) = delete;
  ~ChoreScope() { notify(observers_, &Observer::on_chore_ended); }

 private:
  Observer* const observers_;
};

}  // namespace hunch::internal
