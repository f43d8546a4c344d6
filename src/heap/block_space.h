// Divides a heap's region into blocks, and keeps the side tables that describe them.
//
//   owner | the region's size | block table | marks | unreached | cards | blocks ...
//
// Zeros are the right starting state of every table, so making a heap writes to none of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "base/limits.h"
#include "heap/budget.h"
#include "heap/cell.h"
#include "heap/mark_bits.h"
#include "heap/page_size_choice.h"

namespace hunch::internal {

inline constexpr size_t block_size = 16 << 10;
inline constexpr size_t card_size = 128;

// Blocks count from the first that holds cells.
using BlockIndex = uint32_t;
inline constexpr BlockIndex no_block = UINT32_MAX;

struct Block {
  enum class Use : uint8_t {
    Free,
    Small,      // cells of one size class
    Large,      // the start of one cell
    LargeRest,  // more of that cell
    Shunned,    // taken, and never used: see `BlockSpace::shun`
  };

  bool holds_cells() const { return use == Use::Small || use == Use::Large; }

  uint32_t cell_size;
  BlockIndex link;  // the next to allocate from in its class; for `LargeRest`, the cell's start
  uint16_t marked_count;
  // The unmarked cells below this offset were allocated since the last collection.
  uint16_t allocated_end;
  Use use;
  uint8_t size_class;
  bool is_dirty : 1;  // it has been used since the system zeroed it
  bool is_young : 1;  // it has been allocated into since the last young collection
  bool sweep : 1;     // differs from the allocator's while the block waits to be swept
};

class BlockSpace {
 public:
  static void* reserve_region();
  static void release_region(void* base);

  BlockSpace(void* base, Limits& limits);
  BlockSpace(const BlockSpace&) = delete;
  ~BlockSpace();

  uintptr_t begin() const { return begin_; }
  size_t size() const { return block_count_ * block_size; }
  // No block from this one on has ever been used.
  BlockIndex frontier() const { return frontier_; }

  Block& operator[](BlockIndex index) const { return blocks_[index]; }
  BlockIndex index_of(uintptr_t address) const { return (address - begin_) / block_size; }
  uintptr_t address_of(BlockIndex index) const { return begin_ + index * block_size; }
  Block& block_of(const Cell* cell) const {
    return blocks_[index_of(reinterpret_cast<uintptr_t>(cell))];
  }
  // The address is inside a live cell.
  Cell* cell_around(uintptr_t address) const {
    BlockIndex index = index_of(address);
    if (blocks_[index].use == Block::Use::LargeRest) index = blocks_[index].link;
    auto offset = static_cast<uint32_t>(address - address_of(index));
    return reinterpret_cast<Cell*>(address - offset % blocks_[index].cell_size);
  }
  uint8_t& card_of(uintptr_t address) const {
    return cards_[static_cast<uint32_t>(address) / card_size];
  }

  // The old cells. All else is young or free.
  MarkBits marks() const { return marks_; }
  // The old cells that a full collection has not reached, so far or at all. Empty between those.
  MarkBits unreached() const { return unreached_; }
  void count_as_unreached(BlockIndex index);
  // Unmarks the block's unreached cells, and returns how many there were.
  size_t forget_unreached(BlockIndex index);

  // Adjacent free blocks, charged to the budget; `no_block` if the region has no such run.
  BlockIndex take(size_t count);
  // The last eighth of the region is a reserve, for an allocation that cannot fail and finds no gap
  // among the survivors. `take` leaves it alone unless it is open.
  void set_reserve_open(bool is_open);
  // One block for small cells, which is none that is shunned.
  BlockIndex take_for_small_cells();
  // The stack holds what looks like a reference to this address, which has no cell. Mostly that is
  // the low half of a return address or of a pointer from malloc, and will be there for good. A
  // cell in that place could never die, nor all that it leads to, so the block gets none.
  void shun(uintptr_t address);
  // After each full collection: forgets addresses not seen since the last, if they are many, and
  // frees the shunned blocks until they are next taken, so that they split no gap for long.
  void review_shunned_blocks();
  void release(BlockIndex first, size_t count);
  size_t spare_bytes() const { return dirty_free_count_ * block_size; }
  // The lowest huge page with free blocks that are not resident, or null. They are spare from now
  // on, so the caller is to populate it.
  void* take_absent_page();
  // Gets that page, with its marks and cards. Any thread may call this.
  void populate(void* page) const;
  // Gives the memory of free blocks back to the system, but for about so many bytes. False if
  // the budget ran out first.
  bool trim(size_t kept_bytes, Budget& budget);

 private:
  BlockIndex find_free_run(size_t count);
  BlockIndex find_next(BlockIndex from, BlockIndex end, bool is_free) const;
  void advance_frontier(BlockIndex end);
  void choose_page_size(BlockIndex first, BlockIndex end);
  void give_back(BlockIndex first, BlockIndex end);

  Limits& limits_;
  Block* blocks_;
  MarkBits marks_{nullptr};
  MarkBits unreached_{nullptr};
  uint8_t* cards_;
  uintptr_t begin_;
  BlockIndex block_count_;
  BlockIndex usable_end_;
  BlockIndex frontier_ = 0;
  std::vector<uint64_t> used_;          // a bit for each block below the frontier
  std::map<BlockIndex, bool> shunned_;  // with whether the address was seen lately
  size_t dirty_free_count_ = 0;
  // Where the search for a run resumes, by the logarithm of its length. So the searches between two
  // collections pass over each gap a bounded number of times.
  BlockIndex search_starts_[32] = {};
  BlockIndex resident_end_;  // the huge pages before it have no absent blocks
  BlockIndex sized_end_;     // those before it have been chosen to be huge or small
  PageSizeChoice page_sizes_;
  bool has_new_gaps_ = false;
  bool is_trimming_ = false;
};

}  // namespace hunch::internal
