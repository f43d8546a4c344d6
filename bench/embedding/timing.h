// Timing, and the little of QuickJS's interface that every comparison needs.
#pragma once

#include <quickjs.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <limits>

inline double processor_nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// The best of several rounds, for one operation. The work does `count` of them, each of which adds
// two to what it returns.
template <typename Work>
double time_each(int count, Work work) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 25; round++) {
    double start = processor_nanoseconds();
    int sum = work(count);
    best = std::min(best, (processor_nanoseconds() - start) / count);
    if (sum != 2 * count) {
      std::fprintf(stderr, "A wrong answer: %d, not %d\n", sum, 2 * count);
      std::exit(1);
    }
  }
  return best;
}

// The step takes the sum so far.
template <typename Step>
double time_steps(int count, Step step) {
  return time_each(count, [&](int steps) {
    int sum = 0;
    for (int i = 0; i < steps; i++) sum = step(sum);
    return sum;
  });
}

inline int take_int(JSContext* context, JSValue value) {
  int32_t number = 0;
  JS_ToInt32(context, &number, value);
  JS_FreeValue(context, value);
  return number;
}

inline JSValue quickjs_eval(JSContext* context, const char* source) {
  return JS_Eval(context, source, std::strlen(source), "<eval>", JS_EVAL_TYPE_GLOBAL);
}

inline void print_row(const char* name, double ours, const char* rival, double theirs) {
  std::printf("%-36s %10.1f %10.1f %6.2f  %s\n", name, ours, theirs, ours / theirs, rival);
}
