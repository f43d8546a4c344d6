// The runtime, which owns everything: the heap, the realms, the stacks and the caches. It runs on
// one thread at a time.
#pragma once

#include <memory>
#include <new>
#include <span>
#include <utility>

#include "heap/heap.h"
#include "platform/cancellation.h"
#include "platform/float_mode.h"
#include "platform/stack.h"
#include "runtime/result.h"
#include "runtime/values/names.h"

namespace hunch {
struct Options;
}

namespace hunch::internal {

class ExecutableMemory;
class FunctionCode;
class Observer;
class Optimizer;
class Realm;
class Shape;
class Watchdog;
struct Activation;
struct Call;

// Why a script is being stopped. While one is pending, no `catch` or `finally` runs, and every
// poll fails.
enum class Termination : uint8_t { None, Interrupted, TimeLimit, MemoryLimit, Closed };

// State that one part of the engine keeps per runtime, such as a cache. See `Runtime::service`.
class Service : public RootSet {
 public:
  virtual ~Service() = default;
  void trace_roots(Tracer& tracer) override {}
  // For one that is scanned conservatively. No script is running.
  virtual void clear_dead_words() {}
};

enum class ServiceId : uint8_t {
  Atoms,
  SymbolRegistry,
  NumberStrings,
  RopeReserve,
  StackTraces,
  Shapes,
  CopiedShapes,
  MethodTables,
  ThinElements,
  SparseTables,
  MegamorphicCache,
  InterpreterStack,
  CodeMap,
  CodeCache,
  FunctionTexts,
  RegExpCache,
  JsonLayouts,
  Turns,
  Waiters,
  Dates,
  Locale,
  LocaleFormats,
  CycleDetection,
  Api,
  Count,
};

// It sits at the start of the heap's region, so its address is also the base of every `CellRef`.
// Generated code keeps that address in a register, and reads the public members through it.
class Runtime {
 public:
  // Null if the system has no address space to give.
  static Runtime* create(const Options& options);
  static void destroy(Runtime* runtime);
  static Runtime& of(const Cell* cell) { return *reinterpret_cast<Runtime*>(heap_base_of(cell)); }

  Limits& limits() { return heap.limits(); }
  const Options& options() const { return *options_; }
  ExecutableMemory& executable_memory();
  Watchdog& watchdog();

  // Made on first use, as `T(runtime)`. `T::id` says which it is.
  template <typename T>
  T& service() {
    T* service = find_service<T>();
    return HUNCH_LIKELY(service != nullptr) ? *service : make_service<T>();
  }
  // Null until then.
  template <typename T>
  T* find_service() const {
    return static_cast<T*>(services_[static_cast<size_t>(T::id)]);
  }

  // Notes where the exception was thrown, for the report if nothing catches it.
  Exception throw_value(Value exception);
  // The last exception's instruction. An object that is thrown again keeps its first, so that a
  // `finally` does not hide it. The code is null if no script was running.
  struct ThrowSite {
    FunctionCode* code = nullptr;
    uint32_t offset = 0;
  };
  ThrowSite throw_site() const { return throw_site_; }
  // The hole for none.
  Value pending_exception() const { return exception_; }
  // Takes the pending exception, to handle it. A termination is passed on instead.
  Result<Value> catch_exception();
  Exception terminate(Termination reason);
  Termination termination() const { return termination_; }
  // The newest calls of the script that is being stopped.
  std::span<const ThrowSite> stopped_frames() const { return {stopped_frames_, stopped_count_}; }
  // For one that concerns only an inner call, such as one into a realm that was closed, or one with
  // a time limit of its own. The calls outside it go on.
  void end_termination() { termination_ = Termination::None; }
  // A large allocation also fails once the script must stop. This then gives that reason instead.
  Exception throw_out_of_memory();
  // Comes before scratch memory of a size that a script chooses. May collect.
  Result<void> require_room(size_t bytes) {
    if (HUNCH_UNLIKELY(!heap.make_room_for(bytes))) return throw_out_of_memory();
    return {};
  }
  // Comes before a text of so many characters is copied and parsed, as a script or a pattern.
  Result<void> prepare_to_parse(size_t length);
  Exception throw_stack_overflow();

  // For loops that a script can make long.
  Result<void> poll() {
    return HUNCH_UNLIKELY(limits().is_interrupted()) ? handle_interrupts() : Result<void>();
  }
  // A poll that either fails or does nothing, so it is safe while a cell is half filled.
  Result<void> poll_for_stop() {
    limits().serve_poll();
    return HUNCH_UNLIKELY(limits().must_stop()) ? handle_interrupts() : Result<void>();
  }
  // For recursion in C++.
  [[gnu::always_inline]] Result<void> check_stack() {
    if (HUNCH_UNLIKELY(limits().is_stack_exhausted())) return throw_stack_overflow();
    return {};
  }

  // Surrounds every call from the host into the engine. It sets the host's floating-point mode
  // aside. The outermost also finds the stack's bounds, is timed, and clears a termination when it
  // ends. The realm may be null, to keep the current one.
  class Entry {
   public:
    // It must be a local variable: the collector scans the stack up to the frame that declares it.
    Entry(Runtime& runtime, Realm* realm, const void* frame = __builtin_dwarf_cfa())
        : runtime_(runtime), outer_realm_(runtime.current_realm) {
      if (realm != nullptr) runtime.current_realm = realm;
      if (runtime.entry_depth_++ != 0) return;
      runtime.outermost_realm_ = realm;
      runtime.heap.set_stack_base(frame);
      if (!runtime.has_bounds_for(frame) || runtime.watchdog_ != nullptr) runtime.set_bounds(frame);
    }
    Entry(const Entry&) = delete;
    ~Entry() {
      runtime_.current_realm = outer_realm_;
      if (--runtime_.entry_depth_ != 0) return;
      runtime_.heap.set_stack_base(nullptr);
      runtime_.exception_ = Value::hole();
      runtime_.last_thrown_ = {};
      runtime_.throw_site_ = {};
      if (runtime_.watchdog_ != nullptr || runtime_.termination_ != Termination::None ||
          runtime_.heap.fears_stale_words) {
        runtime_.clean_up_after_call();
      }
      runtime_.cancellation.release();
    }

   private:
    Runtime& runtime_;
    CellRef<Realm> outer_realm_;
    platform::StandardFloatMode float_mode_;
  };
  // True if a call is suspended on one stack, and the frame is on another. The engine cannot be
  // entered from there: the collector would not find the values of both.
  bool is_on_other_stack(const void* frame = __builtin_dwarf_cfa()) const {
    return entry_depth_ != 0 && (frame > last_entry_frame_ || frame < stack_end_);
  }
  // Runs code of the host's at a point where the engine cannot be entered. Every frame is then
  // taken to be on another stack.
  template <typename Action>
  auto with_entries_refused(Action action) {
    const void* frame = std::exchange(last_entry_frame_, nullptr);
    auto result = action();
    last_entry_frame_ = frame;
    return result;
  }

  Heap heap;
  // These two are too wide for an instruction to hold. Unboxing what is no double gives bits from
  // the second on.
  uint64_t not_cell_mask = Value::not_cell_mask;
  uint64_t end_of_doubles = 2 * Value::number_tag;
  CellRef<Realm> current_realm;
  // Where compiled code last called out: the address above its return address.
  void* exit_stack_pointer = nullptr;
  Activation* activation = nullptr;  // the newest

  // Zero until some prototype has elements or is exotic. From then on, it changes whenever an
  // object may have come to inherit from such a one.
  uint32_t elements_epoch = 0;
  static constexpr uint32_t last_elements_epoch = UINT32_MAX;
  void start_elements_epoch() { elements_epoch += elements_epoch != last_elements_epoch; }
  Names names;
  WellKnownSymbols symbols;
  // Primitives have shapes so that one kind of cache serves them too. These have no prototype;
  // lookup takes it from the realm.
  Shape* string_shape = nullptr;
  Shape* symbol_shape = nullptr;
  Shape* bigint_shape = nullptr;
  Shape* number_shape = nullptr;
  Shape* boolean_shape = nullptr;
  String* latin1_strings[256] = {};  // null until `String::from_code_unit` makes one

  // The tiers, which are layers above this one.
  Result<Value> (*script_entry)(Runtime&, const Call&) = nullptr;  // of every `Function`
  Optimizer* optimizer = nullptr;  // owned; null when only interpreting
  Observer* observer = nullptr;
  // Engage it before running code of the host's. It lasts until the outermost entry ends, and is
  // too slow for every entry to engage.
  platform::CancellationHold cancellation;

  Realm& realm() const { return *current_realm.get_or_zeros(this); }
  // The realm in which the host's outermost call began.
  Realm* outermost_realm() const {
    return (outermost_realm_ ? outermost_realm_ : current_realm).get(this);
  }
  uint32_t entry_depth() const { return entry_depth_; }

 private:
  class Client;

  explicit Runtime(const Options& options);
  ~Runtime();
  void create_primitives();
  Result<void> handle_interrupts();
  bool has_bounds_for(const void* frame) const {
    return frame == last_entry_frame_ && platform::known_thread_stack.low == last_thread_stack_;
  }
  void set_bounds(const void* frame);
  void clean_up_after_call();
  template <typename T>
  [[gnu::noinline, gnu::cold]] T& make_service() {
    return static_cast<T&>(add_service(T::id, new T(*this)));
  }
  Service& add_service(ServiceId id, Service* service);

  const Options* options_;
  Client* client_;
  ExecutableMemory* executable_memory_ = nullptr;
  Watchdog* watchdog_ = nullptr;
  Termination termination_ = Termination::None;
  uint32_t entry_depth_ = 0;
  CellRef<Realm> outermost_realm_;          // stale between calls
  const void* last_entry_frame_ = nullptr;  // that the stack limit was set for
  uintptr_t last_thread_stack_ = 0;         // a thread's stack may lie where a larger one did
  const void* stack_end_ = nullptr;         // the lowest address known to be on that frame's stack
  Value exception_ = Value::hole();
  Value last_thrown_;  // held weakly
  ThrowSite throw_site_;
  Service* services_[static_cast<size_t>(ServiceId::Count)] = {};
  ThrowSite stopped_frames_[10];
  size_t stopped_count_ = 0;
};

// Makes a cell that takes `bytes`, which may be more than its class. May collect, but not while the
// constructor runs: compute the arguments first, and allocate nothing in it.
template <typename T, typename... Arguments>
[[gnu::always_inline]] inline T* make_sized(Runtime& runtime, size_t bytes,
                                            Arguments&&... arguments) {
  T* cell = new (runtime.heap.allocate(bytes)) T(std::forward<Arguments>(arguments)...);
  if constexpr (std::is_base_of_v<ManagedCell, T>) {
    cell->managed_class = &managed_class_of<T>;
    if constexpr (!std::is_trivially_destructible_v<T>) runtime.heap.add_destructible(cell);
  } else {
    static_assert(std::is_trivially_destructible_v<T>);
  }
  return cell;
}
template <typename T, typename... Arguments>
T* make(Runtime& runtime, Arguments&&... arguments) {
  return make_sized<T>(runtime, sizeof(T), std::forward<Arguments>(arguments)...);
}

}  // namespace hunch::internal
