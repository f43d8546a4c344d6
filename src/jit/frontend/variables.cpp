#include "jit/frontend/variables.h"

#include "interpreter/generic_ops.h"
#include "jit/frontend/actions.h"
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

// The scope that this operand and the next one name.
Node* scope_operand(Builder& builder, size_t index) {
  Node* scope = builder.operand(index);
  for (uint32_t steps = builder.instruction().operand(index + 1); steps > 0; steps--) {
    if (auto* constant = constant_as<Scope>(scope)) {
      scope = builder.writer.constant(constant->parent());
    } else if (Node* parent = builder.knowledge(scope).scope) {
      scope = parent;
    } else {
      scope = builder.writer.load(scope, field::scope_parent, Type::Internal);
    }
  }
  return scope;
}

Node* load_variable(Builder& builder, Node* scope, uint32_t slot) {
  auto* constant = constant_as<Scope>(scope);
  if (constant == nullptr) return builder.writer.load(scope, field::scope_slot(slot), Type::Any);
  Value value = constant->at(slot);
  BindingState state = constant->info()->state(slot);
  bool is_assumed = builder.has(Feature::ConstantBindings) && !value.is_hole() &&
                    !value.is_undefined() &&
                    (state == BindingState::Constant ||
                     (state == BindingState::SameCode && value.is<Function>()));
  if (!is_assumed) {
    // A variable never becomes uninitialized again.
    Type type = value.is_hole() ? Type::Any : Type::Value | Type::Internal;
    return builder.writer.load(scope, field::scope_slot(slot), type);
  }
  builder.compilation.assume(constant->info()->watch(slot));
  if (state == BindingState::Constant) return builder.writer.constant(value);
  return load_closure_of(builder, value.as<Function>()->code, scope, field::scope_slot(slot));
}

}  // namespace

void build_get_global(Builder& builder) {
  Writer& writer = builder.writer;
  PropertyKey name = builder.name_operand();
  if (builder.try_speculating(builder.slot<GlobalSlot>().has_run)) {
    Lookup* lookup = resolve_global(builder.runtime, builder.code, name);
    if (is_initialized_value(lookup)) return builder.produce(load_through(builder, lookup));
  }
  builder.produce_call(
      HELPER(generic::get_global, may_run_script),
      {builder.code_argument(), builder.slot_argument(), writer.constant(name.name()),
       writer.int32(static_cast<int32_t>(builder.instruction().operand(2)))});
}

void build_set_global(Builder& builder) {
  Writer& writer = builder.writer;
  PropertyKey name = builder.name_operand();
  if (builder.try_speculating(builder.slot<GlobalSlot>().has_run)) {
    Lookup* lookup = resolve_global(builder.runtime, builder.code, name);
    Realm* realm = builder.code->realm;
    if (is_initialized_value(lookup) && (lookup->attributes() & Writable) != 0 &&
        (lookup->holder() == realm->global() || lookup->holder() == realm->global_lexicals)) {
      // Until the variable is given up on, stores have to say so; this code is replaced then.
      builder.compilation.assume(lookup);
      if (lookup->state() == BindingState::Anything) {
        Node* base = slot_base(writer, writer.constant(lookup->holder()), lookup->location());
        writer.store(base, field::property(name, lookup->location()), builder.operand(1));
        return builder.produce();
      }
    }
  }
  builder.produce_call(HELPER(generic::set_global, may_run_script),
                       {builder.code_argument(), builder.slot_argument(),
                        writer.constant(name.name()), builder.tagged_operand(1)});
}

void build_get_scoped(Builder& builder) {
  builder.produce(
      load_variable(builder, scope_operand(builder, 1), builder.instruction().operand(3)));
}

void build_init_scoped(Builder& builder) {
  builder.writer.store(scope_operand(builder, 0),
                       field::scope_slot(builder.instruction().operand(2)), builder.operand(3));
  builder.produce();
}

void build_set_scoped(Builder& builder) {
  Writer& writer = builder.writer;
  Node* scope = scope_operand(builder, 0);
  uint32_t slot = builder.instruction().operand(2);
  auto* info = static_cast<ScopeInfo*>(builder.slot<ValueSlot>().cell);
  bool speculates = builder.try_speculating(info != nullptr);
  Label reassigned;
  if (info == nullptr || info->state(slot) != BindingState::Anything) {
    // Only the first value that a scope gives the variable may go unrecorded.
    Label is_first;
    Node* old = writer.load(scope, field::scope_slot(slot), Type::Any);
    writer.jump_if(writer.is_hole(old), is_first);
    writer.require(writer.same(old, writer.undefined()), DeoptReason::Reassigned,
                   speculates ? builder.guess_or(Guess::FirstAssignment, reassigned) : reassigned);
    writer.jump(is_first);
    writer.bind(is_first);
  }
  writer.store(scope, field::scope_slot(slot), builder.operand(3));
  builder.produce();

  writer.bind(reassigned);
  if (!writer.is_reachable()) return;
  if (info != nullptr) builder.compilation.assume(info->watch(slot));
  builder.produce_call(
      HELPER(assign_variable, may_run_script),
      {scope, writer.int32(static_cast<int32_t>(slot)), builder.tagged_operand(3)});
}

void build_get_import(Builder& builder) {
  Writer& writer = builder.writer;
  Node* scope = scope_operand(builder, 1);
  uint32_t slot = builder.instruction().operand(3);
  if (auto* constant = constant_as<Scope>(scope);
      constant != nullptr && constant->at(slot).is_cell()) {
    auto* binding = static_cast<ImportBinding*>(constant->at(slot).as_cell());
    return builder.produce(
        load_variable(builder, writer.constant(binding->scope), binding->slot()));
  }
  Node* binding = writer.load(scope, field::scope_slot(slot), Type::Internal);
  Effects effects = {Pure, all_heaps};
  builder.produce(
      writer.call_helper(HELPER(read_import, effects), {binding}, Type::Value | Type::Hole));
}

void build_check_initialized(Builder& builder) {
  Writer& writer = builder.writer;
  Label uninitialized;
  writer.forbid(writer.is_hole(builder.operand(0)), DeoptReason::Hole,
                builder.guess_or(Guess::Initialized, uninitialized));
  builder.produce();
  writer.bind(uninitialized);
  Node* name = writer.constant(builder.name_operand().name());
  builder.always_throw(HELPER(generic::throw_uninitialized, may_throw), {&name, 1});
}

}  // namespace hunch::internal::jit
