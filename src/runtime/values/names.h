// The property keys that the engine's hot paths use, interned when a runtime starts.
#pragma once

#include "runtime/values/property_key.h"

namespace hunch::internal {

// clang-format off
#define HUNCH_NAMES(X)                                                                             \
  X(empty, "") X(length, "length") X(name, "name") X(prototype, "prototype")                       \
  X(constructor, "constructor") X(message, "message") X(stack, "stack")                            \
  X(cause, "cause") X(value, "value") X(done, "done") X(next, "next") X(return_, "return")         \
  X(throw_, "throw") X(then, "then") X(get, "get") X(set, "set") X(has, "has") X(add, "add")       \
  X(writable, "writable") X(enumerable, "enumerable") X(configurable, "configurable")              \
  X(to_string, "toString") X(value_of, "valueOf") X(to_json, "toJSON") X(callee, "callee")         \
  X(caller, "caller") X(arguments, "arguments") X(last_index, "lastIndex") X(index, "index")       \
  X(input, "input") X(groups, "groups") X(exec, "exec") X(flags, "flags") X(source, "source")      \
  X(raw, "raw") X(resolve, "resolve") X(apply, "apply") X(default_, "default") X(size, "size")     \
  X(undefined, "undefined") X(null, "null") X(true_, "true") X(false_, "false")                    \
  X(object, "object") X(function, "function") X(number, "number") X(string, "string")              \
  X(boolean, "boolean") X(symbol, "symbol") X(bigint, "bigint") X(join, "join")

#define HUNCH_WELL_KNOWN_SYMBOLS(X)                                                                \
  X(async_dispose, "asyncDispose") X(async_iterator, "asyncIterator") X(dispose, "dispose")        \
  X(has_instance, "hasInstance") X(is_concat_spreadable, "isConcatSpreadable")                     \
  X(iterator, "iterator") X(match, "match") X(match_all, "matchAll") X(replace, "replace")         \
  X(search, "search") X(species, "species") X(split, "split") X(to_primitive, "toPrimitive")       \
  X(to_string_tag, "toStringTag") X(unscopables, "unscopables")
// clang-format on

#define HUNCH_KEY(member, text) PropertyKey member;
struct Names {
  HUNCH_NAMES(HUNCH_KEY)
};
struct WellKnownSymbols {
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_KEY)

  // By its name as a property of Symbol.
  PropertyKey find(Characters name) const;
};
#undef HUNCH_KEY

}  // namespace hunch::internal
