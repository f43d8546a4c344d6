// The module `hunch:bench`. It runs nothing: `bench` hands its arguments to whoever has called
// `setRunner`, as the command `hunch bench` does.
#include "builtins/tuning/tuning.h"
#include "runtime/errors.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> bench(Runtime& runtime, const Call& call) {
  if (capture(call, 0).is_undefined()) {
    return throw_type_error(runtime, "Nothing is here to run benchmarks: use \"hunch bench FILE\"");
  }
  return call_function(runtime, capture(call, 0), Value(), {call[0], call[1], call[2]});
}

Result<Value> set_runner(Runtime& runtime, const Call& call) {
  if (!call[0].is_callable()) return throw_type_error(runtime, "The runner must be a function");
  capture(call, 0).as<NativeFunction>()->set_capture(0, call[0]);
  return Value();
}

// The compiler gives each of these two an op that no pass looks through.
Result<Value> blackhole(Runtime& runtime, const Call& call) { return Value(); }
Result<Value> opaque(Runtime& runtime, const Call& call) { return call[0]; }

}  // namespace

Result<Object*> create_bench_exports(Runtime& runtime) {
  Object* exports = Object::create(runtime);
  auto add = [&](Entry entry, NativeFunction::Identity identity, Value captured = {}) {
    auto* function = NativeFunction::create(runtime, &runtime.realm(), entry, identity, {captured});
    exports->define_directly(PropertyKey::from_ascii(runtime, identity.name), function);
    return function;
  };
  add(set_runner, {"setRunner", 1}, add(bench, {"bench", 2}));
  add(blackhole, {.name = "blackhole", .length = 1, .id = BuiltinId::Blackhole});
  add(opaque, {.name = "opaque", .length = 1, .id = BuiltinId::Opaque});
  return exports;
}

}  // namespace hunch::internal::builtins
