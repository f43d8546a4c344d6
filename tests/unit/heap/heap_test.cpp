// Allocation, and collections that happen in one pause.
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

#include "base/sanitizer.h"
#include "test_heap.h"

namespace hunch::internal {
namespace {

TEST_F(HeapTest, CellsOfEverySizeAreZerosAndDoNotOverlap) {
  size_t when_empty = heap.limits().memory_used();
  for (int round = 0; round < 2; round++) {
    for (size_t size = 8; size < 70'000; size += 8 + size / 256 * 8) {
      auto* bytes = static_cast<char*>(heap.allocate(size));
      ASSERT_EQ(std::string_view(bytes, size).find_first_not_of('\0'), std::string_view::npos);
      std::memset(bytes, 0xff, size);
    }
    heap.collect(young);
    EXPECT_EQ(heap.limits().memory_used(), when_empty);
  }
}

TEST_F(HeapTest, ShortRunsRestButLoseLittleRoom) {
  constexpr size_t cell_size = 32;
  for (int round = 0; round < 200; round++) {
    for (int i = 0; i < 30'000; i++) {
      Node* cell = node(cell_size / 8 - 1);
      if (i % 4 == 0) roots.push_back(cell);
    }
    heap.collect(young);
  }
  // Filling every run would take about 1.3 times what lives, and filling none four times.
  size_t alive = roots.size() * cell_size;
  EXPECT_GT(heap.limits().memory_used(), alive * 3 / 2);
  EXPECT_LT(heap.limits().memory_used(), alive * 2);
}

TEST_F(HeapTest, OldCellsDieOnlyInAFullCollection) {
  old_root(probe());
  probe();
  roots.clear();
  heap.collect(young);
  EXPECT_EQ(deaths, 1);
  heap.collect(full);
  EXPECT_EQ(deaths, 2);
}

TEST_F(HeapTest, StoresIntoOldCellsAreRemembered) {
  for (size_t slots : {1, 100, 1000, 100'000}) {
    Node* holder = old_root(node(slots));
    for (size_t slot : {size_t{0}, slots / 2, slots - 1}) {
      (*holder)[slot].set(holder, probe());
      heap.collect(young);
      (*holder)[slot].set_without_barrier(probe());
      write_barrier(holder);
      heap.collect(young);
    }
  }
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, OnlyTheWrittenCardOfALargeCellIsScanned) {
  Node* holder = old_root(node(100'000));
  (*holder)[0].set(holder, probe());
  EXPECT_TRUE(holder->needs_barrier());
  heap.collect(young);  // debug builds verify the heap rarely, and not now
  (*holder)[0].set(holder, nullptr);
  (*holder)[50'000].set_without_barrier(probe());
  heap.collect(young);
  EXPECT_EQ(deaths, 1);
}

TEST_F(HeapTest, InteriorPointersKeepCellsAlive) {
  for (size_t slots : {3, 300, 30'000}) {
    Node* holder = node(slots);
    (*holder)[0].set(holder, probe());
    ambiguous.push_back(&(*holder)[slots - 1]);
  }
  heap.collect(full);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, PointersToDeadOrUnallocatedCellsAreIgnored) {
  Node* dead = node(3);
  Node* dead_large = node(30'000);
  old_root(node(3));
  size_t before = surviving_bytes();
  ambiguous = {dead, reinterpret_cast<char*>(node(5)) + 48, &heap,
               reinterpret_cast<char*>(dead) + (1 << 30)};
  ambiguous.push_back(&(*dead_large)[20'000]);
  heap.collect(full);
  EXPECT_EQ(surviving_bytes(), before);
}

TEST_F(HeapTest, TheStackKeepsACellAliveByItsEnd) {
  Node* holder = node(3);
  (*holder)[0].set(holder, probe());
  void* volatile end = &(*holder)[3];
  holder = nullptr;
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.collect(full);
  EXPECT_NE(end, nullptr);
  EXPECT_EQ(deaths, 0);
}

TEST_F(HeapTest, TheStackKeepsACellAliveByItsReference) {
  heap.set_stack_base(__builtin_frame_address(0));
  [&]() __attribute__((noinline)) {
    // So many that stale pointers cannot account for them.
    volatile uint32_t references[100];
    for (volatile uint32_t& each : references) each = CellRef<Probe>(probe()).bits();
    heap.collect(full);
    EXPECT_EQ(deaths, 0);
    EXPECT_NE(references[0], 0U);
  }();
}

TEST_F(HeapTest, NoCellIsPutWhereTheStackSeemsToPointAlready) {
  auto first = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(node(3)));
  volatile uint64_t foreign_pointer = (uint64_t{0x5555} << 32) + first + (1 << 20);
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.collect(young);
  heap.set_stack_base(nullptr);
  uint32_t last = 0;
  for (int i = 0; i < 1 << 16; i++) {
    last = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(node(3)));
    ASSERT_NE(last, static_cast<uint32_t>(foreign_pointer));
  }
  EXPECT_GT(last, static_cast<uint32_t>(foreign_pointer));
}

TEST_F(HeapTest, WeakReferencesAreCleared) {
  Probe* holder = old_root(probe());
  holder->weak = node(1);
  write_barrier(holder);
  heap.collect(young);
  EXPECT_EQ(holder->weak, nullptr);
}

TEST_F(HeapTest, AChainOfEphemeronsLivesAsLongAsItsFirstKey) {
  Probe* map = probe();
  Cell* key = node(1);
  for (int i = 0; i < 50'000; i++) {
    Cell* value = std::exchange(key, node(1));
    map->pairs.emplace_back(key, value);
  }
  roots = {map, key};
  heap.collect(full);
  EXPECT_EQ(map->pairs.size(), 50'000U);
  roots.pop_back();
  heap.collect(full);
  EXPECT_TRUE(map->pairs.empty());
}

TEST_F(HeapTest, ALongListNeedsNoRecursion) {
  roots = {nullptr};
  for (int i = 0; i < 500'000; i++) {
    Node* head = node(1);
    (*head)[0].set(head, std::exchange(roots[0], head));
  }
  heap.collect(full);
  EXPECT_EQ(surviving_bytes(), 500'000U * 16);
}

TEST_F(HeapTest, TheBudgetCountsCellsAndExternalMemory) {
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.limits().set_memory_limit(16 << 20);
  for (int i = 0; i < 40; i++) ASSERT_NE(heap.try_allocate(1 << 20), nullptr);
  EXPECT_EQ(heap.try_allocate(17 << 20), nullptr);
  EXPECT_TRUE(heap.try_add_external(9 << 20));
  EXPECT_FALSE(heap.try_add_external(9 << 20));
  heap.remove_external(9 << 20);
  EXPECT_TRUE(heap.try_add_external(9 << 20));
}

TEST_F(HeapTest, ARandomGraphSurvivesStress) {
  heap.set_stack_base(__builtin_dwarf_cfa());
  heap.set_stress(Heap::Stress::Mixed);
  constexpr size_t width = 2000;
  Node* table = old_root(node(width));
  std::vector<uint32_t> ids(width);
  std::minstd_rand random;
  for (uint32_t id = 1; id < 20'000; id++) {
    Node* fresh = node(1 + random() % (id % 100 == 0 ? 3000 : 40), id);
    (*fresh)[0].set(fresh, node(0, ~id));
    size_t slot = random() % width;
    (*table)[slot].set(table, fresh);
    ids[slot] = id;
  }
  for (size_t slot = 0; slot < width; slot++) {
    if (ids[slot] == 0) continue;
    auto& kept = *static_cast<Node*>((*table)[slot].get());
    ASSERT_EQ(kept.id(), ids[slot]);
    ASSERT_EQ(static_cast<Node*>(kept[0].get())->id(), ~ids[slot]);
  }
  EXPECT_GT(heap.statistics().full_collections, 10U);
  EXPECT_GT(heap.statistics().young_collections, 100U);
}

TEST_F(HeapTest, DeadCellsArePoisoned) {
  if (!has_address_sanitizer) GTEST_SKIP();
  Node* beside_a_survivor = node(2);
  old_root(node(2));
  Node* alone = node(5);
  Node* large = node(100'000);
  Node* old = old_root(node(7));
  roots.pop_back();
  heap.collect(full);
  for (Node* dead : {beside_a_survivor, alone, large, old}) {
    EXPECT_DEATH(std::exit(dead->id()), "use-after-poison");
  }
}

TEST_F(HeapTest, TheVerifierFindsFaults) {
  heap.set_stress(Heap::Stress::Mixed);
  Node* dead = node(2);
  Node* holder = old_root(node(2));
  (*holder)[1].set_without_barrier(node(1));
  EXPECT_DEATH(heap.collect(young), "missed write barrier");
  (*holder)[1].set(holder, dead);
  EXPECT_DEATH(heap.collect(young), "no live cell");
}

}  // namespace
}  // namespace hunch::internal
