// Global, module and closure variables. One that has kept its value so far becomes a constant,
// under the assumption that it will go on doing so.
#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "jit/ir/fields.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

Result<Value> assign_variable(Scope* scope, uint32_t slot, Value value) {
  scope->assign(slot, value);
  return value;
}

Value read_import(ImportBinding* binding) { return binding->scope->at(binding->slot()); }

bool is_initialized_value(const Lookup* lookup) {
  return lookup != nullptr && lookup->is_found() && (lookup->attributes() & IsAccessor) == 0 &&
         !lookup->value().is_hole();
}

}  // namespace

void Builder::build_get_global() {
  PropertyKey name = name_operand();
  if (may_speculate(slot<GlobalSlot>().has_run)) {
    Lookup* lookup = resolve_global(runtime_, code_, name);
    if (is_initialized_value(lookup)) return produce(load_through(lookup, name));
  }
  produce_call(HELPER(generic::get_global, may_run_script),
               {code_argument(), slot_argument(), writer_.constant(name.name()),
                writer_.int32(static_cast<int32_t>(instruction_.operand(2)))});
}

void Builder::build_set_global() {
  PropertyKey name = name_operand();
  if (may_speculate(slot<GlobalSlot>().has_run)) {
    Lookup* lookup = resolve_global(runtime_, code_, name);
    Realm* realm = code_->realm;
    if (is_initialized_value(lookup) && (lookup->attributes() & Writable) != 0 &&
        (lookup->holder() == realm->global() || lookup->holder() == realm->global_lexicals)) {
      // Until the variable is given up on, stores have to say so; this code is replaced then.
      compilation_.assume(lookup);
      if (lookup->state() == BindingState::Anything) {
        Node* base = slot_base(writer_.constant(lookup->holder()), lookup->location());
        writer_.store(base, field::property(name, lookup->location()), operand(1));
        return produce();
      }
    }
  }
  produce_call(
      HELPER(generic::set_global, may_run_script),
      {code_argument(), slot_argument(), writer_.constant(name.name()), tagged_operand(1)});
}

Node* Builder::scope_operand(size_t index) {
  Node* scope = operand(index);
  for (uint32_t steps = instruction_.operand(index + 1); steps > 0; steps--) {
    if (auto* constant = constant_as<Scope>(scope)) {
      scope = writer_.constant(constant->parent());
    } else if (Node* parent = knowledge(scope).scope) {
      scope = parent;
    } else {
      scope = writer_.load(scope, field::scope_parent, Type::Internal);
    }
  }
  return scope;
}

Node* Builder::load_variable(Node* scope, uint32_t slot) {
  auto* constant = constant_as<Scope>(scope);
  if (constant == nullptr) return writer_.load(scope, field::scope_slot(slot), Type::Any);
  Value value = constant->at(slot);
  BindingState state = constant->info()->state(slot);
  if (!has(Feature::ConstantBindings) || value.is_hole() || value.is_undefined()) {
    state = BindingState::Anything;
  }
  if (state != BindingState::Anything) compilation_.assume(constant->info()->watch(slot));
  if (state == BindingState::Constant) return writer_.constant(value);
  // A variable never becomes uninitialized again.
  Type type = value.is_hole() ? Type::Any : Type::Value | Type::Internal;
  if (!value.is<Function>()) state = BindingState::Anything;
  return note_binding(writer_.load(scope, field::scope_slot(slot), type), state, value);
}

void Builder::build_get_import() {
  Node* scope = scope_operand(1);
  uint32_t slot = instruction_.operand(3);
  if (auto* constant = constant_as<Scope>(scope);
      constant != nullptr && constant->at(slot).is_cell()) {
    auto* binding = static_cast<ImportBinding*>(constant->at(slot).as_cell());
    return produce(load_variable(writer_.constant(binding->scope), binding->slot()));
  }
  Node* binding = writer_.load(scope, field::scope_slot(slot), Type::Internal);
  Effects effects = {Pure, all_heaps};
  produce(writer_.call_helper(HELPER(read_import, effects), {binding}, Type::Value | Type::Hole));
}

void Builder::build_set_scoped() {
  Node* scope = scope_operand(0);
  uint32_t slot_index = instruction_.operand(2);
  auto* info = static_cast<ScopeInfo*>(slot<ValueSlot>().cell);
  bool speculates = may_speculate(info != nullptr);
  Label reassigned;
  if (info == nullptr || info->state(slot_index) != BindingState::Anything) {
    // Only the first value that a scope gives the variable may go unrecorded.
    Label is_first;
    Node* old = writer_.load(scope, field::scope_slot(slot_index), Type::Any);
    writer_.jump_if(writer_.same(old, writer_.hole()), is_first);
    require(writer_.same(old, writer_.undefined()), DeoptReason::Reassigned,
            speculates && failures() == 0 ? nullptr : &reassigned);
    writer_.jump(is_first);
    writer_.bind(is_first);
  }
  writer_.store(scope, field::scope_slot(slot_index), operand(3));
  produce();

  writer_.bind(reassigned);
  if (!writer_.is_reachable()) return;
  if (info != nullptr) compilation_.assume(info->watch(slot_index));
  produce_call(HELPER(assign_variable, may_run_script),
               {scope, writer_.int32(static_cast<int32_t>(slot_index)), tagged_operand(3)});
}

void Builder::build_check_initialized() {
  Label uninitialized;
  bool speculates = has(Feature::Speculation) && failures() == 0;
  require(writer_.same(operand(0), writer_.hole()), DeoptReason::Hole,
          speculates ? nullptr : &uninitialized, false);
  produce();
  writer_.bind(uninitialized);
  Node* name = writer_.constant(name_operand().name());
  always_throw(HELPER(generic::throw_uninitialized, may_throw), {&name, 1});
}

}  // namespace hunch::internal::jit
