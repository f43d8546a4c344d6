// Chooses which variables are in registers where paths meet, and adds the moves that each path
// needs to get them there.
#include <algorithm>

#include "jit/backend/register_allocator.h"

namespace hunch::internal::jit {

namespace {

// The share of arrivals at a merge that must have a variable in a register for it to keep one: if
// it is about to be used, and if it is not.
constexpr double share_if_near = 0.3;
constexpr double share_if_far = 0.9;

// What a loop that is short of registers leaves free for its temporary values.
constexpr int spare_registers = 2;

}  // namespace

// A variable that may get a register at the start of a block.
struct RegisterAllocator::Candidate {
  VariableId variable;
  Distance next_use;
  Phi* phi = nullptr;
  RegisterIndex preferred = no_register;
  bool is_saved = true;
  double weight = 0;            // of the predecessors that have it in a register
  double preferred_weight = 0;  // of the one that `preferred` comes from

  void arrives_in(RegisterIndex index, const RegisterState& state, double frequency) {
    weight += frequency;
    is_saved = is_saved && state.is_saved(index);
    if (frequency > preferred_weight) {
      preferred_weight = frequency;
      preferred = index;
    }
  }
};

void RegisterAllocator::mark_live_in(const LoweredBlock& block) {
  for (auto [variable, next_use] : block.live_in) {
    live_in_marks_[variable] = &block;
    next_uses_[variable] = next_use;
  }
  for (const Phi& phi : block.phis) next_uses_[phi.variable] = phi.next_use;
}

RegisterState RegisterAllocator::choose_entry_state(LoweredBlock& lowered) {
  const Block* block = lowered.block;
  RegisterState state;
  if (block->predecessors.empty()) {
    for (const Phi& phi : lowered.phis) {
      if (phi.next_use != dead) state.assign(phi.location.index(), phi.variable, false);
    }
    return state;
  }
  if (block->predecessors.size() == 1 && lowered.phis.empty()) {
    state = exit_states_[block->predecessors[0]->order];
    for_each_register(state.occupied, [&](RegisterIndex index) {
      if (!is_live_in(state.variables[index], lowered)) state.release(index);
    });
    return state;
  }

  std::vector<Candidate> candidates =
      block->is_loop_header() ? candidates_at_loop(lowered) : candidates_at_merge(lowered);
  state = seat(candidates);
  for (Phi& phi : lowered.phis) {
    phi.location = location_of(phi.variable, state.find(phi.variable));
    if (!phi.location.is_register()) program_.web_of(phi.variable).needs_slot = true;
  }
  return state;
}

std::vector<RegisterAllocator::Candidate> RegisterAllocator::candidates_at_merge(
    LoweredBlock& lowered) {
  std::vector<Candidate> candidates;
  for (Phi& phi : lowered.phis) candidates.push_back({phi.variable, phi.next_use, &phi});
  size_t phi_count = candidates.size();
  double total = 0;
  for (uint32_t i = 0; i < lowered.block->predecessors.size(); i++) {
    const Block* predecessor = lowered.block->predecessors[i];
    const RegisterState& state = exit_states_[predecessor->order];
    double frequency = program_.lowered(predecessor).frequency;
    total += frequency;
    for (Candidate& candidate : std::span(candidates).first(phi_count)) {
      VariableId input = candidate.phi->inputs[i].variable;
      if (program_.variables[input].web != program_.variables[candidate.variable].web) {
        candidate.is_saved = false;
      }
      if (input == no_variable) {
        candidate.weight += frequency;
      } else if (RegisterIndex index = state.find(input); index != no_register) {
        candidate.arrives_in(index, state, frequency);
      }
    }
    for_each_register(state.occupied, [&](RegisterIndex index) {
      VariableId variable = state.variables[index];
      if (!is_live_in(variable, lowered)) return;
      // Between blocks, `registers_` is free to number the candidates; the surplus are left out.
      RegisterIndex& number = registers_[variable];
      if (number == no_register) {
        if (candidates.size() - phi_count == no_register) return;
        number = static_cast<RegisterIndex>(candidates.size() - phi_count);
        candidates.push_back({variable, next_uses_[variable]});
      }
      candidates[phi_count + number].arrives_in(index, state, frequency);
    });
  }
  for (const Candidate& candidate : candidates) registers_[candidate.variable] = no_register;

  std::erase_if(candidates, [&](const Candidate& candidate) {
    double needed = candidate.next_use < far ? share_if_near : share_if_far;
    return candidate.next_use == dead || candidate.weight < total * needed;
  });
  std::ranges::sort(candidates, {}, &Candidate::next_use);
  return candidates;
}

// What the loop uses is loaded before it. The rest keep their registers only if the loop will not
// want them, or it would reload them on every turn.
std::vector<RegisterAllocator::Candidate> RegisterAllocator::candidates_at_loop(
    LoweredBlock& lowered) {
  const RegisterState& state = exit_states_[lowered.block->predecessors[0]->order];
  const LoopSummary& loop = program_.loops[lowered.block->loop->index];
  std::array<int, 2> demand = {static_cast<int>(loop.pressure[0]),
                               static_cast<int>(loop.pressure[1])};
  std::vector<Candidate> candidates;
  auto consider = [&](VariableId variable, Distance next_use, Phi* phi) {
    RegisterIndex index = state.find(phi != nullptr ? phi->inputs[0].variable : variable);
    if (next_use >= far) {
      demand[program_.variables[variable].is_float]--;
      if (loop.has_call || next_use == dead || (phi == nullptr && index == no_register)) return;
    }
    bool is_saved = phi == nullptr && (index == no_register || state.is_saved(index));
    candidates.push_back({variable, next_use, phi, index, is_saved});
  };
  for (Phi& phi : lowered.phis) consider(phi.variable, phi.next_use, &phi);
  for (auto [variable, next_use] : lowered.live_in) consider(variable, next_use, nullptr);
  // A phi that is left in its slot costs a store on every turn.
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return candidate.phi != nullptr ? std::min(candidate.next_use, far) : candidate.next_use;
  });

  std::array<int, 2> seated = {};
  std::vector<Candidate> chosen;
  for (const Candidate& candidate : candidates) {
    bool is_float = program_.variables[candidate.variable].is_float;
    int supply = std::popcount(registers_of_class(is_float));
    if (candidate.next_use >= far && ++demand[is_float] >= supply) continue;
    if (demand[is_float] >= supply && seated[is_float] >= supply - spare_registers) continue;
    seated[is_float]++;
    chosen.push_back(candidate);
  }
  return chosen;
}

// The candidates are in order of merit. As many as possible stay where they are.
RegisterState RegisterAllocator::seat(std::span<Candidate> candidates) {
  std::array<int, 2> vacancies = {std::popcount(general_registers), std::popcount(float_registers)};
  std::vector<const Candidate*> unseated;
  RegisterState state;
  auto put = [&](const Candidate& candidate, RegisterIndex index) {
    state.assign(index, candidate.variable, candidate.is_saved);
    if (candidate.phi != nullptr || block_->is_loop_header()) {
      web_registers_[program_.variables[candidate.variable].web] = index;
    }
  };
  for (const Candidate& candidate : candidates) {
    if (vacancies[program_.variables[candidate.variable].is_float]-- <= 0) continue;
    if ((only(candidate.preferred) & ~state.occupied) != 0) {
      put(candidate, candidate.preferred);
    } else {
      unseated.push_back(&candidate);
    }
  }
  for (const Candidate* candidate : unseated) {
    RegisterSet all = registers_of_class(program_.variables[candidate->variable].is_float);
    put(*candidate, choose_among(all & ~state.occupied, candidate->variable));
  }
  return state;
}

void RegisterAllocator::connect_predecessors(LoweredBlock& block) {
  mark_live_in(block);
  for (uint32_t i = block.block->predecessors.size(); i-- > 0;) connect(block, i);
}

void RegisterAllocator::connect(LoweredBlock& lowered, uint32_t predecessor_index) {
  const Block* predecessor = lowered.block->predecessors[predecessor_index];
  HUNCH_ASSERT(predecessor->successors.size() == 1);
  const RegisterState& from = exit_states_[predecessor->order];
  const RegisterState& to = entry_states_[lowered.block->order];
  std::vector<Move>& moves = program_.lowered(predecessor).final_moves;
  auto add_move = [&](Location destination, Location source) {
    if (destination != source) moves.push_back({destination, source});
  };

  for_each_register(to.occupied, [&](RegisterIndex index) {
    VariableId variable = to.variables[index];
    if (!is_live_in(variable, lowered)) return;
    add_move(Location::in_register(index), location_of(variable, from.find(variable)));
  });
  // What was saved when a loop started still is.
  bool is_back_edge = predecessor->order >= lowered.block->order;
  for_each_register(is_back_edge ? 0 : from.occupied & ~from.saved, [&](RegisterIndex index) {
    VariableId variable = from.variables[index];
    if (!is_live_in(variable, lowered)) return;
    RegisterIndex destination = to.find(variable);
    if (destination == no_register || to.is_saved(destination)) {
      save(variable, index, predecessor, moves);
    }
  });

  for (const Phi& phi : lowered.phis) {
    if (phi.next_use == dead) continue;
    const Use& input = phi.inputs[predecessor_index];
    if (input.variable == no_variable) {
      add_move(phi.location, input.location);
      continue;
    }
    RegisterIndex index = from.find(input.variable);
    bool shares_slot =
        program_.variables[input.variable].web == program_.variables[phi.variable].web;
    if (phi.location.is_register() || !shares_slot) {
      add_move(phi.location, location_of(input.variable, index));
    } else if (index != no_register && !from.is_saved(index)) {
      save(input.variable, index, predecessor, moves);
    }
  }
}

}  // namespace hunch::internal::jit
