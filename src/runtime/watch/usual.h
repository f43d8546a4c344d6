// Quick tests that no script has changed the properties on which the built-ins' short cuts depend.
#pragma once

#include "runtime/functions/call.h"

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
  Count,
};

// Whether it finds what it did at first. Runs no script, and may collect.
bool is_usual(Runtime& runtime, Usual which);

// The getter of each Symbol.species, and the Symbol.iterator of iterators.
Result<Value> return_this(Runtime& runtime, const Call& call);

}  // namespace hunch::internal
