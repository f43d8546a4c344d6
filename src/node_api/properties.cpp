// Node-API's functions for objects, arrays and their properties.
#include <unordered_set>

#include "api/leading_slots.h"
#include "node_api/entry.h"
#include "runtime/language/entries.h"
#include "runtime/language/for_in.h"
#include "runtime/objects/array.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

// A key comes in three forms.

bool is_valid(const Environment& env, napi_value key) { return !env.handles.find(key).is_hole(); }
bool is_valid(const Environment&, const char* name) { return name != nullptr; }
bool is_valid(const Environment&, uint32_t) { return true; }

Result<PropertyKey> to_key(Environment& env, napi_value key) {
  return to_property_key(env.runtime, env.handles.find(key));
}
Result<PropertyKey> to_key(Environment& env, const char* name) {
  // An atom that begins with a digit may spell an index.
  String* atom = name[0] > '9' ? env.state.lookups.find_atom(env.runtime, name) : nullptr;
  return atom != nullptr ? PropertyKey::from_name(atom) : key_from_utf8(env.runtime, name);
}
Result<PropertyKey> to_key(Environment& env, uint32_t index) {
  return PropertyKey::from_integer(env.runtime, index);
}

// The body takes the environment, the object and the key.
template <typename Key, typename Body>
napi_status with_property(napi_env handle, napi_value object, Key key, Body body) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(is_valid(env, key));
    Object* target = OBJECT_OF(object);
    return body(env, target, TRY(to_key(env, key)));
  });
}

template <typename Key>
[[gnu::noinline]] napi_status get_any(napi_env handle, napi_value object, Key key,
                                      napi_value* result) {
  return with_property(handle, object, key,
                       [&](Environment& env, Object* target, PropertyKey name) -> Status {
                         REQUIRE(result != nullptr);
                         return env.give(TRY(target->get(env.runtime, name)), result);
                       });
}

// As in sloppy code, an object that refuses is no error.
template <typename Key>
[[gnu::noinline]] napi_status set_any(napi_env handle, napi_value object, Key key,
                                      napi_value value) {
  return with_property(handle, object, key,
                       [&](Environment& env, Object* target, PropertyKey name) -> Status {
                         Value given = VALUE_OF(value);
                         TRY(target->set(env.runtime, name, given, target, OnRefusal::ReturnFalse));
                         return napi_ok;
                       });
}

template <typename Key>
napi_status has_any(napi_env handle, napi_value object, Key key, bool* result) {
  return with_property(handle, object, key,
                       [&](Environment& env, Object* target, PropertyKey name) -> Status {
                         REQUIRE(result != nullptr);
                         *result = TRY(target->has_property(env.runtime, name));
                         return napi_ok;
                       });
}

template <typename Key>
napi_status delete_any(napi_env handle, napi_value object, Key key, bool* result) {
  return with_property(
      handle, object, key, [&](Environment& env, Object* target, PropertyKey name) -> Status {
        bool is_gone = TRY(target->delete_property(env.runtime, name, OnRefusal::ReturnFalse));
        if (result != nullptr) *result = is_gone;
        return napi_ok;
      });
}

// The short cuts: a data property that is in the object's own shape takes no entry into the engine.
// Each tries first without a call, and then again with the right to fill the cache.
enum class Search : bool { Recall, Find };

// Null if there is none. No shape has an atom that spells an index.
template <Search search>
[[gnu::always_inline]] inline Cell* name_of(Environment& env, napi_value key) {
  return env.handles.find_cell(key);
}
template <Search search>
[[gnu::always_inline]] inline Cell* name_of(Environment& env, const char* text) {
  if (text == nullptr) return nullptr;
  LookupCache& lookups = env.state.lookups;
  return search == Search::Find ? lookups.find_atom(env.runtime, text) : lookups.recall_atom(text);
}

// Calls `found(env, object, name, info)`, or else `missed()`.
template <Search search, typename Key, typename Found, typename Missed>
[[gnu::always_inline]] inline napi_status with_own_value(napi_env handle, napi_value object,
                                                         Key key, Found found, Missed missed) {
  Environment* env = find_ready(handle);
  Cell* holder = env != nullptr ? env->handles.find_cell(object) : nullptr;
  Cell* name = holder != nullptr ? name_of<search>(*env, key) : nullptr;
  if (name == nullptr) return missed();
  LookupCache& lookups = env->state.lookups;
  PropertyInfo fresh;
  if (search == Search::Find) fresh = lookups.find(shape_of(holder), name);
  const PropertyInfo* info =
      search == Search::Find ? &fresh : lookups.recall(shape_of(holder), name);
  if (info == nullptr || !info->exists || (info->attributes & IsAccessor) != 0) return missed();
  return found(*env, static_cast<Object*>(holder), name, *info);  // only objects have keys
}

template <Search search, typename Key>
[[gnu::noinline]] napi_status get_named(napi_env handle, napi_value object, Key key,
                                        napi_value* result) {
  auto missed = [&] {
    return search == Search::Recall ? get_named<Search::Find>(handle, object, key, result)
                                    : get_any(handle, object, key, result);
  };
  auto found = [&](Environment& env, Object* holder, Cell*, const PropertyInfo& info) {
    return result != nullptr ? env.succeed_with(holder->slot(info.location), result) : missed();
  };
  return with_own_value<search>(handle, object, key, found, missed);
}

template <Search search, typename Key>
[[gnu::noinline]] napi_status set_named(napi_env handle, napi_value object, Key key,
                                        napi_value value) {
  auto missed = [&] {
    return search == Search::Recall ? set_named<Search::Find>(handle, object, key, value)
                                    : set_any(handle, object, key, value);
  };
  auto found = [&](Environment& env, Object* holder, Cell* name, const PropertyInfo& info) {
    Value given = env.handles.find(value);
    if (given.is_hole() || (info.attributes & Writable) == 0) return missed();
    env.last_status = napi_ok;
    if (info.state == BindingState::Anything && search == Search::Recall &&
        holder->shape()->admits_at(info.location, given)) {
      holder->set_slot(info.location, given);
    } else if (search == Search::Find && !env.runtime.is_on_other_stack()) {
      NamedProperties(holder).replace(PropertyKey::from_name(name), info, given, info.attributes);
    } else {
      return missed();
    }
    return napi_ok;
  };
  return with_own_value<search>(handle, object, key, found, missed);
}

Result<Array*> list_keys(Runtime& runtime, Object* start, napi_key_collection_mode mode,
                         napi_key_filter filter, napi_key_conversion conversion) {
  auto wants = [&](napi_key_filter bit) { return (filter & bit) != 0; };
  Array* listed = Array::create(runtime);
  // A key hides those further up the chain, even if it is filtered out itself.
  KeyList seen(runtime);  // keeps the members of the set alive
  std::unordered_set<uint64_t> is_seen;
  for (Value next = start; next.is_object();) {
    Object* object = next.as_object();
    KeyList keys(runtime);
    TRY(object->own_keys(runtime, keys));
    for (PropertyKey key : keys) {
      TRY(runtime.poll());
      if (wants(key.is_symbol() ? napi_key_skip_symbols : napi_key_skip_strings)) continue;
      if (mode == napi_key_include_prototypes) {
        if (!is_seen.insert(key.bits()).second) continue;
        TRY(seen.append(key));
      }
      std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
      if (!property || (wants(napi_key_writable) && property->writable == false) ||
          (wants(napi_key_enumerable) && !*property->enumerable) ||
          (wants(napi_key_configurable) && !*property->configurable)) {
        continue;
      }
      bool is_number = key.is_index() && conversion == napi_key_keep_numbers;
      TRY(listed->append(runtime, is_number ? Value::integer(key.index()) : key.to_value(runtime)));
    }
    if (mode == napi_key_own_only) break;
    TRY(runtime.poll());
    next = TRY(object->get_prototype_of(runtime));
  }
  keep_alive(reinterpret_cast<const Cell*>(seen.begin()));
  return listed;
}

napi_status restrict_object(napi_env handle, napi_value object, IntegrityLevel level) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Object* target = OBJECT_OF(object);
    TRY(set_integrity_level(env.runtime, target, level));
    return napi_ok;
  });
}

}  // namespace

napi_status napi_get_global(napi_env handle, napi_value* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    return env.give(env.realm->global(), result);
  });
}

napi_status napi_create_object(napi_env handle, napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    return env.give(Object::create(env.runtime), result);
  });
}

napi_status napi_create_array(napi_env handle, napi_value* result) {
  return napi_create_array_with_length(handle, 0, result);
}

napi_status napi_create_array_with_length(napi_env handle, size_t length, napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    // As in Node, a length that no array can have gives an empty one.
    return env.give(TRY(Array::with_length(env.runtime, length <= UINT32_MAX ? length : 0)),
                    result);
  });
}

napi_status napi_is_array(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<Array>(); });
}

napi_status napi_get_array_length(napi_env handle, napi_value value, uint32_t* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE_OR(env.exception.is_hole(), napi_pending_exception);
    REQUIRE(result != nullptr);
    *result = CELL_OF(Array, value, napi_array_expected)->length();
    return napi_ok;
  });
}

napi_status napi_get_property(napi_env handle, napi_value object, napi_value key,
                              napi_value* result) {
  Environment* env = find_ready(handle);
  Cell* holder = env != nullptr && result != nullptr ? env->handles.find_cell(object) : nullptr;
  if (holder != nullptr) {
    if (auto slot = find_leading_slot(holder, env->handles.find_cell(key))) {
      return env->succeed_with(static_cast<Object*>(holder)->slot(*slot), result);
    }
  }
  return get_named<Search::Recall>(handle, object, key, result);
}

napi_status napi_get_named_property(napi_env handle, napi_value object, const char* name,
                                    napi_value* result) {
  return get_named<Search::Recall>(handle, object, name, result);
}

napi_status napi_get_element(napi_env handle, napi_value object, uint32_t index,
                             napi_value* result) {
  Environment* env = find_ready(handle);
  const Array* array = env != nullptr ? env->handles.find_as<Array>(object) : nullptr;
  Value element = array != nullptr ? array->dense_element(index) : Value::hole();
  if (element.is_hole() || result == nullptr) return get_any(handle, object, index, result);
  return env->succeed_with(element, result);
}

napi_status napi_set_property(napi_env handle, napi_value object, napi_value key,
                              napi_value value) {
  return set_named<Search::Recall>(handle, object, key, value);
}

napi_status napi_set_named_property(napi_env handle, napi_value object, const char* name,
                                    napi_value value) {
  return set_named<Search::Recall>(handle, object, name, value);
}

napi_status napi_set_element(napi_env handle, napi_value object, uint32_t index, napi_value value) {
  Environment* env = find_ready(handle);
  if (env == nullptr) return set_any(handle, object, index, value);
  Array* array = env->handles.find_as<Array>(object);
  Value element = env->handles.find(value);
  if (array == nullptr || element.is_hole() || index >= array->elements()->capacity() ||
      !array->is_plain()) {
    return set_any(handle, object, index, value);
  }
  // There is room, so neither can fail.
  if (index == array->elements()->length()) {
    array->append(env->runtime, element).value();
  } else {
    array->try_add_dense_element(index, element);
  }
  return env->last_status = napi_ok;
}

napi_status napi_has_property(napi_env handle, napi_value object, napi_value key, bool* result) {
  return has_any(handle, object, key, result);
}

napi_status napi_has_named_property(napi_env handle, napi_value object, const char* name,
                                    bool* result) {
  return has_any(handle, object, name, result);
}

napi_status napi_has_element(napi_env handle, napi_value object, uint32_t index, bool* result) {
  return has_any(handle, object, index, result);
}

napi_status napi_has_own_property(napi_env handle, napi_value object, napi_value key,
                                  bool* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Value name = VALUE_OF(key);
    REQUIRE(result != nullptr);
    Object* target = OBJECT_OF(object);
    REQUIRE_OR(name.is_string() || name.is_symbol(), napi_name_expected);
    *result = TRY(target->has_own_property(env.runtime, TRY(to_key(env, key))));
    return napi_ok;
  });
}

napi_status napi_delete_property(napi_env handle, napi_value object, napi_value key, bool* result) {
  return delete_any(handle, object, key, result);
}

napi_status napi_delete_element(napi_env handle, napi_value object, uint32_t index, bool* result) {
  return delete_any(handle, object, index, result);
}

napi_status napi_get_all_property_names(napi_env handle, napi_value object,
                                        napi_key_collection_mode mode, napi_key_filter filter,
                                        napi_key_conversion conversion, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Object* target = OBJECT_OF(object);
    REQUIRE(mode == napi_key_include_prototypes || mode == napi_key_own_only);
    REQUIRE(conversion == napi_key_keep_numbers || conversion == napi_key_numbers_to_strings);
    return env.give(TRY(list_keys(env.runtime, target, mode, filter, conversion)), result);
  });
}

napi_status napi_get_property_names(napi_env handle, napi_value object, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    const Value target[] = {OBJECT_OF(object)};
    Value keys = TRY(language::for_in_start(env.runtime, target));
    ValueArray* names = static_cast<language::Enumerator*>(keys.as_cell())->keys;
    return env.give(TRY(Array::create(env.runtime, names->span())), result);
  });
}

// As in Node, a proxy is not asked.
napi_status napi_get_prototype(napi_env handle, napi_value object, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Object* target = OBJECT_OF(object);
    return env.give(Value::cell_or_null(target->shape()->prototype()), result);
  });
}

napi_status napi_object_freeze(napi_env handle, napi_value object) {
  return restrict_object(handle, object, IntegrityLevel::Frozen);
}

napi_status napi_object_seal(napi_env handle, napi_value object) {
  return restrict_object(handle, object, IntegrityLevel::Sealed);
}
