#include "inspect/explain/ledger.h"

#include <algorithm>
#include <cmath>

namespace hunch::internal::inspect {

namespace {

constexpr uint32_t root = Sampler::root;
// With fewer runs or items than these, a built-in is not what makes its callback run so often.
constexpr uint64_t least_repeats = 20;
constexpr double least_items = 20;
// A callback that takes longer than this for each item is slow in itself.
constexpr std::chrono::duration<double, std::nano> most_for_an_item(1000);

std::string_view label_of(Cause cause, const Operation* operation) {
  switch (cause) {
    case Cause::Collecting:
      return "(garbage collector)";
    case Cause::Compiling:
      return "(compiler)";
    case Cause::Waiting:
      return "(waiting)";
    case Cause::Operation:
    case Cause::Errors:
    case Cause::Patterns:
      return operation != nullptr ? std::string_view(operation->name) : "";
    default:
      return "";
  }
}

}  // namespace

Ledger::Ledger(const Sampler& sampler, const WorkMeter& meter, Sources& sources, bool has_host_time)
    : nodes(sampler.nodes()), meter_(meter), paths_(nodes.size()) {
  trace_paths(sources);
  find_repeaters(sampler.samples());
  for (const Sampler::Sample& sample : sampler.samples()) {
    if (sample.chore == Chore::Observing || sample.weight == Duration()) continue;
    if (sample.node == root && !has_host_time) continue;
    add_to_totals(sample);
    paths_[sample.node].program != root ? add_in_program(sample) : add_outside(sample);
  }
  for (auto [key, time] : by_node_) {
    auto [node, cause] = key;
    Account& account = accounts[{site_of(node), cause}];
    account.time += time;
    if (time > account.time_of_node) account = {account.time, node, time};

    const Path& path = paths_[node];
    user_sites[site_of(path.user != root ? path.user : node)] += time;
    if (path.user == root || path.user == node) continue;
    PackageAccount& package = packages[site_of(path.user)];
    package.time += time;
    package.parts[{site_of(node), cause}] += time;
    package.nodes[node] += time;
    package.entries[nodes[path.entry].frame.code] += time;
  }
}

void Ledger::trace_paths(Sources& sources) {
  std::map<Site, Owner> owners;
  for (uint32_t node = 1; node < nodes.size(); node++) {
    Site site = site_of(node);
    auto [known, is_new] = owners.try_emplace(site);
    if (is_new) known->second = sources.owner_of(site.place());
    Path& path = paths_[node] = paths_[nodes[node].caller];
    if (known->second == Owner::User) path = {node, node};
    if (known->second != Owner::Package) continue;
    path.program = node;
    if (path.entry == root) path.entry = node;
  }
}

// A search that is repeated over many items runs its callback very often. The callback's time is
// then the search's doing.
void Ledger::find_repeaters(std::span<const Sampler::Sample> samples) {
  std::vector<Duration> below(nodes.size());
  for (const Sampler::Sample& sample : samples) {
    if (sample.chore != Chore::Observing) below[sample.node] += sample.weight;
  }
  std::map<const Operation*, Duration> times;
  std::vector<const Operation*> operations(nodes.size());
  for (size_t node = nodes.size() - 1; node > 0; node--) {
    below[nodes[node].caller] += below[node];
    const Operation* operation = meter_.find(site_of(node));
    if (operation == nullptr || !operation->takes_callback) continue;
    operations[node] = operation;
    times[operation] += below[node];
  }
  std::erase_if(times, [](const auto& entry) {
    const auto& [operation, time] = entry;
    Work work = operation->work;
    double size = operation->average_size();
    if (operation->runs() < least_repeats || size < least_items) return true;
    double steps = static_cast<double>(operation->runs()) * size;
    if (work == Work::Sorting) steps *= std::log2(size);
    bool repeats = work == Work::Searching || work == Work::Sorting || work == Work::Visiting;
    return !repeats || time > steps * most_for_an_item;
  });
  for (uint32_t node = 1; node < nodes.size(); node++) {
    bool is_repeater = times.contains(operations[node]);
    paths_[node].repeater = is_repeater ? node : paths_[nodes[node].caller].repeater;
  }
}

void Ledger::add_to_totals(const Sampler::Sample& sample) {
  Duration& total = sample.chore == Chore::Collecting  ? totals.collecting
                    : sample.chore == Chore::Compiling ? totals.compiling
                    : sample.is_waiting                ? totals.waiting
                    : sample.node == root              ? totals.outside
                    : sample.is_interpreted            ? totals.interpreted
                                                       : totals.compiled;
  total += sample.weight;
  if (sample.compiled != nullptr) time_in_code[sample.compiled][sample.offset] += sample.weight;
}

Cause Ledger::cause_of(const Sampler::Sample& sample, uint32_t node) const {
  const Operation* operation = meter_.find(site_of(node));
  if (sample.chore == Chore::Compiling) return Cause::Compiling;
  if (sample.chore == Chore::MakingError) return Cause::Errors;
  if (sample.chore == Chore::WritingStack) return Cause::Stacks;
  if (sample.chore == Chore::CompilingPattern) return Cause::Patterns;
  if (sample.chore == Chore::Flattening) return Cause::Flattening;
  if (sample.is_waiting && sample.chore == Chore::None) return Cause::Waiting;
  // The interpreter's own time shows at the last call that it made.
  bool is_callee = sample.is_in_runtime || sample.node != node || !sample.is_interpreted;
  if (operation != nullptr && is_callee) {
    if (operation->work == Work::MakingError || operation->work == Work::Throwing) {
      return Cause::Errors;
    }
    if (operation->work == Work::MakingPattern) return Cause::Patterns;
    bool is_chore = sample.chore == Chore::Collecting;
    if (!is_chore || operation->work != Work::Other) return Cause::Operation;
  }
  if (sample.chore == Chore::Collecting) return Cause::Collecting;
  if (sample.chore == Chore::MakingBytecode) return Cause::Starting;
  if (sample.node != node && !nodes[sample.node].frame.code->is_builtin()) return Cause::Library;
  return sample.is_interpreted ? Cause::Interpreted : Cause::Compiled;
}

// Returns the node that is at fault, which may be a caller of the one that was running.
uint32_t Ledger::blame(const Sampler::Sample& sample, uint32_t node, Cause& cause) const {
  auto caller_of = [this](uint32_t callee) { return paths_[nodes[callee].caller].program; };
  if (cause == Cause::Errors) {
    while (nodes[node].frame.code->is_class_constructor() && caller_of(node) != root) {
      node = caller_of(node);
    }
    return node;
  }
  uint32_t repeater = paths_[node].repeater;
  if (repeater != root && cause != Cause::Waiting && cause != Cause::Compiling) {
    // `forEach` is as good as a loop, and what a loop's body calls is the body's own affair.
    bool is_plain = cause == Cause::Compiled || cause == Cause::Interpreted;
    bool is_in_body = is_plain && !sample.is_in_runtime && caller_of(node) == repeater;
    if (is_in_body || meter_.find(site_of(repeater))->work != Work::Visiting) {
      cause = Cause::Operation;
      return repeater;
    }
  }
  // The cost of a call, a mispredicted one above all, shows at the start of its callee.
  bool is_at_entry = cause == Cause::Compiled && node == sample.node && site_of(node).offset == 0;
  bool has_caller = nodes[node].caller == caller_of(node) && caller_of(node) != root;
  return is_at_entry && has_caller ? caller_of(node) : node;
}

void Ledger::add_in_program(const Sampler::Sample& sample) {
  uint32_t node = paths_[sample.node].program;
  Cause cause = cause_of(sample, node);
  bool has_frame = sample.node != node && cause == Cause::Operation;
  leaves[{sample.node, has_frame ? "" : label_of(cause, meter_.find(site_of(node)))}] +=
      sample.weight;
  uint32_t blamed = blame(sample, node, cause);
  by_node_[{blamed, cause}] += sample.weight;

  if (cause == Cause::Compiled) {
    callee_time[site_of(nodes[node].caller)] += sample.weight;
    if (sample.is_in_runtime) runtime_time[site_of(node)] += sample.weight;
  }
  if (cause == Cause::Interpreted) {
    std::vector<Moment>& moments = interpreting_[site_of(node).code];
    moments.push_back(
        {sample.time, sample.weight + (moments.empty() ? Duration() : moments.back().sum)});
  }
}

void Ledger::add_outside(const Sampler::Sample& sample) {
  bool is_waiting = sample.is_waiting && sample.chore == Chore::None;
  Site site = meter_.suspension_before(sample.time);
  accounts[{site, is_waiting ? Cause::Waiting : Cause::Resuming}].time += sample.weight;
  user_sites[site] += sample.weight;
  std::string_view label = sample.node == root ? "(loading and events)" : "";
  leaves[{sample.node, is_waiting ? "(waiting)" : label}] += sample.weight;
}

Duration Ledger::interpreting_until(FunctionCode* code, Duration time) const {
  auto found = interpreting_.find(code);
  if (found == interpreting_.end()) return {};
  const std::vector<Moment>& moments = found->second;
  auto after = std::ranges::upper_bound(moments, time, {}, &Moment::time);
  return after == moments.begin() ? Duration() : std::prev(after)->sum;
}

}  // namespace hunch::internal::inspect
