// Keeps each lookup with its realm, so that testing it needs no search.
#include "runtime/watch/usual.h"

#include "runtime/realm.h"
#include "runtime/watch/watch.h"

namespace hunch::internal {

namespace {

struct Row {
  Intrinsic start;
  PropertyKey Names::* name;               // either this
  PropertyKey WellKnownSymbols::* symbol;  // or this
  Intrinsic value = Intrinsic::None;       // for a species, the getter returns `this` instead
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
};
static_assert(std::size(rows) == static_cast<size_t>(Usual::Count));

struct Lookups : Cell {
  Lookups() : Cell(CellKind::Internal, Tracing::Words) {}

  Field<Lookup*> all[std::size(rows)];
};

// Null if it cannot be watched.
[[gnu::noinline]] Lookup* renew(Runtime& runtime, size_t index) {
  Realm& realm = runtime.realm();
  auto* lookups = realm.slot<Lookups>(RealmSlot::UsualLookups);
  if (lookups == nullptr) lookups = realm.set_slot(RealmSlot::UsualLookups, make<Lookups>(runtime));
  const Row& row = rows[index];
  PropertyKey key = row.name != nullptr ? runtime.names.*row.name : runtime.symbols.*row.symbol;
  lookups->all[index].set(lookups, watch_lookup(runtime, realm.intrinsic(row.start), key));
  return lookups->all[index];
}

bool gets_this(Value slot) {
  auto* getter = slot.is<Accessor>() ? slot.as<Accessor>()->getter.as_if<Callable>() : nullptr;
  return getter != nullptr && getter->entry == return_this;
}

}  // namespace

bool is_usual(Runtime& runtime, Usual which) {
  auto index = static_cast<size_t>(which);
  auto* lookups = runtime.realm().slot<Lookups>(RealmSlot::UsualLookups);
  Lookup* lookup = lookups != nullptr ? lookups->all[index].get() : nullptr;
  if (HUNCH_UNLIKELY(lookup == nullptr || !lookup->is_valid())) lookup = renew(runtime, index);
  if (lookup == nullptr) return false;
  const Row& row = rows[index];
  if (row.value != Intrinsic::None)
    return lookup->is_found() && lookup->value() == intrinsic(runtime, row.value);
  if (row.symbol != &WellKnownSymbols::species) return !lookup->is_found();
  return lookup->is_found() && gets_this(lookup->value());
}

Result<Value> return_this(Runtime& runtime, const Call& call) { return call.this_value; }

}  // namespace hunch::internal
