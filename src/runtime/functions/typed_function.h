// Native functions with a C++ signature, which compiled code calls with unboxed arguments.
#pragma once

#include <string_view>

#include "runtime/functions/native_function.h"

namespace hunch::internal {

// The first capture of such a function, whose entry is `TypedFunction::enter`.
class TypedFunction : public ManagedCell {
 public:
  // The letters that spell a signature. `Nothing` is only for a result.
  enum class Kind : char { Int32 = 'i', Float64 = 'd', Boolean = 'b', Tagged = 't', Nothing = 'n' };
  // As many as there are registers for doubles.
  static constexpr size_t max_parameters = 8;

  // Takes `state` and then the parameters, and returns what an `Entry` does. It may throw and may
  // run script, and does just what `general_entry` would with the same values.
  struct Direct {
    const void* function = nullptr;  // null if there is none
    const void* state = nullptr;
    std::string_view parameters;
    Kind result = Kind::Tagged;  // says only what the tagged result holds
    bool takes_this = false;     // as its first parameter
  };

  TypedFunction(Entry general, const Direct& own_direct)
      : ManagedCell(CellKind::Internal), general_entry(general), direct(own_direct) {}

  // Null for any other function.
  static TypedFunction* of(NativeFunction* function);
  static Result<Value> enter(Runtime& runtime, const Call& call);

  const Entry general_entry;
  const Direct direct;
};

}  // namespace hunch::internal
