#include "builtins/async/combinators.h"

#include "builtins/builtin.h"
#include "runtime/iteration.h"
#include "runtime/promises/promise.h"

namespace hunch::internal::builtins {
namespace {

// Collects an outcome for each promise. An element is the hole until its promise has answered.
class Tally : public Cell {
 public:
  Tally(Combinator own_combinator, const PromiseCapability& own_capability, Array* list)
      : Cell(CellKind::Internal, Tracing::Words),
        capability(own_capability),
        outcomes(list),
        combinator(own_combinator) {}

  // Settles the promise after the last.
  Result<Value> count_down(Runtime& runtime) {
    if (--remaining != 0 || combinator == Combinator::Race) return Value();
    Array* values = TRY(Array::create(runtime, {outcomes->elements()->data(), outcomes->length()}));
    if (combinator != Combinator::Any)
      return call_function(runtime, capability.resolve, Value(), {values});
    Object* error =
        ErrorObject::create(runtime, intrinsic(runtime, Intrinsic::AggregateErrorPrototype),
                            String::from_utf8(runtime, "All promises were rejected"));
    error->define_directly(PropertyKey::from_ascii(runtime, "errors"), values, MethodAttributes);
    return call_function(runtime, capability.reject, Value(), {error});
  }

  const PromiseCapability capability;
  Array* const outcomes;
  uint64_t remaining = 1;  // the iteration counts as one
  const Combinator combinator;
};

// Captures the tally and the index.
template <bool is_fulfilled>
Result<Value> record_outcome(Runtime& runtime, const Call& call) {
  auto* tally = static_cast<Tally*>(capture(call, 0).as_cell());
  auto index = static_cast<uint32_t>(capture(call, 1).as_int32());
  if (!tally->outcomes->dense_element(index).is_hole()) return Value();
  Value outcome = call[0];
  if (tally->combinator == Combinator::AllSettled) {
    Object* record = Object::create(runtime);
    record->define_directly(PropertyKey::from_ascii(runtime, "status"),
                            String::from_utf8(runtime, is_fulfilled ? "fulfilled" : "rejected"));
    record->define_directly(
        is_fulfilled ? runtime.names.value : PropertyKey::from_ascii(runtime, "reason"), call[0]);
    outcome = record;
  }
  tally->outcomes->elements()->set(index, outcome);
  return tally->count_down(runtime);
}

Result<void> subscribe(Runtime& runtime, Tally* tally, Value promise) {
  Combinator combinator = tally->combinator;
  uint32_t index = tally->outcomes->length();
  if (!tally->outcomes->try_resize(index + 1))
    return throw_range_error(runtime, "Too many promises");
  auto recorder = [&](Entry entry) -> Value {
    return NativeFunction::create(runtime, entry, "", 1, {tally, Value::integer(index)});
  };
  bool records_both = combinator == Combinator::AllSettled;
  Value on_fulfilled = records_both || combinator == Combinator::All
                           ? recorder(record_outcome<true>)
                           : tally->capability.resolve;
  Value on_rejected = records_both || combinator == Combinator::Any
                          ? recorder(record_outcome<false>)
                          : tally->capability.reject;
  tally->remaining++;
  TRY(invoke(runtime, promise, runtime.names.then, {on_fulfilled, on_rejected}));
  return {};
}

Result<void> subscribe_to_all(Runtime& runtime, Tally* tally, Value constructor, Value iterable) {
  Value resolve = TRY(get_property(runtime, constructor, runtime.names.resolve));
  TRY(require_callable(runtime, resolve));
  TRY(for_each_item(runtime, iterable, [&](Value item) -> Result<void> {
    return subscribe(runtime, tally, TRY(call_function(runtime, resolve, constructor, {item})));
  }));
  TRY(tally->count_down(runtime));
  return {};
}

}  // namespace

Result<Value> combine_promises(Runtime& runtime, Combinator combinator, Value constructor,
                               Value iterable) {
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, constructor));
  capability.expose_functions(runtime);
  auto* tally = make<Tally>(runtime, combinator, capability, Array::create(runtime));
  if (subscribe_to_all(runtime, tally, constructor, iterable).threw())
    return capability.reject_with_exception(runtime);
  return capability.promise;
}

}  // namespace hunch::internal::builtins
