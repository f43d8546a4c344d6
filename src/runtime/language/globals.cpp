// What scripts and sloppy evals declare in the global scope.
#include "runtime/errors.h"
#include "runtime/language/entries.h"
#include "runtime/realm.h"
#include "runtime/watch/watch.h"
#include "syntax/scope.h"

namespace hunch::internal::language {

namespace {

using Kind = bytecode::GlobalDeclaration::Kind;

PropertyInfo find_lexical(Runtime& runtime, PropertyKey key) {
  return runtime.realm().global_lexicals->shape()->find(key);
}

// What an eval declares can be deleted.
Attributes variable_attributes(const FunctionCode* code) {
  bool is_eval = code->function_kind() == syntax::FunctionKind::Eval;
  return is_eval ? DefaultAttributes : Writable | Enumerable;
}

Result<void> check_name_is_free(Runtime& runtime, Kind kind, PropertyKey key) {
  bool is_taken = find_lexical(runtime, key).exists;
  if (kind == Kind::Let || kind == Kind::Const) {
    auto existing = TRY(runtime.realm().global()->get_own_property(runtime, key));
    is_taken |= existing && !*existing->configurable;
  }
  if (!is_taken || kind == Kind::BlockFunction) return {};
  return throw_syntax_error(runtime, "Identifier '{}' has already been declared", key.describe());
}

Result<bool> can_define(Runtime& runtime, Kind kind, PropertyKey key) {
  Object* global = runtime.realm().global();
  auto existing = TRY(global->get_own_property(runtime, key));
  if (!existing) return global->is_extensible(runtime);
  if (kind != Kind::Function || *existing->configurable) return true;
  return existing->is_data() && *existing->writable && *existing->enumerable;
}

}  // namespace

// Nothing is declared unless everything can be.
Result<Value> check_global_declarations(Runtime& runtime, Arguments arguments) {
  const FunctionCode* code = arguments[0].as<Function>()->code;
  for (auto [kind, name] : code->bytecode()->global_declarations) {
    TRY(check_name_is_free(runtime, kind, name_key(code->constant(name))));
  }
  for (auto [kind, name] : code->bytecode()->global_declarations) {
    PropertyKey key = name_key(code->constant(name));
    if (kind != Kind::Function && kind != Kind::Var) continue;
    if (TRY(can_define(runtime, kind, key))) continue;
    return throw_type_error(runtime, "Cannot declare global {} '{}'",
                            kind == Kind::Var ? "variable" : "function", key.describe());
  }
  return Value();
}

Result<Value> declare_global_function(Runtime& runtime, Arguments arguments) {
  Object* global = runtime.realm().global();
  PropertyKey key = name_key(arguments[1]);
  auto existing = TRY(global->get_own_property(runtime, key));
  PropertyDescriptor descriptor = {.value = arguments[2]};
  if (!existing || *existing->configurable) {
    Attributes attributes = variable_attributes(arguments[0].as<Function>()->code);
    descriptor = PropertyDescriptor::data(arguments[2], attributes);
  }
  TRY(global->define_own_property(runtime, key, descriptor, OnRefusal::Throw));
  return Value();
}

Result<Value> declare_global_variables(Runtime& runtime, Arguments arguments) {
  const FunctionCode* code = arguments[0].as<Function>()->code;
  Object* global = runtime.realm().global();
  for (auto [kind, name] : code->bytecode()->global_declarations) {
    PropertyKey key = name_key(code->constant(name));
    if (kind == Kind::Let || kind == Kind::Const) {
      runtime.realm().global_lexicals->define_directly(key, Value::hole(),
                                                       kind == Kind::Let ? Writable : NoAttributes);
      break_lookups(runtime, global, key, "a lexical declaration hides the global");
    } else if (!find_lexical(runtime, key).exists && !TRY(global->has_own_property(runtime, key))) {
      PropertyDescriptor descriptor = PropertyDescriptor::data(Value(), variable_attributes(code));
      TRY(global->define_own_property(runtime, key, descriptor, OnRefusal::ReturnFalse));
    }
  }
  return Value();
}

Result<Value> initialize_global_lexical(Runtime& runtime, Arguments arguments) {
  PropertyKey key = name_key(arguments[0]);
  Attributes attributes = find_lexical(runtime, key).attributes;
  runtime.realm().global_lexicals->define_directly(key, arguments[1], attributes);
  return Value();
}

Result<Value> copy_function_to_global(Runtime& runtime, Arguments arguments) {
  PropertyKey key = name_key(arguments[0]);
  if (find_lexical(runtime, key).exists) return Value();
  Object* global = runtime.realm().global();
  TRY(global->set(runtime, key, arguments[1], global, OnRefusal::ReturnFalse));
  return Value();
}

Result<Value> set_global_strictly(Runtime& runtime, Arguments arguments) {
  PropertyKey key = name_key(arguments[0]);
  PropertyInfo lexical = find_lexical(runtime, key);
  Object* holder = lexical.exists ? runtime.realm().global_lexicals : runtime.realm().global();
  if (lexical.exists && holder->slot(lexical.location).is_hole()) {
    return throw_reference_error(runtime, "Cannot access '{}' before initialization",
                                 key.describe());
  }
  const Value binding[] = {holder, arguments[0], arguments[1], Value::boolean(true)};
  return set_object_binding(runtime, binding);
}

Result<Value> delete_global(Runtime& runtime, Arguments arguments) {
  PropertyKey key = name_key(arguments[0]);
  if (find_lexical(runtime, key).exists) return Value::boolean(false);
  Object* global = runtime.realm().global();
  return Value::boolean(TRY(global->delete_property(runtime, key, OnRefusal::ReturnFalse)));
}

}  // namespace hunch::internal::language
