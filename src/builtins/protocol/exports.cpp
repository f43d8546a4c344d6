// The module `hunch:protocol`: `protocol` and `isa`, and the objects that `protocol` makes.
#include "builtins/builtin.h"
#include "builtins/protocol/protocol.h"
#include "builtins/protocol/protocol.js.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"
#include "runtime/language/scripts.h"
#include "runtime/watch/hierarchy.h"

namespace hunch::internal::builtins {
namespace {

Protocol* captured_protocol(const Call& call) {
  return static_cast<Protocol*>(capture(call, 0).as_cell());
}

// A protocol object keeps its `Protocol` under this private name.
Symbol* protocol_key(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* key = realm.slot<Symbol>(RealmSlot::Protocols)) return key;
  return realm.set_slot(RealmSlot::Protocols, Symbol::create(runtime, nullptr, Symbol::Private));
}

Protocol* as_protocol(Runtime& runtime, Value value) {
  if (!value.is_object()) return nullptr;
  PropertyInfo info = value.as_object()->shape()->find(protocol_key(runtime));
  return info.exists ? static_cast<Protocol*>(value.as_object()->slot(info.location).as_cell())
                     : nullptr;
}

Result<Object*> prototype_of_class(Runtime& runtime, Value type) {
  Value prototype =
      type.is_callable() ? TRY(type.as_object()->get(runtime, runtime.names.prototype)) : Value();
  if (!prototype.is_object() || prototype.has_kind(proxy_kinds))
    return throw_type_error(runtime, "{} is not a class", describe(type));
  return prototype.as_object();
}

Result<bool> is_extended_by(Runtime& runtime, Protocol* protocol, Value type) {
  Object* prototype = TRY(prototype_of_class(runtime, type));
  return prototype->shape()->find(protocol->marker()).exists ||
         !TRY(Protocol::find_inherited(runtime, prototype, protocol->marker())).is_undefined();
}

Result<std::string> name_of_type(Runtime& runtime, Value value) {
  if (value.is_nullish()) return describe(value);
  Value constructor = TRY(get_property(runtime, value, runtime.names.constructor));
  Value name = constructor.is_object()
                   ? TRY(constructor.as_object()->get(runtime, runtime.names.name))
                   : Value();
  return name.is_string() && name.as_string()->length() > 0 ? name.as_string()->to_utf8()
                                                            : describe(value);
}

// Captures the protocol and the method's key.
Result<Value> find_or_throw(Runtime& runtime, const Call& call) {
  auto* key = capture(call, 1).as<Symbol>();
  Value method = TRY(Protocol::find_inherited(runtime, call[0], key));
  if (!method.is_undefined()) return method;
  return throw_type_error(runtime, "No implementation of {}.{} for {}",
                          captured_protocol(call)->name()->to_utf8(), key->description()->to_utf8(),
                          TRY(name_of_type(runtime, call[0])));
}

Result<Value> extend(Runtime& runtime, const Call& call) {
  Protocol* protocol = captured_protocol(call);
  Object* prototype = TRY(prototype_of_class(runtime, call[0]));
  ValueList keys_and_methods(runtime);
  Object* given =
      call[1].is_undefined() ? Object::create(runtime) : TRY(to_object(runtime, call[1]));
  for (Value name : TRY(enumerable_own_keys(runtime, given))->span()) {
    PropertyKey key = PropertyKey::from_string(name.as_string());
    Value method = TRY(given->get(runtime, key));
    Value hidden = TRY(protocol->method_keys()->get(runtime, key));
    if (hidden.is_undefined() || !method.is_callable()) {
      return throw_type_error(runtime,
                              hidden.is_undefined()
                                  ? "{} has no method {}"
                                  : "The implementation of {}.{} is not a function",
                              protocol->name()->to_utf8(), key.describe());
    }
    keys_and_methods.push_back(hidden);
    keys_and_methods.push_back(method);
  }
  protocol->add_implementor(runtime, prototype);
  for (uint32_t i = 0; i < keys_and_methods.size(); i += 2) {
    prototype->define_directly(keys_and_methods[i].as<Symbol>(), keys_and_methods[i + 1], Writable);
  }
  return call.this_value;
}

Result<Value> extended_by(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(is_extended_by(runtime, captured_protocol(call), call[0])));
}

// The object that scripts know a protocol by, while it is being put together.
class ProtocolObjectMaker {
 public:
  ProtocolObjectMaker(Runtime& runtime, String* name)
      : runtime_(runtime),
        protocol_(Protocol::create(runtime, name)),
        object_(Object::create(runtime)) {
    watch_object(runtime, object_);
    object_->define_directly(protocol_key(runtime), protocol_, NoAttributes);
    object_->define_directly(runtime.symbols.to_string_tag, name, NoAttributes);
    Value test = add_function("satisfies", 1, Protocol::satisfies, BuiltinId::ProtocolSatisfies);
    object_->define_directly(runtime.symbols.has_instance, test, NoAttributes);
    add_function("extend", 2, extend);
    add_function("extendedBy", 1, extended_by);
  }

  Result<void> add_parent(Value value) {
    Protocol* parent = as_protocol(runtime_, value);
    if (parent == nullptr)
      return throw_type_error(runtime_, "{} is not a protocol", describe(value));
    protocol_->add_parent(parent);
    for (Value name : TRY(enumerable_own_keys(runtime_, parent->method_keys()))->span()) {
      PropertyKey key = PropertyKey::from_string(name.as_string());
      Value hidden = TRY(parent->method_keys()->get(runtime_, key));
      // The same method may arrive by two paths.
      if (TRY(protocol_->method_keys()->get(runtime_, key)) == hidden) continue;
      TRY(define_method(key, hidden, TRY(value.as_object()->get(runtime_, key))));
    }
    return {};
  }

  Result<void> add_method(Value name) {
    if (!name.is_string())
      return throw_type_error(runtime_, "The name of a method must be a string, not {}",
                              describe(name));
    Symbol* hidden =
        Symbol::create(runtime_, name.as_string(), Symbol::Private | Symbol::Inherited);
    Value fallback = NativeFunction::create(runtime_, find_or_throw, "", 1, {protocol_, hidden});
    Value maker = create_script_builtin(runtime_, &runtime_.realm(), runtime_.names.empty, 2,
                                        protocol_js::makeDispatcher);
    Value dispatcher = TRY(call_function(runtime_, maker, Value(), {hidden, fallback}));
    dispatcher.as_object()->define_directly(runtime_.names.name, name, Configurable);
    return define_method(PropertyKey::from_string(name.as_string()), hidden, dispatcher);
  }

  Object* object() const { return object_; }

 private:
  Value add_function(const char* name, uint16_t length, Entry entry, BuiltinId id = {}) {
    Value function =
        NativeFunction::create(runtime_, &runtime_.realm(), entry,
                               {.name = name, .length = length, .id = id}, {protocol_});
    object_->define_directly(PropertyKey::from_ascii(runtime_, name), function, NoAttributes);
    return function;
  }

  Result<void> define_method(PropertyKey name, Value hidden, Value dispatcher) {
    if (TRY(object_->has_own_property(runtime_, name))) {
      return throw_type_error(runtime_, "{} already has a member named {}",
                              protocol_->name()->to_utf8(), name.describe());
    }
    TRY(protocol_->method_keys()->create_data_property(runtime_, name, hidden));
    TRY(object_->define_own_property(
        runtime_, name, PropertyDescriptor::data(dispatcher, Enumerable), OnRefusal::Throw));
    return {};
  }

  Runtime& runtime_;
  Protocol* protocol_;
  Object* object_;
};

// (name, methods, parents), where the parents are a list or `{extends: list}`.
Result<Value> define_protocol(Runtime& runtime, const Call& call) {
  if (!call[0].is_string())
    return throw_type_error(runtime, "The name of a protocol must be a string, not {}",
                            describe(call[0]));
  ProtocolObjectMaker maker(runtime, call[0].as_string());
  Value parents = call[2];
  if (parents.is_object() && !parents.is<Array>() && as_protocol(runtime, parents) == nullptr) {
    parents = TRY(parents.as_object()->get(runtime, PropertyKey::from_ascii(runtime, "extends")));
  }
  if (parents.is<Array>()) {
    TRY(for_each_item(runtime, parents, [&](Value parent) { return maker.add_parent(parent); }));
  } else if (!parents.is_undefined()) {
    TRY(maker.add_parent(parents));
  }
  if (!call[1].is_undefined()) {
    if (!call[1].is_object())
      return throw_type_error(runtime, "The methods of a protocol must be a list of names");
    TRY(for_each_item(runtime, call[1], [&](Value name) { return maker.add_method(name); }));
  }
  return maker.object();
}

Result<Value> isa(Runtime& runtime, const Call& call) {
  Protocol* child = as_protocol(runtime, call[0]);
  if (Protocol* parent = as_protocol(runtime, call[1])) {
    return Value::boolean(child != nullptr ? child->descends_from(parent)
                                           : TRY(is_extended_by(runtime, parent, call[0])));
  }
  Object* above = TRY(prototype_of_class(runtime, call[1]));
  if (child != nullptr) return Value::boolean(false);
  Object* below = TRY(prototype_of_class(runtime, call[0]));
  return Value::boolean(below == above || TRY(inherits_from(runtime, below, above)));
}

}  // namespace

Result<Object*> create_protocol_exports(Runtime& runtime) {
  Object* exports = Object::create(runtime);
  auto add = [&](const char* name, Entry entry) {
    exports->define_directly(PropertyKey::from_ascii(runtime, name),
                             NativeFunction::create(runtime, entry, name, 2));
  };
  add("protocol", define_protocol);
  add("isa", isa);
  return exports;
}

}  // namespace hunch::internal::builtins
