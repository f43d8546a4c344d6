// The functions that a tool has seen run.
//
// Contexts that run the same script each have a copy of its functions. A tool lets the first copy
// stand for all, so that their times add up, and so that it keeps no further context alive.
#pragma once

#include <unordered_map>
#include <vector>

#include "inspect/kept_cells.h"
#include "runtime/functions/function_code.h"

namespace hunch::internal::inspect {

class KnownFunctions final : RootSet {
 public:
  explicit KnownFunctions(Heap& heap) : heap_(heap), kept_(heap) { heap.add_roots(this); }
  KnownFunctions(const KnownFunctions&) = delete;
  ~KnownFunctions() { heap_.remove_roots(this); }

  // It is held weakly, and must have bytecode.
  void add(const FunctionCode* code) { first_copy_slot(code); }
  // The pointer may be any word.
  bool contains(const FunctionCode* code) const { return first_copies_.contains(code); }

  // The result is kept alive. Null gives null.
  FunctionCode* first_copy(FunctionCode* code);
  // Whether it is the first copy that this was asked of: the one whose machine code is kept.
  bool is_first_compiled(FunctionCode* code);

 private:
  FunctionCode*& first_copy_slot(const FunctionCode* code);
  void trace_roots(Tracer& tracer) override {}
  void drop_dead_roots(Tracer& tracer) override;

  Heap& heap_;
  // The keys are weak, and a value is null until it is asked for.
  std::unordered_map<const FunctionCode*, FunctionCode*> first_copies_;
  std::vector<const FunctionCode*> young_;     // of those keys
  FunctionCode* recent_first_copy_ = nullptr;  // since questions come in runs about one function
  std::unordered_multimap<size_t, FunctionCode*> by_hash_;
  std::unordered_map<FunctionCode*, FunctionCode*> first_compiled_;  // by first copy
  KeptCells kept_;
};

}  // namespace hunch::internal::inspect
