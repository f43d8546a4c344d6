// Finds the machine instructions that take the most time.
#pragma once

#include <map>
#include <string>

#include "inspect/disassembly.h"
#include "inspect/routines.h"
#include "inspect/sampler.h"

namespace hunch::internal::inspect {

// Make it before the script runs. The constructor throws as those of its members do.
class HotInstructions {
 public:
  explicit HotInstructions(Runtime& runtime);

  void start();
  void stop() { sampler_.stop(); }
  // Stops, and shows where the samples since the last report fell, with the code around the
  // hottest.
  std::string take_report();

 private:
  std::string name_elsewhere(const Sampler::Sample& sample);

  Runtime& runtime_;
  Sources sources_;
  RoutineNames routines_;
  Sampler sampler_;
  Disassembler disassembler_;
  std::map<uintptr_t, Disassembly> listings_;  // by address, which the sampler keeps from reuse
  size_t reported_count_ = 0;
};

}  // namespace hunch::internal::inspect
