// Marks all that the roots reach, in one collection.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "heap/allocator.h"
#include "heap/remembered_set.h"
#include "heap/waiting_ephemerons.h"

namespace hunch::internal {

class Marker final : public Tracer {
 public:
  // `survivors` are the marks that the last collection left. The stack is scratch space.
  Marker(BlockSpace& space, const Allocator& allocator, HeapClient* client, MarkBits survivors,
         bool is_full, std::vector<uint32_t>& stack);

  void visit_conservatively(const void* begin, const void* end) override;
  void request_weak_pass(Cell* cell) override { weak_holders_.push_back(cell); }
  void visit_ephemeron(const Cell* key, uint64_t value) override;

  // From the running frame up to `base`, and the registers. Returns the size of that stack.
  size_t visit_native_stack(const void* base);
  void visit_remembered(const RememberedSet& remembered);
  // Marks all that the visited cells reach.
  void finish_marking();
  void drop_dead_references();

  size_t marked_bytes() const { return marked_bytes_; }

 private:
  // Two cells, as their low 32 bits.
  struct Ephemeron {
    uint32_t key;
    uint32_t value;
  };

  void mark(Cell* cell) override;
  void visit_if_cell(uintptr_t address);
  void reserve_stack(size_t count);
  void visit_words(uintptr_t begin, uintptr_t end);
  void trace_cell(Cell* cell, size_t size);
  void drain_stack();
  void drain();
  bool keeps_all_ephemerons() const;
  void wake_ephemerons(const Cell* key);

  BlockSpace& space_;
  const Allocator& allocator_;
  HeapClient* client_;
  MarkBits survivors_;

  // Cells that are marked but not yet traced, as their low 32 bits.
  std::vector<uint32_t>& stack_;
  uint32_t* top_;
  uint32_t* stack_end_;
  // Large cells are traced a piece at a time, which keeps the stack short.
  std::vector<RememberedSet::Card> unfinished_;

  std::vector<Ephemeron> ephemerons_;
  WaitingEphemerons waiting_for_key_;
  std::vector<Cell*> weak_holders_;
  size_t marked_bytes_ = 0;
};

}  // namespace hunch::internal
