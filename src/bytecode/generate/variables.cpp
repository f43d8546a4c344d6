// Reads and writes variables, wherever they live: in a register, in a scope object, among the
// globals, or in an object that `with` or `eval` has brought into scope.
#include <algorithm>
#include <limits>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::VariableKind;

FunctionGenerator::SlotAddress FunctionGenerator::address_of(const syntax::HeapScope* scope) {
  uint32_t outer_depth = function_.outer_scope != nullptr ? function_.outer_scope->depth : 0;
  if (scope->depth > outer_depth) {
    return {scopes_[scopes_.size() - 1 - (scopes_.back().heap_scope->depth - scope->depth)].reg, 0};
  }
  uint32_t hops = outer_depth - scope->depth;
  for (uint32_t depth : home_scope_depths_) hops += depth >= scope->depth ? 1 : 0;
  if (hops > UINT16_MAX) fail(Outcome::TooDeep);
  return {scope_register, hops};
}

bool FunctionGenerator::is_in_register(const Variable* variable) const {
  return !variable->is_in_heap() || variable->heap_scope == demoted_scope_;
}

Register& FunctionGenerator::register_of(const Variable* variable) {
  HUNCH_ASSERT(is_in_register(variable));
  return (variable->is_in_heap() ? demoted_locals_ : locals_)[variable->index];
}

Input FunctionGenerator::read_variable(const Variable* variable, Register out,
                                       uint32_t slot_offset) {
  if (may_have_stale_parameters_ && variable->heap_scope == demoted_scope_) {
    fail(Outcome::ArgumentsEscape);
  }
  if (is_in_register(variable)) {
    Register reg = register_of(variable);
    return variable->is_assigned ? writer_.snapshot(reg) : reg;
  }
  SlotAddress address = address_of(variable->heap_scope);
  emit(variable->kind == VariableKind::Import ? Op::GetImport : Op::GetScoped,
       {out, address.scope, address.hops, variable->index + slot_offset});
  return out;
}

Input FunctionGenerator::read_variable(const Variable* variable) {
  Register first_free = writer_.next_register();
  return keep(read_variable(variable, first_free), first_free);
}

void FunctionGenerator::initialize_variable(const Variable* variable, Input value,
                                            uint32_t slot_offset) {
  if (is_in_register(variable)) return writer_.move(register_of(variable), value);
  SlotAddress address = address_of(variable->heap_scope);
  emit(Op::InitScoped, {address.scope, address.hops, variable->index + slot_offset, value});
}

void FunctionGenerator::overwrite_variable(const Variable* variable, Input value) {
  if (is_in_register(variable)) return writer_.move(register_of(variable), value);
  SlotAddress address = address_of(variable->heap_scope);
  emit(Op::SetScoped, {address.scope, address.hops, variable->index, value});
}

Input FunctionGenerator::read_static_reference(const syntax::Reference& reference, Destination out,
                                               bool is_for_typeof) {
  const Variable* variable = reference.variable;
  std::u16string_view name = reference.name->text();
  if (variable == nullptr) {
    // These properties of the global object cannot be changed, nor hidden by a global `let`.
    if (name == u"undefined") return undefined();
    if (name == u"NaN") return number(std::numeric_limits<double>::quiet_NaN());
    if (name == u"Infinity") return number(std::numeric_limits<double>::infinity());
    emit(Op::GetGlobal, {out.reg, name_index(name), is_for_typeof});
    return out.reg;
  }
  if (variable == read_only_arguments_) fail(Outcome::ArgumentsEscape);
  if (!reference.needs_hole_check && variable->kind != VariableKind::Import) {
    return read_variable(variable, out.reg);
  }
  Input value = read_variable(variable, out.is_scratch ? out.reg : next_free().reg);
  emit(Op::CheckInitialized, {value, name_index(name)});
  return value;
}

void FunctionGenerator::assign_static_reference(const syntax::Reference& reference, Input value) {
  const Variable* variable = reference.variable;
  std::u16string_view name = reference.name->text();
  if (variable == nullptr) {
    if (is_strict_ == function_.is_strict) return emit(Op::SetGlobal, {name_index(name), value});
    return call_runtime(RuntimeFunction::SetGlobalStrictly, {string(name), value});
  }
  if (reference.needs_hole_check && variable->kind != VariableKind::Import) {
    emit(Op::CheckInitialized, {read_variable(variable, next_free().reg), name_index(name)});
  }
  bool is_own_name = variable->kind == VariableKind::FunctionName;
  if (variable->is_constant() || (is_own_name && is_strict_)) {
    throw_error(RuntimeFunction::ThrowTypeError, u"Assignment to constant variable '%'",
                reference.name);
  } else if (!is_own_name) {
    overwrite_variable(variable, value);
  }
}

Input FunctionGenerator::read_this(const syntax::Reference& reference, Destination out) {
  Input value =
      read_variable(reference.variable,
                    out.is_scratch || !reference.needs_hole_check ? out.reg : next_free().reg);
  if (!reference.needs_hole_check || this_state_ == ThisState::Bound) return value;
  if (this_starts_as_hole_) writer_.wake(*this_starts_as_hole_);
  emit(Op::CheckInitialized, {value, name_index(u"this")});
  return value;
}

void FunctionGenerator::find_dynamic_binding(Place& place, bool wants_receiver) {
  Register object = writer_.new_register();
  Register receiver = wants_receiver ? writer_.new_register() : object;
  place.object = object;
  place.receiver = receiver;
  Input name = string(place.reference->name->text());
  Register has_name = next_free().reg;
  Label found = writer_.new_label();
  uint32_t remaining = place.reference->dynamic_scope_count;
  for (const syntax::HeapScope* scope = current_heap_scope(); remaining > 0;
       scope = scope->parent) {
    if (scope->object == nullptr) continue;
    remaining--;
    read_variable(scope->object, object);
    bool is_with = scope->kind == syntax::ScopeKind::With;
    if (wants_receiver) writer_.move(receiver, is_with ? object : undefined());
    if (is_with) {
      call_runtime(has_name, RuntimeFunction::HasWithBinding, {object, name});
    } else {
      emit(Op::HasProperty, {has_name, name, object});
    }
    emit(Op::JumpIfSame, {has_name, boolean(true), true, found});
  }
  writer_.move(object, undefined());
  if (wants_receiver) writer_.move(receiver, undefined());
  writer_.bind(found);
}

Input FunctionGenerator::read_identifier(const Place& place, Destination out, bool is_for_typeof) {
  const syntax::Reference& reference = *place.reference;
  locate(place.node);
  if (reference.dynamic_scope_count == 0) {
    return read_static_reference(reference, out, is_for_typeof);
  }
  Label is_static = writer_.new_label();
  Label done = writer_.new_label();
  emit(Op::JumpIfSame, {place.object, undefined(), true, is_static});
  call_runtime(out.reg, RuntimeFunction::GetObjectBinding,
               {place.object, string(reference.name->text()), boolean(is_strict_)});
  writer_.jump(done);
  writer_.bind(is_static);
  writer_.move(out.reg, read_static_reference(reference, out, is_for_typeof));
  writer_.bind(done);
  return out.reg;
}

void FunctionGenerator::assign_identifier(const Place& place, Input value) {
  const syntax::Reference& reference = *place.reference;
  locate(place.node);
  if (reference.dynamic_scope_count == 0) return assign_static_reference(reference, value);
  Label is_static = writer_.new_label();
  Label done = writer_.new_label();
  emit(Op::JumpIfSame, {place.object, undefined(), true, is_static});
  call_runtime(RuntimeFunction::SetObjectBinding,
               {place.object, string(reference.name->text()), value, boolean(is_strict_)});
  writer_.jump(done);
  writer_.bind(is_static);
  assign_static_reference(reference, value);
  writer_.bind(done);
}

// The register of a target that can be stored to by just writing it, with no check.
std::optional<FunctionGenerator::Destination> FunctionGenerator::direct_destination(
    const Expression* target, Binding binding) {
  if (!target->is<syntax::Identifier>()) return {};
  const syntax::Reference& reference = *target->as<syntax::Identifier>();
  const Variable* variable = reference.variable;
  if (variable == nullptr || !is_in_register(variable)) return {};
  if (binding == Binding::Initialize) {
    return Destination{register_of(variable), !variable->needs_hole};
  }
  if (reference.dynamic_scope_count != 0 || reference.needs_hole_check || variable->is_constant() ||
      variable->kind == VariableKind::FunctionName) {
    return {};
  }
  return Destination{register_of(variable)};
}

bool FunctionGenerator::is_read_only_arguments(const Expression* expression) const {
  if (read_only_arguments_ == nullptr || !expression->is<syntax::Identifier>()) return false;
  const syntax::Reference& reference = *expression->as<syntax::Identifier>();
  return reference.variable == read_only_arguments_ && reference.dynamic_scope_count == 0;
}

// A method named `apply` may be any function, and write to the object. That changes a mapped
// parameter, so none may be read from here on: not by later code, by a loop or by a closure.
Input FunctionGenerator::lend_arguments() {
  if (tree_.has_mapped_arguments && !tree_.parameters.empty()) {
    if (demoted_scope_ == nullptr || loop_depth_ != 0) fail(Outcome::ArgumentsEscape);
    may_have_stale_parameters_ = true;
  }
  return register_of(read_only_arguments_);
}

}  // namespace hunch::internal::bytecode
