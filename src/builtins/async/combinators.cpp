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

  // Any other outcome settles the promise at once.
  bool records(bool is_fulfilled) const {
    return combinator == Combinator::AllSettled ||
           combinator == (is_fulfilled ? Combinator::All : Combinator::Any);
  }

  const PromiseCapability capability;
  Array* const outcomes;
  uint64_t remaining = 1;  // the iteration counts as one
  const Combinator combinator;
};

Result<Value> record(Runtime& runtime, Tally* tally, uint32_t index, bool is_fulfilled,
                     Value value) {
  if (!tally->outcomes->dense_element(index).is_hole()) return Value();
  Value outcome = value;
  if (tally->combinator == Combinator::AllSettled) {
    Object* report = Object::create(runtime);
    report->define_directly(PropertyKey::from_ascii(runtime, "status"),
                            String::from_utf8(runtime, is_fulfilled ? "fulfilled" : "rejected"));
    report->define_directly(
        is_fulfilled ? runtime.names.value : PropertyKey::from_ascii(runtime, "reason"), value);
    outcome = report;
  }
  tally->outcomes->elements()->set(index, outcome);
  return tally->count_down(runtime);
}

// Captures the tally and the index.
template <bool is_fulfilled>
Result<Value> record_outcome(Runtime& runtime, const Call& call) {
  return record(runtime, static_cast<Tally*>(capture(call, 0).as_cell()),
                capture(call, 1).as_int32(), is_fulfilled, call[0]);
}

// Stands for the two handlers, where no script would see them.
class Subscription : public Cell {
 public:
  Subscription(Tally* tally, uint32_t index)
      : Cell(CellKind::Internal, Tracing::Words, index), tally_(tally) {}

  static Result<void> answer(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value) {
    auto* self = static_cast<Subscription*>(subject);
    Tally* tally = self->tally_;
    if (!tally->records(is_fulfilled))
      return tally->capability.settle(runtime, is_fulfilled, value);
    TRY(record(runtime, tally, self->header_word_, is_fulfilled, value));
    return {};
  }

 private:
  Tally* const tally_;
};

Result<void> subscribe(Runtime& runtime, Tally* tally, Value promise, bool is_built_in) {
  uint32_t index = tally->outcomes->length();
  if (!tally->outcomes->try_resize(index + 1))
    return throw_range_error(runtime, "Too many promises");
  tally->remaining++;
  // A subclass's functions might throw, which would reject the promise that `then` returns.
  if (auto* usual = promise.as_if<Promise>();
      usual && is_built_in && usual->has_usual_then(runtime)) {
    usual->when_settled(runtime, Subscription::answer, make<Subscription>(runtime, tally, index),
                        tally->capability.promise.as<Promise>());
    return {};
  }
  auto recorder = [&](Entry entry) -> Value {
    return NativeFunction::create(runtime, entry, "", 1, {tally, Value::integer(index)});
  };
  Value on_fulfilled =
      tally->records(true) ? recorder(record_outcome<true>) : tally->capability.resolve;
  Value on_rejected =
      tally->records(false) ? recorder(record_outcome<false>) : tally->capability.reject;
  TRY(invoke(runtime, promise, runtime.names.then, {on_fulfilled, on_rejected}));
  return {};
}

Result<void> subscribe_to_all(Runtime& runtime, Tally* tally, Value constructor, Value iterable) {
  Value resolve = TRY(get_property(runtime, constructor, runtime.names.resolve));
  TRY(require_callable(runtime, resolve));
  bool is_built_in = constructor == Value(intrinsic(runtime, Intrinsic::PromiseConstructor));
  TRY(for_each_item(runtime, iterable, [&](Value item) -> Result<void> {
    return subscribe(runtime, tally, TRY(call_function(runtime, resolve, constructor, {item})),
                     is_built_in);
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
