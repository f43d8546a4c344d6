// The copying behind `structuredClone`. It reads what an object holds, whatever its class
// overrides, and keeps a list of the objects still to fill, so nesting has no limit.
//
// A class of the library, or of the shell, says how its objects are copied with `setCloner`.
#include "builtins/date/date.h"
#include "builtins/object/shape_walk.h"
#include "runtime/long_work.h"
#include "runtime/objects/collection.h"
#include "runtime/objects/own_properties.h"
#include "runtime/objects/regexp.h"
#include "runtime/objects/typed_array.h"
#include "web/native.h"
#include "web/values.h"

namespace hunch::internal::web {
namespace {

class Cloner {
 public:
  Cloner(Runtime& runtime, PropertyKey cloner_key, Value refuse)
      : runtime_(runtime),
        cloner_key_(cloner_key),
        refuse_(refuse),
        copies_(Collection::create(runtime, CellKind::Map)),
        unfilled_(runtime) {}

  Result<Value> clone(Value value) {
    Value result = TRY(copy_of(value));
    for (uint32_t i = 0; i < unfilled_.size(); i += 2) {
      TRY(runtime_.poll());
      TRY(fill(unfilled_[i].as_object(), unfilled_[i + 1].as_object()));
    }
    return result;
  }

 private:
  PropertyKey key(std::string_view name) { return PropertyKey::from_ascii(runtime_, name); }

  Exception refuse(Value value) {
    if (call_function(runtime_, refuse_, {}, {value}).threw()) return {};
    return throw_is_not(runtime_, value, "cloneable");
  }

  Result<Value> copy_of(Value value) {
    if (value.is_symbol()) return refuse(value);
    if (!value.is_object()) return value;
    Value copy = copies_->find(value);
    if (!copy.is_hole()) return copy;
    copy = TRY(create(value.as_object()));
    TRY(copies_->insert(runtime_, value, copy));
    return copy;
  }

  Result<Value> fill_later(Object* original, Object* copy) {
    TRY(unfilled_.append(original));
    TRY(unfilled_.append(copy));
    return copy;
  }

  Value find_cloner(Object* object) const {
    for (; object != nullptr; object = object->shape()->prototype()) {
      OwnProperty cloner = find_own_property(object, cloner_key_);
      if (cloner.exists()) return cloner.value;
    }
    return {};
  }

  Result<Value> create(Object* object) {
    CellKind kind = object->kind();
    if (kind == CellKind::Object || kind == CellKind::Error || kind == CellKind::Proxy) {
      Value cloner = find_cloner(object);
      if (cloner.is_callable()) return call_function(runtime_, cloner, {}, {object});
      if (!cloner.is_undefined()) return refuse(object);
    }
    if (kind == CellKind::DataView || typed_array_kinds.contains(kind)) {
      return copy_view(static_cast<BufferView*>(object));
    }
    switch (kind) {
      case CellKind::Object:
      case CellKind::Arguments:
      case CellKind::MappedArguments:
        return fill_later(object, Object::create(runtime_));
      case CellKind::Array:
        return fill_later(object, Array::create(runtime_));
      case CellKind::Map:
      case CellKind::Set:
        return fill_later(object, Collection::create(runtime_, kind));
      case CellKind::Error:
        return fill_later(object, TRY(create_error(object)));
      case CellKind::Date:
        return make_object<builtins::Date>(runtime_, intrinsic(runtime_, Intrinsic::DatePrototype),
                                           as<builtins::Date>(object)->time());
      case CellKind::RegExp:
        return RegExpObject::create(runtime_, as<RegExpObject>(object)->code);
      case CellKind::BooleanObject:
      case CellKind::NumberObject:
      case CellKind::StringObject:
      case CellKind::BigIntObject:
        return PrimitiveObject::create(runtime_, static_cast<PrimitiveObject*>(object)->primitive);
      case CellKind::ArrayBuffer:
        return copy_buffer(as<ArrayBuffer>(object));
      case CellKind::SharedArrayBuffer:
        return object;
      default:
        return refuse(object);
    }
  }

  Result<Value> copy_buffer(ArrayBuffer* buffer) {
    if (buffer->is_detached()) return refuse(buffer);
    size_t size = buffer->byte_length();
    ArrayBuffer* copy = TRY(ArrayBuffer::create(runtime_, size, buffer->max_length()));
    TRY(move_bytes(runtime_, copy->data(), buffer->data(), size));
    keep_alive(buffer);
    return copy;
  }

  Result<Value> copy_view(BufferView* view) {
    if (view->is_out_of_bounds()) return refuse(view);
    auto* buffer = TRY(copy_of(view->buffer())).as<ArrayBuffer>();
    bool is_typed = view->kind() != CellKind::DataView;
    size_t size = view->length() * (is_typed ? element_size_of(view->kind()) : 1);
    // A getter may have grown the buffer since it was copied.
    if (view->byte_offset() + size > buffer->byte_length()) return refuse(view);
    Intrinsic prototype =
        is_typed ? typed_array_prototype_of(view->kind()) : Intrinsic::DataViewPrototype;
    std::optional<size_t> length;
    if (!view->tracks_buffer_length()) length = view->length();
    return BufferView::create(runtime_, view->kind(), intrinsic(runtime_, prototype), buffer,
                              view->byte_offset(), length);
  }

  Result<Object*> create_error(Object* error) {
    constexpr std::pair<std::string_view, Intrinsic> types[] = {
        {"EvalError", Intrinsic::EvalErrorPrototype},
        {"RangeError", Intrinsic::RangeErrorPrototype},
        {"ReferenceError", Intrinsic::ReferenceErrorPrototype},
        {"SyntaxError", Intrinsic::SyntaxErrorPrototype},
        {"TypeError", Intrinsic::TypeErrorPrototype},
        {"URIError", Intrinsic::UriErrorPrototype}};
    Value name = TRY(error->get(runtime_, key("name")));
    Intrinsic prototype = Intrinsic::ErrorPrototype;
    for (auto [type_name, type] : types) {
      if (name.is_string() && name.as_string()->equals(type_name)) prototype = type;
    }
    return ErrorObject::create(runtime_, intrinsic(runtime_, prototype), nullptr);
  }

  Result<void> fill(Object* original, Object* copy) {
    if (is<Collection>(copy)) return fill_entries(as<Collection>(original), as<Collection>(copy));
    if (is<ErrorObject>(copy)) return fill_error(original, copy);
    if (is<Array>(copy)) return fill_array(as<Array>(original), as<Array>(copy));
    if (!builtins::can_walk_shape(original)) return copy_enumerable(original, copy);
    Shape* shape = original->shape();
    for (const PropertyEntry& entry : shape->properties()) {
      if ((entry.attributes & Enumerable) == 0 || entry.key().is_symbol()) continue;
      Value value = builtins::read_entry(original, shape, entry);
      if (value.is_hole()) {
        TRY(copy_property(original, copy, entry.key()));
      } else {
        TRY(copy->create_data_property(runtime_, entry.key(), TRY(copy_of(value))));
      }
    }
    return {};
  }

  Result<void> fill_entries(Collection* original, Collection* copy) {
    Collection::Cursor cursor;
    for (Value key = cursor.advance(original); !key.is_hole(); key = cursor.advance(original)) {
      TRY(runtime_.poll_for_stop());
      Value value = cursor.value(original);
      Value copied_key = TRY(copy_of(key));
      TRY(copy->insert(runtime_, copied_key, TRY(copy_of(value))));
    }
    return {};
  }

  Result<void> fill_error(Object* original, Object* copy) {
    Value stack = TRY(original->get(runtime_, key("stack")));
    TRY(copy->set(runtime_, key("stack"), stack.is_string() ? stack : Value()));
    for (std::string_view name : {"message", "cause"}) {
      auto property = TRY(original->get_own_property(runtime_, key(name)));
      if (!property || !property->value) continue;
      Value value = name == "cause" ? TRY(copy_of(*property->value))
                                    : Value(TRY(to_string(runtime_, *property->value)));
      TRY(copy->define_own_property(runtime_, key(name),
                                    PropertyDescriptor::data(value, MethodAttributes),
                                    OnRefusal::Throw));
    }
    return {};
  }

  Result<void> fill_array(Array* original, Array* copy) {
    uint32_t length = original->length();
    if (original->has_flags(Object::Sparse)) {
      TRY(copy_enumerable(original, copy));
      return copy->set(runtime_, key("length"), Value::integer(length));
    }
    if (!copy->try_resize(length)) TRY(copy->set(runtime_, key("length"), Value::integer(length)));
    for (uint32_t i = 0; i < length; i++) {
      TRY(runtime_.poll_for_stop());
      Value item = original->dense_element(i);
      if (item.is_hole()) continue;
      if (item.is_cell()) item = TRY(copy_of(item));
      TRY(copy->create_data_property(runtime_, PropertyKey::from_index(i), item));
    }
    if (original->shape()->property_count() == 0) return {};
    KeyList keys(runtime_);
    TRY(list_named_keys(runtime_, original, keys));
    return copy_properties(original, copy, keys);
  }

  Result<void> copy_enumerable(Object* original, Object* copy) {
    KeyList keys(runtime_);
    TRY(original->own_keys(runtime_, keys));
    return copy_properties(original, copy, keys);
  }

  Result<void> copy_properties(Object* original, Object* copy, const KeyList& keys) {
    for (PropertyKey key : keys) {
      TRY(runtime_.poll_for_stop());
      if (!key.is_symbol()) TRY(copy_property(original, copy, key));
    }
    return {};
  }

  // A getter may have deleted it.
  Result<void> copy_property(Object* original, Object* copy, PropertyKey key) {
    if (!TRY(is_enumerable(runtime_, original, key))) return {};
    Value value = TRY(copy_of(TRY(original->get(runtime_, key))));
    return copy->create_data_property(runtime_, key, value);
  }

  Runtime& runtime_;
  PropertyKey cloner_key_;
  Value refuse_;
  Collection* copies_;
  ValueList unfilled_;  // each original, and then its copy
};

// (value, function that throws for a value which cannot be cloned)
Result<Value> clone(Runtime& runtime, const Call& call) {
  return Cloner(runtime, cloner_key(call), call[1]).clone(call[0]);
}

// (object or prototype, function that returns a copy). Null instead forbids cloning.
Result<Value> set_cloner(Runtime& runtime, const Call& call) {
  TRY(TRY(to_object(runtime, call[0]))->create_data_property(runtime, cloner_key(call), call[1]));
  return Value();
}

constexpr Primitive primitives[] = {{"clone", clone}, {"setCloner", set_cloner}};

}  // namespace

std::span<const Primitive> clone_primitives() { return primitives; }

}  // namespace hunch::internal::web
