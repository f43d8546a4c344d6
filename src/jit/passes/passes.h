// The passes, each in a file that is named as `--disable` and the listings name it. They read no
// heap cell, so they may run on any thread. Each leaves the control flow analyzed and no
// replacement pending, and returns whether it changed anything that makes it worth running others
// again.
#pragma once

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

bool remove_trivial_phis(Graph& graph);     // trivial-phis
bool select_representations(Graph& graph);  // representations
bool number_values(Graph& graph);           // value-numbering
bool remove_dead_code(Graph& graph);        // dead-code
bool merge_allocations(Graph& graph);       // allocation-merging
bool remove_allocations(Graph& graph);      // escape-analysis
bool thread_jumps(Graph& graph);            // jump-threading
bool truncate_arithmetic(Graph& graph);     // truncation
bool peel_loops(Graph& graph);              // loop-peeling
bool narrow_ranges(Graph& graph);           // range-analysis
bool join_blocks(Graph& graph);             // block-joining
bool merge_hole_guards(Graph& graph);       // hole-guard-merging
bool remove_markers(Graph& graph);          // marker-removal
bool sink_boxes(Graph& graph);              // box-sinking
bool fuse_unboxing(Graph& graph);           // unbox-fusing
bool hoist_polls(Graph& graph);             // poll-hoisting
bool merge_transitions(Graph& graph);       // transition-merging
bool remove_barriers(Graph& graph);         // barrier-elimination
bool test_claims(Graph& graph);             // claim-testing

}  // namespace hunch::internal::jit
