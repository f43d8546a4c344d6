// The rare ways to reach a property: `delete`, `super[key]`, the objects of `with` and `eval`,
// and an `arguments` that stands for the parameters.
#include "runtime/errors.h"
#include "runtime/functions/scope.h"
#include "runtime/language/entries.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::language {

Result<Value> convert_to_object(Runtime& runtime, Arguments arguments) {
  return to_object(runtime, arguments[0]);
}

Result<Value> delete_property(Runtime& runtime, Arguments arguments) {
  Object* object = TRY(to_object(runtime, arguments[0]));
  PropertyKey key = TRY(to_property_key(runtime, arguments[1]));
  return Value::boolean(TRY(object->delete_property(runtime, key, refusal_for(arguments[2]))));
}

Result<Value> get_with_receiver(Runtime& runtime, Arguments arguments) {
  Object* start = TRY(to_object(runtime, arguments[0]));
  return start->get(runtime, TRY(to_property_key(runtime, arguments[1])), arguments[2]);
}

Result<Value> set_with_receiver(Runtime& runtime, Arguments arguments) {
  Object* start = TRY(to_object(runtime, arguments[0]));
  PropertyKey key = TRY(to_property_key(runtime, arguments[1]));
  TRY(start->set(runtime, key, arguments[2], arguments[3], refusal_for(arguments[4])));
  return Value();
}

Result<Value> has_with_binding(Runtime& runtime, Arguments arguments) {
  Object* object = arguments[0].as_object();
  PropertyKey key = name_key(arguments[1]);
  if (!TRY(object->has_property(runtime, key))) return Value::boolean(false);
  Value unscopables = TRY(object->get(runtime, runtime.symbols.unscopables));
  if (!unscopables.is_object()) return Value::boolean(true);
  return Value::boolean(!to_boolean(TRY(unscopables.as_object()->get(runtime, key))));
}

// The property may have gone since the name was resolved.
Result<Value> get_object_binding(Runtime& runtime, Arguments arguments) {
  Object* object = arguments[0].as_object();
  PropertyKey key = name_key(arguments[1]);
  if (TRY(object->has_property(runtime, key))) return object->get(runtime, key);
  if (!arguments[2].is_true()) return Value();
  return throw_reference_error(runtime, "{} is not defined", key.describe());
}

Result<Value> set_object_binding(Runtime& runtime, Arguments arguments) {
  Object* object = arguments[0].as_object();
  PropertyKey key = name_key(arguments[1]);
  if (!TRY(object->has_property(runtime, key)) && arguments[3].is_true()) {
    return throw_reference_error(runtime, "{} is not defined", key.describe());
  }
  TRY(object->set(runtime, key, arguments[2], object, refusal_for(arguments[3])));
  return Value();
}

Result<Value> new_variable_object(Runtime& runtime, Arguments arguments) {
  return Object::create(runtime, nullptr);
}

Result<Value> declare_eval_variable(Runtime& runtime, Arguments arguments) {
  Object* variables = arguments[0].as_object();
  PropertyKey key = name_key(arguments[1]);
  if (!variables->shape()->find(key).exists) variables->define_directly(key, Value());
  return Value();
}

Result<Value> map_arguments(Runtime& runtime, Arguments arguments) {
  Elements* slots = arguments[2].as<Array>()->elements();
  return create_mapped_arguments(runtime, arguments[0].as_object(), arguments[1].as<Scope>(),
                                 {slots->data(), slots->length()});
}

}  // namespace hunch::internal::language
