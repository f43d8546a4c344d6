// Finds modules by specifier, and asks the host for each only once.
#include "runtime/modules/registry.h"

#include "base/utf.h"

namespace hunch::internal {

void ImportAttributes::add(std::u16string_view key, std::u16string_view value) {
  if (key == u"type") {
    type_ = value;
  } else {
    unknown_key_ = key;
  }
}

Result<ModuleType> ImportAttributes::module_type(Runtime& runtime, ErrorType error_type) const {
  if (unknown_key_) {
    return throw_error(runtime, error_type,
                       "Import attribute '" + utf16_to_utf8(*unknown_key_) + "' is not supported");
  }
  if (!type_) return ModuleType::JavaScript;
  if (*type_ == u"json") return ModuleType::Json;
  return throw_type_error(runtime, "Import attribute type '{}' is not supported; only 'json' is",
                          utf16_to_utf8(*type_));
}

ModuleRegistry::ModuleRegistry(std::unique_ptr<ModuleHost> host)
    : ManagedCell(CellKind::Internal),
      host_(std::move(host)),
      variable_layout_{{{.name = u"export", .starts_undefined = false}}} {}

void ModuleRegistry::install(Runtime& runtime, Realm* realm, std::unique_ptr<ModuleHost> host) {
  realm->set_slot(RealmSlot::Modules, make<ModuleRegistry>(runtime, std::move(host)));
}

ModuleRegistry& ModuleRegistry::of(Runtime& runtime) {
  auto* registry = runtime.realm().slot<ModuleRegistry>(RealmSlot::Modules);
  HUNCH_ASSERT(registry != nullptr);
  return *registry;
}

Result<Module*> ModuleRegistry::find_or_load(Runtime& runtime, const std::string& specifier,
                                             const std::string& referrer, ModuleType type) {
  std::pair key(TRY(host_->resolve(runtime, specifier, referrer)), type);
  if (auto found = modules_.find(key); found != modules_.end()) {
    if (!found->second->has_failed_to_arrive()) return found->second->real();
    modules_.erase(found);
  }
  Module* loaded = TRY(host_->load(runtime, key.first, type));
  // The host may have run a script that loaded it too.
  Module* module = modules_.emplace(std::move(key), loaded).first->second;
  write_barrier(this);
  return module->real();
}

Result<void> ModuleRegistry::request_dependencies(Runtime& runtime, Module* module) {
  const syntax::ModuleInfo& info = module->info();
  auto& dependencies = module->dependencies;
  auto is_wanted = [&](size_t index) {
    return index == dependencies.size() || dependencies[index]->has_failed_to_arrive();
  };
  for (size_t index = 0; index < info.requests.size(); index++) {
    if (is_wanted(index)) {
      TRY(runtime.poll());
      const syntax::ModuleRequest& request = info.requests[index];
      ImportAttributes attributes;
      for (auto [key, value] : request.attributes) attributes.add(key->text(), value->text());
      ModuleType type = TRY(attributes.module_type(runtime, ErrorType::Syntax));
      Module* dependency =
          TRY(find_or_load(runtime, utf16_to_utf8(request.specifier->text()), module->name, type));
      // The host may have run a script that linked this very module.
      if (is_wanted(index)) {
        dependencies.resize(std::max(dependencies.size(), index + 1));
        dependencies[index] = dependency;
      }
    }
    dependencies[index] = dependencies[index]->real();
    write_barrier(module);
  }
  return {};
}

void ModuleRegistry::add(Module* module) {
  modules_[{module->name, ModuleType::JavaScript}] = module;
  write_barrier(this);
}

ImportBinding* ModuleRegistry::create_variable(Runtime& runtime) {
  if (variable_info_ == nullptr) {
    variable_info_.set(this, ScopeInfo::create(runtime, variable_layout_, this));
  }
  Scope* scope = Scope::create(runtime, variable_info_, Value());
  return make<ImportBinding>(runtime, scope, 0);
}

void ModuleRegistry::trace(Tracer& tracer) {
  for (const auto& entry : modules_) tracer.visit(entry.second);
  tracer.visit(variable_info_);
}

}  // namespace hunch::internal
