// Checks dominators and loops against their definitions, on random graphs.
#include "jit/ir/control_flow.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "base/limits.h"

namespace hunch::internal::jit {
namespace {

using Blocks = std::set<const Block*>;

// Makes any graph that the compiler could: forward edges go anywhere but into the middle of a loop,
// and a loop has one way in and one back edge. Blocks and whole loops may be unreachable, and a
// loop may never get to its back edge.
class RandomGraph {
 public:
  explicit RandomGraph(uint32_t seed) : graph(limits), random_(seed) {
    add_block();
    add_region(1 + pick(40));
    add_block();
    for (size_t from = 0; from + 1 < places_.size(); from++) add_forward_edges(from);
    for (auto [tail, header] : back_edges_) graph.connect(tail, header);
    for (const Place& place : places_) {
      size_t count = place.block->successors.size();
      Op last = count == 0 ? Op::Return : count == 1 ? Op::Jump : Op::Switch;
      graph.append(place.block, graph.make_node(last, {}));
    }
    graph.blocks = {places_[0].block};
  }

  Limits limits;
  Graph graph;

 private:
  struct Place {
    Block* block;
    size_t header;  // of the innermost loop that it was written in; zero for none
    bool is_header = false;
    bool is_tail = false;
  };

  size_t pick(size_t count) { return random_() % count; }

  size_t add_block() {
    places_.push_back({graph.make_block(), open_header_});
    return places_.size() - 1;
  }

  void add_region(size_t size) {
    while (size > 0) {
      size_t inner_size = pick(3) == 0 ? pick(size) : 0;
      add_block();
      if (inner_size > 0) add_loop(inner_size - 1);
      size -= 1 + inner_size;
    }
  }

  void add_loop(size_t size) {
    size_t outer = std::exchange(open_header_, places_.size());
    size_t header = add_block();
    places_[header].is_header = true;
    add_region(size);
    size_t tail = size == 0 && pick(2) == 0 ? header : add_block();
    places_[tail].is_tail = true;
    back_edges_.emplace_back(places_[tail].block, places_[header].block);
    open_header_ = outer;
  }

  void add_forward_edges(size_t from) {
    if (places_[from].is_tail) return;
    Block* block = places_[from].block;
    if (places_[from + 1].is_header || pick(8) != 0) graph.connect(block, places_[from + 1].block);
    if (places_[from + 1].is_header) return;
    for (size_t tries = pick(5); tries > 0; tries--) {
      const Place& to = places_[from + 1 + pick(places_.size() - from - 1)];
      if (to.header <= from) graph.connect(block, to.block);
    }
  }

  std::mt19937 random_;
  std::vector<Place> places_;
  std::vector<std::pair<Block*, Block*>> back_edges_;
  size_t open_header_ = 0;
};

Blocks reach(const Block* start, const Block* avoided, ArenaVector<Block*> Block::* edges) {
  Blocks found;
  for (std::vector<const Block*> pending = {start}; !pending.empty();) {
    const Block* block = pending.back();
    pending.pop_back();
    if (block == avoided || !found.insert(block).second) continue;
    pending.insert(pending.end(), (block->*edges).begin(), (block->*edges).end());
  }
  return found;
}

TEST(ControlFlow, AgreesWithTheDefinitions) {
  uint32_t deepest = 0;
  for (uint32_t seed = 0; seed < 500; seed++) {
    SCOPED_TRACE(seed);
    RandomGraph random(seed);
    Graph& graph = random.graph;
    const Block* entry = graph.blocks[0];
    Blocks reachable = reach(entry, nullptr, &Block::successors);
    analyze_control_flow(graph);
    ASSERT_EQ(Blocks(graph.blocks.begin(), graph.blocks.end()), reachable);

    std::vector<uint32_t> dominator_counts(graph.block_count());
    std::vector<uint32_t> depths(graph.block_count());
    for (const Block* block : graph.blocks) {
      // It dominates what cannot be reached without it.
      Blocks bypassing = reach(entry, block, &Block::successors);
      for (const Block* other : graph.blocks) {
        ASSERT_EQ(dominates(block, other), !bypassing.contains(other));
        dominator_counts[other->id] += bypassing.contains(other) ? 0 : 1;
      }
      // An edge to it from one of those closes a loop, of all that leads to that edge without it.
      auto tail = std::ranges::find_if(block->predecessors,
                                       [&](Block* other) { return !bypassing.contains(other); });
      ASSERT_EQ(block->is_loop_header(), tail != block->predecessors.end());
      if (!block->is_loop_header()) continue;
      Blocks body = reach(*tail, block, &Block::predecessors);
      body.insert(block);
      for (const Block* other : graph.blocks) {
        ASSERT_EQ(block->loop->contains(other), body.contains(other));
        bool is_in_span = other->order >= block->order && other->order <= (*tail)->order;
        ASSERT_EQ(is_in_span, body.contains(other));
        depths[other->id] += is_in_span ? 1 : 0;
      }
    }
    for (const Block* block : graph.blocks) {
      ASSERT_EQ(block->dominator_depth + 1, dominator_counts[block->id]);
      ASSERT_EQ(block->loop_depth(), depths[block->id]);
      deepest = std::max(deepest, depths[block->id]);
    }
  }
  EXPECT_GE(deepest, 3u) << "the graphs are too plain to show much";
}

}  // namespace
}  // namespace hunch::internal::jit
