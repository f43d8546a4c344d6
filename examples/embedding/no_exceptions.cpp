// Built with -fno-exceptions and -fno-rtti.
#include <cmath>
#include <hunch/hunch.hpp>
#include <iostream>

struct Counter {
  int next() { return ++count; }
  int count = 0;
};

int main() {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  hunch::Class<Counter>(js, "Counter").constructor<>().method("next", &Counter::next);
  js.set("root", [](double x) -> hunch::Result<double> {
    if (x < 0) return hunch::Error("RangeError", "it is negative");
    return std::sqrt(x);
  });

  for (const char* source : {"root(8 + new Counter().next())", "root(-1)", "root('9')"}) {
    hunch::Result<hunch::Value> value = js.try_eval(source);
    hunch::Result<int> number = value ? value->try_as<int>() : value.error();
    std::cout << (number ? std::to_string(*number) : number.error().what()) << '\n';
  }
}
