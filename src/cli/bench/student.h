// Student's t distribution, for the error of a mean.
#pragma once

namespace hunch::cli {

// How many standard errors an interval must reach to each side, to have this confidence.
double student_factor(double confidence, double degrees_of_freedom);

}  // namespace hunch::cli
