// Error objects, and throwing them.
#pragma once

#include <fmt/core.h>

#include <memory>
#include <string>
#include <string_view>

#include "runtime/describe.h"
#include "runtime/objects/object.h"

namespace hunch::internal {

namespace syntax {
class Source;
}

enum class ErrorType : uint8_t { Error, Eval, Range, Reference, Syntax, Type, Uri };

// Records the frames when it is made; the text of `stack` is put together when it is first read.
class ErrorObject : public Object {
 public:
  static constexpr KindRange kinds = CellKind::Error;
  using Object::Object;

  // The message may be null. See `StackTrace::attach` for `skip_through`.
  static ErrorObject* create(Runtime& runtime, Object* prototype, String* message,
                             Object* skip_through = nullptr);
  static ErrorObject* create(Runtime& runtime, ErrorType type, std::string_view message);
};

// Error.captureStackTrace: gives the object a `stack`, as an error has. It is an accessor, as in
// V8.
Result<void> capture_stack_trace(Runtime& runtime, Object* object, Object* skip_through = nullptr);

// For a fault in source text, which remembers where it is. See runtime/stack_trace.h.
Exception throw_error_at(Runtime& runtime, ErrorType type, std::string_view message,
                         std::shared_ptr<const syntax::Source> source, uint32_t position);

// The message is UTF-8.
Exception throw_error(Runtime& runtime, ErrorType type, std::string_view message);
Exception throw_formatted(Runtime& runtime, ErrorType type, fmt::string_view format,
                          fmt::format_args arguments);

template <typename... Arguments>
Exception throw_type_error(Runtime& runtime, fmt::string_view format,
                           const Arguments&... arguments) {
  return throw_formatted(runtime, ErrorType::Type, format, fmt::make_format_args(arguments...));
}
template <typename... Arguments>
Exception throw_range_error(Runtime& runtime, fmt::string_view format,
                            const Arguments&... arguments) {
  return throw_formatted(runtime, ErrorType::Range, format, fmt::make_format_args(arguments...));
}
template <typename... Arguments>
Exception throw_reference_error(Runtime& runtime, fmt::string_view format,
                                const Arguments&... arguments) {
  return throw_formatted(runtime, ErrorType::Reference, format,
                         fmt::make_format_args(arguments...));
}
template <typename... Arguments>
Exception throw_syntax_error(Runtime& runtime, fmt::string_view format,
                             const Arguments&... arguments) {
  return throw_formatted(runtime, ErrorType::Syntax, format, fmt::make_format_args(arguments...));
}

// "12 is not a function". `expected` is "a function", "iterable" and so on.
Exception throw_is_not(Runtime& runtime, Value value, std::string_view expected);
// "user.save is not a function": for a value that is the subject of the running instruction, which
// a built-in's argument is not.
Exception throw_subject_is_not(Runtime& runtime, Value value, std::string_view expected);
// "Cannot read properties of null (reading 'x')", or the like if a pattern is reading it.
Exception throw_read_of_nullish(Runtime& runtime, Value base, PropertyKey key);

}  // namespace hunch::internal
