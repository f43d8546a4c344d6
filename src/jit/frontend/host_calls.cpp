#include "jit/frontend/host_calls.h"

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

Node* pass_as(Writer& writer, Node* value, Kind kind, Otherwise otherwise) {
  if (kind == Kind::Tagged) return writer.tagged(value);
  if (kind == Kind::Int32 && otherwise.label == nullptr)
    return writer.expect_int32(value, otherwise.guess);
  value = writer.tagged(value);
  writer.require(writer.has_tag(value, tag_of(kind)), DeoptReason::WrongType, otherwise);
  return writer.add(kind == Kind::Int32     ? Op::UnboxInt32
                    : kind == Kind::Float64 ? Op::UnboxFloat64
                                            : Op::UnboxBoolean,
                    {value});
}

}  // namespace

void call_host_directly(Builder& builder, const CallOperands& site, NativeFunction* function) {
  Writer& writer = builder.writer;
  const TypedFunction* typed = TypedFunction::of(function);
  if (typed == nullptr || typed->direct.function == nullptr || !builder.has(Feature::HostCalls))
    return;
  const TypedFunction::Direct& direct = typed->direct;
  builder.compilation.keep(function);
  if (builder.runtime.observer != nullptr) {
    report(EventKind::Inlined, builder.code, builder.instruction().offset(),
           function->initial_name() + ": a direct call of the host");
  }

  std::vector<Node*> values = site.arguments;
  if (direct.takes_this) values.insert(values.begin(), site.this_value);
  values.resize(direct.parameters.size(), writer.undefined());
  Label generic;
  Otherwise otherwise = builder.guess_or(Guess::ParameterTypes, generic);
  std::vector<Node*> inputs = {writer.address(direct.state)};
  for (size_t i = 0; i < values.size(); i++) {
    inputs.push_back(
        pass_as(writer, values[i], static_cast<Kind>(direct.parameters[i]), otherwise));
  }

  Helper helper = {.name = "host function",
                   .function = direct.function,
                   .result = Representation::Tagged,
                   .traits = may_run_script.traits,
                   .reads = may_run_script.reads,
                   .writes = may_run_script.writes,
                   .takes_runtime = false};
  Node* outcome = builder.add_throwing(writer.make_helper_call(helper, inputs, Type::Value));
  // The type holds only once it is known not to have thrown.
  builder.produce(writer.alias(outcome, type_of_result(direct.result)));
  writer.bind(generic);
}

}  // namespace hunch::internal::jit
