// Describes the C++ functions that compiled code calls.
#pragma once

#include <type_traits>

#include "jit/ir/payloads.h"

namespace hunch::internal {
class Runtime;
}

namespace hunch::internal::jit {

// What a C++ function may do. The traits, then the heaps that it reads and writes.
struct Effects {
  unsigned traits;
  HeapSet reads = no_heaps;
  HeapSet writes = no_heaps;
};
inline constexpr Effects computes = {Pure};
inline constexpr Effects flattens_strings = {MayCollect};
inline constexpr Effects allocates = {MayCollect | Unique};
inline constexpr Effects may_throw = {MayCollect | MayThrow | Required};
inline constexpr Effects may_run_script = {RunsScript, all_heaps, all_heaps};

// Describes a C++ function from its signature.
template <typename Return, typename... Parameters>
Helper describe_helper(const char* name, Return (*function)(Parameters...), Effects effects) {
  static_assert(sizeof...(Parameters) <= 8, "see `StubAssembler::emit_call_out`");
  Representation result = Representation::Tagged;
  if constexpr (std::is_void_v<Return>) result = Representation::None;
  if constexpr (std::is_same_v<Return, bool>) result = Representation::Boolean;
  if constexpr (std::is_same_v<Return, int32_t>) result = Representation::Int32;
  if constexpr (std::is_same_v<Return, double>) result = Representation::Float64;
  return {.name = name,
          .function = reinterpret_cast<const void*>(function),
          .result = result,
          .traits = effects.traits,
          .reads = effects.reads,
          .writes = effects.writes,
          .takes_runtime = (std::is_same_v<Parameters, Runtime&> || ...)};
}
#define HELPER(function, effects) describe_helper(#function, function, effects)

// The helper's inputs from `first` on are passed as a pointer and a count.
inline Helper packing_from(int8_t first, Helper helper) {
  helper.packed_from = first;
  return helper;
}

}  // namespace hunch::internal::jit
