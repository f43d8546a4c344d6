// The table of the engine's own modules.
#include "builtins/engine_modules.h"

#include "builtins/protocol/protocol.h"
#include "builtins/tuning/tuning.h"
#include "runtime/errors.h"

namespace hunch::internal::builtins {
namespace {

struct EngineModule {
  std::string_view name;
  Result<Object*> (*create_exports)(Runtime& runtime);
};

constexpr EngineModule engine_modules[] = {
    {"hunch:bench", create_bench_exports},
    {"hunch:jit", create_jit_exports},
    {"hunch:protocol", create_protocol_exports},
};

}  // namespace

Result<Object*> create_engine_exports(Runtime& runtime, std::string_view name) {
  std::string known;
  for (const EngineModule& module : engine_modules) {
    if (module.name == name) return module.create_exports(runtime);
    known.append(known.empty() ? "" : ", ").append(module.name);
  }
  return throw_type_error(runtime, "There is no module '{}'. The engine has: {}", name, known);
}

}  // namespace hunch::internal::builtins
