// What the interface throws: a script's exception, or the reason why a script was stopped.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "hunch/observer.hpp"
#include "hunch/value.hpp"

namespace hunch {

// Unlike a `Value`, it may be copied, read and destroyed on any thread while its runtime is in use,
// as when a `std::future` carries it. That ends once its `value` has been asked for.
class HUNCH_EXPORT Error : public std::exception {
 public:
  // Scripts can catch only the first. The runtime is usable after any of them. Closing its context
  // interrupts a script too.
  enum class Kind { Exception, Interrupted, TimeLimit, MemoryLimit };

  // For a host function to throw. The type names a standard error, such as "TypeError".
  Error(std::string type, std::string message);
  // Describes a value that was thrown or is to be thrown. Runs no script.
  explicit Error(const Value& thrown);

  // Copies share all but the value, so that none can fail.
  Error(const Error& other) noexcept;
  Error& operator=(const Error& other) noexcept;
  ~Error() override;

  Kind kind() const;
  // Such as "TypeError". Empty if what was thrown is no object.
  const std::string& type() const;
  const std::string& message() const;
  // Where it was thrown or stopped, or for a syntax error, where the text is wrong.
  const Position& position() const;
  // Empty for a line of more than a million characters. A message so long is cut short.
  const std::string& source_line() const;
  // A line for each call, newest first: "    at f (a.js:3:7)".
  const std::string& stack() const;
  // For a syntax error from `Context::compile_function`: the text may well be a module.
  bool has_module_syntax() const;
  // What the script threw. It is for the runtime's thread alone.
  const std::optional<Value>& value() const;
  bool has_value() const { return value_.has_value(); }
  // If it began as a C++ exception of a host function, that exception.
  const std::exception_ptr& host_exception() const;

  // "TypeError: user.save is not a function"
  const char* what() const noexcept override;
  // All of the above for a person to read, with a caret under the source line, and the causes.
  std::string report() const;

 private:
  friend struct internal::ApiAccess;
  struct Details;
  Error();
  void hold(const Value& thrown);

  std::shared_ptr<Details> details_;
  std::optional<Value> value_;
};

}  // namespace hunch
