#include "inspect/explain/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "syntax/scope.h"

namespace hunch::internal::inspect {

namespace {

using Kind = Finding::Kind;

// What has run less often than this is not slow for being repeated.
constexpr uint64_t many_runs = 5;
// An input smaller than this is not what makes a call slow.
constexpr double least_size = 16;
constexpr double least_size_for_other_work = 256;
// Nothing reads its input faster than this. A call that takes less has ended early, has started
// from a position, or has shared its input's memory.
constexpr double least_nanoseconds_per_call = 50;
constexpr double least_nanoseconds_per_unit = 0.01;
// A call that is quicker than this, on a small input, is about as cheap as what would replace it.
constexpr double quick_nanoseconds = 100;
// A pattern that reads each character a few times stays well under both.
constexpr double backtracking_nanoseconds_per_character = 120;
constexpr double backtracking_nanoseconds_per_match = 2000;
constexpr size_t most_related = 3;

std::string format_times(uint64_t count) {
  return count == 1 ? "once" : format_count(static_cast<double>(count)) + " times";
}

std::string format_duration(double nanoseconds) {
  if (nanoseconds < 1e3) return fmt::format("{:.0f} ns", nanoseconds);
  if (nanoseconds < 1e6) return fmt::format("{:.1f} µs", nanoseconds / 1e3);
  return fmt::format("{:.1f} ms", nanoseconds / 1e6);
}

double nanoseconds_per_run(const Operation& operation, Duration time) {
  return static_cast<double>(time.count()) / static_cast<double>(operation.runs());
}

std::string format_size(const Operation& operation) {
  constexpr const char* forms[] = {
      "",           "{} items",        "{} characters",      "an object of {} keys",
      "{} entries", "about {} values", "a number of {} bits"};
  static_assert(std::size(forms) == static_cast<size_t>(Unit::Bits) + 1);
  return fmt::format(fmt::runtime(forms[static_cast<size_t>(operation.unit)]),
                     format_count(operation.average_size()));
}

bool has_large_input(const Operation& operation) {
  return !words_for(operation.work).verb.empty() &&
         operation.average_size() >=
             (operation.work == Work::Other ? least_size_for_other_work : least_size);
}

bool reads_large_input(const Operation& operation, Duration time) {
  // Only the items on the shorter side of a gap are moved, which is a quarter on average.
  double units = operation.average_size() / (operation.work == Work::Moving ? 4 : 1);
  double least = least_nanoseconds_per_call + least_nanoseconds_per_unit * units;
  return has_large_input(operation) && nanoseconds_per_run(operation, time) >= least;
}

bool walks_over_holes(const Operation& operation, Duration time) {
  return operation.meets_holes && (operation.takes_callback || operation.work == Work::Searching) &&
         reads_large_input(operation, time);
}

// Empty if nothing would help.
std::string_view advice_for(const Operation& operation, Duration time) {
  if (walks_over_holes(operation, time)) return "Keep items whose indexes lie far apart in a Map.";
  if (operation.runs() < many_runs) return {};
  const WorkWords& words = words_for(operation.work);
  if (words.verb.empty()) return words.advice;
  bool is_text = operation.unit == Unit::Characters;
  bool reads_all = operation.work == Work::Other || operation.work == Work::Parsing ||
                   operation.work == Work::ChangingText || operation.work == Work::Matching;
  if (!reads_large_input(operation, time)) {
    if (nanoseconds_per_run(operation, time) < quick_nanoseconds) return {};
    bool fits = has_large_input(operation) ? !is_text : reads_all && is_text;
    return fits ? words.advice : words_for(Work::Other).advice;
  }
  if (reads_all && operation.grows() && operation.unit != Unit::Bits) {
    return "Do not go over all that came before each time: handle only the new part, or collect "
           "the parts and do it once at the end.";
  }
  return is_text && !words.advice_for_text.empty() ? words.advice_for_text : words.advice;
}

// "`includes` searches 6,000 items on average, 30,000 times. That grows ..."
std::string describe_work(const Operation& operation, Duration time) {
  std::string_view verb = words_for(operation.work).verb;
  std::string subject = operation.pattern.empty() ? operation.name : "`" + operation.pattern + "`";
  std::string times = format_times(operation.runs());
  if (!reads_large_input(operation, time)) {
    if (operation.runs() == 1) return subject + " runs once";
    return fmt::format("{} runs {}, and takes {} each time", subject, times,
                       format_duration(nanoseconds_per_run(operation, time)));
  }
  std::string text = fmt::format("{} {} {}{}, {}", subject, verb, format_size(operation),
                                 operation.runs() > 1 ? " on average" : "", times);
  if (walks_over_holes(operation, time)) {
    text += ". The array is sparse: nearly all of those are holes";
  } else if (operation.grows()) {
    text += fmt::format(
        ". That grows as the program goes on, from {} to {}, so the time is quadratic: twice the "
        "input takes four times as long",
        format_count(operation.first_size()), format_count(operation.last_size()));
  } else if (operation.repeats()) {
    text +=
        fmt::format(". It is the same {} every time", operation.unit == Unit::Characters ? "text"
                                                      : operation.unit == Unit::Items    ? "array"
                                                                                      : "object");
  }
  return text;
}

bool backtracks(const Operation& operation, Duration time) {
  double each = nanoseconds_per_run(operation, time);
  return operation.work == Work::Matching && each > backtracking_nanoseconds_per_match &&
         each > backtracking_nanoseconds_per_character * operation.average_size();
}

// The loops around an instruction, the innermost first.
std::vector<Site> loops_around(Site site) {
  std::vector<Site> loops;
  const bytecode::FunctionBytecode& function = *site.code->bytecode();
  for (uint32_t at = 0; at < function.code.size(); at = function.at(at).next_offset()) {
    bytecode::Instruction instruction = function.at(at);
    if (instruction.op() != bytecode::Op::Loop || at < site.offset) continue;
    if (instruction.target() <= site.offset) loops.push_back({site.code, at});
  }
  return loops;
}

// "yaml" or "@scope/name"
std::string package_of(std::string_view path) {
  constexpr std::string_view folder = "node_modules/";
  size_t start = path.rfind(folder);
  if (start == path.npos) return std::string(path);
  path.remove_prefix(start + folder.size());
  return std::string(
      path.substr(0, path.find('/', path.starts_with('@') ? path.find('/') + 1 : 0)));
}

template <typename Key>
std::vector<std::pair<Key, Duration>> costliest_first(const std::map<Key, Duration>& times) {
  std::vector<std::pair<Key, Duration>> sorted(times.begin(), times.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& one) { return one.second; });
  return sorted;
}

}  // namespace

std::string format_count(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  std::string text;
  for (size_t i = 0; i < digits.size(); i++) {
    if (i != 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

Finding CauseWriter::describe_operation(const Operation& operation, Duration time) const {
  Finding finding = {Kind::BuiltinWork, operation.site, describe_work(operation, time)};
  if (backtracks(operation, time)) {
    finding.kind = Kind::Backtracking;
    finding.reason =
        fmt::format("`{}` backtracks: it takes {} for a text of {} characters{}, {}",
                    operation.pattern, format_duration(nanoseconds_per_run(operation, time)),
                    format_count(operation.average_size()),
                    operation.runs() > 1 ? " on average" : "", format_times(operation.runs()));
    finding.advice =
        "Leave it one way to match a text. Put no repetition inside another that can match the "
        "same characters, as `(a+)*` does, and anchor a pattern that starts with a repetition.";
  } else {
    finding.advice = advice_for(operation, time);
  }
  return finding;
}

Finding CauseWriter::describe_errors(Site site) const {
  const Operation* operation = meter_.find(site);
  Finding finding = {Kind::Exception, site,
                     "errors are made here, and each records the stack and is thrown",
                     "Return a value for a case that is expected, such as `undefined`, and make "
                     "errors only for what is rare."};
  if (operation == nullptr) return finding;
  std::string times = format_times(operation->runs());
  if (operation->work == Work::Throwing) {
    finding.reason = fmt::format("this throws {}, and each time the stack is unwound", times);
  } else if (operation->work == Work::MakingError) {
    finding.reason =
        fmt::format("{} runs {}, and each time records the stack", operation->name, times);
  } else {
    finding.reason = fmt::format("{} runs {}, and often throws an error, which records the stack",
                                 operation->name, times);
    finding.advice = "Test the input first, so that the call does not fail where that is expected.";
  }
  return finding;
}

Finding CauseWriter::describe_patterns(Site site) const {
  const Operation* operation = meter_.find(site);
  uint64_t compiled = meter_.patterns_compiled_at(site);
  uint64_t made = operation != nullptr ? std::max(operation->runs(), compiled) : compiled;
  Finding finding = {Kind::PatternCompilation, site,
                     fmt::format("a regular expression is made here {}, and compiled {}",
                                 format_times(made), format_times(compiled))};
  if (made >= many_runs) finding.advice = words_for(Work::MakingPattern).advice;
  return finding;
}

Finding CauseWriter::describe_waiting(Site site) const {
  Finding finding = {Kind::Waiting, site, "the program waits here, and computes nothing"};
  const Operation* operation = meter_.find(site);
  if (operation == nullptr) return finding;
  finding.reason = fmt::format("the program waits for {}, {}, and computes nothing meanwhile",
                               operation->work == Work::Awaiting ? "this `await`" : operation->name,
                               format_times(operation->runs()));
  if (operation->runs() < 2) return finding;
  finding.advice = operation->work == Work::Awaiting || operation->takes_callback
                       ? "Start the waits that do not depend on each other together, and await "
                         "them with `Promise.all`."
                       : "Do all of it in one call, or use the asynchronous form and await the "
                         "calls together with `Promise.all`.";
  return finding;
}

// Names the nearest thing that makes it run so often.
void CauseWriter::add_repetition(Finding& finding, uint32_t node) const {
  for (uint32_t start = node; node != Sampler::root; node = ledger_.nodes[node].caller) {
    Site site = ledger_.site_of(node);
    if (!is_in_program(site.code)) continue;
    const Operation* operation = node != start ? meter_.find(site) : nullptr;
    if (operation != nullptr && operation->takes_callback && operation->unit != Unit::None) {
      return finding.related.push_back({"called back by " + operation->name, site.place()});
    }
    if (std::vector<Site> loops = loops_around(site); !loops.empty()) {
      if (site.code == finding.site.code) return;  // which the reader sees
      return finding.related.push_back({"called in a loop", site.place()});
    }
  }
}

Finding CauseWriter::describe(Site site, Cause cause, const Ledger::Account& account) const {
  Finding finding = {Kind::Loading, site};
  const Operation* operation = meter_.find(site);
  switch (cause) {
    case Cause::Operation:
      finding = describe_operation(*operation, account.time);
      break;
    case Cause::Errors:
      finding = describe_errors(site);
      break;
    case Cause::Stacks:
      finding = {Kind::Exception, site, "the stacks of errors are written out as text here",
                 "Read `stack` only where it will be shown, or lower `Error.stackTraceLimit`."};
      break;
    case Cause::Starting:
      finding.reason = "functions are called here for the first time, and turned into bytecode";
      break;
    case Cause::Patterns:
      finding = describe_patterns(site);
      break;
    case Cause::Waiting:
      finding = describe_waiting(site);
      if (site.code == nullptr) finding.reason = "the program waits for events";
      break;
    case Cause::Library:
      finding = {Kind::BuiltinWork, site, "this runs code of the shell's library"};
      break;
    case Cause::Collecting:
      finding = {
          Kind::Allocation, site,
          fmt::format("allocating here keeps the garbage collector busy; the whole program "
                      "allocated {} MB",
                      format_count(1e-6 * static_cast<double>(meter_.allocated_bytes()))),
          "Make fewer objects that outlive their function, or reuse them. Keep numbers in typed "
          "arrays."};
      break;
    case Cause::Flattening:
      finding = {Kind::StringFlattening, site,
                 "a long string that was put together with `+` is copied whole here",
                 "Collect the parts in an array and join them once, and do not read the string "
                 "while it is being built."};
      break;
    case Cause::Compiling:
      finding = {Kind::Compiling, site, "the compiler worked here on code that had become hot"};
      break;
    case Cause::Resuming:
      finding.reason = "loading modules, and running the event loop";
      if (operation != nullptr) finding = describe_operation(*operation, account.time);
      break;
    case Cause::Compiled:
    case Cause::Interpreted:
      HUNCH_UNREACHABLE();
  }
  finding.time = account.time;
  finding.operation = operation;
  if (finding.is_problem()) add_repetition(finding, account.node);
  return finding;
}

Finding CauseWriter::describe_computation(Site site, const Ledger::Account& account,
                                          bool stands_out) const {
  Finding finding = {.kind = Kind::Computation, .site = site, .time = account.time};
  finding.reason = fmt::format("this is the own work of `{}`", sources_.name_of(site.code));
  if (!stands_out) return finding;

  size_t recursion = 0;
  std::set<Site> seen;
  for (uint32_t node = account.node; node != Sampler::root; node = ledger_.nodes[node].caller) {
    Site frame = ledger_.site_of(node);
    recursion += frame.code == site.code;
    if (!is_in_program(frame.code) || !seen.insert(frame).second) continue;
    const Operation* operation = meter_.find(frame);
    if (node != account.node && operation != nullptr && operation->unit == Unit::Items) {
      finding.related.push_back({"in a callback of " + operation->name, frame.place()});
    }
    for (Site loop : loops_around(frame)) finding.related.push_back({"in this loop", loop.place()});
  }
  if (recursion > 2) {
    finding.related.clear();
    finding.reason += fmt::format(", which calls itself, here {} deep", recursion);
    if (site.code->is_generator()) {
      finding.reason += ", so that each value passes through all the generators above it";
      finding.advice = "Yield from one generator, which keeps a stack of what is left to visit.";
    } else {
      finding.advice =
          "If it is called again with the same arguments, keep its results in a Map, or work them "
          "out in a loop from the smallest up.";
    }
  } else if (finding.related.size() > 1) {
    finding.reason += fmt::format(", inside {} nested loops", finding.related.size());
    finding.advice =
        "Make the inner loop do less: if it looks for something, index that in a Map or a Set "
        "beforehand, and move out of it what does not change.";
  } else if (auto helpers = ledger_.runtime_time.find(site);
             helpers != ledger_.runtime_time.end() && helpers->second * 2 > account.time) {
    finding.reason += ", mostly done by the runtime, which `hunch bench --prof asm` looks into";
  } else {
    finding.reason += ", and nothing in the engine is in its way";
  }
  return finding;
}

// Of the named functions that most of the time passes through, the innermost.
FunctionCode* CauseWriter::main_function_of(const Ledger::PackageAccount& account,
                                            Site site) const {
  std::map<FunctionCode*, Duration> times;
  for (auto [leaf, time] : account.nodes) {
    std::set<FunctionCode*> seen;
    for (uint32_t node = leaf; ledger_.site_of(node) != site; node = ledger_.nodes[node].caller) {
      FunctionCode* code = ledger_.site_of(node).code;
      if (seen.insert(code).second) times[code] += time;
    }
  }
  FunctionCode* found = nullptr;
  for (auto [code, time] : costliest_first(times)) {
    if (time * 2 > account.time && is_in_program(code) && !code->name().empty()) found = code;
  }
  return found;
}

Finding CauseWriter::describe_package(Site site, const Ledger::PackageAccount& account,
                                      const Explanation& explain) const {
  Finding finding = {.kind = Kind::Package, .site = site, .time = account.time};
  FunctionCode* entry = costliest_first(account.entries)[0].first;
  std::string package = package_of(sources_.author_path_of(Place::of_function(entry)));
  const Operation* call = finding.operation = meter_.find(site);
  if (entry->info().parent == nullptr && !is_generated(entry)) {
    finding.kind = Kind::Loading;
    finding.reason = fmt::format("this loads the package `{}`", package);
    finding.advice = "Load it only where it is needed, or only the part of it that is.";
    return finding;
  }
  finding.reason = fmt::format("this runs code of the package `{}`", package);
  if (call != nullptr && call->work == Work::CallingPackage) {
    finding.reason = fmt::format("{} of the package `{}` runs {}", call->name, package,
                                 format_times(call->runs()));
    if (call->runs() > 1) {
      finding.reason += fmt::format(", and takes {} each time",
                                    format_duration(nanoseconds_per_run(*call, account.time)));
    }
  }
  auto percent = [&](Duration time) { return 100 * time / account.time; };
  if (account.time * 100 < ledger_.totals.run()) return finding;
  if (FunctionCode* inner = main_function_of(account, site); inner != nullptr && inner != entry) {
    finding.reason += fmt::format(", mostly within `{}`", sources_.name_of(inner));
  }

  bool is_quadratic = false;
  for (auto [key, time] : costliest_first(account.parts)) {
    const Finding* part = explain(key);
    if (percent(time) < 5 || finding.related.size() == most_related) break;
    if (part == nullptr) continue;
    bool is_main = finding.related.empty() && percent(time) >= 25;
    if (is_main)
      finding.reason += fmt::format(". For {}% of that, {}", percent(time), part->reason);
    is_quadratic |= is_main && part->operation != nullptr && part->operation->grows() &&
                    reads_large_input(*part->operation, part->time);
    finding.related.push_back(
        {fmt::format("{}%{}", percent(time), is_main ? "" : ": " + part->reason),
         key.first.place()});
  }
  if (call != nullptr && call->runs() >= many_runs && !is_quadratic) {
    finding.advice = words_for(Work::CallingPackage).advice;
  } else if (is_quadratic) {
    finding.advice =
        "Give it the input in smaller pieces, or see whether it has an option that turns this "
        "step off.";
  }
  return finding;
}

}  // namespace hunch::internal::inspect
