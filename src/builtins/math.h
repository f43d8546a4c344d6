// The functions of Math on plain doubles, which compiled code calls directly. None allocates.
#pragma once

#include <string_view>

namespace hunch::internal {
class Realm;
class Runtime;
}  // namespace hunch::internal

namespace hunch::internal::builtins {

using UnaryMathFunction = double (*)(double);
using BinaryMathFunction = double (*)(double, double);

// By the name of a property of Math; null if it is not of that form. The binary form of `hypot`,
// `max` and `min` is right only for a call with exactly two arguments.
UnaryMathFunction find_unary_math_function(std::string_view name);
BinaryMathFunction find_binary_math_function(std::string_view name);

// Math.random
double next_random(Realm* realm);
void create_random_state(Runtime& runtime, Realm* realm);

}  // namespace hunch::internal::builtins
