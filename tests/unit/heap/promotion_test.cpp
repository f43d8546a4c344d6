// Young collections that keep all that is young, while nearly all of it survives anyway.
#include "heap/promotion.h"

#include "test_heap.h"

namespace hunch::internal {
namespace {

constexpr size_t megabyte = 1 << 20;
constexpr platform::Milliseconds marking_time{8};

Promotion with_credit() {
  Promotion promotion;
  promotion.record({32 * megabyte, 31 * megabyte, marking_time});
  return promotion;
}

TEST(Promotion, ALargeNurseryThatSurvivesEarnsCredit) {
  EXPECT_TRUE(with_credit().keeps_all(Promotion::nursery));
  Promotion promotion;
  promotion.record({32 * megabyte, 16 * megabyte, marking_time});
  EXPECT_FALSE(promotion.has_credit());
  promotion.record({megabyte, megabyte, marking_time});
  EXPECT_FALSE(promotion.has_credit());
}

TEST(Promotion, TheCreditEndsIfMuchDiesOrIfItSavesNoTime) {
  Promotion promotion = with_credit();
  promotion.record({Promotion::nursery, Promotion::nursery / 2, {}});
  EXPECT_FALSE(promotion.has_credit());
  promotion = with_credit();
  promotion.record({Promotion::nursery, Promotion::nursery, marking_time});
  EXPECT_FALSE(promotion.has_credit());
}

class PromotionTest : public HeapTest {
 protected:
  static constexpr size_t node_size = 32;

  // A list whose nodes are numbered from its end.
  void lengthen_list(size_t bytes) {
    for (size_t i = 0; i < bytes / node_size; i++) {
      Node* head = node(3, length_++);
      (*head)[0].set(head, roots.back());
      roots.back() = head;
    }
  }

  uint32_t length_ = 0;
};

TEST_F(PromotionTest, WhatIsKeptWholeIsIntactAndItsGarbageGoesLater) {
  roots.push_back(nullptr);
  heap.set_stack_base(__builtin_dwarf_cfa());
  lengthen_list(96 * megabyte);
  size_t young_count = heap.statistics().young_collections;
  EXPECT_GT(young_count, 12U) << "the nursery never became small";

  for (size_t i = 0; i < 256 * megabyte / node_size; i++) node(3);
  EXPECT_LT(heap.limits().memory_used(), 224 * megabyte);
  heap.set_stack_base(nullptr);
  heap.collect(full);
  EXPECT_EQ(surviving_bytes(), 96 * megabyte);
  for (auto* each = static_cast<Node*>(roots.back()); each != nullptr;
       each = static_cast<Node*>((*each)[0].get())) {
    ASSERT_EQ(each->id(), --length_);
  }
  EXPECT_EQ(length_, 0U);
}

}  // namespace
}  // namespace hunch::internal
