// The dispatch cases in ahead-of-time C++. Usage: native CASE. Prints nothing for a case it lacks.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

constexpr int count = 1200;

template <class Body>
void measure(int operations_per_call, Body body) {
  using Clock = std::chrono::steady_clock;
  const int answer = body();
  auto sample = [&](std::chrono::milliseconds length) {
    const auto start = Clock::now();
    double calls = 0;
    for (; Clock::now() - start < length; calls += 32) {
      for (int i = 0; i < 32; i++) {
        asm volatile("" ::: "memory");
        if (body() != answer) std::abort();
      }
    }
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count() /
           (calls * operations_per_call);
  };
  sample(std::chrono::milliseconds(100));
  std::array<double, 5> samples{};
  for (double& s : samples) s = sample(std::chrono::milliseconds(80));
  std::sort(samples.begin(), samples.end());
  std::printf("%f %d\n", samples[2], answer);
}

int fib(int n) { return n < 2 ? 1 : fib(n - 1) + fib(n - 2); }

// A real C call: the cost that a speculatively inlined class message has to beat.
[[gnu::noipa]] int mix(int sum, int value) { return (sum + value) ^ 5; }

struct Item {
  explicit Item(int v) : value(v) {}
  virtual ~Item() = default;
  virtual int weight() const { return value + 1; }
  int value;
};
template <int N>
struct Plain : Item {
  using Item::Item;
};
template <int N>
struct Overriding : Item {
  using Item::Item;
  int weight() const override { return value + N + 2; }
};

template <template <int> class Type, int... N>
std::vector<Item*> instances(std::integer_sequence<int, N...>) {
  std::vector<Item*> items;
  while (items.size() < count) (items.push_back(new Type<N>(static_cast<int>(items.size()))), ...);
  return items;
}

void measure_weights(const std::vector<Item*>& items) {
  measure(count, [&] {
    int sum = 0;
    for (const Item* item : items) sum += item->weight();
    return sum;
  });
}

int main(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  constexpr auto twelve = std::make_integer_sequence<int, 12>{};
  static volatile int input = 20;
  if (name == "fib20") measure(1, [] { return fib(input); });
  if (name == "class-send") {
    measure(count, [] {
      int sum = 0;
      for (int i = 0; i < count; i++) sum = mix(sum, i);
      return sum;
    });
  }
  if (name == "one-implementation") measure_weights(instances<Plain>(twelve));
  if (name == "two-implementations")
    measure_weights(instances<Overriding>(std::make_integer_sequence<int, 2>{}));
  if (name == "twelve-implementations") measure_weights(instances<Overriding>(twelve));
}
