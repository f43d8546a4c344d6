// Defines classes and methods.
#include "runtime/errors.h"
#include "runtime/language/entries.h"
#include "runtime/realm.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::language {

namespace {

Result<String*> name_for(Runtime& runtime, PropertyKey key) {
  if (!key.is_symbol()) return key.to_value(runtime).as_string();
  String* description = as<Symbol>(key.name())->description();
  if (description == nullptr) return as<String>(runtime.names.empty.name());
  String* opened =
      TRY(String::concatenate(runtime, String::from_code_unit(runtime, '['), description));
  return String::concatenate(runtime, opened, String::from_code_unit(runtime, ']'));
}

Result<void> name_function(Runtime& runtime, Object* function, PropertyKey key,
                           std::string_view prefix) {
  String* name = TRY(name_for(runtime, key));
  if (!prefix.empty()) {
    name = TRY(String::concatenate(runtime, String::create(runtime, prefix), name));
  }
  TRY(function->define_own_property(
      runtime, runtime.names.name, PropertyDescriptor::data(name, Configurable), OnRefusal::Throw));
  return {};
}

}  // namespace

Result<Value> set_function_name(Runtime& runtime, Arguments arguments) {
  PropertyKey key = TRY(to_property_key(runtime, arguments[1]));
  TRY(name_function(runtime, arguments[0].as_object(), key, ""));
  return Value();
}

Result<Value> define_method(Runtime& runtime, Arguments arguments) {
  PropertyKey key = TRY(to_property_key(runtime, arguments[1]));
  Object* function = arguments[2].as_object();
  auto flags = static_cast<uint32_t>(arguments[3].as_number());

  PropertyDescriptor descriptor = {.enumerable = (flags & bytecode::EnumerableMethod) != 0,
                                   .configurable = true};
  std::string_view prefix;
  if ((flags & bytecode::GetterMethod) != 0) {
    descriptor.getter = function;
    prefix = "get ";
  } else if ((flags & bytecode::SetterMethod) != 0) {
    descriptor.setter = function;
    prefix = "set ";
  } else {
    descriptor.value = function;
    descriptor.writable = true;
  }
  if ((flags & bytecode::UnnamedMethod) != 0) TRY(name_function(runtime, function, key, prefix));
  TRY(arguments[0].as_object()->define_own_property(runtime, key, descriptor, OnRefusal::Throw));
  return Value();
}

Result<Value> define_class(Runtime& runtime, Arguments arguments) {
  Object* constructor = arguments[0].as_object();
  Value parent = intrinsic(runtime, Intrinsic::ObjectPrototype);
  if (arguments.size() > 1) {
    Value heritage = arguments[1];
    parent = heritage;
    if (!heritage.is_null()) {
      if (!is_constructor(heritage)) {
        return throw_type_error(runtime, "Class extends value {} is not a constructor or null",
                                describe(heritage));
      }
      parent = TRY(heritage.as_object()->get(runtime, runtime.names.prototype));
      if (!parent.is_object() && !parent.is_null()) {
        return throw_type_error(runtime,
                                "Class extends value does not have valid prototype property {}",
                                describe(parent));
      }
      TRY(constructor->set_prototype_of(runtime, heritage.as_object(), OnRefusal::Throw));
    }
  }
  Object* prototype = Object::create(runtime, parent.as_if<Object>());
  prototype->define_directly(runtime.names.constructor, constructor, MethodAttributes);
  constructor->install_lazy_properties();
  constructor->define_directly(runtime.names.prototype, prototype, NoAttributes);
  return prototype;
}

Result<Value> new_private_name(Runtime& runtime, Arguments arguments) {
  return Symbol::create(runtime, arguments[0].as_string(), Symbol::Private);
}

Result<Value> has_private(Runtime& runtime, Arguments arguments) {
  PropertyKey key = arguments[1].as<Symbol>();
  if (!arguments[0].is_object()) {
    return throw_type_error(runtime, "Cannot use 'in' operator to search for '{}' in {}",
                            key.describe(), describe(arguments[0]));
  }
  return Value::boolean(arguments[0].as_object()->shape()->find(key).exists);
}

}  // namespace hunch::internal::language
