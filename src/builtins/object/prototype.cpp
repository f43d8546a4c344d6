// Object.prototype.
#include "builtins/object/prototype.h"

#include "builtins/builtin.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/values/string_builder.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal::builtins {
namespace {

// The tags that the standard names.
enum class Tag : uint8_t {
  Object,
  Array,
  Function,
  Arguments,
  Error,
  Boolean,
  Number,
  String,
  Date,
  RegExp,
  Null,
  Undefined
};
constexpr std::string_view tag_texts[] = {
    "[object Object]", "[object Array]",   "[object Function]", "[object Arguments]",
    "[object Error]",  "[object Boolean]", "[object Number]",   "[object String]",
    "[object Date]",   "[object RegExp]",  "[object Null]",     "[object Undefined]"};

Tag default_tag(Object* object) {
  if (callable_kinds.contains(object->kind())) return Tag::Function;
  switch (object->kind()) {
    case CellKind::Arguments:
    case CellKind::MappedArguments:
      return Tag::Arguments;
    case CellKind::Error:
      return Tag::Error;
    case CellKind::BooleanObject:
      return Tag::Boolean;
    case CellKind::NumberObject:
      return Tag::Number;
    case CellKind::StringObject:
      return Tag::String;
    case CellKind::Date:
      return Tag::Date;
    case CellKind::RegExp:
      return Tag::RegExp;
    default:
      return Tag::Object;
  }
}

// An atom, since callers go on to compare it with a literal.
String* text_of(Runtime& runtime, Tag tag) {
  auto* texts = runtime.realm().slot<ValueArray>(RealmSlot::ObjectTags);
  if (texts == nullptr) {
    texts = runtime.realm().set_slot(RealmSlot::ObjectTags,
                                     ValueArray::create(runtime, std::size(tag_texts)));
  }
  auto index = static_cast<uint32_t>(tag);
  if (!texts->at(index).is_string()) texts->set(index, String::intern(runtime, tag_texts[index]));
  return texts->at(index).as_string();
}

bool lacks_tag(Runtime& runtime, Object* object) {
  return runtime.service<MegamorphicCache>()
             .find_or_plan(runtime, object->shape(), runtime.symbols.to_string_tag, Access::Get)
             .action == Action::Missing;
}

Result<Value> object_to_string(Runtime& runtime, const Call& call) {
  if (call.this_value.is_nullish())
    return text_of(runtime, call.this_value.is_null() ? Tag::Null : Tag::Undefined);
  // Only a getter of the tag could tell that no wrapper was made.
  if (!call.this_value.is_object()) {
    Object* prototype = prototype_of_primitive(&runtime.realm(), call.this_value);
    if (!prototype->shape()->has_lazy_properties() && lacks_tag(runtime, prototype))
      return text_of(runtime, default_tag(prototype));
  }
  return tagged_object_string(runtime, TRY(to_object(runtime, call.this_value)));
}

Result<Value> to_locale_string(Runtime& runtime, const Call& call) {
  return invoke(runtime, call.this_value, runtime.names.to_string);
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return to_object(runtime, call.this_value);
}

Result<Value> has_own_property(Runtime& runtime, const Call& call) {
  PropertyKey key = TRY(to_property_key(runtime, call[0]));
  Object* object = TRY(to_object(runtime, call.this_value));
  return Value::boolean(TRY(object->has_own_property(runtime, key)));
}

Result<Value> is_prototype_of(Runtime& runtime, const Call& call) {
  if (!call[0].is_object()) return Value::boolean(false);
  Object* prototype = TRY(to_object(runtime, call.this_value));
  return Value::boolean(TRY(inherits_from(runtime, call[0], prototype)));
}

Result<Value> property_is_enumerable(Runtime& runtime, const Call& call) {
  PropertyKey key = TRY(to_property_key(runtime, call[0]));
  Object* object = TRY(to_object(runtime, call.this_value));
  std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
  return Value::boolean(property && *property->enumerable);
}

Result<Value> get_proto(Runtime& runtime, const Call& call) {
  return TRY(to_object(runtime, call.this_value))->get_prototype_of(runtime);
}

Result<Value> set_proto(Runtime& runtime, const Call& call) {
  if (call.this_value.is_nullish()) return throw_incompatible_receiver(runtime, call);
  if (!call.this_value.is_object() || !(call[0].is_object() || call[0].is_null())) return Value();
  TRY(call.this_value.as_object()->set_prototype_of(runtime, call[0].as_if<Object>(),
                                                    OnRefusal::Throw));
  return Value();
}

using AccessorHalf = std::optional<Value> PropertyDescriptor::*;

template <AccessorHalf half>
Result<Value> define_accessor(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  TRY(require_callable(runtime, call[1]));
  PropertyDescriptor descriptor = {.enumerable = true, .configurable = true};
  descriptor.*half = call[1];
  PropertyKey key = TRY(to_property_key(runtime, call[0]));
  TRY(object->define_own_property(runtime, key, descriptor, OnRefusal::Throw));
  return Value();
}

template <AccessorHalf half>
Result<Value> look_up_accessor(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call.this_value));
  PropertyKey key = TRY(to_property_key(runtime, call[0]));
  while (object != nullptr) {
    TRY(runtime.poll());
    std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
    if (property) return ((*property).*half).value_or(Value());
    object = TRY(object->get_prototype_of(runtime)).template as_if<Object>();
  }
  return Value();
}

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::ObjectConstructor),
    method("__defineGetter__", 2, define_accessor<&PropertyDescriptor::getter>),
    method("__defineSetter__", 2, define_accessor<&PropertyDescriptor::setter>),
    method("hasOwnProperty", 1, has_own_property).known_as(BuiltinId::ObjectHasOwnProperty),
    method("__lookupGetter__", 1, look_up_accessor<&PropertyDescriptor::getter>),
    method("__lookupSetter__", 1, look_up_accessor<&PropertyDescriptor::setter>),
    method("isPrototypeOf", 1, is_prototype_of).known_as(BuiltinId::ObjectIsPrototypeOf),
    method("propertyIsEnumerable", 1, property_is_enumerable),
    method("toString", 0, object_to_string),
    method("valueOf", 0, value_of),
    accessor("__proto__", get_proto, set_proto),
    method("toLocaleString", 0, to_locale_string),
};

}  // namespace

Result<String*> tagged_object_string(Runtime& runtime, Object* object) {
  Tag fallback = TRY(is_array(runtime, object)) ? Tag::Array : default_tag(object);
  Value tag = TRY(object->get(runtime, runtime.symbols.to_string_tag));
  if (!tag.is_string()) return text_of(runtime, fallback);
  StringBuilder builder(runtime);
  builder.append("[object ");
  builder.append(tag.as_string());
  builder.append(u']');
  return builder.finish();
}

constinit const BuiltinObject object_prototype = {.inherits_from = Intrinsic::None,
                                                  .properties = prototype_properties};

}  // namespace hunch::internal::builtins
