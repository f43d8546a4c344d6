// The functions of Math on plain doubles, which compiled code calls directly. None allocates.
#pragma once

#include "runtime/functions/builtin_id.h"

namespace hunch::internal {
class Realm;
class Runtime;
}  // namespace hunch::internal

namespace hunch::internal::builtins {

using UnaryMathFunction = double (*)(double);
using BinaryMathFunction = double (*)(double, double);

// Null for a function that is not of that form. The binary form of `hypot`, `max` and `min` is
// right only for a call with exactly two arguments.
UnaryMathFunction find_unary_math_function(BuiltinId id);
BinaryMathFunction find_binary_math_function(BuiltinId id);

// Math.random
double next_random(Realm* realm);
void create_random_state(Runtime& runtime, Realm* realm);

}  // namespace hunch::internal::builtins
