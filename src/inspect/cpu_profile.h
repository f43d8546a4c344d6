// Samples as a .cpuprofile: the `Profiler.Profile` type of the Chrome DevTools Protocol.
#pragma once

#include <string>

#include "inspect/sampler.h"
#include "inspect/sources.h"

namespace hunch::internal::inspect {

// The sampler must have been stopped.
std::string format_cpu_profile(const Sampler& sampler, Sources& sources);

}  // namespace hunch::internal::inspect
