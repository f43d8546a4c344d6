// Modules in the public interface: joins the host's loader, JSON and the engine's own modules.
#include "api/access.h"
#include "builtins/engine_modules.h"
#include "builtins/json/json.h"
#include "runtime/modules/evaluation.h"
#include "runtime/modules/linking.h"

namespace hunch::internal {
namespace {

static_assert(static_cast<int>(hunch::ModuleType::Json) == static_cast<int>(ModuleType::Json));

Result<Module*> create_json_module(Runtime& runtime, const std::string& name,
                                   std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Value value = TRY(builtins::parse_json(runtime, HostEntry(&runtime.realm()).make_string(text)));
  Object* exports = Object::create(runtime);
  exports->define_directly(PropertyKey::from_ascii(runtime, "default"), value);
  return Module::from_object(runtime, name, exports);
}

class LoaderHost final : public ModuleHost {
 public:
  Result<std::string> resolve(Runtime& runtime, const std::string& specifier,
                              const std::string& referrer) override {
    if (loader == nullptr || builtins::is_engine_module(specifier)) return specifier;
    return call_out(runtime, [&, held = loader]() -> Result<std::string> {
      return held->resolve(specifier, referrer);
    });
  }

  Result<Module*> load(Runtime& runtime, const std::string& name, ModuleType type) override {
    if (builtins::is_engine_module(name) && type == ModuleType::JavaScript) {
      return Module::from_object(runtime, name,
                                 TRY(builtins::create_engine_exports(runtime, name)));
    }
    if (loader == nullptr) {
      return throw_type_error(runtime, "Cannot import '{}': this context has no module loader",
                              name);
    }
    return call_out(runtime, [&, held = loader]() -> Result<Module*> {
      ModuleSource source = held->load(name, static_cast<hunch::ModuleType>(type));
      Value exports = ApiAccess::unwrap(runtime, source.exports);
      if (exports.is_callable())
        return Module::from_producer(runtime, name, exports.as<Callable>());
      if (exports.is_object()) return Module::from_object(runtime, name, exports.as_object());
      if (type == ModuleType::Json) return create_json_module(runtime, name, source.text);
      return Module::parse(runtime, HostEntry(&runtime.realm()).admit_source(name, source.text));
    });
  }

  Result<void> initialize_meta(Runtime& runtime, const std::string& name, Object* meta) override {
    if (loader == nullptr) return {};
    return call_out(runtime, [&, held = loader]() -> Result<void> {
      held->initialize_meta(name, ApiAccess::wrap(&runtime.realm(), meta));
      return {};
    });
  }

  std::shared_ptr<ModuleLoader> loader;  // copied for each call, which may replace it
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

void Context::set_module_loader(std::shared_ptr<ModuleLoader> loader) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  auto& host = static_cast<internal::LoaderHost&>(ModuleRegistry::of(entry.runtime).host());
  host.loader = std::move(loader);
}

Value Context::eval_module(std::string_view source, std::string_view name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Runtime& runtime = entry.runtime;
  auto* module = entry.check(internal::Module::parse(runtime, entry.admit_source(name, source)));
  ModuleRegistry::of(runtime).add(module);
  entry.check(evaluate_module(runtime, module));
  internal::Promise* promise = internal::Promise::create(runtime);
  entry.check(resolve_when_evaluated(runtime, module, promise));
  return entry.finish(promise);
}

Value Context::import_module(std::string_view specifier, std::string_view referrer) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(internal::import_module(entry.runtime, entry.make_string(specifier),
                                              entry.make_string(referrer),
                                              internal::ModuleType::JavaScript));
}

Value Context::require_module(std::string_view specifier, std::string_view referrer) const {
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
