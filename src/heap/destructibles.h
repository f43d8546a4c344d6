// The cells that have destructors, and the huge blocks that those have let go of.
#pragma once

#include <deque>
#include <vector>

#include "base/charged.h"
#include "heap/budget.h"
#include "heap/managed_cell.h"
#include "platform/memory.h"

namespace hunch::internal {

class Destructibles {
 public:
  // The C library may keep a smaller one to use again, with its pages.
  static constexpr size_t smallest_huge_block = 32 << 20;

  explicit Destructibles(Limits& limits) : cells_(limits) {}

  void add(ManagedCell* cell) { cells_.push_back(cell); }
  // Those that are not marked. The rest are old from now on.
  void destroy_young(MarkBits marks);
  // False if the budget ran out first; the next call goes on from there.
  bool destroy_old(MarkBits unreached, Budget& budget);
  void destroy_all();

  // The system takes a while for each page that it gets back.
  void free_gradually(void* block, size_t bytes);
  void unmap_gradually(platform::Mapping mapping);
  size_t unfreed_bytes() const { return unfreed_bytes_; }
  void free_blocks(Budget& budget);

 private:
  struct HugeBlock {
    char* begin;
    size_t size;                     // of what is not given back yet
    platform::Mapping mapping = {};  // all of it, unless it is from `malloc`

    void free() const;
  };

  // The old ones come first. `destroy_old` closes up those that it keeps, and so leaves a gap.
  std::deque<ManagedCell*, ChargedAllocator<ManagedCell*>> cells_;
  size_t gap_begin_ = 0;
  size_t gap_end_ = 0;
  size_t old_end_ = 0;

  std::vector<HugeBlock> blocks_;
  size_t unfreed_bytes_ = 0;
};

}  // namespace hunch::internal
