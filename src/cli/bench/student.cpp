// The only file that includes Boost, which is slow to compile.
#include "cli/bench/student.h"

#include <boost/math/distributions/students_t.hpp>

namespace hunch::cli {

double student_factor(double confidence, double degrees_of_freedom) {
  // Boost warms up each function that it may need before `main`, and in long double that is slow.
  namespace policies = boost::math::policies;
  using Policy = policies::policy<policies::promote_double<false>>;
  boost::math::students_t_distribution<double, Policy> distribution(degrees_of_freedom);
  return quantile(distribution, (1 + confidence) / 2);
}

}  // namespace hunch::cli
