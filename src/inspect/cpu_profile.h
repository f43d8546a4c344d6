// Writes samples as a .cpuprofile: the `Profiler.Profile` type of the Chrome DevTools Protocol.
#pragma once

#include <chrono>
#include <string>

#include "inspect/output_file.h"
#include "inspect/sampler.h"

namespace hunch::internal::inspect {

// It samples from its construction until `close`. Both throw std::system_error.
class CpuProfileWriter {
 public:
  CpuProfileWriter(Runtime& runtime, std::string path);
  void close();

 private:
  OutputFile file_;
  Sampler sampler_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace hunch::internal::inspect
