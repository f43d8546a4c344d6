// Decides when to compile a function, and when to throw its code away.
#include "jit/jit.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "hunch/options.hpp"
#include "jit/budget.h"
#include "jit/deopt/register_reader.h"
#include "jit/frontend/frontend.h"
#include "jit/history.h"
#include "jit/pipeline.h"
#include "jit/worker.h"
#include "platform/clock.h"
#include "runtime/chores.h"
#include "runtime/frames/compiled_code.h"

namespace hunch::internal::jit {

namespace {

class Director final : public Optimizer, DeoptListener, RootSet {
 public:
  explicit Director(Runtime& runtime) : runtime_(runtime), options_(runtime.options()) {
    runtime.heap.add_roots(this);
  }
  ~Director() override {
    abandon_lost_worker();
    runtime_.heap.remove_roots(this);
  }

  Value read_register(const CompiledFrame& frame, uint32_t inlined_index,
                      bytecode::Register index) override {
    return jit::read_register(frame, inlined_index, index);
  }

  void adopt(FunctionCode* code) override {
    if (backend_) {
      code->direct_entry = backend_->uncompiled_entry();
    } else {
      early_code_.push_back(code);
    }
  }

  void prepare(FunctionCode* code) override { code->budget = first_budget(code, options_); }

  void function_is_hot(Function* function) override {
    if (function->code->compiled.get() == nullptr) start(function, std::nullopt);
    reset_budget(function->code);
  }

  CompiledCode* loop_is_hot(Frame* frame) override {
    FunctionCode* code = frame->code;
    History& history = History::of(code);
    uint32_t offset = frame->offset();
    // Where the loop is short and the function is called often, the next call is soon enough. That
    // holds even if the loop has an entry, since the budget may run out here every time.
    bool is_called_again =
        code->call_count > 2 && code->compiled.get() == nullptr && options_.jit != Jit::Eager;
    if ((is_called_again || !history.loop_entries.contains(offset)) &&
        Features(options_.disabled).has(Feature::LoopEntry)) {
      auto* function = frame->registers()[bytecode::callee_register].as<Function>();
      start(function, is_called_again ? std::nullopt : std::optional(offset));
    }
    reset_budget(code);
    auto entry = history.loop_entries.find(offset);
    if (entry == history.loop_entries.end()) return nullptr;
    // Such code does not check the stack itself, and its frame may be larger than the reserve.
    bool fits = runtime_.limits().has_stack_for_compiled_code(entry->second->tables().frame_size);
    return fits ? entry->second : nullptr;
  }

  void install_finished_code() override {
    if (std::exchange(should_recheck_, false)) recheck_assumptions();
    abandon_lost_worker();
    if (!worker_) return;
    for (Compilation* compilation : worker_->take_finished()) finish(compilation);
  }

  void abandon_compilations() override {
    abandon_lost_worker();
    worker_.reset();
    for (const std::unique_ptr<Compilation>& compilation : std::exchange(active_, {})) {
      History::of(compilation->code).is_being_compiled = false;
    }
  }

  LoopExit enter_loop(CompiledCode* code, Frame* frame) override {
    return backend_->enter_loop(code, frame, frame->code->register_count);
  }

  void invalidate(CompiledCode* compiled, std::string_view reason) override {
    if (!compiled->is_valid()) return;
    // Replaced code may still have frames, but its function loses nothing.
    if (!is_in_use(compiled)) return backend_->invalidate(compiled);
    FunctionCode* code = compiled->function();
    if (runtime_.observer != nullptr) report(EventKind::Invalidated, code, 0, std::string(reason));
    for (auto* observer : compiler_observers(runtime_)) observer->on_invalidated(compiled, reason);
    backend_->invalidate(compiled);
    if (!is_in_use(compiled)) return;
    count_breakages(History::of(code).installed[compiled].dependencies);
    discard(compiled);
  }

  void discard_collected(CompiledCode* compiled) override {
    if (!is_in_use(compiled)) return;
    History::of(compiled->function()).has_unreported_loss = true;
    discard(compiled);
  }

 private:
  // Neither discarded, nor replaced by a second compilation.
  static bool is_in_use(const CompiledCode* compiled) {
    return History::of(compiled->function()).installed.contains(compiled);
  }

  void discard(CompiledCode* compiled) {
    FunctionCode* code = compiled->function();
    if (code->compiled.get() == compiled) {
      code->compiled.set_without_barrier(nullptr);
      code->direct_entry = backend_->uncompiled_entry();
    }
    History& history = History::of(code);
    std::erase_if(history.loop_entries,
                  [&](const auto& entry) { return entry.second == compiled; });
    history.installed.erase(compiled);
    history.discard_count++;
    reset_budget(code);
  }

  // For --stress=types, at the first poll after a collection: a predicate may allocate.
  void recheck_assumptions() {
    Heap::DeferCollection code_stays(runtime_.heap);
    std::set<const Assumption*> checked;
    runtime_.service<CodeMap>().for_each_code([&](const CompiledCode* compiled) {
      if (!compiled->is_valid() || !is_in_use(compiled)) return;
      for (const Dependency& dependency :
           History::of(compiled->function()).installed[compiled].dependencies) {
        if (!checked.insert(dependency.assumption).second || dependency.assumption->still_holds())
          continue;
        std::string text =
            "compiled code wrongly assumes that " + dependency.assumption->describe();
        fail_check(text.c_str(), __FILE__, __LINE__);
      }
    });
  }

  // Each builder has made its function's history, so this allocates no cell.
  static void count_breakages(std::span<const Dependency> dependencies) {
    std::set<std::pair<FunctionCode*, uint32_t>> sites;
    for (auto [assumption, code, offset] : dependencies) {
      if (!assumption->is_valid()) sites.emplace(code, offset);
    }
    for (auto [code, offset] : sites) History::of(code).count_breakage(offset);
  }

  void reset_budget(FunctionCode* code) const { code->budget = next_budget(code, options_); }

  // After a fork. What the thread was changing is leaked, and its functions are compiled anew.
  void abandon_lost_worker() {
    if (!worker_ || !worker_->is_lost()) return;
    std::ignore = worker_.release();
    for (std::unique_ptr<Compilation>& compilation : std::exchange(active_, {})) {
      History::of(compilation.release()->code).is_being_compiled = false;
    }
  }

  // Making its stubs takes as long as all the rest of a new runtime, which may never need them.
  bool start_backend() {
    if (!backend_) backend_ = Backend::create(runtime_, *this);
    if (!backend_) return false;
    trampoline_ = backend_->trampoline();
    for (FunctionCode* code : std::exchange(early_code_, {})) adopt(code);
    return true;
  }

  void start(Function* function, std::optional<uint32_t> loop) {
    abandon_lost_worker();
    History& history = History::of(function->code);
    if (history.is_being_compiled || history.cannot_be_compiled) return;
    history.cannot_be_compiled = !may_compile(function->code, options_);
    if (history.cannot_be_compiled) return;
    // A script that the interpreter has room for should not be stopped for the compiler's sake.
    if (!runtime_.limits().has_room_for(2 * estimate_memory(function->code))) return;
    history.cannot_be_compiled = !start_backend();
    if (history.cannot_be_compiled) return;
    ChoreScope chore(runtime_, Chore::Compiling);
    history.is_being_compiled = true;
    if (history.discard_count == 0 && history.installed.empty())
      note_first_compilation(function->code);
    if (std::exchange(history.has_unreported_loss, false) && runtime_.observer != nullptr) {
      report(EventKind::Invalidated, function->code, 0,
             "something that it referred to was collected");
    }
    Compilation* compilation = active_
                                   .emplace_back(std::make_unique<Compilation>(
                                       runtime_, function, loop, ++compilation_count_))
                                   .get();
    compilation->is_quick = !history.is_still_hot && options_.jit != Jit::Eager &&
                            compilation->has(Feature::QuickCompilation);
    for (auto* observer : compilation->observers) observer->on_started(*compilation);
    platform::SteadyTime started = platform::steady_time();
    build_graph(*compilation);
    compilation->time_spent = platform::steady_time() - started;
    if (options_.compile_in_background && options_.jit != Jit::Eager &&
        std::ranges::none_of(compilation->observers, &CompilerObserver::watches_passes)) {
      if (!worker_) worker_ = Worker::create(*backend_, runtime_.limits());
      if (worker_) return worker_->submit(compilation);
    }
    optimize_and_generate(*compilation, *backend_);
    compilation->time_spent = platform::steady_time() - started;
    finish(compilation);
  }

  void finish(Compilation* compilation) {
    ChoreScope chore(runtime_, Chore::Compiling);
    FunctionCode* code = compilation->code;
    History& history = History::of(code);
    history.is_being_compiled = false;
    if (compilation->wants_listing) {
      notify(runtime_.observer, &Observer::on_listing,
             fmt::format("graph of {}\n{}", display_name(code), compilation->listing));
    }
    if (const char* obstacle = install(*compilation)) {
      history.discard_count++;
      if (runtime_.observer != nullptr) report(EventKind::CompilationAbandoned, code, 0, obstacle);
      for (auto* observer : compilation->observers) observer->on_finished(*compilation, nullptr);
    }
    reset_budget(code);
    std::erase_if(active_, [&](const auto& active) { return active.get() == compilation; });
  }

  // Null if it worked.
  const char* install(Compilation& compilation) {
    FunctionCode* code = compilation.code;
    History& history = History::of(code);
    if (!std::ranges::all_of(compilation.assumptions, &Assumption::is_valid)) {
      count_breakages(compilation.dependencies);
      return "an assumption was broken meanwhile";
    }
    if (!compilation.machine_code) return "a limit was reached meanwhile";
    CompiledCode* compiled = backend_->install(*compilation.machine_code, code, compilation.cells);
    if (compiled == nullptr) {
      history.cannot_be_compiled = true;
      return "there is no room for its code";
    }
    // Tools go on reading its tables and its assumptions.
    if (!compilation.observers.empty()) compiled->hold_cells_strongly();
    for (Assumption* assumption : compilation.assumptions) {
      HUNCH_ASSERT(assumption->still_holds());
      assumption->add_dependent(compiled);
    }
    history.installed[compiled] = {compilation.serial, std::move(compilation.dependencies)};
    history.calls_left[compilation.loop_offset] =
        compilation.has_put_off_inlining ? calls_before_recompiling(options_) : 0;
    CompiledCode* replaced = code->compiled.get();
    if (compilation.loop_offset) {
      replaced = std::exchange(history.loop_entries[*compilation.loop_offset], compiled);
      write_barrier(&history);
    } else {
      history.has_quick_code = compilation.has_put_off_inlining;
      code->compiled.set(code, compiled);
      code->direct_entry = compiled->entry();
    }
    // Quick code that this replaces stays valid. Its frames leave it at the next counted call.
    if (replaced != nullptr) {
      history.installed.erase(replaced);
      for (auto* observer : compilation.observers) observer->on_replaced(replaced);
    }
    if (runtime_.observer != nullptr) report_installed(compilation, compiled->size());
    for (auto* observer : compilation.observers) observer->on_finished(compilation, compiled);
    return nullptr;
  }

  static void report_installed(const Compilation& compilation, size_t size) {
    uint32_t offset = compilation.loop_offset.value_or(0);
    for (Assumption* assumption : compilation.assumptions) {
      report(EventKind::Assumed, compilation.code, offset, assumption->describe());
    }
    report(EventKind::Compiled, compilation.code, offset,
           fmt::format("{}{} bytes", compilation.loop_offset ? "entered from a loop, " : "", size));
  }

  void on_still_hot(CompiledCode* compiled, Function* closure) override {
    if (!is_in_use(compiled)) return;
    History& history = History::of(closure->code);
    std::optional<uint32_t> loop;
    for (auto [offset, entry] : history.loop_entries) {
      if (entry == compiled) loop = offset;
    }
    history.is_still_hot = true;
    history.calls_left[loop] = calls_before_recompiling(options_);
    Heap::DeferCollection frames_are_not_running(runtime_.heap);
    if (!runtime_.limits().is_stack_exhausted()) start(closure, loop);
  }

  // Code is kept through its first few exits: a rare path may stay rare, and meanwhile the
  // interpreter learns about the others that will need compiling too.
  void on_deoptimized(CompiledCode* compiled, FunctionCode* function, uint32_t offset,
                      DeoptReason reason, Guess guess) override {
    if (runtime_.observer != nullptr)
      report(EventKind::Deoptimized, function, offset, describe(reason));
    for (auto* observer : compiler_observers(runtime_)) {
      observer->on_deoptimized(compiled, function, offset, reason);
    }
    if (!is_in_use(compiled) || reason == DeoptReason::Stress) return;
    size_t tolerated = options_.jit == Jit::Eager ? 0 : 2 + compiled->size() / 2048;
    if (compiled->count_exit() <= tolerated) return;
    History& history = History::of(compiled->function());
    if (reason == DeoptReason::Exception) history.has_caught = true;
    std::string explanation = describe(reason);
    if (guess != Guess::None) {
      History& site = History::of(function);
      site.count_failure(offset, guess, history.installed[compiled].serial, compilation_count_);
      if (!site.may_guess(offset, guess))
        explanation += fmt::format("; no longer guessing that {}", info_of(guess).description);
    }
    invalidate(compiled, explanation);
  }

  void trace_roots(Tracer& tracer) override {
    for (const auto& compilation : active_) {
      tracer.visit(compilation->function);
      for (Cell* cell : compilation->cells) tracer.visit(cell);
    }
  }

  void drop_dead_roots(Tracer& tracer) override {
    std::erase_if(early_code_, [&](FunctionCode* code) { return !tracer.is_marked(code); });
    should_recheck_ = options_.stress_types && backend_;
    if (should_recheck_) runtime_.limits().interrupt(Interrupt::CodeReady);
  }

  Runtime& runtime_;
  const Options& options_;
  std::unique_ptr<Backend> backend_;       // null until a function is hot
  std::vector<FunctionCode*> early_code_;  // made before that, and held weakly
  std::vector<std::unique_ptr<Compilation>> active_;
  uint32_t compilation_count_ = 0;
  bool should_recheck_ = false;
  std::unique_ptr<Worker> worker_;  // last, so that it stops before what it works on is destroyed
};

}  // namespace

std::unique_ptr<Optimizer> create_optimizer(Runtime& runtime) {
  return std::make_unique<Director>(runtime);
}

}  // namespace hunch::internal::jit
