// The way from an intrinsic to the table that describes it.
#pragma once

#include "builtins/builtin.h"

namespace hunch::internal::builtins {

#define HUNCH_ROW(Name, name) extern const BuiltinObject name;
HUNCH_LATE_INTRINSICS(HUNCH_ROW)
#undef HUNCH_ROW

const BuiltinObject& table_of(Intrinsic id);

// Makes it unless the realm has it, along with those that its table names.
Object* late_intrinsic(Runtime& runtime, Realm* realm, Intrinsic id);

template <Intrinsic id>
constexpr PropertySpec late_property(const char* name) {
  return computed_property(
      name, [](Runtime& runtime) -> Value { return late_intrinsic(runtime, &runtime.realm(), id); },
      MethodAttributes);
}

}  // namespace hunch::internal::builtins
