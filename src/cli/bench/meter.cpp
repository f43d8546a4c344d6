#include "cli/bench/meter.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <tuple>

#include "api/api_state.h"
#include "heap/collector.h"
#include "inspect/hot_instructions.h"
#include "inspect/names.h"
#include "jit/compilation.h"
#include "syntax/source.h"

namespace hunch::cli {
namespace {

using internal::EventKind;
using Clock = std::chrono::steady_clock;

// Batches hide the cost of reading the clock. Each takes between these shares of an iteration.
constexpr double shortest_batch = 0.01;
constexpr double longest_batch = 0.05;
constexpr int32_t largest_batch_size = 1 << 30;

class Disturbances final : public internal::Observer {
 public:
  explicit Disturbances(internal::Runtime& engine) : engine_(engine) { add_observer(engine, this); }
  Disturbances(const Disturbances&) = delete;
  ~Disturbances() { remove_observer(engine_, this); }

  void on_event(const internal::Event& event) override {
    if (event.kind != EventKind::Compiled && event.kind != EventKind::Deoptimized &&
        event.kind != EventKind::Invalidated) {
      return;
    }
    counts[{event.kind, internal::jit::display_name(event.code),
            internal::inspect::Place{event.code, event.position}.file_and_line(),
            event.kind == EventKind::Compiled ? "" : event.reason}]++;
  }

  // By kind, function, place and reason.
  std::map<std::tuple<EventKind, std::string, std::string, std::string>, uint32_t> counts;

 private:
  internal::Runtime& engine_;
};

// Reads from the final graph of the harness's loop whether anything is left of the benchmark. It
// watches no passes, so the compiler works as it does in any other run.
class IdleLoopFinder final : public internal::inspect::Tool {
 public:
  using Tool::Tool;
  ~IdleLoopFinder() override { leave_compilations(); }

  bool watches_passes() const override { return false; }
  void on_finished(internal::jit::Compilation& compilation, internal::CompiledCode* code) override {
    if (code == nullptr || compilation.code->source().name() != "hunch:bench") return;
    is_idle = std::ranges::none_of(compilation.graph.blocks, [](const internal::jit::Block* block) {
      return block->loop_depth() != 0 && !block->is_cold &&
             std::ranges::any_of(block->nodes, has_effect);
    });
  }

  bool is_idle = false;

 private:
  static bool has_effect(const internal::jit::Node* node) {
    using internal::jit::Op;
    if (node->op == Op::Blackhole) {
      const internal::jit::Node* input = node->inputs[0];
      return !input->is_constant() && input->block->loop_depth() != 0;
    }
    return node->writes() != internal::jit::no_heaps || node->op == Op::CallHelper ||
           node->op == Op::Call;
  }
};

}  // namespace

struct Meter::Probes {
  explicit Probes(internal::Runtime& runtime)
      : engine(runtime), disturbances(runtime), idle_loops(runtime) {}
  size_t allocated_bytes() const { return internal::Collector::total_allocated_bytes(engine.heap); }

  internal::Runtime& engine;
  Disturbances disturbances;
  IdleLoopFinder idle_loops;
  std::optional<internal::inspect::HotInstructions> hot_instructions;
};

Meter::Meter(Runtime& runtime, bool samples_instructions)
    : probes_(std::make_unique<Probes>(internal::ApiAccess::engine_of(runtime))) {
  if (samples_instructions) probes_->hot_instructions.emplace(probes_->engine);
}

Meter::~Meter() = default;

void Meter::reset() {
  batch_size_ = 1;
  probes_->idle_loops.is_idle = false;
}

Value Meter::run_iteration(const Value& loop, double milliseconds, bool is_sampled) {
  internal::HostEntry entry(internal::ApiAccess::realm_of(loop));
  auto& sampler = probes_->hot_instructions;
  if (sampler && is_sampled) sampler->start();
  probes_->disturbances.counts.clear();
  size_t bytes_before = probes_->allocated_bytes();

  std::chrono::duration<double, std::milli> wanted(milliseconds);
  double calls = 0;
  Clock::time_point start = Clock::now();
  Clock::time_point now = start;
  do {
    // The public way to call would allocate, and be counted.
    entry.check(call_function(entry.runtime, entry.unwrap(loop), {},
                              {internal::Value::int32(batch_size_)}));
    calls += batch_size_;
    Clock::time_point before = std::exchange(now, Clock::now());
    if (now - before < wanted * shortest_batch && batch_size_ < largest_batch_size) {
      batch_size_ *= 2;
    } else if (now - before > wanted * longest_batch && batch_size_ > 1) {
      batch_size_ /= 2;
    }
  } while (now - start < wanted);

  size_t bytes = probes_->allocated_bytes() - bytes_before;
  if (sampler) sampler->stop();
  Context context = loop.context();
  std::vector<Value> events;
  for (const auto& [key, count] : std::exchange(probes_->disturbances.counts, {})) {
    const auto& [kind, function, place, reason] = key;
    Value event = events.emplace_back(context.make_object());
    event.set("kind", internal::name_of(kind));
    event.set("name", function);
    event.set("place", place);
    event.set("reason", reason);
    event.set("count", count);
  }
  Value result = context.make_object();
  result.set("calls", calls);
  result.set("nanoseconds", std::chrono::duration<double, std::nano>(now - start).count());
  result.set("bytes", bytes);
  result.set("isIdle", probes_->idle_loops.is_idle);
  result.set("events", context.make_array(events));
  return result;
}

std::string Meter::take_hot_instructions() {
  return probes_->hot_instructions ? probes_->hot_instructions->take_report() : "";
}

}  // namespace hunch::cli
