// The public `Runtime`, which puts the tiers together.
#include <algorithm>
#include <new>

#include "api/api_state.h"
#include "base/watchdog.h"
#include "interpreter/interpreter.h"
#include "jit/features.h"
#include "jit/jit.h"

namespace hunch::internal {
namespace {

class NarrowerTimeLimit {
 public:
  NarrowerTimeLimit(Runtime& runtime, std::chrono::nanoseconds limit)
      : runtime_(runtime),
        outer_stop_(runtime.termination()),
        outer_due_(runtime.watchdog().narrow(limit)) {
    if (outer_stop_ == Termination::None) runtime.service<ApiState>().stopping_realms.clear();
  }
  NarrowerTimeLimit(const NarrowerTimeLimit&) = delete;
  // The outermost call ends its termination itself, and drops its jobs.
  ~NarrowerTimeLimit() {
    bool has_time = runtime_.watchdog().widen(outer_due_);
    bool was_stopped = outer_stop_ != Termination::None && outer_stop_ != Termination::Closed;
    if (!has_time || was_stopped || runtime_.entry_depth() == 1 ||
        runtime_.termination() != Termination::TimeLimit) {
      return;
    }
    runtime_.end_termination();
    // The time limit may have hidden the closing of a caller's context.
    if (!is_running_closed_context(runtime_)) return;
    static_cast<void>(runtime_.terminate(Termination::Closed));
    runtime_.service<ApiState>().has_work_on_return = true;
  }

 private:
  Runtime& runtime_;
  const Termination outer_stop_;
  const Watchdog::Clock::time_point outer_due_;
};

// Inside another call, the action's jobs would otherwise run after its limit has ended.
void run_with_jobs(HostEntry& entry, const std::function<void()>& action) {
  JobQueue::Section jobs(entry.runtime);
  std::exception_ptr failure;
  try {
    action();
  } catch (...) {
    failure = std::current_exception();
  }
  if (entry.runtime.termination() == Termination::None) {
    entry.check(run_past_closings(entry.runtime, [&] { return jobs.run_all(); }));
  }
  if (failure) std::rethrow_exception(failure);
}

bool poll_host(Limits& limits) {
  auto& runtime = *reinterpret_cast<Runtime*>(heap_base_of(&limits));
  auto& state = runtime.service<ApiState>();
  std::shared_ptr callback = state.poll_callback;  // which may replace itself
  if (callback == nullptr) return false;
  runtime.cancellation.engage();
  bool must_stop = runtime.with_entries_refused([&] {
    try {
      return (*callback)();
    } catch (...) {
      return true;
    }
  });
  if (state.poll_callback != nullptr) runtime.watchdog().poll_after(state.poll_interval);
  return must_stop;
}

Runtime* create_engine(const Options& options) {
  for (const std::string& name : options.disabled) {
    if (std::ranges::count(jit::feature_names, name) == 0) {
      throw hunch::Error("RangeError", "There is no optimization named " + name);
    }
  }
  Runtime* runtime = Runtime::create(options);
  if (runtime == nullptr) throw std::bad_alloc();
  runtime->service<ApiState>().runs_jobs = options.runs_jobs;
  runtime->script_entry = enter_script_function;
  if (options.jit != hunch::Jit::Off)
    runtime->optimizer = jit::create_optimizer(*runtime).release();
  return runtime;
}

}  // namespace

ApiState::ApiState(Runtime& runtime)
    : reprieve(runtime), runtime_(runtime), turns_(runtime.service<Turns>()) {}

void ApiState::on_event(const Event& event) {
  hunch::Event shown = {.kind = event.kind, .reason = event.reason};
  if (event.code != nullptr) {
    shown.function = event.code->name();
    if (event.code->script() != nullptr) {
      shown.position = position_of({&event.code->source(), event.position});
    }
  }
  platform::CancellationHold hold;
  hold.engage();
  observer->on_event(shown);
}

void ApiState::on_collection(const hunch::Collection& collection) {
  platform::CancellationHold hold;
  hold.engage();
  observer->on_collection(collection);
}

void ApiState::on_listing(std::string_view text) {
  platform::CancellationHold hold;
  hold.engage();
  observer->on_listing(text);
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

std::string_view version() { return HUNCH_VERSION; }

std::vector<std::string> optimization_names() {
  return {internal::jit::feature_names.begin(), internal::jit::feature_names.end()};
}

std::string_view to_string(Event::Kind kind) { return internal::name_of(kind); }

Runtime::Runtime(const Options& options) : engine_(internal::create_engine(options)) {
  if (options.time_limit.count() != 0) set_time_limit(options.time_limit);
}

void Runtime::interrupt() {
  ApiAccess::engine_of(*this).limits().interrupt(internal::Interrupt::Terminate);
}

bool Runtime::cancel_interrupt() {
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  if (engine.termination() != internal::Termination::None || !engine.limits().must_stop())
    return false;
  engine.limits().clear_interrupt(internal::Interrupt::Terminate);
  return !engine.limits().must_stop();
}

void Runtime::set_time_limit(std::chrono::nanoseconds limit) {
  ApiAccess::engine_of(*this).watchdog().time_limit = limit;
}

void Runtime::set_deadline(std::chrono::steady_clock::time_point deadline) {
  ApiAccess::engine_of(*this).watchdog().deadline = deadline;
}

void Runtime::set_poll_callback(std::function<bool()> should_stop,
                                std::chrono::nanoseconds interval) {
  if (interval.count() <= 0) throw Error("RangeError", "The interval must be more than zero");
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  auto& state = engine.service<internal::ApiState>();
  engine.limits().set_poll(internal::poll_host);
  engine.watchdog().poll_after(should_stop ? interval : std::chrono::nanoseconds::max());
  state.poll_interval = interval;
  state.poll_callback =
      should_stop ? std::make_shared<std::function<bool()>>(std::move(should_stop)) : nullptr;
}

void Context::with_time_limit(std::chrono::nanoseconds limit,
                              const std::function<void()>& action) const {
  if (!action) detail::refuse_empty_function();
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  internal::NarrowerTimeLimit narrower(entry.runtime, limit);
  entry.runtime.cancellation.engage();
  if (entry.runtime.entry_depth() > 1 && entry.runtime.service<internal::ApiState>().runs_jobs) {
    internal::run_with_jobs(entry, action);
  } else {
    action();
  }
  // The action cannot swallow the error that stops a script.
  if (entry.runtime.termination() != internal::Termination::None) {
    throw ApiAccess::take_error(entry.runtime);
  }
  entry.finish(internal::Value());
}

void Runtime::collect_garbage() {
  internal::check_same_stack(ApiAccess::engine_of(*this));
  internal::platform::StandardFloatMode float_mode;
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  auto& state = engine.service<internal::ApiState>();
  // What dead young objects hold would pass for the host's, until their destructors have run.
  engine.heap.collect(internal::Heap::Collection::Young);
  if (!state.release_from_anywhere()) return;
  for (int round = 0; round < internal::ApiState::most_release_rounds; round++) {
    engine.heap.collect(internal::Heap::Collection::Full);
    bool has_more = state.has_dead_objects() && state.may_release();
    if (!state.release_from_anywhere() || !has_more) return;
  }
}

bool Runtime::collect_for(std::chrono::nanoseconds duration) {
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  internal::check_same_stack(engine);
  internal::platform::StandardFloatMode float_mode;
  bool has_more = engine.heap.collect_for(duration);
  return engine.service<internal::ApiState>().release_from_anywhere() && has_more;
}

CollectorStatistics Runtime::collector_statistics() const {
  return ApiAccess::engine_of(*this).heap.statistics();
}

size_t Runtime::memory_used() const { return ApiAccess::engine_of(*this).limits().memory_used(); }

void Runtime::set_observer(Observer* observer) {
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  auto& state = engine.service<internal::ApiState>();
  state.observer = observer;
  internal::remove_observer(engine, &state);
  if (observer != nullptr) internal::add_observer(engine, &state);
}

}  // namespace hunch
