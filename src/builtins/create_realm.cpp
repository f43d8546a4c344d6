// Makes a realm. Its intrinsics start without properties, which is what keeps this cheap.
#include "builtins/builtin.h"
#include "builtins/math.h"
#include "builtins/tables.h"
#include "runtime/watch/watch.h"

namespace hunch::internal::builtins {

namespace {

#define HUNCH_ROW(Name, name) &name,
const BuiltinObject* const tables[] = {
    nullptr, HUNCH_INTRINSICS(HUNCH_ROW) HUNCH_LATE_INTRINSICS(HUNCH_ROW)};
#undef HUNCH_ROW
#define HUNCH_ROW(Name, name) Intrinsic::Name,
constexpr Intrinsic early_intrinsics[] = {HUNCH_INTRINSICS(HUNCH_ROW)};
#undef HUNCH_ROW

// Makes its prototypes first.
Object* ensure_intrinsic(Runtime& runtime, Realm* realm, Intrinsic id) {
  if (id == Intrinsic::None) return nullptr;
  if (Object* existing = realm->intrinsic(id)) return existing;
  const BuiltinObject& table = table_of(id);
  Object* prototype = ensure_intrinsic(runtime, realm, table.inherits_from);
  Object* object = create_lazy_object(runtime, realm, id, table, prototype);
  realm->intrinsics[static_cast<size_t>(id)].set(realm, object);
  return object;
}

}  // namespace

const BuiltinObject& table_of(Intrinsic id) { return *tables[static_cast<size_t>(id)]; }

Object* late_intrinsic(Runtime& runtime, Realm* realm, Intrinsic id) {
  if (Object* existing = realm->intrinsic(id)) return existing;
  Object* object = ensure_intrinsic(runtime, realm, id);
  for (const PropertySpec& row : table_of(id).properties) {
    if (row.kind == PropertySpec::Kind::Intrinsic) late_intrinsic(runtime, realm, row.intrinsic);
  }
  return object;
}

Realm* create_realm(Runtime& runtime) {
  Heap::DeferCollection half_built(runtime.heap);
  auto* realm = make<Realm>(runtime);
  CellRef<Realm> outer_realm = std::exchange(runtime.current_realm, realm);

  for (Intrinsic id : early_intrinsics) ensure_intrinsic(runtime, realm, id);
  constexpr uint32_t empty_literal_slots = 4;
  realm->object_shape.set(
      realm, Shape::root(runtime, realm->intrinsic(Intrinsic::ObjectPrototype), CellKind::Object,
                         sizeof(Object), empty_literal_slots));
  realm->array_shape.set(realm, Shape::root(runtime, realm->intrinsic(Intrinsic::ArrayPrototype),
                                            CellKind::Array, sizeof(Array)));
  Object* lexicals = Object::create(runtime, nullptr, 0);
  watch_object(runtime, lexicals);
  realm->global_lexicals.set(realm, lexicals);
  create_random_state(runtime, realm);

  runtime.current_realm = outer_realm;
  return realm;
}

}  // namespace hunch::internal::builtins
