// Direct calls of the host's typed functions. The first guess is that every argument has the type
// of its parameter. After a wrong one the site tests, and leaves the others to an ordinary call.
#include "jit/build/builder.h"
#include "runtime/functions/typed_function.h"

namespace hunch::internal::jit {

namespace {

using Kind = TypedFunction::Kind;

Tag tag_of(Kind kind) {
  if (kind == Kind::Int32) return Tag::Int32;
  return kind == Kind::Float64 ? Tag::Number : Tag::Boolean;
}

Type type_of_result(Kind kind) {
  switch (kind) {
    case Kind::Int32:
      return Type::Int32;
    case Kind::Float64:
      return Type::Number;
    case Kind::Boolean:
      return Type::Boolean;
    case Kind::Nothing:
      return Type::Undefined;
    case Kind::Tagged:
      return Type::Value;
  }
  HUNCH_UNREACHABLE();
}

Node* unbox(Writer& writer, Node* value, Kind kind) {
  if (kind == Kind::Int32) return writer.expect_int32(value);
  if (kind == Kind::Float64) return writer.expect_number(value);
  writer.guard(writer.has_tag(value, Tag::Boolean), DeoptReason::WrongType);
  return writer.truthy(value);
}

}  // namespace

bool Builder::try_host_call(const CallOperands& site, NativeFunction* function, Label& generic) {
  const TypedFunction* typed = TypedFunction::of(function);
  if (typed == nullptr || typed->direct.function == nullptr || !has(Feature::HostCalls) ||
      failures() > 2) {
    return false;
  }
  const TypedFunction::Direct& direct = typed->direct;
  compilation_.keep(function);
  if (runtime_.observer != nullptr) {
    report(EventKind::Inlined, code_, instruction_.offset(),
           function->initial_name() + ": a direct call of the host");
  }

  std::vector<Node*> values = site.arguments;
  if (direct.takes_this) values.insert(values.begin(), site.this_value);
  values.resize(direct.parameters.size(), writer_.undefined());
  bool tests_types = failures() > 0 || !has(Feature::Speculation);
  std::vector<Node*> inputs = {writer_.address(direct.state)};
  for (size_t i = 0; i < values.size(); i++) {
    auto kind = static_cast<Kind>(direct.parameters[i]);
    if (kind == Kind::Tagged) {
      inputs.push_back(writer_.tagged(values[i]));
      continue;
    }
    if (tests_types) writer_.jump_unless(writer_.has_tag(values[i], tag_of(kind)), generic);
    inputs.push_back(unbox(writer_, values[i], kind));
  }

  Helper helper = {.name = "host function",
                   .function = direct.function,
                   .result = Representation::Tagged,
                   .traits = may_run_script.traits,
                   .reads = may_run_script.reads,
                   .writes = may_run_script.writes,
                   .takes_runtime = false};
  Node* outcome = add_throwing(writer_.make_helper_call(helper, inputs, Type::Value));
  // The type holds only once it is known not to have thrown.
  Node* result = writer_.add(Op::Alias, {outcome});
  result->type = type_of_result(direct.result);
  produce(result);
  return true;
}

}  // namespace hunch::internal::jit
