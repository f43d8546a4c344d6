// A promise that the host settles later.
#pragma once

#include <utility>

#include "hunch/convert.hpp"
#include "hunch/error.hpp"

namespace hunch {

// Only the first call of `resolve` or `reject` counts, on this or any copy. Each runs the jobs that
// follow, as a call of a script function does.
class HUNCH_EXPORT Deferred {
 public:
  explicit Deferred(const Context& context);

  const Value& promise() const { return promise_; }
  template <typename T = Value>
  void resolve(T&& value = {}) const {
    resolve_(std::forward<T>(value));
  }
  void reject(const Error& error) const;

 private:
  friend class Tracer;

  Value promise_;
  Value resolve_;
  Value reject_;
};

template <>
struct Converter<Deferred> {
  static Value to_script(const Context&, const Deferred& deferred) { return deferred.promise(); }
};

}  // namespace hunch
