// Keeps the shared records from adding a lookup to a prototype for every name in a program's data.
#include "runtime/watch/megamorphic_cache.h"

#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

bool would_crowd_lookups(Shape* shape, PropertyKey key, Access access) {
  if (access != Access::Get && access != Access::Set && access != Access::Has) return false;
  if (shape->prototype() == nullptr) return false;
  const WatchState* state = shape->prototype()->shape()->watch_state();
  return state->is_crowded() && state->find(Assumption::Kind::Lookup, key) == nullptr &&
         !shape->find(key).exists;
}

}  // namespace

AccessRecord MegamorphicCache::plan(Runtime& runtime, Realm* realm, Shape* shape, PropertyKey key,
                                    Access access) {
  if (would_crowd_lookups(shape, key, access)) return {.shape = shape, .action = Action::Generic};
  return plan_access(runtime, realm, shape, key, access);
}

}  // namespace hunch::internal
