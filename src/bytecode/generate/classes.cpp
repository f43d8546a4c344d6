// Class definitions, their fields and their private names.
#include <algorithm>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::PropertyKind;
using syntax::VariableKind;

Input FunctionGenerator::evaluate_class(const syntax::ClassExpression* definition, Destination out,
                                        std::optional<Input> name) {
  Register constructor = work_register(out);
  Temporaries temporaries(writer_);
  bool was_strict = std::exchange(is_strict_, true);
  open_scope(definition->name_scope);
  std::optional<Input> heritage;
  if (definition->heritage != nullptr) heritage = evaluate(definition->heritage);
  open_scope(definition->body_scope);
  create_private_names(definition->body_scope);

  auto needs_home = [&](bool is_static) {
    return std::ranges::any_of(definition->members, [&](const syntax::ClassMember& member) {
      return member.is_static == is_static && needs_home_scope(member.function);
    });
  };
  bool has_instance_home = needs_home(false) || needs_home_scope(definition->constructor) ||
                           needs_home_scope(definition->instance_initializer);
  bool has_static_home = needs_home(true) || needs_home_scope(definition->static_initializer);
  Register instance_scope = has_instance_home ? new_home_scope() : current_scope();
  Register static_scope = has_static_home ? new_home_scope() : current_scope();

  new_closure(definition->constructor, instance_scope, constructor);
  if (name) call_runtime(RuntimeFunction::SetFunctionName, {constructor, *name});
  locate(heritage ? definition->heritage->start : definition->start, definition->heritage);
  Register prototype = heritage
                           ? runtime_result(RuntimeFunction::DefineClass, {constructor, *heritage})
                           : runtime_result(RuntimeFunction::DefineClass, {constructor});
  if (has_instance_home) emit(Op::InitScoped, {instance_scope, 0, 0, prototype});
  if (has_static_home) emit(Op::InitScoped, {static_scope, 0, 0, constructor});

  for (const syntax::ClassMember& member : definition->members) {
    define_class_member(member, member.is_static ? constructor : prototype,
                        member.is_static ? static_scope : instance_scope);
  }

  Register scratch = prototype;
  if (definition->instance_initializer != nullptr) {
    initialize_variable(definition->constructor->instance_initializer,
                        new_closure(definition->instance_initializer, instance_scope, scratch));
  }
  if (definition->name_variable != nullptr) {
    initialize_variable(definition->name_variable, constructor);
  }
  if (definition->static_initializer != nullptr) {
    new_closure(definition->static_initializer, static_scope, scratch);
    locate(definition);
    emit(Op::Call, {scratch, scratch, constructor});
  }
  leave_scope(definition->body_scope);
  leave_scope(definition->name_scope);
  is_strict_ = was_strict;
  return constructor;
}

void FunctionGenerator::create_private_names(const syntax::Scope* scope) {
  if (!has_scope_object(scope)) return;
  const syntax::HeapScope& heap_scope = *scope->heap_scope;
  for (const Variable& variable : heap_scope.variables) {
    bool is_brand = &variable == heap_scope.instance_brand || &variable == heap_scope.static_brand;
    if (!is_brand && variable.kind != VariableKind::PrivateField) continue;
    // Error messages quote the description. One brand stands for all the methods.
    Input description = string(is_brand ? u"(a method or accessor)" : variable.name->text());
    Temporaries temporaries(writer_);
    initialize_variable(&variable, runtime_result(RuntimeFunction::NewPrivateName, {description}));
  }
}

void FunctionGenerator::define_class_member(const syntax::ClassMember& member, Register home,
                                            Register home_scope) {
  Temporaries temporaries(writer_);
  if (member.kind == PropertyKind::Field) {
    if (member.key.computed != nullptr)
      initialize_variable(member.variable, evaluate_key(member.key));
  } else if (member.is_private) {
    Input closure = new_closure(member.function, home_scope, writer_.new_register());
    initialize_variable(member.variable, closure, member.kind == PropertyKind::Setter ? 1 : 0);
  } else {
    define_method(home, member.key, member.kind, member.function, home_scope, 0);
  }
}

void FunctionGenerator::generate_field(const syntax::FieldDefinition* definition) {
  const syntax::FieldInfo& field = *definition->field;
  Input key = field.key != nullptr ? read_variable(field.key) : key_constant(field.name);
  bool is_private = field.key != nullptr && field.key->kind == VariableKind::PrivateField;
  Input value = undefined();
  if (definition->value != nullptr) {
    bool is_computed = field.key != nullptr && !is_private;
    value = is_computed ? evaluate_named(definition->value, key) : evaluate(definition->value);
  }
  writer_.set_position(field.start);
  if (is_private) {
    emit(Op::DefinePrivate, {this_register, key, value});
  } else {
    define_own(this_register, field.name, key, value);
  }
}

void FunctionGenerator::add_brand() {
  Temporaries temporaries(writer_);
  emit(Op::DefinePrivate, {this_register, read_variable(tree_.brand), boolean(true)});
}

Input FunctionGenerator::evaluate_private_in(const syntax::PrivateIn* test, Destination out) {
  const Variable* variable = test->name.variable;
  Input object = evaluate(test->object);
  Input name =
      read_variable(variable->kind == VariableKind::PrivateField ? variable : variable->brand());
  locate(test->start, test->object);
  call_runtime(out.reg, RuntimeFunction::HasPrivate, {object, name});
  return out.reg;
}

}  // namespace hunch::internal::bytecode
