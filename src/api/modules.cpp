// Modules in the public interface: joins the host's loader, JSON and the engine's own modules.
#include "api/api_state.h"
#include "builtins/engine_modules.h"
#include "runtime/modules/evaluation.h"
#include "runtime/modules/linking.h"

namespace hunch::internal {
namespace {

static_assert(static_cast<int>(hunch::ModuleType::Json) == static_cast<int>(ModuleType::Json));

Result<Module*> create_json_module(Runtime& runtime, const std::string& name,
                                   std::string_view text) {
  Value value = ApiAccess::unwrap(ApiAccess::context_of(&runtime.realm()).parse_json(text));
  Object* exports = Object::create(runtime);
  exports->define_directly(PropertyKey::from_ascii(runtime, "default"), value);
  return Module::from_object(runtime, name, exports);
}

// Null for none. It is a copy, since a call of the loader may replace it.
std::shared_ptr<ModuleLoader> loader_of(Runtime& runtime) {
  return std::static_pointer_cast<ModuleLoader>(
      HostData::find(&runtime.realm(), &detail::type_key<ModuleLoader>));
}

class LoaderHost final : public ModuleHost {
 public:
  bool allows_eval(Runtime& runtime) override {
    return ContextState::of(&runtime.realm()).allows_eval;
  }

  Result<std::string> resolve(Runtime& runtime, const std::string& specifier,
                              const std::string& referrer) override {
    std::shared_ptr loader = loader_of(runtime);
    if (loader == nullptr || builtins::is_engine_module(specifier)) return specifier;
    return call_out(runtime,
                    [&]() -> Result<std::string> { return loader->resolve(specifier, referrer); });
  }

  Result<Module*> load(Runtime& runtime, const std::string& name, ModuleType type) override {
    if (name == "hunch:jit" && !ContextState::of(&runtime.realm()).allows_jit_module) {
      return throw_type_error(runtime, "Cannot import 'hunch:jit': the host has not allowed it");
    }
    if (builtins::is_engine_module(name) && type == ModuleType::JavaScript) {
      return Module::from_object(runtime, name,
                                 TRY(builtins::create_engine_exports(runtime, name)));
    }
    std::shared_ptr loader = loader_of(runtime);
    if (loader == nullptr) {
      return throw_type_error(runtime, "Cannot import '{}': this context has no module loader",
                              name);
    }
    return call_out(runtime, [&]() -> Result<Module*> {
      ModuleSource source = loader->load(name, static_cast<hunch::ModuleType>(type));
      Value exports = ApiAccess::unwrap(runtime, source.exports);
      if (exports.is_callable())
        return Module::from_producer(runtime, name, exports.as<Callable>());
      if (exports.is_object()) return Module::from_object(runtime, name, exports.as_object());
      if (!exports.is_undefined()) detail::refuse(source.exports, "an object of exports");
      if (type == ModuleType::Json) return create_json_module(runtime, name, source.text);
      return Module::parse(runtime, HostEntry(&runtime.realm()).admit_source(name, source.text));
    });
  }

  Result<void> initialize_meta(Runtime& runtime, const std::string& name, Object* meta) override {
    std::shared_ptr loader = loader_of(runtime);
    if (loader == nullptr) return {};
    return call_out(runtime, [&]() -> Result<void> {
      loader->initialize_meta(name, ApiAccess::wrap(&runtime.realm(), meta));
      return {};
    });
  }
};

}  // namespace

void install_module_host(Runtime& runtime, Realm* realm) {
  ModuleRegistry::install(runtime, realm, std::make_unique<LoaderHost>());
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;
using internal::ModuleRegistry;

void Context::attach_loader(std::shared_ptr<ModuleLoader> loader,
                            std::span<const std::byte> members) const {
  attach(&detail::type_key<ModuleLoader>, std::move(loader), members);
}

void Context::forbid_eval() const {
  internal::ContextState::of(ApiAccess::realm_of(*this)).allows_eval = false;
}

void Context::allow_jit_module() const {
  internal::ContextState::of(ApiAccess::realm_of(*this)).allows_jit_module = true;
}

bool Context::forget_module(Text name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return ModuleRegistry::of(entry.runtime).remove(std::string(name));
}

Value Context::eval_module(Text source, Text name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Runtime& runtime = entry.runtime;
  auto* module = entry.check(internal::Module::parse(runtime, entry.admit_source(name, source)));
  ModuleRegistry::of(runtime).add(module);
  entry.check(evaluate_module(runtime, module));
  internal::Promise* promise = internal::Promise::create(runtime);
  entry.check(resolve_when_evaluated(runtime, module, promise));
  return entry.finish(promise);
}

Value Context::import_module(Text specifier, Text referrer) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(internal::import_module(entry.runtime, entry.make_string(specifier),
                                              entry.make_string(referrer),
                                              internal::ModuleType::JavaScript));
}

Value Context::require_module(Text specifier, Text referrer) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Runtime& runtime = entry.runtime;
  internal::Module* module = entry.check(ModuleRegistry::of(runtime).find_or_load(
      runtime, std::string(specifier), std::string(referrer), internal::ModuleType::JavaScript));
  entry.check(evaluate_module(runtime, module));
  if (is_waiting(module)) {
    Value error =
        make_error("Error", "Cannot load '" + module->name +
                                "' synchronously: it waits for a top-level await. Use import()");
    error.set("code", "ERR_REQUIRE_ASYNC_MODULE");
    throw Error(error);
  }
  return entry.finish(namespace_of(runtime, module));
}

}  // namespace hunch
