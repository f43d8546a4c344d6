// Instructions on properties with names: each finds an access record, and executes it.
#include "feedback/inline_cache.h"
#include "interpreter/generic_ops.h"
#include "interpreter/named_access.h"
#include "interpreter/slow_paths.h"
#include "runtime/iteration.h"

namespace hunch::internal {

using namespace interpreter;

namespace {

Result<Value> call_in_loop(Runtime& runtime, Value accessor, Value receiver,
                           std::span<const Value> arguments) {
  if (!accessor.is<Function>()) return call_function(runtime, accessor, receiver, arguments);
  auto& stack = runtime.service<Stack>();
  Value* copied = TRY(stack.try_push(runtime, arguments.size()));
  std::ranges::copy(arguments, copied);
  Value result = TRY(start_call(runtime, accessor, receiver, {copied, arguments.size()}));
  if (result != frame_was_pushed) stack.top = copied;
  return result;
}

AccessRecord record_for(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                        Cell* name, Access access) {
  if (HUNCH_LIKELY(!base.is_nullish())) return find_record(runtime, code, slot, base, name, access);
  slot->flags |= PropertySlot::HasRun | PropertySlot::SawNullish;
  return {};
}

AccessRecord private_record_for(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                                Value key, Access access) {
  if (base.is_object()) return find_record(runtime, code, slot, base, key.as_cell(), access);
  slot->bits |= KeyedSlot::Other;
  return {};
}

PropertyInfo find_private(Value base, Value key) {
  return base.is_object() ? base.as_object()->shape()->find(key.as<Symbol>()) : PropertyInfo();
}

std::string describe_private(Value key) { return PropertyKey(key.as<Symbol>()).describe(); }

}  // namespace

Result<Value> interpreter::get_named_in_loop(Runtime& runtime, FunctionCode* code,
                                             PropertySlot* slot, Value base, Cell* name) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Get);
  return load_by_record<call_in_loop>(runtime, record, base, name, base);
}

Result<Value> interpreter::set_named_in_loop(Runtime& runtime, FunctionCode* code,
                                             PropertySlot* slot, Value base, Cell* name,
                                             Value value) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Set);
  return set_by_record<call_in_loop>(runtime, code, record, base, name, value);
}

namespace generic {

Result<Value> get_named(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                        Cell* name) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Get);
  return load_by_record<call_function>(runtime, record, base, name, base);
}

Result<Value> get_super_named(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                              Cell* name, Value receiver) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Get);
  return load_by_record<call_function>(runtime, record, base, name, receiver);
}

Result<Value> set_named(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                        Cell* name, Value value) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Set);
  return set_by_record<call_function>(runtime, code, record, base, name, value);
}

Result<Value> define_named(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                           Cell* name, Value value) {
  AccessRecord record = record_for(runtime, code, slot, base, name, Access::Define);
  if (!try_store_by_record(record, base, value)) {
    TRY(base.as_object()->create_data_property(runtime, PropertyKey::from_name(name), value));
  }
  return Value();
}

Result<Value> get_private(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                          Value key) {
  AccessRecord record = private_record_for(runtime, code, slot, base, key, Access::GetPrivate);
  if (record.action == Action::LoadOwn) return base.as_object()->slot(record.location());
  PropertyInfo info = find_private(base, key);
  if (info.exists) return base.as_object()->slot(info.location);
  return throw_type_error(
      runtime, "Cannot read private member {} from an object whose class did not declare it",
      describe_private(key));
}

Result<Value> set_private(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                          Value key, Value value) {
  AccessRecord record = private_record_for(runtime, code, slot, base, key, Access::SetPrivate);
  if (try_store_by_record(record, base, value)) return Value();
  if (!find_private(base, key).exists) {
    return throw_type_error(
        runtime, "Cannot write private member {} to an object whose class did not declare it",
        describe_private(key));
  }
  base.as_object()->define_directly(key.as<Symbol>(), value);
  return Value();
}

Result<Value> define_private(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                             Value key, Value value) {
  AccessRecord record = private_record_for(runtime, code, slot, base, key, Access::DefinePrivate);
  if (try_store_by_record(record, base, value)) return Value();
  if (find_private(base, key).exists) {
    return throw_type_error(runtime, "Cannot initialize {} twice on the same object",
                            describe_private(key));
  }
  base.as_object()->define_directly(key.as<Symbol>(), value);
  return Value();
}

Result<Value> get_iterator(Runtime& runtime, FunctionCode* code, PropertySlot* slot,
                           Value iterable) {
  Cell* name = runtime.symbols.iterator.name();
  AccessRecord record = record_for(runtime, code, slot, iterable, name, Access::Get);
  if (iterable.is_nullish()) return throw_subject_is_not(runtime, iterable, "iterable");
  Value method = TRY(load_by_record<call_function>(runtime, record, iterable, name, iterable));
  if (!method.is_callable()) return throw_subject_is_not(runtime, iterable, "iterable");
  return call_iterator_method(runtime, iterable, method);
}

Result<Value> iterator_close(Runtime& runtime, FunctionCode* code, PropertySlot* slot,
                             Value iterator) {
  Value method = TRY(get_named(runtime, code, slot, iterator, runtime.names.return_.name()));
  TRY(call_return_method(runtime, iterator, method));
  return Value();
}

}  // namespace generic

}  // namespace hunch::internal
