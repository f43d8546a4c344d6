// Installs the properties of built-in objects and of functions, when they are first needed.
#include "runtime/objects/lazy_properties.h"

#include "runtime/functions/function.h"
#include "runtime/functions/native_function.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/array.h"
#include "runtime/objects/named_properties.h"
#include "runtime/watch/watch.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

using Role = NativeFunction::Role;

PropertyKey key_from_table(Runtime& runtime, std::string_view name) {
  return name.starts_with("@@") ? runtime.symbols.find(name.substr(2))
                                : PropertyKey::from_ascii(runtime, name);
}

Value value_from_table(Runtime& runtime, Object* object, PropertyKey key,
                       const PropertySpec& spec) {
  WatchState* state = object->shape()->watch_state();
  auto native = [&](Entry entry, uint16_t length, Role role) -> Value {
    if (entry == nullptr) return Value::undefined();
    BuiltinId id = role == Role::Setter ? BuiltinId() : spec.id;
    return NativeFunction::create(runtime, state->realm, entry,
                                  {spec.name, length, state->intrinsic, role, id});
  };
  switch (spec.kind) {
    case PropertySpec::Kind::Method:
      return native(spec.entry, spec.length, Role::Method);
    case PropertySpec::Kind::ScriptMethod:
      return create_script_builtin(runtime, state->realm, key, spec.length, spec.text);
    case PropertySpec::Kind::Accessor:
      return make<Accessor>(runtime, native(spec.entry, 0, Role::Getter),
                            native(spec.setter, 1, Role::Setter));
    case PropertySpec::Kind::Number:
      return Value::number(spec.number);
    case PropertySpec::Kind::String:
      return String::intern(runtime, std::string_view(spec.text));
    case PropertySpec::Kind::Value:
      return spec.compute(runtime);
    case PropertySpec::Kind::Intrinsic:
      return state->realm->intrinsic(spec.intrinsic);
    case PropertySpec::Kind::Alias:
      return object->slot(object->shape()->find(key_from_table(runtime, spec.text)).location);
  }
  HUNCH_UNREACHABLE();
}

void install_length_and_name(Runtime& runtime, Callable* function) {
  NamedProperties properties(function);
  properties.add(runtime.names.length, Value::integer(initial_length_of(function)), Configurable);
  properties.add(runtime.names.name, initial_name_of(runtime, function), Configurable);
}

void install_table(Runtime& runtime, Object* object) {
  WatchState* state = object->shape()->watch_state();
  NamedProperties properties(object);
  properties.end_laziness(true);
  if (auto* function = as_if<Callable>(object)) install_length_and_name(runtime, function);

  Realm* outer_realm = runtime.current_realm.get(&runtime);
  runtime.current_realm = state->realm.get();
  for (const PropertySpec& spec : state->table->properties) {
    PropertyKey key = key_from_table(runtime, spec.name);
    bool is_accessor = spec.kind == PropertySpec::Kind::Accessor;
    object->define_directly(key, value_from_table(runtime, object, key, spec),
                            is_accessor ? spec.attributes | IsAccessor : spec.attributes);
  }
  runtime.current_realm = outer_realm;
  if (state->intrinsic == Intrinsic::ThrowTypeError) properties.prevent_extensions(Configurable);
}

Object* create_plain_prototype(Runtime& runtime, Callable* function) {
  Object* prototype =
      Object::create(runtime, function->realm->intrinsic(Intrinsic::ObjectPrototype));
  prototype->define_directly(runtime.names.constructor, function, MethodAttributes);
  if (function->shape()->is_watched()) watch_object(runtime, prototype);
  return prototype;
}

// Null for a function without one, and for a class, whose definition supplies it.
Object* create_default_prototype(Runtime& runtime, Function* function) {
  const FunctionCode* code = function->code;
  Realm* realm = function->realm;
  if (code->is_generator()) {
    Intrinsic parent =
        code->is_async() ? Intrinsic::AsyncGeneratorPrototype : Intrinsic::GeneratorPrototype;
    return Object::create(runtime, realm->intrinsic(parent), 0);
  }
  if (code->constructor_kind == ConstructorKind::None || code->is_class_constructor())
    return nullptr;
  return create_plain_prototype(runtime, function);
}

void install_function_properties(Runtime& runtime, Callable* callable) {
  auto* function = as_if<Function>(callable);
  NamedProperties properties(callable);
  // The properties of a function that there is only one of are likely to be constants.
  properties.end_laziness(function != nullptr && (function->code->is_class_constructor() ||
                                                  !function->code->has_many_closures()));
  install_length_and_name(runtime, callable);
  Object* prototype = nullptr;
  if (function != nullptr) {
    prototype = create_default_prototype(runtime, function);
  } else if (auto* native = as_if<NativeFunction>(callable)) {
    // A host's method that can be constructed, as those of Node-API can, is like a plain function.
    if (native->role() == Role::Method && is_constructor(native)) {
      prototype = create_plain_prototype(runtime, native);
    }
  }
  if (prototype != nullptr) properties.add(runtime.names.prototype, prototype, Writable);
}

Object* create_empty_builtin(Runtime& runtime, Realm* realm, Intrinsic id,
                             const BuiltinObject& table, Object* prototype) {
  switch (table.kind) {
    case CellKind::NativeFunction:
      return make_object<NativeFunction>(
          runtime, prototype, table.entry, realm, table.is_constructor ? Object::IsConstructor : 0,
          NativeFunction::Identity{table.name, table.length, id, Role::Intrinsic, table.id});
    case CellKind::Array:
      return make_object<Array>(runtime, prototype);
    case CellKind::BooleanObject:
      return PrimitiveObject::create(runtime, Value::boolean(false), prototype);
    case CellKind::NumberObject:
      return PrimitiveObject::create(runtime, Value::int32(0), prototype);
    case CellKind::StringObject:
      return PrimitiveObject::create(runtime, runtime.names.empty.name(), prototype);
    default:
      HUNCH_ASSERT(table.kind == CellKind::Object);
      return Object::create(runtime, prototype, 0);
  }
}

}  // namespace

Object* create_lazy_object(Runtime& runtime, Realm* realm, Intrinsic id, const BuiltinObject& table,
                           Object* prototype) {
  Object* object = create_empty_builtin(runtime, realm, id, table, prototype);
  NamedProperties(object).watch(Shape::HasLazyProperties | Shape::HasLazyTable);
  WatchState* state = object->shape()->watch_state();
  state->table = &table;
  state->realm.set(state, realm);
  state->intrinsic = id;
  return object;
}

void Object::install_lazy_properties() {
  if (!shape()->has_lazy_properties()) return;
  if (shape()->has_lazy_table()) {
    install_table(Runtime::of(this), this);
  } else {
    install_function_properties(Runtime::of(this), as<Callable>(this));
  }
}

}  // namespace hunch::internal
