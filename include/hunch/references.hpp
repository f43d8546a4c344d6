// References that do not keep a value alive by themselves.
#pragma once

#include <functional>
#include <optional>

#include "hunch/convert.hpp"

namespace hunch {

// Like a `Value`, it may be stored anywhere and may outlive its runtime.
class HUNCH_EXPORT Weak {
 public:
  Weak();                             // refers to nothing
  explicit Weak(const Value& value);  // an object or a function

  // Empty once the value has been collected.
  std::optional<Value> lock() const;

 private:
  Value target_;
};

// What the hook of `Class::trace` reports to. The hook runs inside a collection, so it must do
// nothing else with the runtime, and must not throw.
//
// While only scripts hold the object, what it reports lives only as long as the object does. Such a
// value may have expired by the time that the object's destructor runs.
class Tracer {
 public:
  virtual void visit(const Value& value) = 0;
  // Does nothing unless the function came from a script.
  template <typename Signature>
  void visit(const std::function<Signature>& function) {
    if (auto* target = function.template target<detail::ScriptFunction<Signature>>()) {
      visit(target->function);
    }
  }

 protected:
  ~Tracer() = default;
};

}  // namespace hunch
