// Joins the variables that phis connect into webs, and gives stack slots to the webs that need one.
#include <algorithm>
#include <map>
#include <queue>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

namespace {

class WebBuilder {
 public:
  explicit WebBuilder(Program& program) : variables_(program.variables) {}

  void try_join(VariableId first, VariableId second);
  VariableId find(VariableId variable);

 private:
  using Ranges = std::map<uint32_t, uint32_t>;  // from the end of each to its start

  Ranges& ranges_of(VariableId web);

  std::vector<Variable>& variables_;
  std::map<VariableId, Ranges> ranges_;
};

VariableId WebBuilder::find(VariableId variable) {
  while (variables_[variable].web != variable) {
    VariableId& parent = variables_[variable].web;
    variable = parent = variables_[parent].web;
  }
  return variable;
}

WebBuilder::Ranges& WebBuilder::ranges_of(VariableId web) {
  auto [entry, is_new] = ranges_.try_emplace(web);
  if (is_new) {
    Ranges& ranges = entry->second;
    for (auto [start, end] : variables_[web].ranges)
      ranges.emplace_hint(ranges.begin(), end, start);
  }
  return entry->second;
}

void WebBuilder::try_join(VariableId first, VariableId second) {
  VariableId kept = find(first);
  VariableId joined = find(second);
  if (kept == joined) return;
  if (ranges_of(kept).size() < ranges_of(joined).size()) std::swap(kept, joined);
  Ranges& larger = ranges_of(kept);
  Ranges& smaller = ranges_of(joined);
  for (auto [end, start] : smaller) {
    auto next = larger.upper_bound(start);
    if (next != larger.end() && next->second < end) return;
  }
  larger.merge(smaller);
  variables_[joined].web = kept;
  LiveRange& extent = variables_[kept].extent;
  extent.start = std::min(extent.start, variables_[joined].extent.start);
  extent.end = std::max(extent.end, variables_[joined].extent.end);
}

}  // namespace

// The edges that are taken most often go first, since one join can rule out another.
void join_phi_webs(Program& program) {
  struct Edge {
    double frequency;
    const LoweredBlock* to;
    uint32_t index;
  };
  std::vector<Edge> edges;
  for (const LoweredBlock& block : program.blocks) {
    if (block.phis.empty()) continue;
    for (uint32_t i = 0; i < block.block->predecessors.size(); i++) {
      edges.push_back({program.lowered(block.block->predecessors[i]).frequency, &block, i});
    }
  }
  std::ranges::sort(edges, std::greater(), &Edge::frequency);

  WebBuilder webs(program);
  for (const Edge& edge : edges) {
    for (const Phi& phi : edge.to->phis) {
      VariableId input = phi.inputs[edge.index].variable;
      if (input != no_variable) webs.try_join(phi.variable, input);
    }
  }
  for (VariableId id = 0; id < program.variables.size(); id++) {
    program.variables[id].web = webs.find(id);
  }
}

// A linear scan over the extents. The lowest free slot is taken, for the shortest displacements.
void assign_spill_slots(Program& program) {
  std::vector<Variable*> webs;
  for (Variable& variable : program.variables) {
    if (variable.needs_slot) webs.push_back(&variable);
  }
  std::ranges::sort(webs, {}, [](const Variable* web) { return web->extent.start; });

  using Occupied = std::pair<uint32_t, int32_t>;  // until when, and which slot
  std::priority_queue<Occupied, std::vector<Occupied>, std::greater<>> occupied;
  std::priority_queue<int32_t, std::vector<int32_t>, std::greater<>> vacant;
  auto size = static_cast<int32_t>(program.outgoing_size);
  for (Variable* web : webs) {
    for (; !occupied.empty() && occupied.top().first <= web->extent.start; occupied.pop()) {
      vacant.push(occupied.top().second);
    }
    if (vacant.empty()) vacant.push(std::exchange(size, size + word_size));
    web->slot_offset = vacant.top();
    vacant.pop();
    occupied.emplace(web->extent.end, web->slot_offset);
  }

  program.slots_end = size;
  if (program.graph.reads_actual_arguments && !program.graph.is_loop_entry) size += word_size;
  program.is_frameless = has_link_register && !program.has_calls && size == 0;
  // With the return address, the frame keeps the stack aligned to sixteen bytes.
  if ((program.has_calls || has_link_register) && size % 16 == 0) size += word_size;
  program.frame_size = size;
}

}  // namespace hunch::internal::jit
