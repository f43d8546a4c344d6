#include "base/arena.h"

#include <gtest/gtest.h>

#include "base/limits.h"

namespace hunch::internal {

TEST(Arena, RewindingReturnsMemoryToTheBudget) {
  Limits limits;
  Arena arena(limits);
  int* kept = arena.make<int>(7);
  size_t used = limits.memory_used();
  Arena::Position position = arena.position();
  arena.allocate(1 << 20);
  EXPECT_GT(limits.memory_used(), used + (1 << 20));
  arena.rewind(position);
  EXPECT_EQ(limits.memory_used(), used);
  EXPECT_EQ(*kept, 7);
}

TEST(Arena, GoingOverTheBudgetInterrupts) {
  Limits limits;
  limits.set_memory_limit(1 << 16);
  Arena arena(limits);
  arena.allocate(8);
  EXPECT_FALSE(limits.should_stop());
  arena.allocate(1 << 16);
  EXPECT_TRUE(limits.should_stop());
}

}  // namespace hunch::internal
