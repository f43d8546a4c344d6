// The bridge between the public classes and the engine's.
#pragma once

#include "hunch/hunch.hpp"
#include "runtime/functions/call.h"
#include "runtime/jobs.h"
#include "runtime/realm.h"
#include "runtime/stack_trace.h"

namespace hunch::internal {

class ApiState;

[[noreturn, gnu::noinline]] void throw_misuse(const char* message);

// The friend of the public classes.
struct ApiAccess {
  // What a value that referred to a cell holds once that is gone.
  static constexpr uint64_t expired_bits = Value::hole_bits;

  static Runtime& engine_of(const hunch::Runtime& runtime) {
    return *static_cast<Runtime*>(runtime.engine_);
  }

  static hunch::Value wrap(Realm* realm, Value value);
  // The same, where the young ring is at hand.
  static hunch::Value wrap(const hunch::Value& ring, Realm* realm, Value value) {
    return {value.bits(), realm, &ring};
  }
  // Throws if the value needs a runtime that is gone, or a context that is closed.
  static Value unwrap(const hunch::Value& value);
  // Also throws if it belongs to another runtime.
  static Value unwrap(Runtime& runtime, const hunch::Value& value);
  // Throws if there is none.
  static Realm* realm_of(const hunch::Value& value);
  static Realm* realm_of(const hunch::Context& context) { return realm_of(context.global_); }
  static hunch::Context context_of(Realm* realm) {
    return hunch::Context(std::in_place, [&] { return wrap(realm, realm->global()); });
  }

  // Takes the value out of its ring, if it is in one, and puts it in that of `head`.
  static void move_to_ring(const hunch::Value& value, const hunch::Value& head);
  static void expire(const hunch::Value& value);
  static const Cell* capturer_of(const hunch::Value& value) {
    return static_cast<const Cell*>(value.owner_);
  }
  static void set_capturer(const hunch::Value& value, const Cell* cell) { value.owner_ = cell; }
  static void forget_capturer(const hunch::Value& value) { value.owner_ = nullptr; }
  // Null for a value that has none, or has expired.
  static Realm* realm_if_any(const hunch::Value& value) {
    return static_cast<Realm*>(const_cast<void*>(value.realm_));
  }
  static Value bits_of(const hunch::Value& value) { return Value::from_bits(value.bits_); }
  static const hunch::Value* next_in_ring(const hunch::Value& value) { return value.next_; }

  static void start_ring(hunch::Value& head) { head.previous_ = head.next_ = &head; }
  static void merge_rings(hunch::Value& from, hunch::Value& into);

  static hunch::Value& self_of(hunch::Overridable& object) { return object.self_; }
  // For a new object that may be part of a `detail::ReadOnlyCopy`. Returns it.
  static hunch::Value note_copy(const hunch::Value& value);

  // Takes the pending exception or termination.
  static hunch::Error take_error(Runtime& runtime);
  static void mark_module_syntax(hunch::Error& error);
  // Unlike `Error::value`, this leaves the error fit for other threads. Do not copy it.
  static const hunch::Value& thrown_by(const hunch::Error& error) { return *error.value_; }
};

inline Value ApiAccess::unwrap(const hunch::Value& value) {
  if (value.bits_ == expired_bits) {
    throw_misuse("The value has outlived its runtime, its context or its owner");
  }
  Value result = Value::from_bits(value.bits_);
  if (result.is_cell() && realm_if_any(value)->is_closed()) throw_misuse("The context is closed");
  return result;
}

inline Value ApiAccess::unwrap(Runtime& runtime, const hunch::Value& value) {
  Value result = unwrap(value);
  if (result.is_cell() && &Runtime::of(result.as_cell()) != &runtime) {
    throw_misuse("The value belongs to another runtime");
  }
  return result;
}

inline Realm* ApiAccess::realm_of(const hunch::Value& value) {
  unwrap(value);
  if (value.realm_ == nullptr) throw_misuse("The value belongs to no context");
  if (realm_if_any(value)->is_closed()) throw_misuse("The context is closed");
  return realm_if_any(value);
}

// Also for the keys of one type in a program and in its plug-in.
bool are_same(const detail::TypeKey* first, const detail::TypeKey* second);
hunch::Position position_of(SourcePoint point);
std::shared_ptr<const syntax::Source> make_source(std::string_view name, std::string_view utf8);
void install_module_host(Runtime& runtime, Realm* realm);
// While a script is being stopped because its context was closed: whether any of it is left to
// stop. A function of a context that was closed earlier may run.
bool is_running_closed_context(Runtime& runtime);
// Ends such a stop if none is left, so that other contexts go on. Returns whether it did.
bool end_stop_for_closing(Runtime& runtime);

// Runs jobs with the action, and resumes it after a job that was stopped because a context was
// closed. If that is the context whose jobs the host asked for, the host is told.
template <typename RunJobs>
Result<void> run_past_closings(Runtime& runtime, RunJobs run_jobs) {
  while (run_jobs().threw()) {
    if (runtime.realm().is_closed() || !end_stop_for_closing(runtime)) return Exception{};
  }
  return {};
}

// What a script catches when the host throws this.
Value value_of_error(Runtime& runtime, const hunch::Error& error);
// Runs all its jobs, and then tells the host of unhandled rejections.
Result<void> run_queue(Runtime& runtime, JobQueue& jobs);
// Turns the C++ exception that is being handled into a script's. A message of the interface's own
// gains the suffix.
Exception throw_into_script(Runtime& runtime, std::string_view suffix = {});
// Null unless the object stands for a C++ exception.
std::exception_ptr host_exception_of(Runtime& runtime, Object* error);

// Runs code of the host's from inside the engine. The body returns a `Result`.
template <typename Body>
auto call_out(Runtime& runtime, Body body) -> decltype(body()) {
  runtime.cancellation.engage();
  try {
    auto result = body();
    // The host cannot swallow a termination.
    if (runtime.termination() != Termination::None) return Exception{};
    return result;
  } catch (...) {
    return throw_into_script(runtime);
  }
}

// Throws if a call is suspended on another stack than that of the frame.
inline Runtime& check_same_stack(Runtime& runtime, const void* frame = __builtin_dwarf_cfa()) {
  if (HUNCH_UNLIKELY(runtime.is_on_other_stack(frame))) {
    throw_misuse("The runtime is in a call on another thread or fiber, or is being polled");
  }
  return runtime;
}

// A copy of a string up to this length is not held against the memory limit.
inline constexpr uint32_t longest_unchecked_string = 64 << 10;

// Null unless it is a string that can be copied without a call into the runtime.
inline String* as_short_flat_string(Value value) {
  auto* text = value.as_if<String>();
  bool is_easy = text != nullptr && !text->is_rope() && text->length() <= longest_unchecked_string;
  return is_easy ? text : nullptr;
}

// One call from the host into the engine. It must be a local variable, as `Runtime::Entry` must.
class HostEntry {
 public:
  // The inline members are in api_state.h.
  inline explicit HostEntry(Realm* realm, const void* frame = __builtin_dwarf_cfa());
  HostEntry(const HostEntry&) = delete;
  inline ~HostEntry();

  // Turns a script's exception into a C++ one.
  template <typename T>
  T check(Result<T> result) {
    if (result.threw()) throw ApiAccess::take_error(runtime);
    return result.value();
  }
  inline hunch::Value wrap(Result<Value> result);
  // For the result of running a script: the outermost entry goes on to run the jobs.
  hunch::Value finish(Result<Value> result);
  Value unwrap(const hunch::Value& value) { return ApiAccess::unwrap(runtime, value); }
  String* make_string(std::string_view utf8);
  // Stops the script if the memory limit has no room for the text.
  std::shared_ptr<const syntax::Source> admit_source(std::string_view name, std::string_view utf8);
  std::string to_utf8(String* string);
  PropertyKey make_key(std::string_view utf8);

  Runtime& runtime;

 private:
  struct Exit {
    inline ~Exit();
    ApiState& state;
  };

  void disown_jobs_if_stopped(JobQueue& jobs);
  void release_discarded();

  Exit exit_;  // first, so that it ends after the engine's entry
  Runtime::Entry entry_;
  Realm* const realm_;
  JobQueue* host_queue_ = nullptr;  // of the outermost call, if this is one into another context
  const Realm* outer_guest_ = nullptr;
  // A destructor may make a call while the exception of a host function is on its way to a script.
  const Value outer_exception_;
};

}  // namespace hunch::internal
