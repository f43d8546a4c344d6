// The functions of RegExp and its prototype that are defined, or recognized, in another file.
#pragma once

#include "regexp/regexp.h"
#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

// regexp.cpp
Result<Value> regexp_flags(Runtime& runtime, const Call& call);
Result<Value> regexp_has_flag(Runtime& runtime, const Call& call, regexp::Flag flag);
template <regexp::Flag flag>
Result<Value> regexp_flag(Runtime& runtime, const Call& call) {
  return regexp_has_flag(runtime, call, flag);
}

struct FlagGetter {
  const char* name;
  Entry entry;
};
// In the order of `regexp::flag_letters`.
inline constexpr FlagGetter flag_getters[] = {
    {"hasIndices", regexp_flag<regexp::Flag::HasIndices>},
    {"global", regexp_flag<regexp::Flag::Global>},
    {"ignoreCase", regexp_flag<regexp::Flag::IgnoreCase>},
    {"multiline", regexp_flag<regexp::Flag::Multiline>},
    {"dotAll", regexp_flag<regexp::Flag::DotAll>},
    {"unicode", regexp_flag<regexp::Flag::Unicode>},
    {"unicodeSets", regexp_flag<regexp::Flag::UnicodeSets>},
    {"sticky", regexp_flag<regexp::Flag::Sticky>},
};

// exec.cpp
Result<Value> regexp_exec(Runtime& runtime, const Call& call);
Result<Value> regexp_test(Runtime& runtime, const Call& call);

// match.cpp
Result<Value> regexp_match(Runtime& runtime, const Call& call);
Result<Value> regexp_match_all(Runtime& runtime, const Call& call);
Result<Value> regexp_search(Runtime& runtime, const Call& call);

// replace.cpp and split.cpp
Result<Value> regexp_replace(Runtime& runtime, const Call& call);
Result<Value> regexp_split(Runtime& runtime, const Call& call);

// escaping.cpp
Result<Value> regexp_escape(Runtime& runtime, const Call& call);
// The text between the slashes of a literal that means the same.
Result<String*> escape_source(Runtime& runtime, String* source);

}  // namespace hunch::internal::builtins
