// The JSON object, and the walk that revives what was parsed.
#include "builtins/json/json.h"

#include "builtins/builtin.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

class Reviver {
 public:
  Reviver(Runtime& runtime, Value function, String* text)
      : runtime_(runtime), function_(function), text_(text) {}

  // The record is null for a property that the text did not have.
  Result<Value> revive(Object* holder, PropertyKey key, ParseRecord* record) {
    TRY(runtime_.check_stack());
    TRY(runtime_.poll());
    Value value = TRY(holder->get(runtime_, key));
    if (record != nullptr && !same_value(record->value, value)) record = nullptr;

    Object* context = Object::create(runtime_);
    if (value.is_object()) {
      TRY(revive_members(value.as_object(), record));
    } else if (record != nullptr) {
      context->define_directly(runtime_.names.source,
                               text_->substring(record->start(), record->end()));
    }
    return call_function(runtime_, function_, holder, {key.to_value(runtime_), value, context});
  }

 private:
  Result<void> revive_members(Object* object, ParseRecord* record) {
    if (TRY(is_array(runtime_, object))) {
      uint64_t length = TRY(length_of_array_like(runtime_, object));
      for (uint64_t i = 0; i < length; i++) {
        TRY(revive_member(object, PropertyKey::from_integer(runtime_, i), record));
      }
      return {};
    }
    for (Value name : TRY(enumerable_own_keys(runtime_, object))->span()) {
      TRY(revive_member(object, PropertyKey::from_string(name.as_string()), record));
    }
    return {};
  }

  Result<void> revive_member(Object* object, PropertyKey key, ParseRecord* parent) {
    ParseRecord* record = nullptr;
    if (parent != nullptr && TRY(parent->children->has_own_property(runtime_, key))) {
      record = static_cast<ParseRecord*>(TRY(parent->children->get(runtime_, key)).as_cell());
    }
    Value revived = TRY(revive(object, key, record));
    if (revived.is_undefined()) {
      TRY(object->delete_property(runtime_, key, OnRefusal::ReturnFalse));
    } else {
      TRY(object->define_own_property(runtime_, key, PropertyDescriptor::data(revived),
                                      OnRefusal::ReturnFalse));
    }
    return {};
  }

  Runtime& runtime_;
  Value function_;
  String* text_;
};

Result<Value> parse(Runtime& runtime, const Call& call) {
  String* text = TRY(to_string(runtime, call[0]));
  if (!call[1].is_callable()) return parse_json(runtime, text);
  ParseRecord* record = TRY(parse_json_with_records(runtime, text));
  Object* holder = Object::create(runtime);
  holder->define_directly(runtime.names.empty, record->value);
  return Reviver(runtime, call[1], text).revive(holder, runtime.names.empty, record);
}

Result<Value> stringify(Runtime& runtime, const Call& call) {
  return stringify_json(runtime, call[0], call[1], call[2]);
}

Result<Value> raw_json(Runtime& runtime, const Call& call) {
  String* text = TRY(to_string(runtime, call[0]));
  Value value = TRY(parse_json(runtime, text));
  if (value.is_object() || text->at(0) <= ' ' || text->at(text->length() - 1) <= ' ') {
    return throw_syntax_error(runtime, "JSON.rawJSON needs one primitive, without white space");
  }
  auto* raw = make_object<RawJson>(runtime, static_cast<Object*>(nullptr), text);
  raw->define_directly(PropertyKey::from_ascii(runtime, "rawJSON"), text);
  TRY(set_integrity_level(runtime, raw, IntegrityLevel::Frozen));
  return raw;
}

Result<Value> is_raw_json(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is<RawJson>());
}

constexpr PropertySpec json_properties[] = {
    method("parse", 2, parse),      method("stringify", 3, stringify),
    method("rawJSON", 1, raw_json), method("isRawJSON", 1, is_raw_json),
    to_string_tag("JSON"),
};

}  // namespace

constinit const BuiltinObject json_object = {.properties = json_properties};

}  // namespace hunch::internal::builtins
