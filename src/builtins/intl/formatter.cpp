// The steps that all the classes of Intl share.
#include "builtins/intl/formatter.h"

#include "runtime/watch/hierarchy.h"

namespace hunch::internal::builtins::intl {
namespace {

Symbol* fallback_symbol(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* symbol = realm.slot<Symbol>(RealmSlot::IntlFallbackSymbol)) return symbol;
  String* description = String::from_utf8(runtime, "IntlLegacyConstructedSymbol");
  return realm.set_slot(RealmSlot::IntlFallbackSymbol, Symbol::create(runtime, description));
}

}  // namespace

void ResolvedOptions::add_text(const char* name, std::string_view text) {
  if (!text.empty()) rows_.push_back({name, std::string(text)});
}

void ResolvedOptions::add_number(const char* name, std::optional<int> number) {
  if (number) rows_.push_back({name, *number});
}

void ResolvedOptions::add_all(const ResolvedOptions& others) {
  rows_.insert(rows_.end(), others.rows_.begin(), others.rows_.end());
}

Result<Value> ResolvedOptions::to_object(Runtime& runtime) const {
  Object* object = Object::create(runtime);
  for (const auto& [name, held] : rows_) {
    Value value;
    if (const auto* text = std::get_if<std::string>(&held)) {
      value = String::from_utf8(runtime, *text);
    } else if (const auto* list = std::get_if<Strings>(&held)) {
      value = TRY(to_array(runtime, *list));
    } else if (const auto* number = std::get_if<int>(&held)) {
      value = Value::int32(*number);
    } else {
      value = Value::boolean(*std::get_if<bool>(&held));
    }
    object->define_directly(PropertyKey::from_ascii(runtime, name), value);
  }
  return object;
}

Result<void> check(Runtime& runtime, UErrorCode status) {
  if (U_SUCCESS(status)) return {};
  if (status == U_MEMORY_ALLOCATION_ERROR) return runtime.throw_out_of_memory();
  return throw_range_error(runtime, "ICU cannot do this: {}", u_errorName(status));
}

Result<Value> to_array(Runtime& runtime, const Strings& strings) {
  Array* array = Array::create(runtime);
  for (const std::string& text : strings) {
    TRY(runtime.poll());
    TRY(array->append(runtime, String::from_utf8(runtime, text)));
  }
  return array;
}

Result<Object*> prototype_for(Runtime& runtime, const Call& call, Intrinsic fallback) {
  if (!call.is_construct() || call.new_target == call.callee) return intrinsic(runtime, fallback);
  Object* new_target = call.new_target.as_object();
  Value prototype = TRY(new_target->get(runtime, runtime.names.prototype));
  if (prototype.is_object()) return prototype.as_object();
  return late_intrinsic(runtime, TRY(realm_of_function(runtime, new_target)), fallback);
}

Result<Value> finish_old_construction(Runtime& runtime, const Call& call, Value made) {
  if (call.is_construct() ||
      !TRY(inherits_from(runtime, call.this_value, made.as_object()->shape()->prototype()))) {
    return made;
  }
  TRY(call.this_value.as_object()->define_own_property(runtime, fallback_symbol(runtime),
                                                       PropertyDescriptor::data(made, NoAttributes),
                                                       OnRefusal::Throw));
  return call.this_value;
}

Result<IntlObject*> unwrap_this(Runtime& runtime, const Call& call, Intrinsic prototype) {
  if (IntlObject* object = IntlObject::from(call.this_value, prototype)) return object;
  bool has_old_way = prototype == Intrinsic::NumberFormatPrototype ||
                     prototype == Intrinsic::DateTimeFormatPrototype;
  if (has_old_way && TRY(inherits_from(runtime, call.this_value, intrinsic(runtime, prototype)))) {
    Value kept = TRY(call.this_value.as_object()->get(runtime, fallback_symbol(runtime)));
    if (IntlObject* object = IntlObject::from(kept, prototype)) return object;
  }
  return throw_incompatible_receiver(runtime, call);
}

Result<Value> supported_locales_of(Runtime& runtime, const Call& call) {
  Strings tags = TRY(canonical_locales(runtime, call[0]));
  TRY(OptionReader(runtime).open(Value(), call[1], OptionReader::Primitives::Converted));
  std::erase_if(tags, [](const std::string& tag) { return available_prefix(tag).empty(); });
  return to_array(runtime, tags);
}

}  // namespace hunch::internal::builtins::intl
