#include "cli/sample_bindings.h"

#include <cstdint>
#include <optional>
#include <string>

namespace hunch::cli {

namespace {

struct Counter {
  explicit Counter(double start) : x(start) {}
  double add(int amount) { return x += amount; }
  double x;
  int y = 1;
};

struct Gauge : Counter {
  using Counter::Counter;
  bool exceeds(double limit) const { return x > limit; }
};

Value make_functions(const Context& context) {
  Value host = context.make_object();
  host.set("mix", [](int a, int b) { return a ^ (b >> 1); });
  host.set("scale", [](double a, int b) { return a * b; });
  host.set("isBelow", [](double a, double b) { return a < b; });
  host.set("choose", [](bool is_first, int a, double b) { return is_first ? a : b; });
  host.set("widen", [](int a) { return static_cast<uint32_t>(a); });
  host.set("ignore", [](double) {});
  host.set("weigh", [](int a, double b, int c, int d, double e, int f, int g, int h) {
    return a + 2 * b + 3.0 * c + 4.0 * d + 5 * e + 6.0 * f + 7.0 * g + 8.0 * h;
  });
  host.set("orElse", [](std::optional<double> a, double b) { return a.value_or(b); });
  host.set("measure", [](const std::string& text) { return static_cast<int>(text.size()); });
  host.set("identity", [](const Value& value) { return value; });
  host.set("apply", [](const Value& function, double argument) { return function(argument); });
  host.set("count", [](const Call& call) { return call.size(); });
  host.set("check", [](int a) -> Result<int> {
    if (a % 8 == 5) return Error("RangeError", "the host refuses it");
    return a;
  });
  return host;
}

}  // namespace

void define_sample_bindings(const Context& context) {
  context.set("host", make_functions(context));
  Class<Counter>(context, "HostCounter")
      .constructor<double>()
      .method("m", &Counter::add)
      .property("x", &Counter::x)
      .property("y", &Counter::y);
  Class<Gauge, Counter>(context, "HostGauge")
      .constructor<double>()
      .method("exceeds", &Gauge::exceeds);
}

}  // namespace hunch::cli
