// The table behind `CallRuntime`, and the functions that only throw.
#include "runtime/language/runtime_functions.h"

#include "runtime/errors.h"
#include "runtime/language/entries.h"

namespace hunch::internal {

namespace {

template <auto function>
Result<Value> entry_for(Runtime& runtime, const Value* arguments, uint32_t count) {
  return function(runtime, {arguments, count});
}

Exception raise(Runtime& runtime, ErrorType type, language::Arguments arguments) {
  std::string message = arguments[0].as_string()->to_utf8();
  if (arguments.size() > 1) {
    message.replace(message.find('%'), 1, arguments[1].as_string()->to_utf8());
  }
  return throw_error(runtime, type, message);
}

}  // namespace

RuntimeEntry entry_of(bytecode::RuntimeFunction function) {
#define HUNCH_ROW(name, function, effect) entry_for<language::function>,
  static constexpr RuntimeEntry entries[] = {HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)};
#undef HUNCH_ROW
  return entries[static_cast<size_t>(function)];
}

Result<Value> language::raise_type_error(Runtime& runtime, Arguments arguments) {
  return raise(runtime, ErrorType::Type, arguments);
}

Result<Value> language::raise_cannot_destructure(Runtime& runtime, Arguments arguments) {
  return throw_subject_is_not(runtime, arguments[0], "an object that can be destructured");
}

Result<Value> language::raise_reference_error(Runtime& runtime, Arguments arguments) {
  return raise(runtime, ErrorType::Reference, arguments);
}

}  // namespace hunch::internal
