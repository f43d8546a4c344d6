// Calls of every kind: plain, optional, tagged, `new`, `super`, `eval` and `import`.
#include "bytecode/generate/function_generator.h"
#include "syntax/parser.h"

namespace hunch::internal::bytecode {

using syntax::NodeKind;

FunctionGenerator::Callee FunctionGenerator::evaluate_callee(const Expression* callee) {
  switch (callee->kind) {
    case NodeKind::Identifier:
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::PrivateMember:
    case NodeKind::SuperMember: {
      Place place = evaluate_place(callee, /*wants_receiver=*/true);
      return {read_place(place), place.receiver};
    }
    case NodeKind::OptionalChain: {
      // `(a?.b)()` keeps its receiver.
      Register function = writer_.new_register();
      Register receiver = writer_.new_register();
      writer_.move(receiver, undefined());
      with_optional_chain(function, undefined(), [&] {
        Callee inner = evaluate_callee(callee->as<syntax::OptionalChain>()->expression);
        writer_.move(receiver, inner.receiver);
        return inner.function;
      });
      return {function, receiver};
    }
    default:
      return {evaluate(callee), undefined()};
  }
}

FunctionGenerator::ArgumentList FunctionGenerator::evaluate_arguments(
    std::span<Expression* const> arguments, bool has_spread) {
  if (has_spread || arguments.size() > max_list_length) {
    Register array = writer_.new_register();
    evaluate_array(arguments, {array, true});
    return {{}, array};
  }
  std::span<Input> items = arena_.make_array<Input>(arguments.size());
  for (size_t i = 0; i < items.size(); i++) items[i] = evaluate(arguments[i]);
  return {items, {}};
}

void FunctionGenerator::emit_call(Register out, const Callee& callee,
                                  const ArgumentList& arguments) {
  if (arguments.array) {
    emit(Op::CallWithArray, {out, callee.function, callee.receiver, *arguments.array});
  } else {
    emit(Op::Call, {out, callee.function, callee.receiver}, arguments.items);
  }
}

void FunctionGenerator::emit_construct(Register out, Input callee, Input new_target,
                                       const ArgumentList& arguments) {
  if (arguments.array) {
    emit(Op::ConstructWithArray, {out, callee, new_target, *arguments.array});
  } else {
    emit(Op::Construct, {out, callee, new_target}, arguments.items);
  }
}

Input FunctionGenerator::evaluate_call(const syntax::Call* call, Destination out) {
  if (std::optional<Input> result = evaluate_intrinsic(call, out)) return *result;
  Callee callee = evaluate_callee(call->callee);
  if (call->is_optional) emit(Op::JumpIfNullish, {callee.function, true, optional_chain_end_});

  bool applies_arguments = call->arguments.size() == 2 && !call->has_spread &&
                           is_read_only_arguments(call->arguments[1]) &&
                           call->callee->is<syntax::Member>() &&
                           call->callee->as<syntax::Member>()->name->text() == u"apply";
  ArgumentList arguments;
  if (applies_arguments) {
    arguments.items = arena_.make_array<Input>(2);
    arguments.items[0] = evaluate(call->arguments[0]);
    arguments.items[1] = lend_arguments();
  } else {
    arguments = evaluate_arguments(call->arguments, call->has_spread);
  }
  locate(call->position, call->callee);
  if (call->may_be_direct_eval) {
    generate_eval_call(callee, arguments, out.reg);
  } else {
    emit_call(out.reg, callee, arguments);
  }
  return out.reg;
}

bool FunctionGenerator::is_intrinsic(const Expression* expression, std::u16string_view name) const {
  if (!function_.script->is_builtin() || !expression->is<syntax::Call>()) return false;
  const Expression* callee = expression->as<syntax::Call>()->callee;
  return callee->is<syntax::Identifier>() && callee->as<syntax::Identifier>()->name->text() == name;
}

// The engine's own code reaches a few ops by name.
std::optional<Input> FunctionGenerator::evaluate_intrinsic(const syntax::Call* call,
                                                           Destination out) {
  if (is_intrinsic(call, u"$isObject")) return evaluate_through_branch(call, out);
  if (is_intrinsic(call, u"$call")) {
    Callee callee = {evaluate(call->arguments[0]), evaluate(call->arguments[1])};
    ArgumentList arguments = evaluate_arguments(call->arguments.subspan(2), call->has_spread);
    locate(call->position, call->arguments[0]);
    emit_call(out.reg, callee, arguments);
    return out.reg;
  }
  if (is_intrinsic(call, u"$generatorState")) {
    emit(Op::GetGeneratorState, {out.reg, evaluate(call->arguments[0])});
    return out.reg;
  }
  if (is_intrinsic(call, u"$resume")) {
    std::span<Input> operands = evaluate_arguments(call->arguments, false).items;
    locate(call);
    emit(Op::ResumeGenerator, {out.reg, operands[0], operands[1]});
    return out.reg;
  }
  if (is_intrinsic(call, u"$define")) {
    std::span<Input> operands = evaluate_arguments(call->arguments, false).items;
    locate(call);
    emit(Op::DefineKeyed, {operands[0], operands[1], operands[2]});
    return undefined();
  }
  return {};
}

void FunctionGenerator::generate_eval_call(const Callee& callee, const ArgumentList& arguments,
                                           Register out) {
  Label is_ordinary = writer_.new_label();
  Label done = writer_.new_label();
  Register scratch = runtime_result(RuntimeFunction::IsEval, {callee.function});
  emit(Op::JumpIfSame, {scratch, boolean(true), false, is_ordinary});
  Input source = arguments.items.empty() ? undefined() : arguments.items[0];
  if (arguments.array) {
    emit(Op::GetKeyed, {scratch, *arguments.array, number(0)});
    source = scratch;
  }
  Input site = number(static_cast<double>(result_.eval_calls.size()));
  result_.eval_calls.push_back({current_heap_scope(), is_strict_});
  call_runtime(out, RuntimeFunction::DirectEval, {callee_register, site, current_scope(), source});
  writer_.jump(done);
  writer_.bind(is_ordinary);
  emit_call(out, callee, arguments);
  writer_.bind(done);
}

Input FunctionGenerator::evaluate_new(const syntax::New* expression, Destination out) {
  Input callee = evaluate(expression->callee);
  ArgumentList arguments = evaluate_arguments(expression->arguments, expression->has_spread);
  locate(expression->start, expression->callee);
  emit_construct(out.reg, callee, callee, arguments);
  return out.reg;
}

Input FunctionGenerator::evaluate_super_call(const syntax::SuperCall* call, Destination out) {
  Register instance = work_register(out);
  Input new_target = read_variable(call->new_target.variable);
  emit(Op::GetPrototype, {instance, read_variable(call->active_function.variable, instance)});
  ArgumentList arguments = evaluate_arguments(call->arguments, call->has_spread);
  writer_.set_position(call->start, call->start, call->start + std::size("super") - 1);

  const Variable* this_variable = call->this_value.variable;
  if (this_state_ == ThisState::Unbound && loop_depth_ == 0) {
    emit_construct(this_register, instance, new_target, arguments);
    instance = this_register;
  } else {
    emit_construct(instance, instance, new_target, arguments);
    if (this_starts_as_hole_) writer_.wake(*this_starts_as_hole_);
    Label is_unbound = writer_.new_label();
    emit(Op::JumpIfSame, {read_variable(this_variable, next_free().reg), hole(), true, is_unbound});
    throw_error(RuntimeFunction::ThrowReferenceError, u"Super constructor may only be called once");
    writer_.bind(is_unbound);
    initialize_variable(this_variable, instance);
  }
  if (this_state_ == ThisState::Unbound) this_state_ = ThisState::Unknown;
  call_instance_initializer(instance);
  return instance;
}

Input FunctionGenerator::evaluate_tagged_template(const syntax::TaggedTemplate* tagged,
                                                  Destination out) {
  if (!can_descend()) return undefined();
  Callee callee = evaluate_callee(tagged->tag);
  TemplateStrings& strings = result_.templates.emplace_back();
  for (const auto& [cooked, raw] : tagged->literal->strings) {
    strings.cooked.push_back((cooked ? string(cooked->text()) : undefined()).constant_index());
    strings.raw.push_back(name_index(raw->text()));
  }
  Register first = writer_.new_register();
  emit(Op::GetTemplate, {first, result_.templates.size() - 1});

  std::span<Expression*> substitutions = tagged->literal->expressions;
  ArgumentList arguments;
  if (substitutions.size() < max_list_length) {
    arguments.items = arena_.make_array<Input>(substitutions.size() + 1);
    arguments.items[0] = first;
    for (size_t i = 0; i < substitutions.size(); i++) {
      arguments.items[i + 1] = evaluate(substitutions[i]);
    }
  } else {
    Input item = first;
    emit_array_of(first, {&item, 1});
    append_elements(first, substitutions);
    arguments.array = first;
  }
  locate(tagged->literal->start, tagged->tag);
  emit_call(out.reg, callee, arguments);
  return out.reg;
}

Input FunctionGenerator::evaluate_import_call(const syntax::ImportCall* call, Destination out) {
  Input specifier = evaluate(call->specifier);
  Input options = call->options != nullptr ? evaluate(call->options) : undefined();
  locate(call);
  call_runtime(out.reg, RuntimeFunction::ImportModule, {callee_register, specifier, options});
  return out.reg;
}

}  // namespace hunch::internal::bytecode
