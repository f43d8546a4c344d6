// Collections that advance a little at a time, while cells are made and changed.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "test_heap.h"

namespace hunch::internal {
namespace {

class SlicesTest : public HeapTest {
 protected:
  // Each holder has the only reference to a leaf, whose id is its index.
  Node* make_holders(uint32_t count) {
    Node* table = node(count);
    roots.push_back(table);
    for (uint32_t id = 0; id < count; id++) {
      Node* leaf = node(1, id);
      Node* holder = node(1);
      (*holder)[0].set(holder, leaf);
      (*table)[id].set(table, holder);
    }
    heap.collect(young);
    return table;
  }
  static Node& at(Node* table, size_t index) { return *static_cast<Node*>((*table)[index].get()); }

  // Old leaves change places, so one is often moved behind the marker's back.
  void swap_leaves(Node* table, std::vector<uint32_t>& ids, bool has_barriers) {
    size_t first = random_() % ids.size();
    size_t second = random_() % ids.size();
    Cell* leaf = at(table, first)[0];
    at(table, first)[0].set_without_barrier(at(table, second)[0]);
    at(table, second)[0].set_without_barrier(leaf);
    std::swap(ids[first], ids[second]);
    if (has_barriers) {
      write_barrier(&at(table, first));
      write_barrier(&at(table, second));
    }
    node(4);
  }

  void shuffle_leaves_for(size_t collection_count, bool has_barriers) {
    std::vector<uint32_t> ids(1500);
    std::iota(ids.begin(), ids.end(), 0);
    Node* table = make_holders(ids.size());
    heap.set_stack_base(__builtin_dwarf_cfa());
    heap.set_stress(Heap::Stress::Slices);
    while (heap.statistics().full_collections < collection_count) {
      swap_leaves(table, ids, has_barriers);
    }
    for (size_t i = 0; i < ids.size(); i++) ASSERT_EQ(at(&at(table, i), 0).id(), ids[i]);
  }

  std::minstd_rand random_;
};

TEST_F(SlicesTest, OldCellsThatMoveStayAlive) {
  shuffle_leaves_for(8, true);
  EXPECT_GT(heap.statistics().pauses.count, 8U * 8);
}

TEST_F(SlicesTest, OldCellsThatMoveStayAliveWithTheHelper) {
  heap.allow_helper_thread();
  shuffle_leaves_for(8, true);
}

// No young cell is involved, so this barrier matters to nothing else.
TEST_F(SlicesTest, TheVerifierFindsAnOldCellStoredWithoutABarrier) {
  EXPECT_DEATH(shuffle_leaves_for(8, false), "reached cell's reference to an unreached one");
}

TEST_F(SlicesTest, ValuesMayMoveWithinALargeCell) {
  constexpr uint32_t count = 3000;
  Node* table = make_holders(count);
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.set_stress(Heap::Stress::Slices);
  auto* words = reinterpret_cast<uint64_t*>(table + 1);
  while (heap.statistics().full_collections < 6) {
    size_t first = random_() % (count - 1200);
    std::rotate(words + first, words + first + 700, words + first + 1200);
    write_barrier(table, words + first, words + first + 1200);
    node(4);
  }
  std::vector<bool> is_seen(count);
  for (size_t i = 0; i < count; i++) is_seen.at(at(&at(table, i), 0).id()) = true;
  EXPECT_EQ(std::ranges::count(is_seen, true), count);
}

TEST_F(SlicesTest, EachDestructorRunsOnce) {
  constexpr int count = 600;
  Node* table = old_root(node(count));
  for (int i = 0; i < count; i++) (*table)[i].set(table, probe());
  heap.collect(young);
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.set_stress(Heap::Stress::Slices);
  for (int i = 0; i < count; i += 2) (*table)[i].set(table, probe());
  // This comes in the middle of some phase.
  heap.set_stack_base(nullptr);
  heap.collect(full);
  EXPECT_EQ(deaths, count / 2);
  heap.destroy_cells();
  EXPECT_EQ(deaths, count / 2 + count);
}

TEST_F(SlicesTest, IdleTimeFinishesWhatIsDue) {
  make_holders(400'000);
  old_root(probe());
  roots.pop_back();
  size_t pause_count = heap.statistics().pauses.count;
  while (heap.collect_for(std::chrono::microseconds(200))) continue;
  EXPECT_EQ(deaths, 1);
  EXPECT_EQ(heap.statistics().full_collections, 1U);
  EXPECT_EQ(heap.statistics().live_bytes, 400'000U * 40 + 8);
  EXPECT_EQ(heap.statistics().pauses.count, pause_count);
  EXPECT_FALSE(heap.collect_for(std::chrono::hours(1)));
}

}  // namespace
}  // namespace hunch::internal
