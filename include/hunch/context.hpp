// A context: one global object, with the standard library and nothing else.
#pragma once

#include <chrono>
#include <concepts>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "hunch/detail/holders.hpp"
#include "hunch/detail/type_key.hpp"
#include "hunch/value.hpp"

namespace hunch {

namespace detail {
class Binding;

// Where the values are in an object that a context holds.
struct Attachment {
  template <typename T>
  static Attachment of(const T* object);

  std::span<const std::byte> members;
  void (*trace)(const void* object, Tracer& tracer) = nullptr;
};
}  // namespace detail
class Call;
class Error;
class ModuleLoader;
class Runtime;

// An `Error` that it throws reaches the script as the value that the error holds. Any other C++
// exception becomes a script's `Error`.
using HostFunction = std::function<Value(const Call&)>;

enum class LogLevel { Debug, Log, Info, Warn, Error };

// A copy refers to the same context. It may outlive its runtime, as a `Value` may.
//
// A context is freed once the host holds none of its values, and no other context does. Those that
// its own host functions captured by value do not count.
class HUNCH_EXPORT Context {
 public:
  explicit Context(Runtime& runtime);

  // Ends it, whatever still refers to it: stops its running script, drops its jobs, and lets go of
  // its host functions and bound objects as soon as no call is in progress. Using it or one of its
  // values is then an `Error`. Closing it again does nothing.
  void close() const;
  bool is_closed() const;

  // Runs UTF-8 text as a classic script. Errors and stack traces show the name.
  Value eval(Text source, Text name = "<eval>") const;
  // A function with these parameters, whose body is the whole text.
  Value compile_function(Text body, std::span<const std::string_view> parameters,
                         Text name = "<eval>") const;
  // From now on, `eval` and `Function` throw an EvalError. The host can still run any text.
  void forbid_eval() const;
  // Runs the action as one call with a time limit of its own, within any that holds already. In a
  // host function, the calling script goes on after this one has thrown. The action's jobs run
  // within the limit, unless `runs_jobs` is off.
  void with_time_limit(std::chrono::nanoseconds limit, const std::function<void()>& action) const;

  // The host's own data, one object of each type, which lasts until the context ends. If nothing
  // else holds it, its values do not keep the context alive. It reports those that are not its
  // direct members in a function `void trace(Tracer&) const`.
  template <typename T>
  void set_data(std::shared_ptr<T> data) const {
    static_assert(!detail::hides_values<T>(),
                  "The data has values in a container, a pointer or a std::function, which would "
                  "keep the context alive. Report them in `void trace(hunch::Tracer&) const`");
    auto attachment = detail::Attachment::of(data.get());
    attach(&detail::type_key<T>, std::move(data), attachment);
  }
  // Null if there is none.
  template <typename T>
  std::shared_ptr<T> data() const {
    return std::static_pointer_cast<T>(attached(&detail::type_key<T>));
  }

  // Without a loader, scripts can import only what `eval_module` ran and the engine's own modules.
  // The context holds it as it does its data.
  template <typename Loader>
  void set_module_loader(std::shared_ptr<Loader> loader) const {
    auto attachment = detail::Attachment::of(loader.get());
    attach_loader(std::move(loader), attachment);
  }
  void set_module_loader(std::shared_ptr<ModuleLoader> loader) const {
    attach_loader(std::move(loader), {});
  }
  // Lets scripts import `hunch:jit`, which tells them what the compiler does with their functions.
  void allow_jit_module() const;
  // Runs text as a module, which others can then import by this name. Returns a promise for its
  // namespace; an error before it has to wait, for a top-level `await` or the loader, is thrown.
  Value eval_module(Text source, Text name = "<module>") const;
  // As `import()` in a script named `referrer`: returns a promise for the namespace.
  Value import_module(Text specifier, Text referrer = {}) const;
  // Returns the namespace itself, and throws if a top-level `await` or the loader holds it up.
  Value require_module(Text specifier, Text referrer = {}) const;
  // The next import of this name loads it afresh, even if it threw. Returns whether it was loaded.
  bool forget_module(Text name) const;

  // A job belongs to the context in which the host's outermost call began.
  void enqueue_job(const Value& function) const;
  // Runs jobs until none is left. It throws what a job throws.
  void run_jobs() const;
  // The promises that were rejected since the last call, and still have no handler.
  // Only the first thousand or so are kept.
  std::vector<Value> take_unhandled_rejections() const;
  // Instead, has each of them reported once the jobs have run. If the handler throws, the call that
  // ran the jobs throws the first such exception, after the rest are reported.
  void on_unhandled_rejection(std::function<void(const Error&)> handler) const;
  // An object, or undefined, that follows asynchronous work: a job runs with the one that was set
  // at its `then`, `await` or `enqueue_job`.
  Value async_value() const;
  void set_async_value(const Value& value) const;

  // Gives scripts a `console`, which they otherwise lack. Each call is one text, with no newline at
  // its end.
  void set_console(std::function<void(LogLevel, std::string_view)> write) const;

  Value global() const { return global_; }
  // A global variable, which may be one that a script declared with `let`, `const` or `class`.
  Value get(Text name) const;
  template <typename T>
  void set(Text name, T&& value) const {
    set_variable(name, make(std::forward<T>(value), name));
  }

  // From any type that has a `Converter`, or a lambda whose parameters and result have.
  template <typename T>
  Value make(T&& value, Text function_name = {}) const;
  Value make_string(Text text) const;
  // A string that is quick to use as the key of a property.
  Value make_key(Text text) const;
  Value make_symbol(Text description) const;
  template <std::integral T>
  Value make_bigint(T number) const {
    return make_bigint(static_cast<uint64_t>(number), std::is_signed_v<T>);
  }
  Value parse_json(Text text) const;
  Value make_object() const;
  Value make_array(std::span<const Value> items) const;
  Value make_array_buffer(std::span<const uint8_t> bytes) const;
  // Without a copy. The buffer keeps `owner` for as long as it uses the bytes, which must be
  // aligned to eight, and which count against the memory limit.
  Value make_array_buffer(std::span<uint8_t> bytes, std::shared_ptr<const void> owner) const;
  // A copy of contiguous numbers: floats make a Float32Array, and so on.
  template <typename Numbers>
  Value make_typed_array(const Numbers& numbers) const;
  // The type names a standard error, such as "TypeError".
  Value make_error(Text type, Text message) const;
  Value make_function(Text name, uint32_t length, HostFunction function) const;

  // These return the error that the others throw.
  Result<Value> try_eval(Text source, Text name = "<eval>") const;
  Result<Value> try_eval_module(Text source, Text name = "<module>") const;
  Result<Value> try_make_string(Text text) const;
  Result<void> try_run_jobs() const;

 private:
  friend struct internal::ApiAccess;
  friend class Tracer;
  // It makes the global in place, which spares a copy.
  template <typename MakeGlobal>
  Context(std::in_place_t, MakeGlobal make_global) : global_(make_global()) {}
  void attach(const detail::TypeKey* type, std::shared_ptr<void> data,
              const detail::Attachment& attachment) const;
  void attach_loader(std::shared_ptr<ModuleLoader> loader,
                     const detail::Attachment& attachment) const;
  std::shared_ptr<void> attached(const detail::TypeKey* type) const;
  Value make_typed_array(std::span<const std::byte> bytes, std::string_view class_name) const;
  void set_variable(Text name, const Value& value) const;
  Value make_bigint(uint64_t bits, bool is_signed) const;

  Value global_;
};

// A call of a host function. It lasts until that returns.
class HUNCH_EXPORT Call {
 public:
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  size_t size() const;
  // Undefined past the last argument.
  Value operator[](size_t index) const;
  Value this_value() const;
  Context context() const;

 private:
  friend class detail::Binding;
  explicit Call(const void* call) : call_(call) {}

  const void* call_;
};

}  // namespace hunch
