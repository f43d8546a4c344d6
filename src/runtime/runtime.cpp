#include "runtime/runtime.h"

#include <algorithm>
#include <string_view>

#include "assembler/executable_memory.h"
#include "base/watchdog.h"
#include "heap/native_stack.h"
#include "hunch/options.hpp"
#include "platform/instruction_cache.h"
#include "runtime/errors.h"
#include "runtime/events.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/jobs.h"
#include "runtime/objects/array.h"
#include "runtime/objects/ephemeron_table.h"
#include "runtime/objects/typed_array.h"
#include "runtime/optimizer.h"
#include "runtime/realm.h"
#include "runtime/values/rope_reserve.h"

namespace hunch::internal {

static_assert(sizeof(Runtime) <= Heap::owner_size && offsetof(Runtime, heap) == 0);

// The runtime as the collector sees it.
class Runtime::Client final : public HeapClient {
 public:
  explicit Client(Runtime& runtime) : runtime_(runtime) {}

  void trace_roots(Tracer& tracer) override {
#define HUNCH_ROW(member, text) tracer.visit_word(runtime_.names.member.bits());
    HUNCH_NAMES(HUNCH_ROW)
#undef HUNCH_ROW
#define HUNCH_ROW(member, text) tracer.visit_word(runtime_.symbols.member.bits());
    HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_ROW)
#undef HUNCH_ROW
    for (Shape* shape : {runtime_.string_shape, runtime_.symbol_shape, runtime_.bigint_shape,
                         runtime_.number_shape, runtime_.boolean_shape}) {
      tracer.visit(shape);
    }
    for (String* string : runtime_.latin1_strings) tracer.visit(string);
    tracer.visit(runtime_.current_realm);
    tracer.visit_word(runtime_.exception_.bits());
    tracer.visit(runtime_.throw_site_.code);
    if (runtime_.entry_depth_ != 0) tracer.visit(runtime_.outermost_realm_);
    if (runtime_.termination_ != Termination::None) {
      for (ThrowSite frame : runtime_.stopped_frames()) tracer.visit(frame.code);
    }
    for (Service* service : runtime_.services_) {
      if (service != nullptr) service->trace_roots(tracer);
    }
  }

  void drop_dead_roots(Tracer& tracer) override {
    if (!tracer.is_marked(runtime_.last_thrown_.as_cell())) runtime_.last_thrown_ = {};
    for (Service* service : runtime_.services_) {
      if (service != nullptr) service->drop_dead_roots(tracer);
    }
  }

  bool trace_for_destructors(Tracer& tracer) override {
    return std::ranges::any_of(runtime_.services_, [&](Service* service) {
      return service != nullptr && service->trace_for_destructors(tracer);
    });
  }

  bool drop_more_dead_roots(Tracer& tracer) override {
    return std::ranges::any_of(runtime_.services_, [&](Service* service) {
      return service != nullptr && service->drop_more_dead_roots(tracer);
    });
  }

  void on_collection(const hunch::Collection& collection) override {
    notify(runtime_.observer, &Observer::on_collection, collection);
  }

  bool try_trace_concurrently(Cell* cell, Tracer& tracer) override {
    // A long one may have to tell `RopeReserve` that a full collection has reached it.
    if (!is<String>(cell) || as<String>(cell)->length() >= RopeReserve::shortest_covered)
      return false;
    as<String>(cell)->trace(tracer);
    return true;
  }

  void trace(Cell* cell, Tracer& tracer) override {
    switch (cell->kind()) {
      case CellKind::String:
        return as<String>(cell)->trace(tracer);
      case CellKind::Array:
        return as<Array>(cell)->trace(tracer);
      case CellKind::Shape:
        return as<Shape>(cell)->trace(tracer);
      default:
        HUNCH_ASSERT(is<DataView>(cell) || is<TypedArray>(cell));
        return static_cast<BufferView*>(cell)->trace(tracer);
    }
  }

  void drop_dead_references(Cell* cell, Tracer& tracer) override {
    as<Shape>(cell)->drop_dead_references(tracer);
  }

 private:
  Runtime& runtime_;
};

Runtime* Runtime::create(const Options& options) {
  void* region = Heap::reserve_region();
  return region != nullptr ? new (region) Runtime(options) : nullptr;
}

void Runtime::destroy(Runtime* runtime) {
  HUNCH_CHECK(runtime->entry_depth_ == 0);
  runtime->~Runtime();
  Heap::release_region(runtime);
}

Runtime::Runtime(const Options& options)
    : options_(new Options(options)), client_(new Client(*this)) {
  limits().set_memory_limit(std::min(options.memory_limit, heap.capacity()));
  heap.set_client(client_);
  create_primitives();
  if (options.collect_in_background) heap.allow_helper_thread();
  if (options.stress_gc) heap.set_stress(Heap::Stress::Mixed);
  if (options.stress_slices) heap.set_stress(Heap::Stress::Slices);
}

// The threads stop first. Cells may need services, and both may own machine code.
Runtime::~Runtime() {
  delete watchdog_;
  delete std::exchange(optimizer, nullptr);
  heap.destroy_cells();
  for (Service*& service : services_) delete std::exchange(service, nullptr);
  delete executable_memory_;
  delete client_;
  delete options_;
}

void Runtime::create_primitives() {
  string_shape = Shape::for_primitive(*this, CellKind::String);
  symbol_shape = Shape::for_primitive(*this, CellKind::Symbol);
  bigint_shape = Shape::for_primitive(*this, CellKind::BigInt);
  number_shape = Shape::for_primitive(*this, CellKind::Internal);
  boolean_shape = Shape::for_primitive(*this, CellKind::Internal);
#define HUNCH_ROW(member, text) names.member = PropertyKey::from_ascii(*this, text);
  HUNCH_NAMES(HUNCH_ROW)
#undef HUNCH_ROW
#define HUNCH_ROW(member, text) \
  symbols.member = Symbol::create(*this, String::create(*this, std::string_view("Symbol." text)));
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_ROW)
#undef HUNCH_ROW
}

ExecutableMemory& Runtime::executable_memory() {
  if (executable_memory_ == nullptr) executable_memory_ = new ExecutableMemory(limits());
  return *executable_memory_;
}

Watchdog& Runtime::watchdog() {
  if (watchdog_ == nullptr) watchdog_ = new Watchdog(limits());
  return *watchdog_;
}

Service& Runtime::add_service(ServiceId id, Service* service) {
  HUNCH_ASSERT(services_[static_cast<size_t>(id)] == nullptr);
  services_[static_cast<size_t>(id)] = service;
  return *service;
}

Exception Runtime::throw_value(Value exception) {
  if (termination_ != Termination::None) return {};
  exception_ = exception;
  if (exception == last_thrown_) {
    if (exception.is_object()) return {};
    // A built-in only passes on what it has caught.
    std::optional<StackFrame> frame = newest_frame(*this);
    if (frame && frame->code->is_builtin() && throw_site_.code != nullptr) return {};
  }
  last_thrown_ = exception;
  throw_site_ = {};
  for_each_frame(*this, [this](StackFrame frame) {
    if (frame.code->is_builtin()) return true;
    throw_site_ = {frame.code, frame.offset};
    return false;
  });
  return {};
}

Result<Value> Runtime::catch_exception() {
  if (termination_ != Termination::None) return Exception{};
  HUNCH_ASSERT(!exception_.is_hole());
  return std::exchange(exception_, Value::hole());
}

Exception Runtime::terminate(Termination reason) {
  if (termination_ == Termination::None) {
    stopped_count_ = 0;
    for_each_frame(*this, [this](StackFrame frame) {
      if (!frame.code->is_builtin()) stopped_frames_[stopped_count_++] = {frame.code, frame.offset};
      return stopped_count_ < std::size(stopped_frames_);
    });
  }
  // Closing a realm stops less than the other reasons do, so they take its place.
  if (termination_ == Termination::None || termination_ == Termination::Closed) {
    termination_ = reason;
  }
  // A time limit has a flag of its own, so that ending it loses no other interrupt.
  if (reason != Termination::Closed) {
    limits().interrupt(reason == Termination::TimeLimit ? Interrupt::TimeLimit
                                                        : Interrupt::Terminate);
  }
  exception_ = Value::hole();
  return {};
}

Exception Runtime::throw_out_of_memory() {
  TRY(poll_for_stop());
  return terminate(Termination::MemoryLimit);
}

Result<void> Runtime::prepare_to_parse(size_t length) {
  // The text, and two more copies of a literal that fills it. No check comes between those.
  TRY(require_room(3 * length * sizeof(char16_t)));
  constexpr size_t most_bytes_per_character = 128;
  heap.shed_idle_memory(length * most_bytes_per_character);
  return {};
}

Exception Runtime::throw_stack_overflow() {
  return throw_error(*this, ErrorType::Range, "Maximum call stack size exceeded");
}

Result<void> Runtime::handle_interrupts() {
  limits().serve_poll();
  uint32_t pending = limits().take_interrupts();
  auto is_pending = [&](Interrupt interrupt) {
    return (pending & static_cast<uint32_t>(interrupt)) != 0;
  };
  notify(observer, &Observer::on_interrupt);
  if (is_pending(Interrupt::CodeReady) && optimizer != nullptr) optimizer->install_finished_code();
  if (is_pending(Interrupt::Terminate)) return terminate(Termination::Interrupted);
  if (is_pending(Interrupt::TimeLimit)) return terminate(Termination::TimeLimit);
  if (is_pending(Interrupt::HeapFull)) return terminate(Termination::MemoryLimit);
  // With less room than this, a script would do little but collect.
  if (is_pending(Interrupt::MemoryLimit) && !heap.make_room_for(limits().memory_limit() / 64)) {
    return throw_out_of_memory();
  }
  if (is_pending(Interrupt::SparseTables)) return EphemeronTable::shrink_sparse_ones(*this);
  return {};
}

void Runtime::set_bounds(const void* frame) {
  // Setting the limit takes a memory fence, which a host that calls in a loop can be spared.
  if (!has_bounds_for(frame)) {
    // A profiler follows the runtime to another thread at the first poll there.
    if (observer != nullptr && platform::known_thread_stack.low != last_thread_stack_)
      limits().interrupt(Interrupt::CodeReady);
    platform::StackBounds thread = platform::thread_stack();
    StackPlan plan = plan_stack(reinterpret_cast<uintptr_t>(frame), options().stack_size, thread);
    limits().set_stack_limit(plan.limit);
    stack_end_ = reinterpret_cast<const void*>(plan.end);
    if (thread.low != last_thread_stack_ || thread.size() == 0) platform::receive_instructions();
    last_entry_frame_ = frame;
    last_thread_stack_ = thread.low;
  }
  if (watchdog_ != nullptr) watchdog_->begin_call();
}

void Runtime::clean_up_after_call() {
  if (watchdog_ != nullptr) watchdog_->end_call();
  Termination reason = std::exchange(termination_, Termination::None);
  if (reason != Termination::None) {
    if (reason != Termination::Closed) {
      limits().clear_interrupt(Interrupt::Terminate);
      limits().clear_interrupt(Interrupt::TimeLimit);
      limits().clear_interrupt(Interrupt::HeapFull);
    }
    const Realm* stopped = outermost_realm();
    if (JobQueue* jobs = stopped ? JobQueue::find(stopped) : nullptr) jobs->discard_all();
    service<Turns>().end_turn();
  }
  // With no stack to scan, this is exact. Within a later call, one stale word could keep all that
  // the script had hoarded, and so get an innocent one stopped.
  if (reason == Termination::MemoryLimit) {
    service<RopeReserve>().forget_misfit();
    heap.collect(Heap::Collection::Full);
  }
  // The next call's frames would lie over this one's, and keep its garbage in their unused slots.
  if (std::exchange(heap.fears_stale_words, false)) {
    for (Service* service : services_) {
      if (service != nullptr) service->clear_dead_words();
    }
    clear_dead_stack(limits().stack_limit());
  }
}

}  // namespace hunch::internal
