// The only file that includes Boost, which is slow to compile.
#include "cli/bench/student.h"

#include <boost/math/distributions/students_t.hpp>

namespace hunch::cli {

double student_factor(double confidence, double degrees_of_freedom) {
  // For wider types Boost fills tables before `main`, which every run would pay for.
  namespace policies = boost::math::policies;
  using Policy = policies::policy<policies::promote_double<false>>;
  boost::math::students_t_distribution<double, Policy> distribution(degrees_of_freedom);
  return quantile(distribution, (1 + confidence) / 2);
}

}  // namespace hunch::cli
