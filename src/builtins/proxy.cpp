// The Proxy constructor.
#include "runtime/objects/proxy.h"

#include "builtins/builtin.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_proxy(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  return Proxy::create(runtime, call[0], call[1]);
}

Result<Value> revoke(Runtime& runtime, const Call& call) {
  capture(call, 0).as<Proxy>()->revoke();
  return Value();
}

Result<Value> revocable(Runtime& runtime, const Call& call) {
  Proxy* proxy = TRY(Proxy::create(runtime, call[0], call[1]));
  NativeFunction* revoker = NativeFunction::create(runtime, revoke, "", 0, {proxy});
  Object* result = Object::create(runtime);
  result->define_directly(PropertyKey::from_ascii(runtime, "proxy"), proxy);
  result->define_directly(PropertyKey::from_ascii(runtime, "revoke"), revoker);
  return result;
}

constexpr PropertySpec constructor_properties[] = {
    method("revocable", 2, revocable),
};

}  // namespace

constinit const BuiltinObject proxy_constructor =
    builtin_constructor("Proxy", 2, construct_proxy, constructor_properties);

}  // namespace hunch::internal::builtins
