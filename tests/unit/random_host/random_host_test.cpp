// Runs one random host after another in the same runtimes, and checks that each leaves nothing.
//
// HUNCH_SECONDS makes it run for so long instead of a few rounds. HUNCH_SEED is the first seed.
#include <gtest/gtest.h>
#include <malloc.h>

#include <chrono>
#include <cstdlib>
#include <deque>

#include "host.h"

namespace hunch::random_host {
namespace {

uint64_t number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
}

// Zero under a sanitizer, which looks for leaks itself.
size_t bytes_from_malloc() { return mallinfo2().uordblks; }

void run_round(Runtime& runtime, uint64_t seed) {
  SCOPED_TRACE("HUNCH_SEED=" + std::to_string(seed));
  std::vector<Weak> globals;
  {
    Host host(runtime, seed);
    for (int step = 0; step < 400 && !testing::Test::HasFailure(); step++) {
      ASSERT_NO_THROW(host.step()) << "in step " << step;
    }
    globals = host.globals;
  }
  // The host's last spans, and so their contexts, last until script next runs.
  Context(runtime).eval("0");
  runtime.collect_garbage();
  EXPECT_EQ(Entity::alive, 0);
  for (const Weak& global : globals) EXPECT_FALSE(global.lock());
}

TEST(RandomHost, LeavesNothingBehind) {
  std::deque<Runtime> runtimes;
  runtimes.emplace_back(Options{.memory_limit = memory_limit});
  runtimes.emplace_back(Options{.memory_limit = memory_limit, .jit = Jit::Off});
  runtimes.emplace_back(Options{.memory_limit = memory_limit, .jit = Jit::Eager});
  runtimes.emplace_back(Options{.memory_limit = memory_limit, .stress_gc = true});
  runtimes.emplace_back(Options{.memory_limit = memory_limit, .stress_slices = true});
  runtimes.emplace_back(Options{.memory_limit = memory_limit, .collect_in_background = true});

  uint64_t seed = number_in("HUNCH_SEED");
  auto run_in_each = [&] {
    size_t memory_used = 0;
    for (size_t i = 0; i < runtimes.size(); i++, seed++) {
      Runtime& runtime = runtimes[seed % runtimes.size()];
      run_round(runtime, seed);
      memory_used += runtime.memory_used();
    }
    return memory_used;
  };

  // The first round makes the runtimes' caches and stacks.
  size_t memory_at_start = run_in_each();
  size_t malloc_at_start = bytes_from_malloc();
  auto end = std::chrono::steady_clock::now() + std::chrono::seconds(number_in("HUNCH_SECONDS"));
  size_t memory_at_end = 0;
  for (int count = 0; (count < 2 || std::chrono::steady_clock::now() < end) && !HasFailure();
       count++) {
    memory_at_end = run_in_each();
  }

  constexpr size_t slack = 1 << 20;
  EXPECT_LE(memory_at_end, memory_at_start + slack);
  EXPECT_LE(bytes_from_malloc(), malloc_at_start + slack);
  std::cout << "Ended before seed " << seed << ", with " << memory_at_end
            << " bytes in use against " << memory_at_start << " at the start\n";
}

}  // namespace
}  // namespace hunch::random_host
