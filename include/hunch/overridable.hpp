// Lets a script's subclass override virtual functions.
#pragma once

#include <optional>

#include "hunch/value.hpp"

namespace hunch {

// Derive a class from the bound one and from this, and have the factory make that.
//
//   struct ScriptedShape : Shape, hunch::Overridable {
//     double area() const override {
//       std::optional<hunch::Value> method = find_override("area");
//       return method ? (*method)().as<double>() : Shape::area();
//     }
//   };
//
// While the host holds such an object, its context stays alive.
class HUNCH_EXPORT Overridable {
 protected:
  Overridable() = default;
  // A copy is another object, which no script has made.
  Overridable(const Overridable&) {}
  Overridable& operator=(const Overridable&) { return *this; }
  ~Overridable() = default;

  // The script's method of this name, bound to the object. Empty if it has none, if the script is
  // calling the C++ one, as through `super`, or if the script's object is gone.
  std::optional<Value> find_override(Text name) const;

 private:
  friend struct internal::ApiAccess;

  Value self_;
};

}  // namespace hunch
