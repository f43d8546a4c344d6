#include <hunch/hunch.hpp>
#include <iostream>
int main() {
  hunch::Runtime runtime({.memory_limit = 64 << 20});
  hunch::Context js(runtime);
  js.set("add", [](int a, int b) { return a + b; });
  std::cout << js.eval("add(2, 3)").as<int>();
}
