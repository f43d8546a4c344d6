// One attempt to compile one function: its graph, and what the graph needs of the heap.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "jit/backend/backend.h"
#include "jit/features.h"
#include "jit/history.h"
#include "jit/ir/graph.h"
#include "jit/observer.h"
#include "runtime/events.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal::jit {

class Compilation {
 public:
  Compilation(Runtime& owner, Function* closure, std::optional<uint32_t> loop, uint32_t own_serial);

  bool has(Feature feature) const { return features.has(feature); }

  // The code mentions this cell, and is discarded if the cell dies.
  void keep(Cell* cell);
  // The code depends on it. False for null, which is how the runtime says that a fact is not so.
  bool assume(Assumption* assumption);

  Runtime& runtime;
  Function* const function;
  FunctionCode* const code;
  const std::optional<uint32_t> loop_offset;  // where on-stack replacement enters
  const uint32_t serial;                      // counts the runtime's compilations, from one
  const Features features;
  const std::vector<CompilerObserver*> observers;

  // Most functions that get hot do not stay so, and inlining multiplies the cost of compiling. So
  // the first code inlines little, and counts the calls that a second compilation would save.
  bool is_quick = false;
  bool has_put_off_inlining = false;

  Graph graph;
  std::vector<Cell*> cells;
  std::vector<Assumption*> assumptions;
  std::vector<Dependency> dependencies;
  Origin origin;  // the instruction that is being built

  bool wants_listing = false;
  std::string listing;
  MachineCodePointer machine_code;
  std::chrono::nanoseconds time_spent = {};  // on the clock, on either thread

 private:
  std::pmr::unordered_set<Cell*> kept_{64, &graph.table_memory};
};

std::vector<CompilerObserver*> compiler_observers(Runtime& runtime);
// Tells the observer, which there must be.
void report(EventKind kind, FunctionCode* code, uint32_t offset, std::string reason);
// The function's name, or a stand-in for one.
std::string display_name(const FunctionCode* code);

}  // namespace hunch::internal::jit
