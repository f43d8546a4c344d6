// `import()` and `import.meta`.
#include "runtime/language/entries.h"
#include "runtime/modules/evaluation.h"
#include "runtime/modules/loading.h"
#include "runtime/objects/operations.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {

namespace {

class ImportJob : public Job {
 public:
  ImportJob(Realm* own_realm, Promise* promise, String* specifier, String* referrer,
            ModuleType type)
      : Job(run, own_realm),
        promise_(promise),
        specifier_(specifier),
        referrer_(referrer),
        type_(type) {}

 private:
  static Result<void> run(Runtime& runtime, Job* job) {
    auto* self = static_cast<ImportJob*>(job);
    if (self->import(runtime).threw())
      self->promise_->reject(runtime, TRY(runtime.catch_exception()));
    return {};
  }

  Result<void> import(Runtime& runtime) {
    Module* module = TRY(ModuleRegistry::of(runtime).find_or_load(runtime, specifier_->to_utf8(),
                                                                  referrer_->to_utf8(), type_));
    return load_and_evaluate(runtime, module, promise_);
  }

  Promise* const promise_;
  String* const specifier_;
  String* const referrer_;
  const ModuleType type_;
};

Result<ModuleType> read_options(Runtime& runtime, Value options) {
  if (options.is_undefined()) return ModuleType::JavaScript;
  if (!options.is_object()) {
    return throw_type_error(runtime, "The second argument of import() must be an object");
  }
  Value given = TRY(options.as_object()->get(runtime, PropertyKey::from_ascii(runtime, "with")));
  if (given.is_undefined()) return ModuleType::JavaScript;
  if (!given.is_object()) return throw_type_error(runtime, "The 'with' option must be an object");

  ImportAttributes attributes;
  bool has_only_strings = true;
  for (Value key : TRY(enumerable_own_keys(runtime, given.as_object()))->span()) {
    TRY(runtime.poll());
    Value value = TRY(given.as_object()->get(runtime, PropertyKey::from_string(key.as_string())));
    has_only_strings &= value.is_string();
    if (value.is_string())
      attributes.add(key.as_string()->to_utf16(), value.as_string()->to_utf16());
  }
  if (!has_only_strings)
    return throw_type_error(runtime, "Import attribute values must be strings");
  return attributes.module_type(runtime, ErrorType::Type);
}

Cell* referrer_of(Value callee) { return callee.as<Function>()->code->script()->referrer; }

Result<Promise*> start_import(Runtime& runtime, Cell* referrer, Value specifier, Value options) {
  String* text = TRY(to_string(runtime, specifier));
  ModuleType type = TRY(read_options(runtime, options));
  if (referrer == nullptr || !is<String>(referrer)) {
    referrer =
        String::from_utf8(runtime, referrer != nullptr ? static_cast<Module*>(referrer)->name : "");
  }
  return import_module(runtime, text, as<String>(referrer), type);
}

}  // namespace

Promise* import_module(Runtime& runtime, String* specifier, String* referrer, ModuleType type) {
  Promise* promise = Promise::create(runtime);
  JobQueue::current(runtime).enqueue(
      make<ImportJob>(runtime, &runtime.realm(), promise, specifier, referrer, type));
  return promise;
}

Result<Value> language::call_import(Runtime& runtime, Arguments arguments) {
  Result<Promise*> promise =
      start_import(runtime, referrer_of(arguments[0]), arguments[1], arguments[2]);
  if (!promise.threw()) return promise;
  return PromiseCapability{Promise::create(runtime)}.reject_with_exception(runtime);
}

Result<Value> language::load_import_meta(Runtime& runtime, Arguments arguments) {
  auto* module = static_cast<Module*>(referrer_of(arguments[0]));
  if (module->meta == nullptr) {
    Object* meta = Object::create(runtime, nullptr);
    TRY(ModuleRegistry::of(runtime).host().initialize_meta(runtime, module->name, meta));
    module->meta.set(module, meta);
  }
  return module->meta.get();
}

}  // namespace hunch::internal
