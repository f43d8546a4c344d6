// Measures how long each case of cases.js goes on running after `Runtime::interrupt`.
//
//   stopping_bench bench/stopping/cases.js [NAME...]
//
// It prints the worst of several tries, on the clock and in the processor time of the script's
// thread, which a busy machine does not inflate. It fails if the latter passes 50 ms.
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "hunch/hunch.hpp"

namespace {

constexpr double allowed_milliseconds = 50;
constexpr double delays[] = {3, 17, 45, 110, 260};

double milliseconds_on(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

struct Times {
  double clock = 0;
  double processor = 0;
};

// Interrupts the work once it has had so much of the processor, or plainly does not want it.
Times time_to_stop(hunch::Runtime& runtime, const hunch::Context& js, double delay) {
  clockid_t script_clock = {};
  pthread_getcpuclockid(pthread_self(), &script_clock);
  auto now = [&] { return Times{milliseconds_on(CLOCK_MONOTONIC), milliseconds_on(script_clock)}; };
  Times start = now();
  Times asked;
  std::thread interrupter([&] {
    while (now().processor < start.processor + delay && now().clock < start.clock + 10 * delay) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    runtime.interrupt();
    asked = now();
  });
  try {
    js.eval("for (; !(work() instanceof Promise); );");
  } catch (const hunch::Error& error) {
    if (error.kind() != hunch::Error::Kind::Interrupted) throw;
  }
  Times stopped = now();
  interrupter.join();
  return {stopped.clock - asked.clock, stopped.processor - asked.processor};
}

Times worst_time_to_stop(const std::string& cases, const std::string& name) {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  js.eval(cases);
  js.eval("var work = cases." + name + "()");
  Times worst;
  for (double delay : delays) {
    Times times = time_to_stop(runtime, js, delay);
    worst = {std::max(worst.clock, times.clock), std::max(worst.processor, times.processor)};
  }
  return worst;
}

std::vector<std::string> names_in(const std::string& cases) {
  hunch::Runtime runtime;
  return hunch::Context(runtime)
      .eval(cases + "; Object.keys(cases)")
      .as<std::vector<std::string>>();
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream file(argc > 1 ? argv[1] : "bench/stopping/cases.js");
  std::string cases = (std::ostringstream() << file.rdbuf()).str();
  std::vector<std::string> names(argv + std::min(argc, 2), argv + argc);
  if (names.empty()) names = names_in(cases);

  int late_count = 0;
  std::printf("%-20s %10s %10s\n", "milliseconds", "clock", "processor");
  for (const std::string& name : names) {
    Times worst = worst_time_to_stop(cases, name);
    bool is_late = worst.processor > allowed_milliseconds;
    late_count += is_late ? 1 : 0;
    std::printf("%-20s %10.1f %10.1f%s\n", name.c_str(), worst.clock, worst.processor,
                is_late ? "  late" : "");
    std::fflush(stdout);
  }
  return late_count == 0 ? 0 : 1;
}
