// Finds room for cells: runs of unmarked cells in blocks of one size class, or whole blocks for a
// large cell. Sweeping reads only bits, to find the blocks that are empty or worth allocating from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "heap/block_space.h"
#include "heap/heap.h"

namespace hunch::internal {

class Allocator {
 public:
  static constexpr size_t largest_small_size = block_size / 2;
  static constexpr size_t size_class_count = 52;

  // The runs are the heap's, for the sizes that are allocated inline.
  Allocator(BlockSpace& space, const Limits& limits, Heap::FreeRun* inline_runs);

  // Zeros, or null if the region is full. Sets aside about `allowance` bytes at most for the
  // following allocations of this size.
  void* allocate(size_t bytes, size_t allowance);

  // For a run that is used up. False if no other was set aside.
  static bool try_next_run(Heap::FreeRun& run) {
    if (run.later == 0) return false;
    run.next = reinterpret_cast<char*>(heap_base_of(run.end) + run.later);
    auto link = std::exchange(*reinterpret_cast<Heap::LaterRun*>(run.next), {});
    run.end = run.next + link.size;
    run.later = link.later;
    return true;
  }

  // Since the last young collection.
  size_t allocated_bytes() const { return allocated_bytes_; }
  // The part of those that is set aside, and holds no cell yet.
  size_t unused_bytes() const;
  size_t run_count() const { return run_count_; }

  // Those that have been allocated into since the last young collection.
  std::span<const BlockIndex> young_blocks() const { return young_blocks_; }

  // Comes before `find_cell`, whenever something has been allocated.
  void note_ends_of_runs();
  // The old or young cell that contains this address. Any other may refer to memory that has been
  // reused.
  Cell* find_cell(uintptr_t address) const;
  // Frees the young cells that are not marked, and looks only at blocks that were allocated into.
  void finish_young_collection();

  // Frees the unreached cells. Until a block is swept, nothing new is allocated from it. A young
  // one waits for the next young collection, since a free cell in it could pass for a young cell.
  void begin_sweep();
  // False if the budget ran out first.
  bool sweep(Budget& budget);
  // All that sweeping has ever freed.
  size_t swept_bytes() const { return swept_bytes_; }

  // Overwrites dead cells, so that using one fails at once.
  void set_scribbling(bool scribbles) { scribbles_ = scribbles; }

 private:
  struct SizeClass {
    Heap::FreeRun* run;
    Heap::FreeRun own_run;
    // What remains to be swept of the current block.
    uintptr_t cursor = 0;
    uintptr_t end = 0;
    BlockIndex current = no_block;
    BlockIndex next = no_block;
    uint32_t cell_size;
    uint32_t longest_run;
    bool is_empty = false;  // it has no old cell
    bool is_zeroed = false;
  };

  bool start_next_block(SizeClass& size_class);
  uintptr_t skip_old_cells(const SizeClass& size_class, uintptr_t from) const;
  bool refill(SizeClass& size_class, size_t allowance);
  void* allocate_large(size_t bytes);
  void sort_block(BlockIndex index, bool may_pass_over);
  bool try_pass_over(BlockIndex index, size_t free_bytes);
  void spoil_dead_cells(BlockIndex index);

  BlockSpace& space_;
  const Limits& limits_;
  SizeClass size_classes_[size_class_count];
  std::vector<BlockIndex> young_blocks_;
  size_t allocated_bytes_ = 0;
  size_t run_count_ = 0;
  size_t swept_bytes_ = 0;
  size_t passed_over_bytes_ = 0;  // since the last sweep began
  BlockIndex unswept_end_ = 0;
  bool sweep_ = false;  // see `Block::sweep`
  bool scribbles_ = false;
};

}  // namespace hunch::internal
