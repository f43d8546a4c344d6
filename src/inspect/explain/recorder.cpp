#include "inspect/explain/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "hunch/options.hpp"
#include "inspect/explain/classes.h"
#include "inspect/explain/survey.h"
#include "jit/compilation.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::inspect {

namespace {

using jit::DeoptReason;

// Empty where it is part of warming up.
const char* advice_for(DeoptReason reason) {
  switch (reason) {
    case DeoptReason::WrongType:
      return "Keep this value to one type, or give each type a function of its own.";
    case DeoptReason::WrongShape:
    case DeoptReason::NotDescendant:
      return "Give the objects that come here one shape, or let all kinds come from the start.";
    case DeoptReason::WrongTarget:
      return "Call one function here, or give each function a call of its own.";
    case DeoptReason::WrongKey:
      return "Spell out each key in an access of its own, or use a Map.";
    case DeoptReason::NotInt32:
      return "If the result should be a 32-bit integer, say so with `| 0` or Math.imul.";
    case DeoptReason::OutOfBounds:
      return "Test the index against the length first.";
    case DeoptReason::Hole:
      return "Fill arrays without gaps, and initialize variables before they are read.";
    case DeoptReason::UnusualElements:
      return "Keep hot arrays dense, and do not freeze or seal them.";
    case DeoptReason::OpenHierarchy:
      return "Keep proxies out of the prototype chains of hot objects.";
    case DeoptReason::Reassigned:
      return "Assign this variable once, or from the start as often as it will be.";
    case DeoptReason::NeverRan:
    case DeoptReason::Exception:
    case DeoptReason::Invalidated:
    case DeoptReason::StillHot:
    case DeoptReason::Stress:
      return "";
  }
  HUNCH_UNREACHABLE();
}

const char* advice_for(Assumption::Kind kind) {
  switch (kind) {
    case Assumption::Kind::NotOverridden:
      return "Define all subclasses before the hot code runs, and do not give instances methods of "
             "their own.";
    case Assumption::Kind::Lookup:
    case Assumption::Kind::PrototypeChain:
    case Assumption::Kind::Protocol:
      return "Set up classes and globals before the hot code runs, and pass what changes as an "
             "argument.";
    case Assumption::Kind::NoElements:
      return "Do not put elements on prototypes.";
    case Assumption::Kind::StableShape:
      return "Give objects all of their properties when they are made.";
    case Assumption::Kind::FieldType:
      return "Give each field one type of value, from the constructor on.";
    case Assumption::Kind::ScopeVariable:
      return "Pass a value that changes as an argument, or set it before the hot code runs.";
    case Assumption::Kind::OneClosure:
      return "Create this function once, outside the code that repeats.";
    case Assumption::Kind::BufferUnchanged:
      return "Do not resize or transfer a buffer that hot code uses.";
  }
  HUNCH_UNREACHABLE();
}

}  // namespace

Recorder::Recorder(Runtime& runtime, Sources& sources, KnownFunctions& functions)
    : Tool(runtime), sources_(sources), functions_(functions), kept_(runtime.heap) {
  runtime.heap.add_roots(this);
}

Recorder::~Recorder() {
  leave_compilations();
  runtime_.heap.remove_roots(this);
}

Place Recorder::running_place() {
  Place place = Place::running(runtime_);
  return {functions_.first_copy(place.code), place.position};
}

void Recorder::on_shared_shape_created(Shape* shape) {
  // A program that makes shapes without end would spend its time here.
  constexpr size_t most_in_a_row = 10'000;
  constexpr size_t later_step = 64;
  if (++shape_count_ > most_in_a_row && shape_count_ % later_step != 0) return;
  origins_[shape] = running_place();
  young_shapes_.push_back(shape);
}

void Recorder::drop_dead_roots(Tracer& tracer) {
  for (const Shape* shape : std::exchange(young_shapes_, {})) {
    if (!tracer.is_marked(shape)) origins_.erase(shape);
  }
  if (!tracer.is_full_collection()) return;
  std::erase_if(origins_, [&](const auto& entry) { return !tracer.is_marked(entry.first); });
}

// Compilations.

CompilationRecord* Recorder::record_of(const jit::Compilation& compilation) {
  auto found = pending_.find(&compilation);
  return found != pending_.end() ? &found->second : nullptr;
}

void Recorder::on_started(jit::Compilation& compilation) {
  pending_.erase(&compilation);  // one that was abandoned may have had this address
  if (!functions_.is_first_compiled(compilation.code)) return;
  pending_[&compilation] = {compilation.code, compilation.loop_offset};
  being_started_ = &compilation;
  started_at_ = now();
}

// The rest of the compilation, if there is any, goes on in the background.
void Recorder::on_chore_ended() {
  if (being_started_ == nullptr || companion != nullptr) return;
  auto pending = pending_.find(std::exchange(being_started_, nullptr));
  if (pending != pending_.end()) pending->second.time_on_script_thread = now() - started_at_;
}

void Recorder::off_the_clock(jit::Compilation& compilation, const std::function<void()>& work) {
  ChoreScope chore(runtime_, Chore::Observing);
  Heap::DeferCollection defer(runtime_.heap);
  Duration start = now();
  work();
  pending_[&compilation].compile_time -= now() - start;
}

void Recorder::on_inlining(jit::Compilation& compilation, FunctionCode* callee,
                           const char* objection) {
  CompilationRecord* record = record_of(compilation);
  if (record == nullptr) return;
  const jit::InlinedFunction* caller = compilation.graph.functions[compilation.origin.function];
  InliningDecision decision = {{caller->code, compilation.origin.offset}, callee, objection, 0};
  for (; caller != nullptr; caller = caller->caller) decision.depth++;
  record->inlining.push_back(decision);
  kept_.add(callee);
}

void Recorder::on_pass(jit::Compilation& compilation, std::string_view name) {
  if (companion == nullptr || record_of(compilation) == nullptr) return;
  // But for the companion, the passes would have cost this thread nothing.
  if (!passes_ && runtime_.options().compile_in_background) {
    pending_[&compilation].time_on_script_thread = now() - started_at_;
    passes_.emplace(runtime_, Chore::Observing);
  }
  off_the_clock(compilation, [&] { companion->on_pass(compilation, name); });
}

void Recorder::on_lowered(jit::Compilation& compilation, jit::Program& program, bool is_allocated) {
  if (companion == nullptr || record_of(compilation) == nullptr) return;
  off_the_clock(compilation, [&] { companion->on_lowered(compilation, program, is_allocated); });
}

void Recorder::use_first_copies(CompilationRecord& record) {
  auto replace = [this](FunctionCode*& code) { code = functions_.first_copy(code); };
  replace(record.code);
  for (InliningDecision& decision : record.inlining) {
    replace(decision.site.code);
    replace(decision.callee);
  }
  for (Reliance& reliance : record.reliances) replace(reliance.site.code);
  if (record.compiled == nullptr) return;
  for (const FrameTables::Function& function : record.compiled->tables().functions) {
    record.functions.insert(functions_.first_copy(function.code));
  }
}

// Code that compares shapes keeps them itself.
void Recorder::keep_shapes(const CompilationRecord& record) {
  for (const auto& [site, treatment] : record.treatments) {
    if (!treatment.is_generic && !treatment.uses_method_table && !treatment.tests_slot) continue;
    for (Shape* shape : shapes_seen_at(site)) kept_.add(shape);
  }
}

void Recorder::on_finished(jit::Compilation& compilation, CompiledCode* code) {
  if (record_of(compilation) == nullptr) return;
  CompilationRecord& record =
      record_.compilations.emplace_back(std::move(pending_.extract(&compilation).mapped()));
  record.compile_time += compilation.time_spent;
  if (being_started_ == &compilation && !passes_)
    record.time_on_script_thread = record.compile_time;
  passes_.reset();
  record.compiled = code;

  ChoreScope chore(runtime_, Chore::Observing);
  Heap::DeferCollection defer(runtime_.heap);
  if (code != nullptr) {
    kept_.add(code);  // and with it the assumptions
    compilations_[code] = record_.compilations.size() - 1;
    survey(compilation, record_.descriptions, record);
    keep_shapes(record);
  }
  use_first_copies(record);
  if (companion != nullptr) companion->on_finished(compilation, code);
  record.finished_at = now();
}

// Of each function's newest code. Where two disagree about an instruction, the problem counts.
const Record& Recorder::finish(const std::function<bool(Site)>& is_wanted) {
  Heap::DeferCollection defer(runtime_.heap);
  std::set<std::pair<FunctionCode*, std::optional<uint32_t>>> seen;
  for (const CompilationRecord& record : std::views::reverse(record_.compilations)) {
    if (record.compiled == nullptr || !seen.emplace(record.code, record.loop_offset).second)
      continue;
    for (const auto& [copy, treatment] : record.treatments) {
      Site site = {functions_.first_copy(copy.code), copy.offset};
      if (!is_wanted(site) || !is_in_program(site.code)) continue;
      auto known = record_.instructions.find(site);
      bool is_known = known != record_.instructions.end();
      if (is_known && known->second.is_problem()) continue;
      std::optional<Finding> finding = read_site(copy, treatment, origins_);
      if (!finding || (is_known && !finding->is_problem())) continue;
      finding->site = site;
      finding->compilation = compilations_[record.compiled];
      record_.instructions.insert_or_assign(site, std::move(*finding));
    }
  }
  return record_;
}

// Setbacks.

size_t Recorder::add_setback(Finding finding) {
  auto [known, is_new] =
      setbacks_.try_emplace({finding.site, finding.reason}, record_.setbacks.size());
  bool is_counted = breakage_ && !breakage_->setbacks.insert(known->second).second;
  if (is_new) {
    record_.setbacks.push_back(std::move(finding));
  } else if (!is_counted) {
    record_.setbacks[known->second].count++;
  }
  return known->second;
}

void Recorder::on_broken(Assumption* assumption, std::string_view reason) {
  failure_.reset();
  breakage_ = {assumption, std::string(reason), running_place()};
}

void Recorder::on_deoptimized(CompiledCode* code, FunctionCode* function, uint32_t offset,
                              DeoptReason reason) {
  if (reason == DeoptReason::Invalidated || reason == DeoptReason::Stress) return;
  breakage_.reset();
  std::string cause = reason == DeoptReason::NeverRan ? "this path had not run when it was compiled"
                                                      : fmt::format("it met {}", describe(reason));
  failure_ = add_setback({Finding::Kind::Deoptimization,
                          {functions_.first_copy(function), offset},
                          fmt::format("the compiled code of `{}` fell back on the interpreter: {}",
                                      sources_.name_of(code->function()), cause),
                          advice_for(reason)});
}

Finding Recorder::describe_breakage(const Reliance& reliance) const {
  const auto& [assumption, reason, place, setbacks] = *breakage_;
  Finding finding = {Finding::Kind::BrokenAssumption, reliance.site};
  if (reliance.gain.empty()) {
    finding.reason = fmt::format("the code assumed that {}, until {} at {}", reliance.description,
                                 reason, sources_.file_and_line(place));
  } else {
    std::string culprit = class_being_defined(place);
    finding.reason =
        fmt::format("{} until {} overrode it at {}", reliance.gain,
                    culprit.empty() ? "an object" : culprit, sources_.file_and_line(place));
  }
  finding.advice = advice_for(assumption->assumption_kind());
  finding.related = {{"broken here", place}};
  return finding;
}

void Recorder::on_invalidated(CompiledCode* code, std::string_view reason) {
  auto index = compilations_.find(code);
  if (index == compilations_.end()) return;
  CompilationRecord& record = record_.compilations[index->second];
  record.discarded_at = now();
  record.discard_reason = reason;

  std::optional<size_t> cause = std::exchange(failure_, std::nullopt);
  if (breakage_) {
    auto reliance =
        std::ranges::find(record.reliances, breakage_->assumption, &Reliance::assumption);
    if (reliance != record.reliances.end()) cause = add_setback(describe_breakage(*reliance));
  }
  if (cause) record_.setbacks[*cause].discarded.push_back(index->second);
}

void Recorder::on_replaced(CompiledCode* code) {
  auto index = compilations_.find(code);
  if (index == compilations_.end()) return;
  record_.compilations[index->second].discard_reason = "it stayed hot, and was compiled again";
}

}  // namespace hunch::internal::inspect
