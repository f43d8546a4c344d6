// Runs a script, and says in one string how it ended.
#pragma once

#include <string>
#include <string_view>

#include "hunch/hunch.hpp"

namespace hunch {

// The script's value, its exception, or one of the words below.
inline std::string outcome_of(const Context& js, std::string_view source) {
  try {
    return js.eval(source).to_string();
  } catch (const Error& error) {
    switch (error.kind()) {
      case Error::Kind::Interrupted:
        return "interrupted";
      case Error::Kind::TimeLimit:
        return "time limit";
      case Error::Kind::MemoryLimit:
        return "memory limit";
      case Error::Kind::Exception:
        break;
    }
    return error.what();
  }
}

// Notes whether anything was compiled.
class CompilationCounter : public Observer {
 public:
  void on_event(const Event& event) override {
    count += event.kind == Event::Kind::Compiled ? 1 : 0;
  }

  int count = 0;
};

inline constexpr std::string_view hot_sum =
    "(() => { let sum = 0; for (let i = 0; i < 1e5; i++) sum += i; return sum })()";
inline constexpr std::string_view hot_sum_result = "4999950000";

}  // namespace hunch
