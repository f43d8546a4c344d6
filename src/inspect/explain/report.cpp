#include "inspect/explain/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "inspect/sampler.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

namespace {

using Kind = Finding::Kind;

// Collecting and interpreting are findings only where they take this much of the run.
constexpr int least_percent = 2;
constexpr std::chrono::milliseconds least_time(5);

class Weigher {
 public:
  Weigher(const Record& record, const Sampler& sampler) : report_{record}, nodes_(sampler.nodes()) {
    for (const Sampler::Sample& sample : sampler.samples()) add_sample(sample);
    for (const CompilationRecord& compilation : record.compilations) {
      report_.compiling += compilation.compile_time;
      finishes_[compilation.code].push_back(compilation.finished_at);
    }
  }

  Report weigh() {
    add_instruction_findings();
    add_allocations();
    merge_twins();
    add_setbacks();
    add_interpreted_functions();
    auto rank = [](const Finding& finding) {
      return std::tuple(-finding.time, finding.kind, finding.site.place().position);
    };
    std::ranges::sort(report_.findings, {}, rank);
    return std::move(report_);
  }

 private:
  struct Moment {
    Duration time;
    Duration sum;  // of the weights up to and including it
  };

  Site site_of(uint32_t node) const { return {nodes_[node].frame.code, nodes_[node].frame.offset}; }

  // The compiler's samples are left out, since most of them are of recording it.
  void add_sample(const Sampler::Sample& sample) {
    if (sample.chore == Chore::Compiling) return;
    uint32_t node = sample.node;
    while (node != Sampler::root && !is_in_program(nodes_[node].frame.code)) {
      node = nodes_[node].caller;
    }
    if (node == Sampler::root) return;
    Site site = site_of(node);
    report_.time_at_sites[site] += sample.weight;

    if (sample.chore == Chore::Collecting) {
      report_.collecting += sample.weight;
      collecting_at_[site] += sample.weight;
    } else if (sample.is_interpreted) {
      report_.interpreted += sample.weight;
      std::vector<Moment>& moments = interpreting_[site.code];
      moments.push_back(
          {sample.time, sample.weight + (moments.empty() ? Duration() : moments.back().sum)});
    } else {
      report_.compiled += sample.weight;
      add_compiled_sample(sample, node);
    }
  }

  void add_compiled_sample(const Sampler::Sample& sample, uint32_t node) {
    Site site = site_of(node);
    Site caller = site_of(nodes_[node].caller);
    bool is_at_entry = node == sample.node && site.offset == 0;
    if (sample.compiled != nullptr) {
      uint32_t offset = sample.address - static_cast<const uint8_t*>(sample.compiled->entry());
      report_.time_in_code[sample.compiled][offset] += sample.weight;
      is_at_entry |= offset == 0;
    }
    // The cost of a call, a mispredicted one above all, shows at the start of its callee.
    own_time_[is_at_entry ? caller : site] += sample.weight;
    callee_time_[caller] += sample.weight;
  }

  // Of each function's newest code. Where two disagree about an instruction, the problem counts.
  void add_instruction_findings() {
    std::set<std::pair<FunctionCode*, std::optional<uint32_t>>> seen;
    std::map<Site, size_t> indexes;
    for (const CompilationRecord& compilation : std::views::reverse(report_.record.compilations)) {
      if (compilation.compiled == nullptr) continue;
      if (!seen.emplace(compilation.code, compilation.loop_offset).second) continue;
      for (const Finding& finding : compilation.findings) {
        auto [index, is_new] = indexes.try_emplace(finding.site, report_.findings.size());
        if (is_new) report_.findings.push_back(finding);
        Finding& kept = report_.findings[index->second];
        if (finding.is_problem() && !kept.is_problem()) kept = finding;
        kept.time = (kept.kind == Kind::InlinedCall ? callee_time_ : own_time_)[kept.site];
      }
    }
  }

  Duration interpreting_until(FunctionCode* code, Duration time) {
    const std::vector<Moment>& moments = interpreting_[code];
    auto after = std::ranges::upper_bound(moments, time, {}, &Moment::time);
    return after == moments.begin() ? Duration() : std::prev(after)->sum;
  }

  // The work of compiling it, and then interpreting its functions until there was code again.
  Duration cost_of_discarding(const CompilationRecord& compilation) {
    Duration from = *compilation.discarded_at;
    const std::vector<Duration>& finishes = finishes_[compilation.code];
    auto next = std::ranges::upper_bound(finishes, from);
    Duration to = next != finishes.end() ? *next : Duration::max();
    std::set<FunctionCode*> functions;
    for (const auto& function : compilation.compiled->tables().functions) {
      functions.insert(function.code);
    }
    Duration cost = compilation.compile_time;
    for (FunctionCode* code : functions) {
      cost += interpreting_until(code, to) - interpreting_until(code, from);
    }
    return cost;
  }

  void add_setbacks() {
    for (Finding finding : report_.record.setbacks) {
      if (!is_in_program(finding.site.code)) continue;
      for (size_t index : finding.discarded) {
        finding.time += cost_of_discarding(report_.record.compilations[index]);
      }
      // Code that was kept has lost next to nothing.
      if (finding.discarded.empty()) finding.advice.clear();
      report_.findings.push_back(std::move(finding));
    }
  }

  // One expression may be several instructions, as `table[key]++` is.
  void merge_twins() {
    std::map<std::pair<Place, std::string>, size_t> indexes;
    for (Finding& finding : std::exchange(report_.findings, {})) {
      auto [index, is_new] =
          indexes.try_emplace({finding.site.place(), finding.reason}, report_.findings.size());
      if (is_new) {
        report_.findings.push_back(std::move(finding));
      } else {
        report_.findings[index->second].time += finding.time;
      }
    }
  }

  bool matters(Duration time) const {
    return time > least_time && time * 100 > report_.total() * least_percent;
  }

  void add_allocations() {
    for (auto [site, time] : collecting_at_) {
      if (!matters(time)) continue;
      report_.findings.push_back({.kind = Kind::Allocation,
                                  .site = site,
                                  .reason = "allocating here keeps the garbage collector busy",
                                  .advice = "Make fewer objects that outlive their function, or "
                                            "reuse them. Keep numbers in typed arrays.",
                                  .time = time});
    }
  }

  void add_interpreted_functions() {
    for (const auto& [code, moments] : interpreting_) {
      if (moments.empty() || finishes_.contains(code) || !matters(moments.back().sum)) continue;
      report_.findings.push_back(
          {.kind = Kind::Interpreted,
           .site = {code, 0},
           .reason = fmt::format("`{}` was never compiled; its time includes the built-in "
                                 "functions that it calls",
                                 jit::display_name(code)),
           .time = moments.back().sum});
    }
  }

  Report report_;
  const std::vector<Sampler::Node>& nodes_;
  std::map<Site, Duration> own_time_;     // in compiled code
  std::map<Site, Duration> callee_time_;  // likewise, in the functions that it calls
  std::map<Site, Duration> collecting_at_;
  std::unordered_map<FunctionCode*, std::vector<Moment>> interpreting_;
  std::unordered_map<FunctionCode*, std::vector<Duration>> finishes_;
};

}  // namespace

Report make_report(const Record& record, const Sampler& sampler) {
  return Weigher(record, sampler).weigh();
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::string_view names[] = {
      "broken-assumption", "deoptimization", "polymorphic-access", "indirect-call",
      "generic-operation", "direct-call",    "allocation",         "interpreted",
      "built-in-call",     "hierarchy",      "inlined-call"};
  return names[static_cast<size_t>(kind)];
}

}  // namespace hunch::internal::inspect
