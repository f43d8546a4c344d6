// The sampling profiler: stacks of script functions, in every tier, at regular times.
//
// A stack can be walked only at a poll, and by then the function that was running may have
// returned. So the newest frames come from the signal's snapshot, and the walk supplies the rest.
#pragma once

#include <chrono>
#include <map>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "inspect/sample_timer.h"
#include "inspect/tool.h"
#include "jit/ir/graph.h"

namespace hunch::internal::inspect {

// Make it before the script runs: it learns of functions when they first run or are compiled, and
// keeps them and their machine code alive. The constructor throws as that of `SampleTimer` does.
class Sampler final : public Tool, RootSet {
 public:
  static constexpr uint32_t root = 0;
  // Of a deeper stack, the oldest frames are left out.
  static constexpr size_t most_frames = 512;

  // Stacks form a tree, in which a caller comes before its callees.
  struct Node {
    StackFrame frame;  // the root has no code
    uint32_t caller;
  };
  struct Sample {
    uint32_t node;  // the root if no script was running
    Chore chore;
    bool is_interpreted;  // or in C++ that the interpreter called
    // Null unless the processor was in compiled code, at `address`. Time in the engine's C++ goes
    // to the instruction that called it.
    const CompiledCode* compiled;
    const uint8_t* address;
    std::chrono::nanoseconds time;  // on the steady clock
    // The thread's processor time from here to the next sample.
    std::chrono::nanoseconds weight;
  };

  explicit Sampler(Runtime& runtime);
  ~Sampler() override;

  void start(std::chrono::microseconds interval = std::chrono::milliseconds(1));
  // The samples are complete only after this. It may be started again.
  void stop();

  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Sample>& samples() const { return samples_; }

  void on_first_run(FunctionCode* code) override { functions_.insert(code); }
  void on_interrupt() override;
  void on_started(jit::Compilation& compilation) override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  using Frames = std::vector<StackFrame>;  // the newest first
  struct CodeRange {
    const CompiledCode* code;
    uint32_t prologue_size = 0;
    std::map<uint32_t, jit::Origin> origins;  // by the offset at which each starts to apply
  };

  const CodeRange* find_code(const uint8_t* address) const;
  Frames newest_frames(const Snapshot& snapshot, const Frames& walked) const;
  void unwind(std::span<const uint8_t* const> words, const Frames& walked, Frames& frames) const;
  uint32_t node_for(const Frames& newest, const Frames& walked);
  void weigh_last_sample(std::chrono::nanoseconds thread_time);

  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;

  SampleTimer timer_;
  bool is_compiling_ = false;
  std::unordered_set<FunctionCode*> functions_;
  std::map<const uint8_t*, CodeRange> code_;
  std::vector<Node> nodes_ = {{}};
  std::map<std::tuple<uint32_t, FunctionCode*, uint32_t>, uint32_t> callees_;
  std::vector<Sample> samples_;
  std::optional<std::chrono::nanoseconds> last_thread_time_;  // of a sample without its weight
};

}  // namespace hunch::internal::inspect
