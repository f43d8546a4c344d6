// A context: one global object, with the standard library and nothing else.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "hunch/value.hpp"

namespace hunch {

class Call;
class Error;
class ModuleLoader;
class Runtime;

// An `Error` that it throws reaches the script as the value that the error holds. Any other C++
// exception becomes a script's `Error`.
using HostFunction = std::function<Value(const Call&)>;

enum class LogLevel { Debug, Log, Info, Warn, Error };

// A copy refers to the same context. It may outlive its runtime, as a `Value` may.
class HUNCH_EXPORT Context {
 public:
  explicit Context(Runtime& runtime);

  // Runs UTF-8 text as a classic script. Errors and stack traces show the name.
  Value eval(std::string_view source, std::string_view name = "<eval>") const;
  // A function with these parameters, whose body is the whole text.
  Value compile_function(std::string_view body, std::span<const std::string_view> parameters,
                         std::string_view name = "<eval>") const;

  // Without a loader, scripts can import only what `eval_module` ran and the engine's own modules.
  void set_module_loader(std::shared_ptr<ModuleLoader> loader) const;
  // Runs text as a module, which others can then import by this name. Returns a promise for its
  // namespace; an error before any top-level `await` is thrown instead.
  Value eval_module(std::string_view source, std::string_view name = "<module>") const;
  // As `import()` in a script named `referrer`: returns a promise for the namespace.
  Value import_module(std::string_view specifier, std::string_view referrer = {}) const;
  // Returns the namespace itself, and throws if a top-level `await` holds the module up.
  Value require_module(std::string_view specifier, std::string_view referrer = {}) const;

  // A job belongs to the context in which the host's outermost call began.
  void enqueue_job(const Value& function) const;
  // Runs jobs until none is left. It throws what a job throws.
  void run_jobs() const;
  // The promises that were rejected since the last call, and still have no handler.
  // Only the first thousand or so are kept.
  std::vector<Value> take_unhandled_rejections() const;
  // Instead, has each of them reported once the jobs have run.
  void on_unhandled_rejection(std::function<void(const Error&)> handler) const;
  // An object, or undefined, that follows asynchronous work: a job runs with the one that was set
  // at its `then`, `await` or `enqueue_job`.
  Value async_value() const;
  void set_async_value(const Value& value) const;

  // Gives scripts a `console`, which they otherwise lack. Each call is one text, with no newline at
  // its end.
  void set_console(std::function<void(LogLevel, std::string_view)> write) const;

  Value global() const { return global_; }
  Value get(std::string_view name) const { return global_.get(name); }
  template <typename T>
  void set(std::string_view name, T&& value) const {
    global_.set(name, std::forward<T>(value));
  }

  // From any type that has a `Converter`, or a lambda whose parameters and result have.
  template <typename T>
  Value make(T&& value, std::string_view function_name = {}) const;
  Value make_string(std::string_view text) const;
  Value make_object() const;
  Value make_array(std::span<const Value> items) const;
  Value make_array_buffer(std::span<const uint8_t> bytes) const;
  // Without a copy. The buffer keeps `owner` for as long as it uses the bytes, which must be
  // aligned to eight, and which count against the memory limit.
  Value make_array_buffer(std::span<uint8_t> bytes, std::shared_ptr<const void> owner) const;
  // The type names a standard error, such as "TypeError".
  Value make_error(std::string_view type, std::string_view message) const;
  Value make_function(std::string_view name, uint32_t length, HostFunction function) const;

  // These return the error that the others throw.
  Result<Value> try_eval(std::string_view source, std::string_view name = "<eval>") const;
  Result<Value> try_eval_module(std::string_view source, std::string_view name = "<module>") const;
  Result<Value> try_make_string(std::string_view text) const;
  Result<void> try_run_jobs() const;

 private:
  friend struct internal::ApiAccess;
  explicit Context(const Value& global) : global_(global) {}

  Value global_;
};

// A call of a host function. It lasts until that returns.
class HUNCH_EXPORT Call {
 public:
  size_t size() const;
  // Undefined past the last argument.
  Value operator[](size_t index) const;
  Value this_value() const;
  Context context() const;

 private:
  friend struct internal::ApiAccess;
  explicit Call(const void* call) : call_(call) {}

  const void* call_;
};

}  // namespace hunch
