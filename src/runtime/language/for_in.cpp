// Enumerates keys for `for...in`. They are listed up front, and one that has been deleted by its
// turn is skipped.
#include "runtime/language/for_in.h"

#include <unordered_set>

#include "base/charged.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::language {

namespace {

bool is_proxy(const Object* object) { return proxy_kinds.contains(object->kind()); }

bool has_no_elements(const Object* object) {
  return !exotic_kinds.contains(object->kind()) && !object->has_flags(Object::Sparse) &&
         object->elements()->length() == 0;
}

// A quick test for the usual case.
bool shape_has_all_keys(Object* object) {
  if (object->shape()->is_private() || !has_no_elements(object) || object->may_inherit_elements())
    return false;
  while ((object = object->shape()->prototype()) != nullptr) {
    if (object->shape()->has_lazy_table() || object->shape()->enumerable_names()->size() != 0)
      return false;
  }
  return true;
}

Result<bool> may_inherit_keys(Runtime& runtime, Object* object) {
  if (is_proxy(object)) return true;
  while ((object = object->shape()->prototype()) != nullptr) {
    if (is_proxy(object) || TRY(enumerable_own_keys(runtime, object))->size() != 0) return true;
  }
  return false;
}

// A key hides those further up the chain, even if it is not enumerable itself.
Result<ValueArray*> list_keys_of_chain(Runtime& runtime, Object* start) {
  KeyList seen(runtime);  // keeps the members of the set alive
  std::unordered_set<uint64_t, std::hash<uint64_t>, std::equal_to<>, ChargedAllocator<uint64_t>>
      is_seen(runtime.limits());
  ValueList listed(runtime);
  for (Value object = start; object.is_object();
       object = TRY(object.as_object()->get_prototype_of(runtime))) {
    KeyList keys(runtime);
    TRY(runtime.poll());
    TRY(object.as_object()->own_keys(runtime, keys));
    for (PropertyKey key : keys) {
      if (key.is_symbol() || is_seen.contains(key.bits())) continue;
      TRY(runtime.poll());
      auto property = TRY(object.as_object()->get_own_property(runtime, key));
      if (!property) continue;
      TRY(seen.append(key));
      is_seen.insert(key.bits());
      if (*property->enumerable) TRY(listed.append(key.to_value(runtime)));
    }
  }
  keep_alive(reinterpret_cast<const Cell*>(seen.begin()));
  ValueArray* result = TRY(ValueArray::try_create(runtime, listed.size()));
  for (uint32_t i = 0; i < listed.size(); i++) result->set(i, listed[i]);
  return result;
}

}  // namespace

Result<Value> Enumerator::next(Runtime& runtime) {
  while (header_word_ < key_count) {
    Value key = keys->at(header_word_++);
    if (object->shape() == shape || is_proxy(object)) return key;
    if (TRY(object->has_property(runtime, PropertyKey::from_string(key.as_string())))) return key;
  }
  return Value::hole();
}

Result<Value> for_in_start(Runtime& runtime, Arguments arguments) {
  if (auto* plain = arguments[0].as_if<Object>(); plain != nullptr && shape_has_all_keys(plain)) {
    return make<Enumerator>(runtime, plain, plain->shape()->enumerable_names(), plain->shape());
  }
  if (arguments[0].is_nullish()) return make<Enumerator>(runtime, nullptr, nullptr, nullptr);
  Object* object = TRY(to_object(runtime, arguments[0]));
  if (TRY(may_inherit_keys(runtime, object))) {
    return make<Enumerator>(runtime, object, TRY(list_keys_of_chain(runtime, object)), nullptr);
  }
  ValueArray* keys = TRY(enumerable_own_keys(runtime, object));
  bool is_plain = !object->shape()->is_private() && has_no_elements(object);
  return make<Enumerator>(runtime, object, keys, is_plain ? object->shape() : nullptr);
}

Result<Value> for_in_next(Runtime& runtime, Arguments arguments) {
  return static_cast<Enumerator*>(arguments[0].as_cell())->next(runtime);
}

}  // namespace hunch::internal::language
