// Call sites, and their prototype.
#include "runtime/call_site.h"

#include "runtime/errors.h"
#include "runtime/functions/native_function.h"
#include "syntax/parser.h"

namespace hunch::internal {
namespace {

class CallSiteObject : public Object {
 public:
  static constexpr KindRange kinds = CellKind::CallSite;
  CallSiteObject(Shape* shape, const CallRecord& call) : Object(shape), record(call) {}

  const CallRecord record;
};

Value text_or_null(Runtime& runtime, const std::string& text) {
  return text.empty() ? Value::null() : String::from_utf8(runtime, text);
}

Value coordinate(SourcePoint point, uint32_t syntax::Location::* which) {
  if (point.source == nullptr) return Value::null();
  return Value::integer(point.source->locate(point.position).*which);
}

SourcePoint function_start(const CallRecord& call) {
  FunctionCode* code = call.script_code();
  return code != nullptr ? SourcePoint{&code->source(), code->source_start()} : SourcePoint{};
}

bool is_eval(const CallRecord& call) {
  const syntax::Source* source = call.point().source;
  return source != nullptr && (source->name() == "<eval>" || source->name() == "<function>");
}

bool is_method(const CallRecord& call) {
  using enum syntax::FunctionKind;
  FunctionCode* code = call.script_code();
  return call.receiver_class != nullptr ||
         (code != nullptr && (code->function_kind() == Getter || code->function_kind() == Setter));
}

Value shown_name(Runtime& runtime, const CallRecord& call) {
  const syntax::Source* source = call.point().source;
  return source != nullptr ? String::from_utf8(runtime, source->shown_name()) : Value::null();
}

struct Question {
  const char* name;
  Value (*answer)(Runtime& runtime, const CallRecord& call);
};

// A trace keeps neither functions nor receivers, so they are undefined, as V8's are in strict code.
#define HUNCH_QUESTION(name, ...) \
  {name, [](Runtime& runtime, const CallRecord& call) -> Value { return __VA_ARGS__; }}
// clang-format off
constexpr Question questions[] = {
    HUNCH_QUESTION("getColumnNumber", coordinate(call.point(), &syntax::Location::column)),
    HUNCH_QUESTION("getEnclosingColumnNumber",
                   coordinate(function_start(call), &syntax::Location::column)),
    HUNCH_QUESTION("getEnclosingLineNumber",
                   coordinate(function_start(call), &syntax::Location::line)),
    HUNCH_QUESTION("getEvalOrigin", is_eval(call) ? shown_name(runtime, call) : Value()),
    HUNCH_QUESTION("getFileName",
                   call.script_code() == nullptr ? Value::null()
                   : is_eval(call) ? Value()
                   : String::from_utf8(runtime, call.point().source->name())),
    HUNCH_QUESTION("getFunction", Value()),
    HUNCH_QUESTION("getFunctionName", text_or_null(runtime, call.function_name())),
    HUNCH_QUESTION("getLineNumber", coordinate(call.point(), &syntax::Location::line)),
    HUNCH_QUESTION("getMethodName",
                   is_method(call) && !call.is_construct
                       ? text_or_null(runtime, call.function_name()) : Value::null()),
    HUNCH_QUESTION("getPosition", Value::integer(call.point().position)),
    HUNCH_QUESTION("getPromiseIndex", Value::null()),
    HUNCH_QUESTION("getScriptNameOrSourceURL", shown_name(runtime, call)),
    HUNCH_QUESTION("getThis", Value()),
    HUNCH_QUESTION("getTypeName",
                   call.is_construct ? Value::null() : text_or_null(runtime, call.type_name())),
    HUNCH_QUESTION("isAsync", Value::boolean(call.is_awaiting)),
    HUNCH_QUESTION("isConstructor", Value::boolean(call.is_construct)),
    HUNCH_QUESTION("isEval", Value::boolean(is_eval(call))),
    HUNCH_QUESTION("isNative", Value::boolean(false)),
    HUNCH_QUESTION("isPromiseAll", Value::boolean(false)),
    HUNCH_QUESTION("isToplevel", Value::boolean(!is_method(call) && !call.is_construct)),
    HUNCH_QUESTION("toString", String::from_utf8(runtime, call.format())),
};
// clang-format on
#undef HUNCH_QUESTION

Result<Value> answer(Runtime& runtime, const Call& call) {
  auto* site = call.this_value.as_if<CallSiteObject>();
  if (site == nullptr) return throw_is_not(runtime, call.this_value, "a call site");
  return questions[capture(call, 0).as_int32()].answer(runtime, site->record);
}

Object* call_site_prototype(Runtime& runtime) {
  if (auto* made = runtime.realm().slot<Object>(RealmSlot::CallSitePrototype)) return made;
  Object* prototype = Object::create(runtime);
  for (int32_t index = 0; const Question& question : questions) {
    Value method =
        NativeFunction::create(runtime, answer, question.name, 0, {Value::int32(index++)});
    prototype->define_directly(PropertyKey::from_ascii(runtime, question.name), method,
                               MethodAttributes);
  }
  return runtime.realm().set_slot(RealmSlot::CallSitePrototype, prototype);
}

}  // namespace

Result<Array*> create_call_sites(Runtime& runtime, std::span<const CallRecord> records) {
  Array* sites = Array::create(runtime);
  for (const CallRecord& record : records) {
    TRY(sites->append(runtime,
                      make_object<CallSiteObject>(runtime, call_site_prototype(runtime), record)));
  }
  return sites;
}

}  // namespace hunch::internal
