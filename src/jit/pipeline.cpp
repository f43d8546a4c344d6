#include "jit/pipeline.h"

#include <fmt/core.h>

#include "base/charged.h"
#include "jit/ir/control_flow.h"
#include "jit/ir/printer.h"
#include "jit/ir/verifier.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

// Each round of escape analysis reaches one level further into nested objects.
constexpr int max_escape_rounds = 6;

class PassRunner {
 public:
  explicit PassRunner(Compilation& compilation) : compilation_(compilation) {
    finish_pass("building");
  }

  bool has_given_up() const { return has_given_up_; }

  bool run(const char* name, bool (*pass)(Graph&)) {
    has_given_up_ = has_given_up_ || compilation_.runtime.limits().should_stop();
    if (has_given_up_) return false;
    bool has_changed = pass(compilation_.graph);
    finish_pass(name);
    return has_changed;
  }
  bool run(Feature feature, bool (*pass)(Graph&)) {
    return compilation_.has(feature) &&
           run(feature_names[static_cast<size_t>(feature)].data(), pass);
  }

  // Each of these two makes work for the other.
  void simplify() {
    run(Feature::Representations, select_representations);
    if (run(Feature::ValueNumbering, number_values) &&
        run(Feature::Representations, select_representations)) {
      run(Feature::ValueNumbering, number_values);
    }
    run("dead-code", remove_dead_code);
  }

 private:
  void finish_pass(const char* name) const {
    for (auto* observer : compilation_.observers) observer->on_pass(compilation_, name);
    if (is_debug_build || compilation_.graph.stress_types) {
      if (std::optional<std::string> fault = find_fault(compilation_.graph)) {
        std::string text = fmt::format("after {}, {}\n{}", name, *fault, print(compilation_.graph));
        fail_check(text.c_str(), __FILE__, __LINE__);
      }
    }
  }

  Compilation& compilation_;
  bool has_given_up_ = false;
};

}  // namespace

// Each frame state and each block lists the registers that are live there.
size_t estimate_memory(const FunctionCode* code) {
  constexpr size_t bytes_per_unit = 200;
  return code->bytecode()->code.size() * (bytes_per_unit + size_t{2} * code->register_count);
}

void optimize_and_generate(Compilation& compilation, const Backend& backend) {
  Charge tables(compilation.runtime.limits(), estimate_memory(compilation.code) / 2);
  analyze_control_flow(compilation.graph);
  PassRunner passes(compilation);
  passes.run("trivial-phis", remove_trivial_phis);
  passes.simplify();
  for (int round = 0; round < max_escape_rounds; round++) {
    bool has_merged = passes.run(Feature::AllocationMerging, merge_allocations);
    bool has_removed = passes.run(Feature::EscapeAnalysis, remove_allocations) || has_merged;
    if (has_removed) passes.simplify();
    passes.run("block-joining", join_blocks);
    bool has_threaded = passes.run(Feature::JumpThreading, thread_jumps);
    if (has_threaded) passes.simplify();
    if (!has_removed && !has_threaded) break;
  }
  bool has_changed = passes.run(Feature::Truncation, truncate_arithmetic);
  if (passes.run(Feature::LoopPeeling, peel_loops) || has_changed) passes.simplify();
  if (passes.run(Feature::RangeAnalysis, narrow_ranges))
    passes.run(Feature::ValueNumbering, number_values);
  passes.run("block-joining", join_blocks);
  passes.run(Feature::HoleGuardMerging, merge_hole_guards);
  passes.run("marker-removal", remove_markers);
  passes.run(Feature::BoxSinking, sink_boxes);
  passes.run(Feature::UnboxFusing, fuse_unboxing);
  passes.run("dead-code", remove_dead_code);
  passes.run(Feature::PollHoisting, hoist_polls);
  passes.run(Feature::TransitionMerging, merge_transitions);
  if (compilation.graph.stress_types) passes.run("claim-testing", test_claims);
  passes.run(Feature::BarrierElimination, remove_barriers);
  if (passes.has_given_up()) return;
  if (compilation.wants_listing) compilation.listing = print(compilation.graph);
  compilation.machine_code =
      backend.generate(compilation.graph, compilation.observers.empty() ? nullptr : &compilation);
}

}  // namespace hunch::internal::jit
