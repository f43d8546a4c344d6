// Computes liveness by walking the instructions backward until no loop header changes.
#include "bytecode/liveness.h"

#include <algorithm>
#include <memory_resource>
#include <unordered_set>
#include <vector>

namespace hunch::internal::bytecode {

class Liveness::Analysis {
 public:
  Analysis(Liveness& result, Arena& arena, const FunctionBytecode& function)
      : result_(result),
        arena_(arena),
        function_(function),
        always_live_(new_set()),
        live_(new_set()) {}

  void run() {
    list_instructions();
    find_handlers();
    find_loops();
    // Only a `Loop` sees a set before it is final, so this ends after a pass per level of nesting.
    while (has_loops_ && walk_backward(/*keep_all=*/false)) {
    }
    walk_backward(/*keep_all=*/true);
  }

 private:
  struct SetHash {
    size_t operator()(const BitSet* set) const {
      uint64_t hash = 0;
      for (uint64_t word : set->words()) hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
      return hash;
    }
  };
  struct SetsEqual {
    bool operator()(const BitSet* left, const BitSet* right) const {
      return std::ranges::equal(left->words(), right->words());
    }
  };

  BitSet new_set() { return {arena_, function_.register_count}; }

  const BitSet* share_live_set() {
    if (last_shared_ != nullptr && SetsEqual()(last_shared_, &live_)) return last_shared_;
    auto found = shared_.find(&live_);
    if (found != shared_.end()) return last_shared_ = *found;
    auto* copy = arena_.make<BitSet>(new_set());
    copy->assign(live_);
    shared_.insert(copy);
    return last_shared_ = copy;
  }

  template <typename Function>
  void for_each_target(Instruction instruction, Function function) const {
    if (instruction.has_target()) function(instruction.target());
    if (instruction.op() != Op::Switch) return;
    for (uint32_t target : function_.switch_tables[instruction.operand(1)].targets)
      function(target);
  }

  void list_instructions() {
    size_t size = function_.code.size();
    result_.index_of_offset_ = arena_.make_array<uint32_t>(size);
    uint32_t count = 0;
    for (uint32_t offset = 0; offset < size; offset = function_.at(offset).next_offset()) {
      result_.index_of_offset_[offset] = count++;
    }
    result_.facts_ = arena_.make_array<Facts>(count);
    always_live_.add(callee_register);
    if (function_.names_receiver) always_live_.add(this_register);
    const BitSet* empty = share_live_set();
    for (uint32_t offset = 0; offset < size; offset = function_.at(offset).next_offset()) {
      Instruction instruction = function_.at(offset);
      result_.facts_at(offset).offset = offset;
      result_.facts_at(offset).before = empty;
      for_each_target(instruction,
                      [&](uint32_t target) { result_.facts_at(target).is_jump_target = true; });
      if (instruction.op() == Op::Suspend) always_live_.add(new_target_register);
    }
  }

  void find_handlers() {
    for (const Handler& handler : function_.handlers) {
      result_.facts_at(handler.target).is_jump_target = true;
      for (uint32_t offset = handler.start; offset < handler.end;
           offset = function_.at(offset).next_offset()) {
        if (can_throw(function_.at(offset).op())) result_.facts_at(offset).handler = &handler;
      }
    }
  }

  void find_loops() {
    LoopInfo* loop = nullptr;
    for (size_t i = result_.facts_.size(); i-- > 0;) {
      Facts& facts = result_.facts_[i];
      Instruction instruction = function_.at(facts.offset);
      if (instruction.op() == Op::Loop) {
        has_loops_ = true;
        if (loop != nullptr) loop->has_inner_loops = true;
        loop = arena_.make<LoopInfo>(
            LoopInfo{instruction.target(), instruction.next_offset(), loop, false, new_set()});
      }
      facts.loop = loop;
      if (loop == nullptr) continue;
      if (instruction.has_output()) loop->assigned.add(instruction.output());
      if (instruction.op() == Op::Resume) {
        for (uint32_t r = 0; r < function_.register_count; r++) loop->assigned.add(r);
      }
      if (facts.offset != loop->header) continue;
      if (loop->parent != nullptr) loop->parent->assigned.add_all(loop->assigned);
      loop = loop->parent;
    }
  }

  // Returns whether the set at some loop header grew.
  bool walk_backward(bool keep_all) {
    bool changed = false;
    for (size_t i = result_.facts_.size(); i-- > 0;) {
      Facts& facts = result_.facts_[i];
      Instruction instruction = function_.at(facts.offset);
      add_successors(instruction, facts);
      if (keep_all) facts.after = share_live_set();
      step_over(instruction, facts);
      if (!keep_all && !facts.is_jump_target) continue;
      const BitSet* before = share_live_set();
      changed |= before != facts.before && result_.loop_at(facts.offset) != nullptr;
      facts.before = before;
    }
    return changed;
  }

  // Turns the set that is live before the next instruction into the one live after this one.
  void add_successors(Instruction instruction, const Facts& facts) {
    if (instruction.op() == Op::Suspend) {
      live_.assign(*restored_);
    } else if (!instruction.falls_through()) {
      live_.assign(always_live_);
    }
    for_each_target(instruction,
                    [&](uint32_t target) { live_.add_all(result_.live_before(target)); });
    if (facts.handler != nullptr) live_.add_all(result_.live_before(facts.handler->target));
  }

  void step_over(Instruction instruction, const Facts& facts) {
    if (instruction.op() == Op::Resume) {
      restored_ = share_live_set();
      live_.assign(always_live_);
      return;
    }
    if (instruction.has_output()) {
      Register output = instruction.output();
      bool is_still_needed =
          always_live_.contains(output) ||
          (facts.handler != nullptr && result_.live_before(facts.handler->target).contains(output));
      if (!is_still_needed) live_.remove(output);
    }
    instruction.for_each_input_register([&](Register input) { live_.add(input); });
  }

  Liveness& result_;
  Arena& arena_;
  const FunctionBytecode& function_;
  BitSet always_live_;
  BitSet live_;
  const BitSet* restored_ = nullptr;  // what is live after the `Resume` that was passed last
  bool has_loops_ = false;
  std::pmr::monotonic_buffer_resource shared_memory_;
  std::pmr::unordered_set<const BitSet*, SetHash, SetsEqual> shared_{&shared_memory_};
  const BitSet* last_shared_ = nullptr;
};

Liveness::Liveness(Arena& arena, const FunctionBytecode& function) {
  Analysis(*this, arena, function).run();
}

}  // namespace hunch::internal::bytecode
