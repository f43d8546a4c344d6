// Keeps each lookup with its realm, so that testing it needs no search.
#include "runtime/watch/usual.h"

#include "runtime/promises/promise.h"
#include "runtime/realm.h"
#include "runtime/watch/watch.h"

namespace hunch::internal {

namespace {

struct Row {
  Intrinsic start;
  PropertyKey Names::* name;               // either this
  PropertyKey WellKnownSymbols::* symbol;  // or this
  Intrinsic value = Intrinsic::None;       // for a species, the getter returns `this` instead
  Entry entry = nullptr;                   // or the value is the realm's function with this entry
};

constexpr Row rows[] = {
    {Intrinsic::ArrayPrototype, {}, &WellKnownSymbols::iterator, Intrinsic::ArrayValues},
    {Intrinsic::ArrayIteratorPrototype, &Names::next, {}, Intrinsic::ArrayIteratorNext},
    {Intrinsic::ArrayIteratorPrototype, &Names::return_, {}},
    {Intrinsic::ArrayPrototype, &Names::constructor, {}, Intrinsic::ArrayConstructor},
    {Intrinsic::ArrayConstructor, {}, &WellKnownSymbols::species},
    {Intrinsic::ArrayPrototype, {}, &WellKnownSymbols::is_concat_spreadable},
    {Intrinsic::PromisePrototype, &Names::constructor, {}, Intrinsic::PromiseConstructor},
    {Intrinsic::PromiseConstructor, {}, &WellKnownSymbols::species},
    {Intrinsic::PromisePrototype, &Names::then, {}, Intrinsic::None, promise_then},
};
static_assert(std::size(rows) == static_cast<size_t>(Usual::Count));
static_assert(std::size(rows) <= std::extent_v<decltype(Realm::usual)>);

bool gets_this(Value slot) {
  auto* getter = slot.is<Accessor>() ? slot.as<Accessor>()->getter.as_if<Callable>() : nullptr;
  return getter != nullptr && getter->entry == return_this;
}

bool finds_usual_value(Runtime& runtime, const Row& row, const Lookup* lookup) {
  if (row.entry != nullptr) {
    auto* function = lookup->is_found() ? lookup->value().as_if<Callable>() : nullptr;
    return function != nullptr && function->entry == row.entry &&
           function->realm == &runtime.realm();
  }
  if (row.value != Intrinsic::None)
    return lookup->is_found() && lookup->value() == intrinsic(runtime, row.value);
  if (row.symbol != &WellKnownSymbols::species) return !lookup->is_found();
  return lookup->is_found() && gets_this(lookup->value());
}

}  // namespace

bool check_usual(Runtime& runtime, Usual which) {
  Realm& realm = runtime.realm();
  auto index = static_cast<size_t>(which);
  const Row& row = rows[index];
  PropertyKey key = row.name != nullptr ? runtime.names.*row.name : runtime.symbols.*row.symbol;
  Lookup* lookup = watch_lookup(runtime, realm.intrinsic(row.start), key);
  if (lookup == nullptr || !finds_usual_value(runtime, row, lookup)) return false;
  if (!lookup->is_found() || lookup->state() == BindingState::Constant)
    realm.usual[index].set(&realm, lookup);
  return true;
}

Assumption* watch_usual(Runtime& runtime, Usual which) {
  if (!is_usual(runtime, which)) return nullptr;
  Assumption* known = runtime.realm().usual[static_cast<size_t>(which)];
  return known != nullptr && known->is_valid() ? known : nullptr;
}

Result<Value> return_this(Runtime& runtime, const Call& call) { return call.this_value; }

}  // namespace hunch::internal
