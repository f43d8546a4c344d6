// The public `Runtime`, which puts the tiers together.
#include <new>

#include "api/api_state.h"
#include "base/watchdog.h"
#include "interpreter/interpreter.h"
#include "jit/features.h"
#include "jit/jit.h"

namespace hunch::internal {
namespace {

Runtime* create_engine(const Options& options) {
  Runtime* runtime = Runtime::create(options);
  if (runtime == nullptr) throw std::bad_alloc();
  runtime->service<ApiState>().runs_jobs = options.runs_jobs;
  runtime->script_entry = enter_script_function;
  if (options.jit != hunch::Jit::Off)
    runtime->optimizer = jit::create_optimizer(*runtime).release();
  return runtime;
}

}  // namespace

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

Runtime::~Runtime() {
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  engine.observer = nullptr;
  ApiAccess::expire_ring(engine.service<internal::ApiState>().values);
  ApiAccess::expire_ring(engine.service<internal::ApiState>().weak_values);
  internal::Runtime::destroy(&engine);
}

void Runtime::interrupt() {
  ApiAccess::engine_of(*this).limits().interrupt(internal::Interrupt::Terminate);
}

void Runtime::set_time_limit(std::chrono::nanoseconds limit) {
  ApiAccess::engine_of(*this).watchdog().time_limit = limit;
}

void Runtime::set_deadline(std::chrono::steady_clock::time_point deadline) {
  ApiAccess::engine_of(*this).watchdog().deadline = deadline;
}

void Runtime::collect_garbage() {
  internal::check_same_stack(ApiAccess::engine_of(*this));
  internal::platform::StandardFloatMode float_mode;
  ApiAccess::engine_of(*this).heap.collect(internal::Heap::Collection::Full);
  ApiAccess::engine_of(*this).service<internal::ApiState>().release_discarded();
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
