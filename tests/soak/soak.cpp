// A host that evaluates ever-new scripts, and fails unless its memory stays flat.
//
// soak SCRIPTS.js ROUNDS [SECONDS [slices]]: the rounds are spread over that many seconds. The last
// word adds `stress_slices` and the collector's thread.
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <thread>

#include "hunch/hunch.hpp"

namespace {

using Clock = std::chrono::steady_clock;

class CompilationCounter : public hunch::Observer {
 public:
  void on_event(const hunch::Event& event) override {
    count += event.kind == hunch::Event::Kind::Compiled ? 1 : 0;
  }

  long count = 0;
};

class Host {
 public:
  Host(const std::string& scripts, bool is_stressed)
      : scripts_(scripts),
        runtime_({.compile_in_background = true,
                  .collect_in_background = is_stressed,
                  .stress_slices = is_stressed}) {
    runtime_.set_observer(&counter_);
    resident_.eval(scripts_);
  }

  // Most rounds share one context, whose old classes and functions meet the new ones.
  void run_round(long round) {
    run_in(resident_, round);
    if (round % 8 != 0) return;
    hunch::Context guest(runtime_);
    guest.eval(scripts_);
    run_in(guest, -round - 1);
    // Objects of the guest pass through the caches and the compiled code of the resident.
    resident_.get("visit")(guest.get("lastObject"));
    guest.eval_module(guest.get("makeModule")(round).to_string(), std::to_string(round)).await();
  }

  // The engine's own count, and then all that malloc has given out, and what is resident.
  std::array<long, 3> measure_kilobytes() {
    runtime_.collect_garbage();
    struct mallinfo2 heap = mallinfo2();
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {static_cast<long>(runtime_.memory_used() >> 10),
            static_cast<long>((heap.uordblks + heap.hblkhd) >> 10), pages * getpagesize() >> 10};
  }

  long compilations() const { return counter_.count; }

 private:
  static void run_in(const hunch::Context& context, long round) {
    std::string name = "round" + std::to_string(round) + ".js";
    context.eval(context.get("makeScript")(round).to_string(), name);
  }

  std::string scripts_;
  CompilationCounter counter_;
  hunch::Runtime runtime_;
  hunch::Context resident_{runtime_};
};

bool soak(Host& host, long rounds, std::chrono::seconds duration) {
  constexpr long period_count = 12;
  constexpr std::array<const char*, 3> names = {"counted", "allocated", "resident"};
  constexpr std::array<long, 3> slack = {1024, 512, 8192};
  std::array<std::array<long, period_count>, 3> samples;

  Clock::time_point start = Clock::now();
  long round = 0;
  for (long period = 0; period < period_count; period++) {
    for (; round < rounds * (period + 1) / period_count; round++) {
      std::this_thread::sleep_until(start + Clock::duration(duration) / rounds * round);
      host.run_round(round);
    }
    std::printf("%7ld rounds, %8ld compilations", round, host.compilations());
    std::array<long, 3> sample = host.measure_kilobytes();
    for (size_t kind = 0; kind < names.size(); kind++) {
      std::printf(", %6ld KB %s", samples[kind][period] = sample[kind], names[kind]);
    }
    std::puts("");
    std::fflush(stdout);
  }

  bool passed = host.compilations() >= rounds;
  if (!passed) std::puts("FAILED: the scripts were not compiled");
  for (size_t kind = 0; kind < names.size(); kind++) {
    // The first quarter warms up. A leak lifts all of the last quarter above all of the second.
    auto quarter = [&](size_t index) {
      return std::span(samples[kind]).subspan(index * period_count / 4, period_count / 4);
    };
    long early = std::ranges::max(quarter(1));
    long late = std::ranges::min(quarter(3));
    if (late <= early + slack[kind]) continue;
    std::printf("FAILED: %s memory grew from %ld to %ld KB\n", names[kind], early, late);
    passed = false;
  }
  return passed;
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream file(argc > 2 ? argv[1] : "");
  bool is_stressed = argc > 4;
  if (!file || (is_stressed && std::string(argv[4]) != "slices")) {
    std::fputs("Usage: soak SCRIPTS.js ROUNDS [SECONDS [slices]]\n", stderr);
    return 2;
  }
  Host host({std::istreambuf_iterator<char>(file), {}}, is_stressed);
  std::chrono::seconds duration(argc > 3 ? std::stol(argv[3]) : 0);
  try {
    return soak(host, std::stol(argv[2]), duration) ? 0 : 1;
  } catch (const hunch::Error& error) {
    std::printf("FAILED: %s\n", error.report().c_str());
    return 1;
  }
}
