// What each kind of assumption says: in words, and as a predicate that is computed from scratch.
#include <fmt/core.h>

#include "runtime/errors.h"
#include "runtime/functions/function.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/typed_array.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

std::string or_anonymous(const std::string& name) { return name.empty() ? "<anonymous>" : name; }

// Empty for the objects that hold global variables. It installs no lazy properties.
std::string name_of(Object* object) {
  if (auto* function = as_if<Function>(object)) return or_anonymous(function->code->name());
  if (auto* native = as_if<NativeFunction>(object)) {
    bool is_prototype = native->owner() == Intrinsic::FunctionPrototype &&
                        native->role() == NativeFunction::Role::Intrinsic;
    return is_prototype ? "Function.prototype" : or_anonymous(native->initial_name());
  }
  Runtime& runtime = Runtime::of(object);
  Realm* realm = runtime.current_realm.get(object);
  if (realm != nullptr && (object == realm->global() || object == realm->global_lexicals))
    return "";

  for (auto [key, suffix] : {std::pair(runtime.names.constructor, ".prototype"),
                             std::pair(runtime.symbols.to_string_tag, "")}) {
    PropertyInfo info = object->shape()->find(key);
    Value value = info.exists ? object->slot(info.location) : Value::undefined();
    if (value.is_callable()) {
      return is<Function>(value.as_cell()) || is<NativeFunction>(value.as_cell())
                 ? name_of(value.as_object()) + suffix
                 : describe(object);
    }
    if (value.is_string()) return value.as_string()->to_utf8();
  }
  return describe(object);
}

std::string name_of(Object* object, PropertyKey key) {
  std::string owner = name_of(object);
  if (key.is_symbol()) return fmt::format("{}[{}]", owner, key.describe());
  return owner.empty() ? key.describe() : fmt::format("{}.{}", owner, key.describe());
}

std::string describe_lookup(const Lookup* lookup) {
  std::string name = name_of(as<Object>(lookup->subject()), lookup->key());
  if (!lookup->is_found()) return name + " is absent";
  switch (lookup->state()) {
    case BindingState::Constant:
      return name + " is unchanged";
    case BindingState::SameCode:
      return name + " keeps its code";
    case BindingState::Anything:
      return name + " stays in place";
  }
  HUNCH_UNREACHABLE();
}

const char* describe_field(const Shape* field) {
  switch (field->field_type()) {
    case FieldType::Int32:
      return "holds int32s";
    case FieldType::Number:
      return "holds numbers";
    case FieldType::Boolean:
      return "holds booleans";
    case FieldType::OneShape:
      return field->field_shape()->object_kind() == CellKind::String ? "holds strings"
                                                                     : "holds values of one shape";
    case FieldType::Cell:
      return "holds no number, boolean, null or undefined";
    case FieldType::Unset:
    case FieldType::Anything:
      return "keeps its type";
  }
  HUNCH_UNREACHABLE();
}

bool lookup_holds(const Lookup* lookup) {
  PropertyKey key = lookup->key();
  for (Object* object = as<Object>(lookup->subject()); object != nullptr;) {
    Shape* shape = object->shape();
    if (!shape->is_watched() || shape->answers_itself(key) || shape->may_have_lazily(key)) {
      return false;
    }
    if (PropertyInfo info = shape->find(key); info.exists) {
      return object == lookup->holder() && info.location == lookup->location() &&
             info.attributes == lookup->attributes() && info.state == lookup->state();
    }
    object = key.is_own_only() ? nullptr : shape->prototype();
  }
  return !lookup->is_found();
}

}  // namespace

std::string Assumption::describe() const {
  switch (assumption_kind_) {
    case Kind::Lookup:
      return describe_lookup(static_cast<const Lookup*>(this));
    case Kind::NoElements:
      return name_of(as<Object>(subject_)) + " and its prototypes have no elements";
    case Kind::PrototypeChain:
      return name_of(as<Object>(subject_)) + " keeps its prototypes";
    case Kind::NotOverridden:
      return name_of(as<Object>(subject_), key_) + " is not overridden";
    case Kind::StableShape:
      return "objects of one shape keep it";
    case Kind::FieldType:
      return fmt::format("the field {} {}", key_.describe(), describe_field(as<Shape>(subject_)));
    case Kind::ScopeVariable:
      return "the variable " + key_.describe() + " is unchanged";
    case Kind::OneClosure:
      return or_anonymous(as<FunctionCode>(subject_)->name()) + " has one closure";
    case Kind::BufferUnchanged:
      return "an array buffer keeps its address and length";
    case Kind::Protocol:
      return "a protocol gains no implementation";
  }
  HUNCH_UNREACHABLE();
}

bool Assumption::still_holds() const {
  switch (assumption_kind_) {
    case Kind::Lookup:
      return lookup_holds(static_cast<const Lookup*>(this));
    case Kind::NoElements:
      return !may_have_elements(as<Object>(subject_)) &&
             !as<Object>(subject_)->may_inherit_elements();
    case Kind::PrototypeChain:
      // It was derived from one such assumption about each prototype.
      for (const Assumption* link = this; link != nullptr; link = link->basis_) {
        Cell* recorded = link->basis_ != nullptr ? link->basis_->subject_ : nullptr;
        if (as<Object>(link->subject_)->shape()->prototype() != recorded) return false;
      }
      return true;
    case Kind::NotOverridden:
      return !is_overridden(as<Object>(subject_), key_);
    case Kind::StableShape:
      return !as<Shape>(subject_)->was_left();
    case Kind::OneClosure:
      return !as<FunctionCode>(subject_)->has_many_closures();
    case Kind::BufferUnchanged:
      return !is<ArrayBuffer>(subject_) || !as<ArrayBuffer>(subject_)->is_detached();
    case Kind::FieldType:
    case Kind::ScopeVariable:
    case Kind::Protocol:
      return true;
  }
  HUNCH_UNREACHABLE();
}

}  // namespace hunch::internal
