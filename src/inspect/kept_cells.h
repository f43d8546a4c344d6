// Keeps cells alive for a tool.
#pragma once

#include <unordered_set>
#include <vector>

#include "heap/heap.h"

namespace hunch::internal::inspect {

// A young collection looks only at those that were added since the last one.
class KeptCells final : RootSet {
 public:
  explicit KeptCells(Heap& heap) : heap_(heap) { heap.add_roots(this); }
  KeptCells(const KeptCells&) = delete;
  ~KeptCells() { heap_.remove_roots(this); }

  // Null is ignored.
  void add(const Cell* cell) {
    if (cell != nullptr && set_.insert(cell).second) list_.push_back(cell);
  }
  // The pointer may be any word.
  bool contains(const Cell* cell) const { return set_.contains(cell); }

 private:
  void trace_roots(Tracer& tracer) override {
    size_t first = tracer.is_full_collection() ? 0 : old_count_;
    for (size_t i = first; i < list_.size(); i++) tracer.visit(list_[i]);
  }
  void drop_dead_roots(Tracer& tracer) override { old_count_ = list_.size(); }

  Heap& heap_;
  std::unordered_set<const Cell*> set_;
  std::vector<const Cell*> list_;
  size_t old_count_ = 0;
};

}  // namespace hunch::internal::inspect
