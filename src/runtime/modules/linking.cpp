// Every walk over the graph here keeps its own list, since a chain of imports can be of any length.
// The lists need no rooting: the module that a walk starts at keeps the others alive.
#include "runtime/modules/linking.h"

#include <set>
#include <unordered_set>

#include "runtime/modules/evaluation.h"
#include "runtime/modules/registry.h"
#include "runtime/objects/module_namespace.h"

namespace hunch::internal {

namespace {

constexpr std::u16string_view default_name = u"default";

// Modules in the order in which they were found. It may grow during a loop over its indexes.
class ModuleList {
 public:
  void add(Module* module) {
    if (members_.insert(module).second) list_.push_back(module);
  }
  size_t size() const { return list_.size(); }
  Module* operator[](size_t index) const { return list_[index]; }

 private:
  std::vector<Module*> list_;
  std::unordered_set<Module*> members_;
};

struct Resolution {
  ImportBinding* binding = nullptr;  // null if there is none, or several
  bool is_ambiguous = false;
};

Result<void> require_arrived(Runtime& runtime, const Module* module) {
  if (!module->is_stand_in()) return {};
  return throw_error(runtime, ErrorType::Error,
                     "Cannot load '" + module->name +
                         "' synchronously: its loader has yet to get it. Use import()");
}

class Linker {
 public:
  explicit Linker(Runtime& runtime) : runtime_(runtime) {}

  Result<void> link(Module* root) {
    ModuleList modules;
    modules.add(root);
    for (size_t i = 0; i < modules.size(); i++) {
      TRY(load_dependencies(modules[i]));
      for (Module* dependency : modules[i]->dependencies) {
        if (dependency->status == Module::Status::Unlinked) modules.add(dependency);
      }
    }
    // From the far end, so that a chain of re-exports finds the rest of itself resolved.
    for (size_t i = modules.size(); i-- > 0;) TRY(bind_imports(modules[i]));
    TRY(create_namespaces());
    for (size_t i = 0; i < modules.size(); i++) {
      if (modules[i]->status == Module::Status::Unlinked)
        modules[i]->status = Module::Status::Linked;
    }
    return {};
  }

  ImportBinding* request_namespace(Module* module) {
    namespaces_.add(module);
    return module->namespace_variable(runtime_);
  }

  // They are published together, since one that is in its variable is taken to be complete.
  Result<void> create_namespaces() {
    ValueList objects(runtime_);
    for (size_t i = 0; i < namespaces_.size(); i++) {
      Module* module = namespaces_[i];
      bool is_due = module->awaits_namespace() && module->knows_its_exports();
      objects.push_back(is_due ? Value(TRY(create_namespace(module))) : Value());
    }
    for (uint32_t i = 0; i < objects.size(); i++) {
      if (objects[i].is_undefined()) continue;
      namespaces_[i]->namespace_variable(runtime_)->scope->initialize(0, objects[i]);
    }
    return {};
  }

 private:
  Result<void> load_dependencies(Module* module) {
    const syntax::ModuleInfo& info = module->info();
    TRY(ModuleRegistry::of(runtime_).request_dependencies(runtime_, module));
    for (const Module* dependency : module->dependencies)
      TRY(require_arrived(runtime_, dependency));
    // `export *` needs all the names now, so a synthetic module has to run ahead of its turn.
    for (uint32_t request : info.star_exports) {
      Module* dependency = module->dependencies[request];
      if (!dependency->knows_its_exports()) TRY(evaluate_module(runtime_, dependency));
    }
    return {};
  }

  Result<void> bind_imports(Module* module) {
    if (module->status != Module::Status::Unlinked) return {};
    for (const syntax::IndirectExport& entry : module->info().indirect_exports) {
      ImportBinding* binding = TRY(resolve_entry(module, entry));
      module->find_export(runtime_, entry.export_name->text())->binding = binding;
      write_barrier(module);
    }
    for (const syntax::ImportEntry& entry : module->info().imports) {
      module->scope()->initialize(entry.variable->index, TRY(resolve_entry(module, entry)));
    }
    return {};
  }

  template <typename ImportOrExport>
  Result<ImportBinding*> resolve_entry(Module* module, const ImportOrExport& entry) {
    Module* exporter = module->dependencies[entry.request];
    if (entry.import_name == nullptr) return request_namespace(exporter);
    Resolution resolution = TRY(resolve(exporter, entry.import_name->text()));
    if (resolution.binding != nullptr) return resolution.binding;
    return module->throw_bad_import(runtime_, entry.request, *entry.import_name, entry.position,
                                    resolution.is_ambiguous);
  }

  // ResolveExport. Its recursion comes to this: of all the variables that the name leads to, there
  // must be exactly one.
  Result<Resolution> resolve(Module* start, std::u16string_view start_name) {
    using Question = std::pair<Module*, std::u16string_view>;
    std::vector<Question> open = {{start, start_name}};
    std::set<Question> asked;
    ImportBinding* found = nullptr;
    while (!open.empty()) {
      TRY(runtime_.poll());
      auto [module, name] = open.back();
      open.pop_back();
      if (!asked.emplace(module, name).second) continue;

      Module::Export* entry = module->find_export(runtime_, name);
      if (entry == nullptr) {
        if (name == default_name) continue;
        for (uint32_t request : module->info().star_exports) {
          open.emplace_back(module->dependencies[request], name);
        }
        continue;
      }
      ImportBinding* binding = entry->binding;
      if (binding == nullptr) {
        Module* origin = module->dependencies[entry->origin->request];
        if (entry->origin->import_name != nullptr) {
          open.emplace_back(origin, entry->origin->import_name->text());
          continue;
        }
        binding = request_namespace(origin);
      }
      if (found != nullptr &&
          (found->scope != binding->scope || found->slot() != binding->slot())) {
        return Resolution{.is_ambiguous = true};
      }
      found = binding;
    }
    return Resolution{found};
  }

  // Each exported name, and the module to resolve it in. That is the only module to have the name,
  // if there is but one, which saves searching every `export *` for every name.
  Result<std::unordered_map<std::u16string_view, Module*>> collect_names(Module* root) {
    std::unordered_map<std::u16string_view, Module*> names;
    ModuleList modules;
    modules.add(root);
    for (size_t i = 0; i < modules.size(); i++) {
      TRY(runtime_.poll());
      Module* module = modules[i];
      for (const auto& [name, entry] : module->exports) {
        if (module != root && name == default_name) continue;
        if (auto [place, is_new] = names.emplace(name, module); !is_new) place->second = root;
      }
      for (uint32_t request : module->info().star_exports)
        modules.add(module->dependencies[request]);
    }
    return names;
  }

  Result<ModuleNamespace*> create_namespace(Module* module) {
    ValueList names(runtime_);
    ValueList bindings(runtime_);
    auto candidates = TRY(collect_names(module));
    for (auto [name, exporter] : candidates) {
      ImportBinding* binding = TRY(resolve(exporter, name)).binding;
      if (binding == nullptr) continue;
      names.push_back(String::intern(runtime_, name));
      bindings.push_back(binding);
    }
    ModuleNamespace* object = TRY(ModuleNamespace::create(runtime_, names.span()));
    for (uint32_t i = 0; i < names.size(); i++) {
      TRY(object->bind(runtime_, PropertyKey::from_string(names[i].as_string()), bindings[i]));
    }
    return object;
  }

  Runtime& runtime_;
  ModuleList namespaces_;
};

}  // namespace

Result<void> link_module(Runtime& runtime, Module* root) {
  if (root->status != Module::Status::Unlinked) return {};
  TRY(require_arrived(runtime, root));
  Result<void> result = Linker(runtime).link(root);
  keep_alive(root);
  return result;
}

Result<Object*> namespace_of(Runtime& runtime, Module* module) {
  HUNCH_ASSERT(module->knows_its_exports());
  Linker linker(runtime);
  ImportBinding* variable = linker.request_namespace(module);
  TRY(linker.create_namespaces());
  keep_alive(module);
  return ModuleNamespace::read(variable).as_object();
}

}  // namespace hunch::internal
