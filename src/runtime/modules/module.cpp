// Makes modules from text and from objects.
#include "runtime/modules/module.h"

#include "base/utf.h"
#include "runtime/errors.h"
#include "runtime/language/scripts.h"
#include "runtime/language/shared_texts.h"
#include "runtime/modules/registry.h"
#include "runtime/objects/operations.h"

namespace hunch::internal {

namespace {

Value value_of(const ImportBinding* variable) { return variable->scope->at(variable->slot()); }

}  // namespace

Result<Module*> Module::parse(Runtime& runtime, std::shared_ptr<const syntax::Source> source) {
  bytecode::Goal goal = {bytecode::Goal::Kind::Module};
  FunctionCode* code = TRY(SharedTexts::of(runtime).compile(source, goal))->instantiate(runtime);
  auto* module = make<Module>(runtime, source->name());
  code->script()->referrer.set(code->script(), module);
  Value body = TRY(call_function(runtime, Function::create(runtime, code, Value()), Value()));
  module->body_.set(module, body.as<AsyncFunctionState>());

  for (const syntax::LocalExport& entry : module->info().local_exports) {
    auto* binding = make<ImportBinding>(runtime, module->scope(), entry.variable->index);
    module->exports.emplace(entry.export_name->text(), Export{binding});
    write_barrier(module);
  }
  for (const syntax::IndirectExport& entry : module->info().indirect_exports) {
    module->exports.emplace(entry.export_name->text(), Export{.origin = &entry});
  }
  return module;
}

Result<Module*> Module::from_object(Runtime& runtime, std::string_view name, Object* exports) {
  auto* module = make<Module>(runtime, name);
  TRY(module->take_exports(runtime, exports));
  return module;
}

Module* Module::from_producer(Runtime& runtime, std::string_view name, Callable* producer) {
  auto* module = make<Module>(runtime, name);
  module->producer_.set(module, producer);
  return module;
}

Module* Module::stand_in(Runtime& runtime, std::string_view name) {
  auto* module = make<Module>(runtime, name);
  module->arrival.set(module, Promise::create(runtime));
  return module;
}

Result<void> Module::take_exports(Runtime& runtime, Object* object) {
  ValueArray* keys = TRY(enumerable_own_keys(runtime, object));
  for (Value key : keys->span()) {
    TRY(runtime.poll());
    Value value = TRY(object->get(runtime, PropertyKey::from_string(key.as_string())));
    Export& entry = exports[key.as_string()->to_utf16()];
    if (entry.binding == nullptr) {
      entry.binding = ModuleRegistry::of(runtime).create_variable(runtime);
      write_barrier(this);
    }
    entry.binding->scope->initialize(0, value);
  }
  std::erase_if(exports,
                [](const auto& entry) { return value_of(entry.second.binding).is_hole(); });
  return {};
}

const syntax::ModuleInfo& Module::info() const {
  static constinit const syntax::ModuleInfo nothing;
  return body_ != nullptr ? body_->function->code->script()->parsed->module() : nothing;
}

Exception Module::throw_bad_import(Runtime& runtime, uint32_t request, const syntax::Name& imported,
                                   uint32_t position, bool is_ambiguous) const {
  std::string message = fmt::format("The requested module '{}' {} '{}'",
                                    utf16_to_utf8(info().requests[request].specifier->text()),
                                    is_ambiguous ? "contains conflicting star exports for name"
                                                 : "does not provide an export named",
                                    utf16_to_utf8(imported.text()));
  return throw_error_at(runtime, ErrorType::Syntax, message,
                        body_->function->code->script()->parsed->shared_source(), position);
}

// Linking took the word of synthetic modules that had not run. They have by now.
Result<void> Module::check_synthetic_imports(Runtime& runtime) {
  auto check = [&](const auto& entry) -> Result<void> {
    Module* exporter = dependencies[entry.request];
    if (exporter->body_ != nullptr || entry.import_name == nullptr) return {};
    if (exporter->find_export(runtime, entry.import_name->text()) != nullptr) return {};
    return throw_bad_import(runtime, entry.request, *entry.import_name, entry.position, false);
  };
  for (const syntax::ImportEntry& entry : info().imports) TRY(check(entry));
  for (const syntax::IndirectExport& entry : info().indirect_exports) TRY(check(entry));
  return {};
}

Module::Export* Module::find_export(Runtime& runtime, std::u16string_view export_name) {
  std::u16string key(export_name);
  if (auto found = exports.find(key); found != exports.end()) return &found->second;
  if (knows_its_exports()) return nullptr;
  Export* promised = &(exports[key] = {ModuleRegistry::of(runtime).create_variable(runtime)});
  write_barrier(this);
  return promised;
}

ImportBinding* Module::namespace_variable(Runtime& runtime) {
  if (namespace_variable_ == nullptr) {
    namespace_variable_.set(this, ModuleRegistry::of(runtime).create_variable(runtime));
  }
  return namespace_variable_;
}

bool Module::awaits_namespace() const {
  return namespace_variable_ != nullptr && value_of(namespace_variable_).is_hole();
}

Result<Value> Module::execute(Runtime& runtime) {
  TRY(check_synthetic_imports(runtime));
  if (body_ != nullptr) return body_->resume(runtime, bytecode::ResumeMode::Next, Value());
  if (knows_its_exports()) return Value();
  Value produced = TRY(call_function(runtime, producer_.get(), Value()));
  if (!produced.is_object()) return throw_is_not(runtime, produced, "an object");
  TRY(take_exports(runtime, produced.as_object()));
  producer_.set_without_barrier(nullptr);
  return Value();
}

void Module::trace(Tracer& tracer) {
  for (const auto& entry : exports) tracer.visit(entry.second.binding);
  for (Module* dependency : dependencies) tracer.visit(dependency);
  for (Module* parent : async_parents) tracer.visit(parent);
  tracer.visit(meta);
  tracer.visit(arrival);
  tracer.visit(arrived);
  tracer.visit_word(error.get().bits());
  tracer.visit(cycle_root);
  tracer.visit(completion);
  tracer.visit(body_);
  tracer.visit(producer_);
  tracer.visit(namespace_variable_);
}

}  // namespace hunch::internal
