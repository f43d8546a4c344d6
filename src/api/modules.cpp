// Modules in the public interface: joins the host's loader, JSON and the engine's own modules.
#include "api/api_state.h"
#include "builtins/engine_modules.h"
#include "runtime/modules/evaluation.h"
#include "runtime/modules/linking.h"
#include "runtime/modules/loading.h"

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

// It may throw as the host's code does.
Result<Module*> create_module(Runtime& runtime, const std::string& name, ModuleType type,
                              const ModuleSource& source) {
  Value exports = ApiAccess::unwrap(runtime, source.exports);
  if (exports.is_callable()) return Module::from_producer(runtime, name, exports.as<Callable>());
  if (exports.is_object()) return Module::from_object(runtime, name, exports.as_object());
  if (!exports.is_undefined()) detail::refuse(source.exports, "an object of exports");
  if (type == ModuleType::Json) return create_json_module(runtime, name, source.text);
  return Module::parse(runtime, HostEntry(&runtime.realm()).admit_source(name, source.text));
}

// The subject has the stand-in, and whether it is for JSON.
Result<void> on_source_settled(Runtime& runtime, Cell* subject, bool is_fulfilled, Value outcome) {
  auto* stand_in = static_cast<Module*>(as<ValueArray>(subject)->at(0).as_cell());
  bool is_json = as<ValueArray>(subject)->at(1).is_true();
  if (is_fulfilled) {
    Result<Module*> module = call_out(runtime, [&] {
      hunch::Value given = ApiAccess::wrap(&runtime.realm(), outcome);
      if (!given.is_string() && !given.is_object()) {
        detail::refuse(given, "the text or the exports of a module");
      }
      return create_module(
          runtime, stand_in->name, is_json ? ModuleType::Json : ModuleType::JavaScript,
          given.is_string() ? ModuleSource{given.to_string()} : ModuleSource{"", given});
    });
    if (!module.threw()) {
      stand_in->arrived.set(stand_in, module.value());
      return stand_in->arrival->resolve(runtime, Value());
    }
    outcome = TRY(runtime.catch_exception());
  }
  stand_in->arrival->reject(runtime, outcome);
  return {};
}

Module* create_stand_in(Runtime& runtime, const std::string& name, ModuleType type,
                        Promise* source) {
  Module* stand_in = Module::stand_in(runtime, name);
  ValueArray* subject = ValueArray::create(runtime, 2);
  subject->set(0, stand_in);
  subject->set(1, Value::boolean(type == ModuleType::Json));
  source->when_settled(runtime, on_source_settled, subject);
  return stand_in;
}

// Null for none. It is a copy, since a call of the loader may replace it.
std::shared_ptr<ModuleLoader> loader_of(Runtime& runtime) {
  runtime.service<ApiState>().release_dead_objects();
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
      Value later = ApiAccess::unwrap(runtime, source.later);
      if (later.is_undefined()) return create_module(runtime, name, type, source);
      if (!later.is<Promise>()) detail::refuse(source.later, "a promise");
      return create_stand_in(runtime, name, type, later.as<Promise>());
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
                            const detail::Attachment& attachment) const {
  attach(&detail::type_key<ModuleLoader>, std::move(loader), attachment);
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
  internal::Promise* promise = internal::Promise::create(runtime);
  entry.check(load_and_evaluate(runtime, module, promise));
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
