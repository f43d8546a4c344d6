// Quick tests that no script has changed the properties on which the built-ins' short cuts depend.
#pragma once

#include "runtime/functions/call.h"
#include "runtime/realm.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal {

// Each is the lookup of one key from one built-in object of the current realm.
enum class Usual : uint8_t {
  ArrayIterator,
  ArrayIteratorNext,
  ArrayIteratorReturn,  // is missing
  ArrayConstructor,
  ArraySpecies,
  ArraySpreading,  // is missing
  PromiseConstructor,
  PromiseSpecies,
  PromiseThen,
  Count,
};

// That it goes on finding what it did at first. Null if that is not so, or is not for sure.
Assumption* watch_usual(Runtime& runtime, Usual which);
bool check_usual(Runtime& runtime, Usual which);

// Whether it finds what it did at first. Runs no script, and may collect.
inline bool is_usual(Runtime& runtime, Usual which) {
  const Assumption* known = runtime.realm().usual[static_cast<size_t>(which)];
  return HUNCH_LIKELY(known != nullptr && known->is_valid()) || check_usual(runtime, which);
}

// The getter of each Symbol.species, and the Symbol.iterator of iterators.
Result<Value> return_this(Runtime& runtime, const Call& call);

}  // namespace hunch::internal
