// Counts memory of the host's against a runtime's limit.
#pragma once

#include <cstddef>

#include "hunch/context.hpp"

namespace hunch {

// For what a script can make the host allocate. It counts until it is destroyed, and may outlive
// its context and its runtime.
class HUNCH_EXPORT Charge {
 public:
  explicit Charge(const Context& context, size_t bytes = 0);
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge();

  // If the limit leaves no room for more, even after a collection, this changes nothing, stops the
  // running script and throws. So call it before allocating.
  void set(size_t bytes);
  size_t bytes() const { return bytes_; }

 private:
  Value anchor_;  // leads to the runtime, and keeps no context alive
  size_t bytes_ = 0;
};

}  // namespace hunch
