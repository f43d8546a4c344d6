#include "runtime/errors.h"

#include "base/utf.h"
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

}  // namespace

ErrorObject* ErrorObject::create(Runtime& runtime, Object* prototype, String* message,
                                 Object* skip_through) {
  constexpr uint32_t inline_slots = 4;
  Shape* shape =
      Shape::root(runtime, prototype, CellKind::Error, sizeof(ErrorObject), inline_slots);
  auto* error = make_object<ErrorObject>(runtime, shape);
  Value shown = message != nullptr ? Value(message) : peek_property(error, runtime.names.message);
  StackTrace::attach(runtime, error, shown, skip_through);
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
  StackTrace::attach(runtime, object, peek_property(object, runtime.names.message), skip_through);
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
  return throw_error(runtime, type, fmt::vformat(format, arguments));
}

Exception throw_is_not(Runtime& runtime, Value value, std::string_view expected) {
  return throw_type_error(runtime, "{} is not {}", describe(value), expected);
}

Exception throw_subject_is_not(Runtime& runtime, Value value, std::string_view expected) {
  constexpr size_t longest_subject = 100;
  std::u16string_view subject;
  for_each_frame(runtime, [&](StackFrame frame) {
    if (!frame.code->is_builtin()) {
      bytecode::SourcePosition position = frame.code->bytecode()->position_of(frame.offset);
      subject = frame.code->source().slice(position.subject_start, position.subject_end);
    }
    return false;
  });
  if (subject.empty() || subject.size() > longest_subject) {
    return throw_is_not(runtime, value, expected);
  }
  // A chain of calls is often written with each on a line of its own.
  std::u16string one_line;
  bool is_indentation = false;
  for (char16_t unit : subject) {
    is_indentation = syntax::is_line_terminator(unit) || (is_indentation && unit <= ' ');
    if (!is_indentation) one_line += unit;
  }
  return throw_type_error(runtime, "{} is not {}", utf16_to_utf8(one_line), expected);
}

}  // namespace hunch::internal
