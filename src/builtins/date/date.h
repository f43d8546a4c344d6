// Date objects.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal::builtins {

class Date : public Object {
 public:
  static constexpr KindRange kinds = CellKind::Date;
  Date(Shape* shape, double time) : Object(shape), time_(Value::number(time)) {}

  // A clipped time value, or NaN.
  double time() const { return time_.as_number(); }
  Value set_time(double time) { return time_ = Value::number(time); }

 private:
  Value time_;  // boxed, so that the collector cannot take it for a pointer
};

double current_time();

}  // namespace hunch::internal::builtins
