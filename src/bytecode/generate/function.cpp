// What comes before and after a function's statements.
#include <algorithm>

#include "base/charged.h"
#include "bytecode/generate/encoder.h"
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::FunctionKind;

namespace {

// Past the last register, the function will be refused as too large.
Register parameter_register(size_t index) {
  return std::min<size_t>(first_parameter_register + index, max_registers);
}

bool may_have_read_only_arguments(const syntax::FunctionTree& tree) {
  const syntax::FunctionInfo& function = *tree.function;
  if (tree.arguments == nullptr || tree.arguments->is_in_heap()) return false;
  if (function.is_async || function.is_generator || !tree.parameter_copies.empty()) return false;
  if (tree.arguments->is_assigned) return false;
  if (!tree.has_mapped_arguments) return true;
  return std::ranges::none_of(tree.parameters, [](const syntax::PatternElement& parameter) {
    return parameter.target->as<syntax::Identifier>()->variable->is_assigned;
  });
}

}  // namespace

FunctionGenerator::FunctionGenerator(const syntax::FunctionTree& tree, Arena& arena, Limits& limits,
                                     FunctionBytecode& result, bool hopes_for_read_only_arguments)
    : tree_(tree),
      function_(*tree.function),
      arena_(arena),
      limits_(limits),
      result_(result),
      writer_(arena),
      constants_(arena, result.constants),
      undefined_(constant(Constant::Kind::Undefined)),
      is_strict_(function_.is_strict),
      locals_(arena.make_array<Register>(tree.local_count)) {
  for (const syntax::FunctionInfo* outer = &function_; outer != nullptr; outer = outer->parent) {
    if (!needs_home_scope(outer)) continue;
    home_scope_depths_.push_back(arena, outer->outer_scope ? outer->outer_scope->depth : 0);
  }
  if (!hopes_for_read_only_arguments || !may_have_read_only_arguments(tree)) return;
  read_only_arguments_ = tree.arguments;
  const syntax::HeapScope* scope = tree.scope->heap_scope;
  if (scope != nullptr && function_.inner_functions.empty() &&
      scope->slot_count == tree.parameters.size()) {
    demoted_scope_ = scope;
    demoted_locals_ = arena.make_array<Register>(demoted_scope_->slot_count);
  }
}

FunctionGenerator::Outcome FunctionGenerator::run() {
  result_.parameter_count = tree_.parameters.size();
  result_.is_strict = function_.is_strict;
  // A plain function that is unlikely to be a method is spared the cost of keeping `this`.
  result_.names_receiver = function_.kind == FunctionKind::Method ||
                           (function_.kind == FunctionKind::Normal &&
                            (tree_.this_variable != nullptr || function_.property_name != nullptr));
  result_.inner_functions.assign(function_.inner_functions.begin(),
                                 function_.inner_functions.end());
  for (uint32_t i = 0; i < first_parameter_register + result_.parameter_count; i++) {
    writer_.new_register();
  }
  writer_.draft().first_undefined_register = writer_.next_register();
  writer_.set_position(function_.start);

  ResumePath entry;
  if (is_resumable()) begin_resumable(entry);
  writer_.mark_entry();
  generate_function();
  resume_path_ = nullptr;

  // Encoding cannot be stopped, so it is charged beforehand.
  constexpr size_t encoding_bytes_per_instruction = 32;
  Charge encoding(limits_, writer_.draft().instructions.size() * encoding_bytes_per_instruction);
  if (limits_.should_stop()) fail(Outcome::Interrupted);
  if (outcome_ != Outcome::Done) return outcome_;
  bool fits = encode(arena_, writer_.draft(), static_cast<Source>(undefined_.source), result_);
  return fits ? Outcome::Done : Outcome::TooLarge;
}

bool FunctionGenerator::is_resumable() const {
  return function_.is_async || function_.is_generator || function_.kind == FunctionKind::Module;
}

void FunctionGenerator::generate_function() {
  bool is_module = function_.kind == FunctionKind::Module;
  bool settles_promise = function_.is_async && !function_.is_generator;
  Label rejection = settles_promise ? writer_.new_label() : Label();
  if (settles_promise && !is_module) {
    // An error in a parameter rejects the promise too.
    call_runtime(new_target_register, RuntimeFunction::NewGenerator, {callee_register});
    writer_.set_handler(rejection);
  }
  if (function_.is_class_constructor()) check_new_target();
  enter_function_scope();

  if (is_module) {
    // Every module in a cycle makes its scope and its functions before any of them runs.
    call_runtime(new_target_register, RuntimeFunction::NewModuleGenerator,
                 {callee_register, current_scope()});
    suspend(new_target_register);
    writer_.set_handler(rejection);
  } else if (function_.is_generator) {
    call_runtime(new_target_register, RuntimeFunction::NewGenerator, {callee_register});
    suspend(new_target_register);
  } else if (function_.kind == FunctionKind::DerivedConstructor) {
    constructor_exit_ = writer_.new_label();
    constructor_result_ = writer_.new_register();
  }

  with_resources(tree_.body_scope != nullptr ? tree_.body_scope : tree_.scope, [&] {
    for (const Statement* statement : tree_.body) {
      generate(statement);
      if (statement->is<syntax::ExpressionStatement>() &&
          statement->as<syntax::ExpressionStatement>()->expression->is<syntax::SuperCall>()) {
        this_state_ = ThisState::Bound;
      }
    }
  });
  writer_.set_position(std::max(function_.end, 1U) - 1);
  if (constructor_exit_.exists()) return generate_derived_constructor_result();
  leave_function(completion_ ? *completion_ : undefined());

  if (!settles_promise) return;
  writer_.set_handler({});
  writer_.bind(rejection);
  Register error = writer_.new_register();
  emit(Op::Catch, {error});
  call_runtime(error, RuntimeFunction::RejectAsync, {new_target_register, error});
  emit(Op::Return, {error});
}

void FunctionGenerator::enter_function_scope() {
  assign_parameter_registers();
  open_scope(tree_.scope);
  if (function_.kind == FunctionKind::Script || function_.kind == FunctionKind::Eval) {
    completion_ = writer_.new_register();
  }
  writer_.draft().end_of_undefined_registers = writer_.next_register();
  bind_pseudo_variables();
  bind_arguments_object();

  if (tree_.brand != nullptr) add_brand();
  if (function_.kind == FunctionKind::BaseConstructor) call_instance_initializer(this_register);
  bind_parameters();
  if (tree_.body_scope != nullptr) {
    open_scope(tree_.body_scope);
    for (const syntax::ParameterCopy& copy : tree_.parameter_copies) {
      Temporaries temporaries(writer_);
      overwrite_variable(copy.to, read_variable(copy.from));
    }
  }
  if (completion_) return declare_outer_names();
  create_functions(tree_.scope);
  create_functions(tree_.body_scope);
}

// A variable stays in the register where the call put its value, if it can.
void FunctionGenerator::assign_parameter_registers() {
  for (size_t i = 0; i < tree_.parameters.size(); i++) {
    if (!tree_.parameters[i].target->is<syntax::Identifier>()) continue;
    const Variable* variable = tree_.parameters[i].target->as<syntax::Identifier>()->variable;
    if (is_in_register(variable) && !variable->needs_hole) {
      register_of(variable) = parameter_register(i);
    }
  }
  if (tree_.this_variable != nullptr && is_in_register(tree_.this_variable)) {
    register_of(tree_.this_variable) = this_register;
  }
  if (tree_.new_target != nullptr && is_in_register(tree_.new_target) && !is_resumable()) {
    register_of(tree_.new_target) = new_target_register;
  }
}

void FunctionGenerator::bind_pseudo_variables() {
  Temporaries temporaries(writer_);
  if (function_.kind == FunctionKind::DerivedConstructor) {
    if (is_in_register(tree_.this_variable)) {
      this_state_ = ThisState::Unbound;
      this_starts_as_hole_ = writer_.emit_dormant(Op::Move, {this_register, hole()});
    }
  } else if (tree_.this_variable != nullptr) {
    if (!function_.is_strict && !function_.is_top_level()) {
      emit(Op::ToThis, {this_register, this_register});
    }
    bool is_module = function_.kind == FunctionKind::Module;
    initialize_variable(tree_.this_variable, is_module ? undefined() : this_register);
  }
  if (tree_.new_target != nullptr) {
    initialize_variable(tree_.new_target, is_resumable() ? undefined() : new_target_register);
  }
  for (const Variable* variable : {tree_.active_function, tree_.own_name}) {
    if (variable != nullptr && !is_in_register(variable)) {
      initialize_variable(variable, callee_register);
    }
  }
  if (const Variable* home = tree_.home_object) {
    HUNCH_ASSERT(needs_home_scope(&function_));
    Register object = is_in_register(home) ? register_of(home) : writer_.new_register();
    emit(Op::GetScoped, {object, scope_register, 0, 0});
    initialize_variable(home, object);
  }
}

void FunctionGenerator::bind_arguments_object() {
  const Variable* variable = tree_.arguments;
  if (variable == nullptr) return;
  Temporaries temporaries(writer_);
  bool is_sloppy = !function_.is_strict && function_.has_simple_parameters;
  Register object = is_in_register(variable) ? register_of(variable) : writer_.new_register();
  emit(Op::NewArguments, {object, is_sloppy});

  if (tree_.has_mapped_arguments && !read_only_arguments_ && !tree_.parameters.empty()) {
    std::span<Input> slots = arena_.make_array<Input>(tree_.parameters.size());
    std::span<bool> is_mapped = arena_.make_array<bool>(tree_.scope->heap_scope->slot_count);
    for (size_t i = slots.size(); i-- > 0;) {
      uint32_t slot = tree_.parameters[i].target->as<syntax::Identifier>()->variable->index;
      slots[i] = number(std::exchange(is_mapped[slot], true) ? -1.0 : slot);
    }
    Register array = writer_.new_register();
    emit_array_of(array, slots);
    call_runtime(object, RuntimeFunction::MapArguments, {object, current_scope(), array});
  }
  initialize_variable(variable, object);
}

void FunctionGenerator::bind_parameters() {
  size_t count = tree_.parameters.size();

  if (function_.has_simple_parameters) {
    // Of parameters with the same name, the last one counts.
    const syntax::HeapScope* scope = tree_.scope->heap_scope;
    std::span<bool> is_bound = arena_.make_array<bool>(scope != nullptr ? scope->slot_count : 0);
    for (size_t i = count; i-- > 0;) {
      const Variable* variable = tree_.parameters[i].target->as<syntax::Identifier>()->variable;
      if (is_in_register(variable) || std::exchange(is_bound[variable->index], true)) continue;
      initialize_variable(variable, parameter_register(i));
    }
    return;
  }

  Temporaries temporaries(writer_);
  Register rest = 0;
  if (tree_.rest_parameter != nullptr) {
    std::optional<Destination> direct =
        direct_destination(tree_.rest_parameter, Binding::Initialize);
    rest = direct && direct->is_scratch ? direct->reg : writer_.new_register();
    emit(Op::NewRest, {rest, count});
  }
  for (size_t i = 0; i < count; i++) {
    locate(tree_.parameters[i].target);
    apply_default(parameter_register(i), tree_.parameters[i].initializer);
    assign_value(tree_.parameters[i].target, parameter_register(i), Binding::Initialize);
  }
  if (tree_.rest_parameter != nullptr)
    assign_value(tree_.rest_parameter, rest, Binding::Initialize);
}

void FunctionGenerator::check_new_target() {
  Label is_constructing = writer_.new_label();
  emit(Op::JumpIfSame, {new_target_register, undefined(), false, is_constructing});
  if (function_.name->length == 0) {
    throw_error(RuntimeFunction::ThrowTypeError,
                u"Class constructors cannot be invoked without 'new'");
  } else {
    throw_error(RuntimeFunction::ThrowTypeError,
                u"Class constructor % cannot be invoked without 'new'", function_.name);
  }
  writer_.bind(is_constructing);
}

// The checks come after all the statements, so that no `try` among them catches their errors.
void FunctionGenerator::generate_derived_constructor_result() {
  Register instance = constructor_result_;
  if (function_.is_default_constructor) {
    writer_.set_position(function_.start);
    emit(Op::GetPrototype, {instance, callee_register});
    emit(Op::ConstructForwarding, {instance, instance, new_target_register});
    call_instance_initializer(instance);
    emit(Op::Return, {instance});
    return;
  }
  syntax::Reference this_value = {nullptr, tree_.this_variable, 0, true};
  emit(Op::Return, {read_this(this_value, next_free())});

  Label is_not_object = writer_.new_label();
  Label is_undefined = writer_.new_label();
  writer_.bind(constructor_exit_);
  if (!has_constructor_exit_) return;
  emit(Op::JumpIfObject, {instance, false, is_not_object});
  emit(Op::Return, {instance});
  writer_.bind(is_not_object);
  emit(Op::JumpIfSame, {instance, undefined(), true, is_undefined});
  throw_error(RuntimeFunction::ThrowTypeError,
              u"Derived constructors may only return object or undefined");
  writer_.bind(is_undefined);
  this_state_ = ThisState::Unknown;
  emit(Op::Return, {read_this(this_value, next_free())});
}

void FunctionGenerator::call_instance_initializer(Input instance) {
  if (tree_.instance_initializer == nullptr) return;
  Temporaries temporaries(writer_);
  Input initializer = read_variable(tree_.instance_initializer);
  emit(Op::Call, {next_free().reg, initializer, instance});
}

}  // namespace hunch::internal::bytecode
