// The sampling profiler: stacks of script functions, in every tier, at regular times.
//
// A stack can be walked only at a poll, and by then the function that was running may have
// returned. So the newest frames come from the signal's snapshot, and the walk supplies the rest.
#pragma once

#include <chrono>
#include <map>
#include <unordered_map>
#include <vector>

#include "inspect/known_functions.h"
#include "inspect/sample_timer.h"
#include "inspect/tool.h"
#include "jit/ir/graph.h"

namespace hunch::internal::inspect {

// It learns of functions when they run or are compiled, so it discards the code that there is. The
// constructor throws as that of `SampleTimer` does.
class Sampler final : public Tool, RootSet {
 public:
  static constexpr uint32_t root = 0;
  // Of a deeper stack, the oldest frames are left out.
  static constexpr size_t most_frames = 512;
  static constexpr std::chrono::microseconds usual_interval{1000};

  // Stacks form a tree, in which a caller comes before its callees.
  struct Node {
    StackFrame frame;  // its code is a first copy; the root has none
    uint32_t caller;
  };
  struct Sample {
    uint32_t node;  // the root if no script was running
    Chore chore;
    bool is_waiting;
    bool is_interpreted;
    // The processor was in neither tier's own code, but in something that the tier had called.
    bool is_in_runtime;
    // If it is known and kept: the code, and a byte of the instruction that was running or calling.
    const CompiledCode* compiled;
    uint32_t offset;
    const uint8_t* address;  // where the processor was
    Duration time;           // on the steady clock
    Duration weight;         // the time before that which it stands for
  };

  Sampler(Runtime& runtime, SampleClock clock);
  ~Sampler() override;

  void start(std::chrono::microseconds interval = usual_interval);
  // Samples often at first, so that a short run has enough, and then at the usual interval.
  void start_eagerly();
  // The samples are complete only after this. It may be started again.
  void stop();

  KnownFunctions& functions() { return functions_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Sample>& samples() const { return samples_; }

  bool watches_passes() const override { return false; }
  void on_first_run(FunctionCode* code) override { functions_.add(code); }
  void on_interrupt() override;
  void on_chore_started(Chore chore) override;
  void on_chore_ended() override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;

 private:
  using Frames = std::vector<StackFrame>;  // the newest first
  struct CodeRange {
    jit::Origin origin_at(uint32_t offset) const;

    const CompiledCode* code;
    bool is_kept;  // see `KnownFunctions::is_first_compiled`
    bool is_frameless = false;
    uint32_t prologue_size = 0;
    // With the offset at which each starts to apply.
    std::vector<std::pair<uint32_t, jit::Origin>> origins;
  };
  struct Edge {
    bool operator==(const Edge&) const = default;
    size_t operator()(const Edge& edge) const;

    FunctionCode* code;
    uint32_t offset;
    uint32_t caller;
  };

  const CodeRange* find_code(const uint8_t* address) const;
  Sample read(const Snapshot& snapshot);
  // These add to `newest_`, and say whether it has met the stack that was walked.
  bool read_compiled_frames(const Snapshot& snapshot, Sample& sample);
  // The words lie above the return address, or the stack pointer, that goes with the address.
  bool unwind(const uint8_t* address, std::span<const uint8_t* const> words, bool has_frame);
  bool read_interpreted_frames(const Snapshot& snapshot);
  bool is_still_running(const FunctionCode* code) const;
  // Puts the frames into `path_`, from a depth on.
  void descend(size_t depth, std::span<const StackFrame> frames);
  uint32_t end_of_path() const { return path_.empty() ? root : path_.back().second; }
  void trace_roots(Tracer& tracer) override {}
  void drop_dead_roots(Tracer& tracer) override;

  SampleTimer timer_;
  size_t eager_until_ = 0;  // a number of samples
  std::vector<Chore> chores_ = {Chore::None};
  KnownFunctions functions_;
  KeptCells compiled_;
  std::map<const uint8_t*, CodeRange> code_;
  std::vector<const CompiledCode*> weak_code_;  // those of them that are not kept
  std::vector<Node> nodes_ = {{}};
  std::unordered_map<Edge, uint32_t, Edge> callees_;
  std::vector<Sample> samples_;
  // The last sample's frames and their nodes, the oldest first. The next shares most of them.
  std::vector<std::pair<StackFrame, uint32_t>> path_;
  Frames walked_;
  Frames newest_;
};

}  // namespace hunch::internal::inspect
