// Watches a run, and keeps a `Record` of it.
#pragma once

#include <functional>
#include <map>
#include <unordered_set>

#include "inspect/explain/site_reader.h"
#include "inspect/known_functions.h"
#include "inspect/sources.h"
#include "inspect/tool.h"
#include "runtime/chores.h"

namespace hunch::internal::inspect {

class Recorder final : public Tool, RootSet {
 public:
  Recorder(Runtime& runtime, Sources& sources, KnownFunctions& functions);
  ~Recorder() override;

  // Ends the record. Words take time, so only the instructions that are wanted get them.
  const Record& finish(const std::function<bool(Site)>& is_wanted);

  // A tool that is called through this one, so that its time is not taken for the compiler's.
  jit::CompilerObserver* companion = nullptr;

  bool watches_passes() const override { return companion != nullptr; }
  void on_chore_ended() override;
  void on_shared_shape_created(Shape* shape) override;
  void on_broken(Assumption* assumption, std::string_view reason) override;
  void on_started(jit::Compilation& compilation) override;
  void on_inlining(jit::Compilation& compilation, FunctionCode* callee,
                   const char* objection) override;
  void on_pass(jit::Compilation& compilation, std::string_view name) override;
  void on_lowered(jit::Compilation& compilation, jit::Program& program, bool is_allocated) override;
  void on_finished(jit::Compilation& compilation, CompiledCode* code) override;
  void on_deoptimized(CompiledCode* code, FunctionCode* function, uint32_t offset,
                      jit::DeoptReason reason) override;
  void on_invalidated(CompiledCode* code, std::string_view reason) override;
  void on_replaced(CompiledCode* code) override;

 private:
  // The assumption that is breaking.
  struct Breakage {
    Assumption* assumption;
    std::string reason;
    Place place;
    std::unordered_set<size_t> setbacks;  // that it has been counted in
  };

  // Null for that of a further copy of a function, which is not recorded.
  CompilationRecord* record_of(const jit::Compilation& compilation);
  void use_first_copies(CompilationRecord& record);
  void keep_shapes(const CompilationRecord& record);
  Place running_place();
  void off_the_clock(jit::Compilation& compilation, const std::function<void()>& work);
  // Returns the index of the setback, which is that of an earlier one if they say the same.
  size_t add_setback(Finding finding);
  Finding describe_breakage(const Reliance& reliance) const;
  void trace_roots(Tracer& tracer) override {}
  void drop_dead_roots(Tracer& tracer) override;

  Sources& sources_;
  KnownFunctions& functions_;
  Record record_;
  // Those that have not finished.
  std::unordered_map<const jit::Compilation*, CompilationRecord> pending_;
  const jit::Compilation* being_started_ = nullptr;
  ShapeOrigins origins_;
  std::vector<const Shape*> young_shapes_;  // of those
  size_t shape_count_ = 0;
  std::unordered_map<const CompiledCode*, size_t> compilations_;
  std::map<std::pair<Site, std::string>, size_t> setbacks_;
  Duration started_at_ = {};
  std::optional<ChoreScope> passes_;
  // At most one is set: the cause of the invalidations that follow.
  std::optional<Breakage> breakage_;
  std::optional<size_t> failure_;

  KeptCells kept_;
};

}  // namespace hunch::internal::inspect
