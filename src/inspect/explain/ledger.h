// Charges every sample to a line of the program, and to a cause.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "inspect/explain/work_meter.h"
#include "inspect/sampler.h"

namespace hunch::internal::inspect {

enum class Cause : uint8_t {
  Compiled,     // the instruction itself, with what it asks of the runtime
  Interpreted,  // likewise
  Operation,    // see `WorkMeter::find`
  Library,      // the shell's, reached by no call: a getter, say
  Collecting,
  Compiling,
  Starting,  // making the bytecode of a callee
  Errors,
  Stacks,    // writing them as text
  Patterns,  // compiling them
  Flattening,
  Waiting,
  Resuming,  // jobs and the event loop, after a suspension
};

// Time in the engine's C++ counts towards the tier that called it.
struct Totals {
  Duration in_script() const { return compiled + interpreted + collecting + compiling; }
  Duration run() const { return in_script() + waiting + outside; }

  Duration compiled = {};
  Duration interpreted = {};
  Duration collecting = {};
  Duration compiling = {};
  Duration waiting = {};
  Duration outside = {};  // loading, and the event loop
};

class Ledger {
 public:
  struct Account {
    Duration time = {};
    // The node of the stacks that has the most of it, and that node's part.
    uint32_t node = Sampler::root;
    Duration time_of_node = {};
  };
  using Key = std::pair<Site, Cause>;
  // What packages did for one instruction of the user's.
  struct PackageAccount {
    Duration time = {};
    std::map<Key, Duration> parts;
    std::map<uint32_t, Duration> nodes;
    std::map<FunctionCode*, Duration> entries;  // the first of their functions on the stack
  };
  // Time with one stack, and in one thing that has no frame, if the label is not empty.
  using Leaves = std::map<std::pair<uint32_t, std::string_view>, Duration>;

  // Without the host's time, samples outside of any script are left out.
  Ledger(const Sampler& sampler, const WorkMeter& meter, Sources& sources, bool has_host_time);

  Site site_of(uint32_t node) const { return {nodes[node].frame.code, nodes[node].frame.offset}; }
  // In the interpreter's own code, on the steady clock.
  Duration interpreting_until(FunctionCode* code, Duration time) const;

  const std::vector<Sampler::Node>& nodes;
  Totals totals;
  // Each of these three adds up to the run. A site without code is outside of the program.
  std::map<Key, Account> accounts;
  std::map<Site, Duration> user_sites;  // with what packages did for them
  Leaves leaves;

  std::map<Site, PackageAccount> packages;
  std::map<Site, Duration> callee_time;   // the `Compiled` time of the functions that it calls
  std::map<Site, Duration> runtime_time;  // the part of its `Compiled` time that was in helpers
  // By offset in the machine code, with the time in the runtime at its call.
  std::unordered_map<const CompiledCode*, std::map<uint32_t, Duration>> time_in_code;

 private:
  // The nearest nodes on a node's stack, itself included. The root stands for none.
  struct Path {
    uint32_t program = Sampler::root;
    uint32_t user = Sampler::root;
    uint32_t entry = Sampler::root;     // the first in a package, above `user`
    uint32_t repeater = Sampler::root;  // see `find_repeaters`
  };
  struct Moment {
    Duration time;
    Duration sum;  // of the weights up to and including it
  };

  void trace_paths(Sources& sources);
  void find_repeaters(std::span<const Sampler::Sample> samples);
  void add_to_totals(const Sampler::Sample& sample);
  Cause cause_of(const Sampler::Sample& sample, uint32_t node) const;
  uint32_t blame(const Sampler::Sample& sample, uint32_t node, Cause& cause) const;
  void add_in_program(const Sampler::Sample& sample);
  void add_outside(const Sampler::Sample& sample);

  const WorkMeter& meter_;
  std::vector<Path> paths_;
  std::map<std::pair<uint32_t, Cause>, Duration> by_node_;
  std::unordered_map<FunctionCode*, std::vector<Moment>> interpreting_;
};

}  // namespace hunch::internal::inspect
