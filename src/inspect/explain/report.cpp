#include "inspect/explain/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "inspect/explain/causes.h"

namespace hunch::internal::inspect {

namespace {

using Kind = Finding::Kind;

// Less than this is a sample or two, which may have fallen anywhere.
constexpr std::chrono::milliseconds least_time(1);

bool is_worth_advice(Duration time, const Totals& totals) {
  return time >= least_time && time * 100 >= totals.run();
}

class Weigher {
 public:
  Weigher(const Record& record, const Ledger& ledger, const WorkMeter& meter, Sources& sources)
      : report_{record, ledger, sources},
        ledger_(ledger),
        sources_(sources),
        writer_(ledger, meter, sources),
        unexplained_(ledger.accounts) {
    for (const CompilationRecord& compilation : record.compilations) {
      finishes_[compilation.code].push_back(compilation.finished_at);
    }
  }

  Report weigh() {
    add_measured_causes();
    add_instruction_findings();
    add_computations();
    add_packages();
    merge_twins();
    add_setbacks();
    withhold_advice();
    add_lines();
    std::ranges::stable_sort(report_.findings, {}, [](const Finding& finding) {
      return std::tuple(-finding.time, finding.kind, finding.site.offset);
    });
    return std::move(report_);
  }

 private:
  Duration take_time(Site site, Cause cause) {
    auto taken = unexplained_.extract({site, cause});
    if (taken) explained_[{site, cause}] = report_.findings.size() - 1;
    return taken ? taken.mapped().time : Duration();
  }

  // The rest is left to the line's own work.
  Duration take_share(Site site, double share) {
    auto found = unexplained_.find({site, Cause::Compiled});
    if (found == unexplained_.end()) return {};
    auto taken = std::chrono::duration_cast<Duration>(found->second.time * share);
    found->second.time -= taken;
    return taken;
  }

  // A line of one function.
  std::pair<FunctionCode*, uint32_t> line_of(Site site) {
    return {site.code, sources_.locate(site.place()).line};
  }

  void add_measured_causes() {
    for (const auto& [key, account] : ledger_.accounts) {
      auto [site, cause] = key;
      if (cause == Cause::Compiled || cause == Cause::Interpreted) continue;
      report_.findings.push_back(writer_.describe(site, cause, account));
      take_time(site, cause);
    }
  }

  void add_instruction_findings() {
    for (const auto& [site, found] : report_.record.instructions) {
      Finding& finding = report_.findings.emplace_back(found);
      finding.is_cause = finding.is_problem() || finding.kind == Kind::GenericOperation ||
                         finding.kind == Kind::BuiltinCall;
      if (finding.share < 1 && !is_users(finding)) finding.is_cause = false;
      if (finding.is_cause) {
        finding.time =
            finding.share < 1 ? take_share(site, finding.share) : take_time(site, Cause::Compiled);
      } else if (finding.kind == Kind::InlinedCall) {
        auto callees = ledger_.callee_time.find(site);
        if (callees != ledger_.callee_time.end()) finding.time = callees->second;
      } else if (auto own = unexplained_.find({site, Cause::Compiled}); own != unexplained_.end()) {
        finding.time = own->second.time;
      }
    }
  }

  // The time that is left is the script's own work. That of a hot loop falls on several lines, and
  // only the costliest of a function gets advice.
  void add_computations() {
    struct Line {
      Site site;
      Ledger::Account account;
      std::vector<Ledger::Key> keys;
    };
    std::map<std::pair<FunctionCode*, uint32_t>, Line> lines;
    std::map<FunctionCode*, Duration> totals;
    std::map<FunctionCode*, Duration> greatest;
    for (const auto& [key, account] : unexplained_) {
      Line& line = lines[line_of(key.first)];
      Duration sum = line.account.time + account.time;
      if (line.keys.empty() || account.time_of_node > line.account.time_of_node) {
        line.site = key.first;
        line.account = account;
      }
      line.account.time = sum;
      line.keys.push_back(key);
      totals[key.first.code] += account.time;
      greatest[key.first.code] = std::max(greatest[key.first.code], sum);
    }
    for (const auto& [site, account, keys] : std::views::values(lines)) {
      bool stands_out =
          totals[site.code] * 5 >= ledger_.totals.run() && account.time == greatest[site.code];
      Finding finding = writer_.describe_computation(site, account, stands_out);
      if (!finishes_.contains(site.code) && !ledger_.accounts.contains({site, Cause::Compiled})) {
        finding = {.kind = Kind::Interpreted,
                   .site = site,
                   .reason = fmt::format("`{}` ran in the interpreter, and was never compiled",
                                         sources_.name_of(site.code)),
                   .time = account.time};
      }
      for (Ledger::Key key : keys) explained_[key] = report_.findings.size();
      report_.findings.push_back(std::move(finding));
    }
  }

  void add_packages() {
    auto explain = [this](Ledger::Key key) -> const Finding* {
      auto found = explained_.find(key);
      return found != explained_.end() ? &report_.findings[found->second] : nullptr;
    };
    std::map<size_t, Duration> passed_on;
    for (const auto& [site, account] : ledger_.packages) {
      Finding finding = writer_.describe_package(site, account, explain);
      // Reading and parsing its files is the work of `require`.
      auto loader = explained_.find({site, Cause::Operation});
      if (finding.kind == Kind::Loading && loader != explained_.end()) {
        finding.time += std::exchange(report_.findings[loader->second].time, {});
      }
      report_.findings.push_back(std::move(finding));
      for (auto [key, time] : account.parts) passed_on[explained_.at(key)] += time;
    }
    for (auto [index, time] : passed_on) {
      if (time * 2 >= report_.findings[index].time) report_.findings[index].is_cause = false;
    }
  }

  // One expression may be several instructions, as `table[key]++` is, and one change may mend
  // several places on a line.
  void merge_twins() {
    std::ranges::stable_sort(report_.findings, std::greater(), &Finding::time);
    std::map<std::tuple<FunctionCode*, uint32_t, Kind, std::string>, size_t> indexes;
    for (Finding& finding : std::exchange(report_.findings, {})) {
      bool is_by_line = finding.is_problem() && finding.kind != Kind::Package &&
                        finding.kind != Kind::Loading && finding.kind != Kind::Backtracking;
      std::string subject = !is_by_line ? finding.reason
                            : finding.kind == Kind::BuiltinWork && finding.operation != nullptr
                                ? finding.operation->name
                                : finding.advice;
      uint32_t where = is_by_line ? line_of(finding.site).second : finding.site.place().position;
      auto [index, is_new] = indexes.try_emplace({finding.site.code, where, finding.kind, subject},
                                                 report_.findings.size());
      if (is_new) {
        report_.findings.push_back(std::move(finding));
      } else {
        report_.findings[index->second].time += finding.time;
      }
    }
  }

  // The work of compiling it, and then interpreting its functions until there was code again.
  Duration cost_of_discarding(const CompilationRecord& compilation) {
    Duration from = *compilation.discarded_at;
    const std::vector<Duration>& finishes = finishes_[compilation.code];
    auto next = std::ranges::upper_bound(finishes, from);
    Duration to = next != finishes.end() ? *next : Duration::max();
    Duration cost = compilation.time_on_script_thread;
    for (FunctionCode* code : compilation.functions) {
      cost += ledger_.interpreting_until(code, to) - ledger_.interpreting_until(code, from);
    }
    return cost;
  }

  void add_setbacks() {
    for (Finding finding : report_.record.setbacks) {
      if (!is_in_program(finding.site.code)) continue;
      for (size_t index : finding.discarded) {
        finding.time += cost_of_discarding(report_.record.compilations[index]);
      }
      finding.is_cause = finding.is_problem() && is_users(finding);
      report_.findings.push_back(std::move(finding));
    }
  }

  bool is_users(const Finding& finding) {
    return finding.site.code != nullptr && sources_.owner_of(finding.site.place()) == Owner::User;
  }

  void withhold_advice() {
    for (Finding& finding : report_.findings) {
      if (!is_worth_advice(finding.time, ledger_.totals) || !is_users(finding)) {
        finding.advice.clear();
      }
    }
  }

  void add_lines() {
    std::vector<std::pair<Site, Duration>> sites(ledger_.user_sites.begin(),
                                                 ledger_.user_sites.end());
    std::ranges::stable_sort(sites, std::greater(), [](auto one) { return one.second; });
    std::map<std::pair<const File*, uint32_t>, size_t> indexes;
    for (auto [site, time] : sites) {
      Spot spot = sources_.locate(site.place());
      auto [index, is_new] = indexes.try_emplace({spot.file, spot.line}, report_.lines.size());
      if (is_new) report_.lines.push_back({site, {}});
      report_.lines[index->second].time += time;
    }
    std::ranges::stable_sort(report_.lines, std::greater(), &Report::Line::time);
  }

  Report report_;
  const Ledger& ledger_;
  Sources& sources_;
  CauseWriter writer_;
  std::map<Ledger::Key, Ledger::Account> unexplained_;
  std::map<Ledger::Key, size_t> explained_;  // by which finding, until they are merged
  std::unordered_map<FunctionCode*, std::vector<Duration>> finishes_;
};

}  // namespace

Report make_report(const Record& record, const Ledger& ledger, const WorkMeter& meter,
                   Sources& sources) {
  return Weigher(record, ledger, meter, sources).weigh();
}

std::vector<const Finding*> main_findings(const Report& report) {
  std::vector<const Finding*> found;
  for (const Finding& finding : report.findings) {
    const Totals& totals = report.ledger.totals;
    if (!finding.is_cause || finding.site.code == nullptr) continue;
    // What cannot be changed must be greater, unless there is little else to show.
    bool is_great = finding.time * 20 >= totals.run() ||
                    (found.size() < 3 && (found.empty() || found[0]->time * 2 < totals.run()));
    if (is_worth_advice(finding.time, totals) && (finding.is_problem() || is_great)) {
      found.push_back(&finding);
    }
  }
  return found;
}

std::string_view verdict_of(const Report& report) {
  std::vector<const Finding*> found = main_findings(report);
  bool stands_out = !found.empty() && found[0]->time * 10 >= report.ledger.totals.run();
  if (std::ranges::any_of(found, &Finding::is_problem)) {
    return stands_out ? "" : "Nothing stands out: no one cause takes a tenth of the time.";
  }
  return stands_out ? "There is nothing to change, short of giving the program less to do."
                    : "Nothing stands out. There is nothing to change.";
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::string_view names[] = {
#define HUNCH_ROW(Name, text) text,
      HUNCH_FINDING_KINDS(HUNCH_ROW)
#undef HUNCH_ROW
  };
  return names[static_cast<size_t>(kind)];
}

}  // namespace hunch::internal::inspect
