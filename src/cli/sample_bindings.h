// Bound C++ functions and classes of every kind of signature, for tests of how scripts call a host.
#pragma once

#include "hunch/hunch.hpp"

namespace hunch::cli {

// Defines the globals `host`, an object of functions, and `HostCounter` and `HostGauge`, a class
// and its subclass.
void define_sample_bindings(const Context& context);

}  // namespace hunch::cli
