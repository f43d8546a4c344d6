// A shared plug-in with an engine inside, for a program that knows nothing of it.
#include <hunch/hunch.hpp>

extern "C" double evaluate(const char* source) {
  hunch::Runtime runtime({.memory_limit = 16 << 20});
  hunch::Context js(runtime);
  js.set("half", [](double x) { return x / 2; });
  hunch::Result<double> result = hunch::attempt([&] { return js.eval(source).as<double>(); });
  return result ? *result : -1;
}
