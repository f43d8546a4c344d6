// Instructions on globals, conversions, literals and calls with arrays.
#include "interpreter/generic_ops.h"

#include "interpreter/named_access.h"
#include "runtime/errors.h"
#include "runtime/frames/pending_call.h"
#include "runtime/objects/regexp.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal::generic {

namespace {

bool is_value(Lookup* lookup) {
  return lookup != nullptr && lookup->is_found() && (lookup->attributes() & IsAccessor) == 0;
}

void keep_lookup(FunctionCode* code, GlobalSlot* slot, Lookup* lookup) {
  slot->lookup = lookup;
  feedback_barrier(code);
}

Exception throw_not_defined(Runtime& runtime, PropertyKey key) {
  return throw_reference_error(runtime, "{} is not defined", key.describe());
}

// The value of a function's property, from the shared cache; the hole if that takes more work.
Value cached_property(Runtime& runtime, Function* function, PropertyKey key) {
  auto& cache = runtime.service<MegamorphicCache>();
  const AccessRecord* record = cache.find(function->shape(), key.name(), Access::Get);
  if (HUNCH_UNLIKELY(record == nullptr)) {
    function->install_lazy_properties(key);
    Shape* shape = function->shape();
    record = cache.add(plan_access(runtime, function->realm, shape, key, Access::Get), key.name(),
                       Access::Get);
  }
  if (record->action == Action::LoadOwn) return function->slot(record->location());
  if (record->action != Action::LoadInherited) return Value::hole();
  return record->lookup.get_or_zeros(function)->value();
}

// The caller keeps the array to itself, so the elements stay put.
Result<std::span<const Value>> arguments_in(Runtime& runtime, Value array) {
  if (array.as<Array>()->length() > max_argument_count) return runtime.throw_stack_overflow();
  Elements* elements = array.as_object()->elements();
  return std::span<const Value>(elements->data(), elements->length());
}

Result<Array*> array_of_constants(Runtime& runtime, FunctionCode* code,
                                  const std::vector<uint32_t>& indexes) {
  Array* array = Array::create(runtime);
  for (uint32_t index : indexes) TRY(array->append(runtime, code->constant(index)));
  return array;
}

}  // namespace

Result<Value> get_global(Runtime& runtime, FunctionCode* code, GlobalSlot* slot, Cell* name,
                         uint32_t in_typeof) {
  if (slot->lookup != nullptr && slot->lookup->is_valid()) return slot->lookup->value();
  *slot = {nullptr, true};
  PropertyKey key = PropertyKey::from_name(name);
  Lookup* lookup = resolve_global(runtime, code, key);
  if (is_value(lookup)) {
    if (lookup->value().is_hole()) return throw_uninitialized(runtime, name);
    keep_lookup(code, slot, lookup);
    return lookup->value();
  }
  Object* start = global_lookup_start(code, key);
  bool exists = lookup != nullptr ? lookup->is_found() : TRY(start->has_property(runtime, key));
  if (exists) return start->get(runtime, key);
  if (in_typeof != 0) return Value();
  return throw_not_defined(runtime, key);
}

Result<Value> set_global(Runtime& runtime, FunctionCode* code, GlobalSlot* slot, Cell* name,
                         Value value) {
  if (slot->lookup != nullptr && slot->lookup->is_valid()) {
    slot->lookup->holder()->set_slot(slot->lookup->location(), value);
    return Value();
  }
  *slot = {nullptr, true};
  PropertyKey key = PropertyKey::from_name(name);
  Object* start = global_lookup_start(code, key);
  PropertyInfo own = start->shape()->find(key);
  bool is_writable = (own.attributes & Writable) != 0;
  if (start == code->realm->global_lexicals) {
    if (start->slot(own.location).is_hole()) return throw_uninitialized(runtime, name);
    if (!is_writable) return throw_type_error(runtime, "Assignment to constant variable.");
  }
  if (own.exists && is_writable && own.state == BindingState::Anything) {
    keep_lookup(code, slot, watch_lookup(runtime, start, key));
  }
  OnRefusal on_refusal = interpreter::on_refusal_in(code);
  if (!own.exists && on_refusal == OnRefusal::Throw && !TRY(start->has_property(runtime, key))) {
    return throw_not_defined(runtime, key);
  }
  TRY(start->set(runtime, key, value, start, on_refusal));
  return Value();
}

Result<Value> instance_of(Runtime& runtime, Value value, Value constructor) {
  auto* function = constructor.as_if<Function>();
  if (function != nullptr && cached_property(runtime, function, runtime.symbols.has_instance) ==
                                 intrinsic(runtime, Intrinsic::FunctionHasInstance)) {
    if (!value.is_object()) return Value::boolean(false);
    Value prototype = cached_property(runtime, function, runtime.names.prototype);
    if (prototype.is_object()) {
      return Value::boolean(TRY(inherits_from(runtime, value, prototype.as_object())));
    }
  }
  return internal::instance_of(runtime, value, constructor);
}

Result<Value> to_number(Runtime& runtime, Value value) {
  return Value::number(TRY(internal::to_number(runtime, value)));
}

Result<Value> to_property_key(Runtime& runtime, Value value) {
  return value.is_object() ? to_primitive(runtime, value, PreferredType::String) : value;
}

Result<Value> to_this(Runtime& runtime, Value value) {
  if (value.is_nullish()) return runtime.realm().global();
  return to_object(runtime, value);
}

Result<Value> throw_uninitialized(Runtime& runtime, Cell* name) {
  std::string text = as<String>(name)->to_utf8();
  if (text == "this") {
    return throw_reference_error(runtime,
                                 "Must call super constructor in derived class before accessing "
                                 "'this' or returning from derived constructor");
  }
  return throw_reference_error(runtime, "Cannot access '{}' before initialization", text);
}

Shape* object_literal_shape(Runtime& runtime, FunctionCode* code, ValueSlot* slot,
                            uint32_t layout) {
  if (slot->cell != nullptr) return as<Shape>(slot->cell);
  const bytecode::ObjectLayout& literal = code->bytecode()->object_layouts[layout];
  Shape* shape = code->realm->object_shape;
  if (literal.property_count != 0) {
    shape = Shape::root(runtime, shape->prototype(), CellKind::Object, sizeof(Object),
                        std::min(literal.property_count, Shape::max_inline_slots));
  }
  for (uint32_t key : literal.keys) {
    shape = shape->with_property(PropertyKey::from_name(code->constant(key).as_cell()));
  }
  slot->cell = shape;
  feedback_barrier(code);
  return shape;
}

Result<Value> new_object(Runtime& runtime, Shape* shape, const Value* values, uint32_t count) {
  auto* object = make_object<Object>(runtime, shape);
  if (count > shape->layout().inline_slots) object->grow_slots_for(shape);
  for (uint32_t i = 0; i < count; i++) object->set_slot(shape->location_of_slot(i), values[i]);
  return object;
}

Result<Value> new_array(Runtime& runtime, const Value* values, uint32_t count) {
  return Array::create(runtime, {values, count});
}

Result<Value> new_regexp(Runtime& runtime, FunctionCode* code, ValueSlot* slot, Value pattern,
                         Value flags) {
  if (slot->cell == nullptr) {
    slot->cell = TRY(RegExpCode::compile(runtime, pattern.as_string(), flags.as_string()));
    feedback_barrier(code);
  }
  return RegExpObject::create(runtime, static_cast<RegExpCode*>(slot->cell));
}

Result<Value> get_template(Runtime& runtime, FunctionCode* code, ValueSlot* slot, uint32_t index) {
  if (slot->cell != nullptr) return slot->cell;
  const bytecode::TemplateStrings& strings = code->bytecode()->templates[index];
  Array* cooked = TRY(array_of_constants(runtime, code, strings.cooked));
  Array* raw = TRY(array_of_constants(runtime, code, strings.raw));
  TRY(set_integrity_level(runtime, raw, IntegrityLevel::Frozen));
  cooked->define_directly(runtime.names.raw, raw, NoAttributes);
  TRY(set_integrity_level(runtime, cooked, IntegrityLevel::Frozen));
  slot->cell = cooked;
  feedback_barrier(code);
  return cooked;
}

Result<Value> call_with_array(Runtime& runtime, Value callee, Value this_value, Value array) {
  if (!callee.is_callable()) return throw_subject_is_not(runtime, callee, "a function");
  HelperCall pending(runtime, {callee, this_value, array.as_object()->dense_element(0)});
  return call_function(runtime, callee, this_value, TRY(arguments_in(runtime, array)));
}

Result<Value> construct(Runtime& runtime, Value callee, Value new_target, const Value* arguments,
                        uint32_t count) {
  TRY(require_constructor(runtime, callee));
  HelperCall pending(runtime, {.callee = callee, .is_construct = true});
  return internal::construct(runtime, callee, std::span(arguments, count), new_target);
}

Result<Value> construct_with_array(Runtime& runtime, Value callee, Value new_target, Value array) {
  TRY(require_constructor(runtime, callee));
  HelperCall pending(runtime, {.callee = callee, .is_construct = true});
  return internal::construct(runtime, callee, TRY(arguments_in(runtime, array)), new_target);
}

}  // namespace hunch::internal::generic
