// frames WORLD UNITS FRAMES [helper]: no frame of a game should take 8 ms, however much is alive.
// Prints megabytes alive; the median, 99th and worst CPU milliseconds; frames over 8 ms; a sum.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <hunch/hunch.hpp>
#include <sstream>
#include <vector>

double thread_milliseconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

int main(int count, char** arguments) {
  std::ostringstream source;
  if (count < 4 || count > 5 || !(source << std::ifstream(arguments[1]).rdbuf())) {
    std::fputs("usage: frames WORLD UNITS FRAMES [helper]\n", stderr);
    return 2;
  }
  hunch::Runtime runtime({.memory_limit = 1500 << 20,
                          .compile_in_background = true,
                          .collect_in_background = count == 5});
  hunch::Context js(runtime);
  js.eval(source.str(), "world.js");
  js.get("build")(std::stoi(arguments[2]));
  runtime.collect_garbage();
  size_t alive = runtime.memory_used() >> 20;

  hunch::Value frame = js.get("frame");
  std::vector<double> times(std::stoul(arguments[3]));
  double sum = 0;
  for (double& time : times) {
    double start = thread_milliseconds();
    sum += frame().as<double>();
    time = thread_milliseconds() - start;
  }
  std::ranges::sort(times);
  auto late = std::ranges::count_if(times, [](double time) { return time > 8; });
  std::printf("%zu %.1f %.1f %.1f %td %.1f\n", alive, times[times.size() / 2],
              times[times.size() * 99 / 100], times.back(), late, sum);
}
