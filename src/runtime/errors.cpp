#include "runtime/errors.h"

#include "base/utf.h"
#include "runtime/chores.h"
#include "runtime/realm.h"
#include "runtime/stack_trace.h"
#include "syntax/source.h"

namespace hunch::internal {
namespace {

Intrinsic prototype_of(ErrorType type) {
  constexpr Intrinsic prototypes[] = {
      Intrinsic::ErrorPrototype,       Intrinsic::EvalErrorPrototype,
      Intrinsic::RangeErrorPrototype,  Intrinsic::ReferenceErrorPrototype,
      Intrinsic::SyntaxErrorPrototype, Intrinsic::TypeErrorPrototype,
      Intrinsic::UriErrorPrototype};
  return prototypes[static_cast<size_t>(type)];
}

// The text of the expression that the frame's instruction works on. Empty if it is unfit to quote.
std::string subject_of(std::optional<StackFrame> frame) {
  constexpr size_t longest_subject = 100;
  if (!frame || frame->code->is_builtin()) return {};
  bytecode::SourcePosition position = frame->code->bytecode()->position_of(frame->offset);
  std::u16string_view subject =
      frame->code->source().slice(position.subject_start, position.subject_end);
  if (subject.size() > longest_subject) return {};
  // A chain of calls is often written with each on a line of its own.
  std::u16string one_line;
  bool is_indentation = false;
  for (char16_t unit : subject) {
    is_indentation = syntax::is_line_terminator(unit) || (is_indentation && unit <= ' ');
    if (!is_indentation) one_line += unit;
  }
  return utf16_to_utf8(one_line);
}

// Only in a pattern does a property's name come before its object.
bool is_reading_for_pattern(StackFrame frame) {
  const bytecode::FunctionBytecode& function = *frame.code->bytecode();
  bytecode::SourcePosition position = function.position_of(frame.offset);
  return function.at(frame.offset).op() == bytecode::Op::GetNamed &&
         position.position < position.subject_start;
}

}  // namespace

ErrorObject* ErrorObject::create(Runtime& runtime, Object* prototype, String* message,
                                 Object* skip_through) {
  constexpr uint32_t inline_slots = 4;
  Shape* shape =
      Shape::root(runtime, prototype, CellKind::Error, sizeof(ErrorObject), inline_slots);
  auto* error = make_object<ErrorObject>(runtime, shape);
  StackTrace::attach(runtime, error, skip_through);
  if (message != nullptr) error->define_directly(runtime.names.message, message, MethodAttributes);
  return error;
}

ErrorObject* ErrorObject::create(Runtime& runtime, ErrorType type, std::string_view message) {
  return create(runtime, intrinsic(runtime, prototype_of(type)),
                String::from_utf8(runtime, message));
}

Result<void> capture_stack_trace(Runtime& runtime, Object* object, Object* skip_through) {
  // The ordinary way first, which throws if the object cannot take the property.
  TRY(object->define_own_property(runtime, runtime.names.stack,
                                  PropertyDescriptor::data({}, MethodAttributes),
                                  OnRefusal::Throw));
  if (exotic_kinds.contains(object->kind())) return {};
  StackTrace::attach(runtime, object, skip_through);
  return {};
}

Exception throw_error(Runtime& runtime, ErrorType type, std::string_view message) {
  return runtime.throw_value(ErrorObject::create(runtime, type, message));
}

Exception throw_error_at(Runtime& runtime, ErrorType type, std::string_view message,
                         std::shared_ptr<const syntax::Source> source, uint32_t position) {
  ErrorObject* error = ErrorObject::create(runtime, type, message);
  if (source != nullptr) {
    StackTrace::of(runtime, error)->set_faulty_text(runtime, std::move(source), position);
  }
  return runtime.throw_value(error);
}

Exception throw_formatted(Runtime& runtime, ErrorType type, fmt::string_view format,
                          fmt::format_args arguments) {
  ChoreScope chore(runtime, Chore::MakingError);
  return throw_error(runtime, type, fmt::vformat(format, arguments));
}

Exception throw_is_not(Runtime& runtime, Value value, std::string_view expected) {
  return throw_type_error(runtime, "{} is not {}", describe(value), expected);
}

Exception throw_subject_is_not(Runtime& runtime, Value value, std::string_view expected) {
  std::string subject = subject_of(newest_frame(runtime));
  if (subject.empty()) return throw_is_not(runtime, value, expected);
  return throw_type_error(runtime, "{} is not {}", subject, expected);
}

Exception throw_read_of_nullish(Runtime& runtime, Value base, PropertyKey key) {
  std::optional<StackFrame> frame = newest_frame(runtime);
  if (std::string subject = subject_of(frame); !subject.empty() && is_reading_for_pattern(*frame)) {
    return throw_type_error(runtime, "Cannot destructure property '{}' of '{}' as it is {}.",
                            key.describe(), subject, describe(base));
  }
  return throw_type_error(runtime, "Cannot read properties of {} (reading '{}')", describe(base),
                          key.describe());
}

}  // namespace hunch::internal
