// What the tests of the public interface share.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "hunch/hunch.hpp"

namespace hunch {

// The result as text, or the error.
inline std::string outcome_of(const Context& context, const std::string& source) {
  Result<Value> result = context.try_eval(source);
  return result ? result->to_string() : result.error().what();
}

// Empty if the action throws nothing.
template <typename Action>
std::string failure_of(Action action) {
  auto result = attempt(action);
  return result ? "" : result.error().what();
}

class ApiTest : public testing::Test {
 protected:
  explicit ApiTest(const Options& options = {}) : runtime(options) {}

  std::string run(const std::string& source) const { return outcome_of(js, source); }
  void expect_outcomes(std::initializer_list<std::pair<const char*, const char*>> cases) const {
    for (auto [source, expected] : cases) EXPECT_EQ(run(source), expected) << source;
  }

  Runtime runtime;
  Context js{runtime};
};

}  // namespace hunch
