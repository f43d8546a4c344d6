// A module: its exports, the modules that it imports, and how far it has got.
//
// A module gets its scope and its functions as soon as it is parsed, which no script can observe.
// Linking is then only a matter of pointing imports at variables, in any order.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/functions/scope.h"
#include "runtime/language/async.h"
#include "syntax/parser.h"

namespace hunch::internal {

class Module : public ManagedCell {
 public:
  enum class Status : uint8_t { Unlinked, Linked, Evaluating, EvaluatingAsync, Evaluated };

  struct Export {
    ImportBinding* binding = nullptr;                // null until `origin` has been resolved
    const syntax::IndirectExport* origin = nullptr;  // null for a variable of this module
  };

  explicit Module(std::string_view own_name) : ManagedCell(CellKind::Internal), name(own_name) {}

  // These are in the current realm.
  static Result<Module*> parse(Runtime& runtime, std::shared_ptr<const syntax::Source> source);
  // A synthetic module exports the own enumerable properties of an object.
  static Result<Module*> from_object(Runtime& runtime, std::string_view name, Object* exports);
  // Its evaluation calls `producer`, which returns that object. Until then any name can be imported
  // from it, and one that turns out to be missing is an error when its importer is to run.
  static Module* from_producer(Runtime& runtime, std::string_view name, Callable* producer);

  // Stands in for a module whose source the host has yet to get.
  static Module* stand_in(Runtime& runtime, std::string_view name);
  bool is_stand_in() const { return arrival != nullptr; }
  bool has_failed_to_arrive() const {
    return is_stand_in() && arrival->state() == Promise::State::Rejected;
  }
  // The module that a stand-in has got, or else this one.
  Module* real() { return arrived != nullptr ? arrived.get() : this; }

  // Empty for a synthetic module.
  const syntax::ModuleInfo& info() const;
  bool has_top_level_await() const { return body_ != nullptr && body_->promise != nullptr; }
  bool knows_its_exports() const { return producer_ == nullptr; }
  Scope* scope() const { return body_->module_scope; }
  Exception throw_bad_import(Runtime& runtime, uint32_t request, const syntax::Name& imported,
                             uint32_t position, bool is_ambiguous) const;

  // Leaves out what comes through `export *`. Null if there is none.
  Export* find_export(Runtime& runtime, std::u16string_view export_name);
  // The variable that holds the namespace object. It is the hole until linking fills it.
  ImportBinding* namespace_variable(Runtime& runtime);
  bool awaits_namespace() const;

  // Runs its own code only. With a top-level `await`, the result is a promise.
  Result<Value> execute(Runtime& runtime);

  void trace(Tracer& tracer);

  const std::string name;
  std::unordered_map<std::u16string, Export> exports;
  std::vector<Module*> dependencies;  // one for each request that has been loaded
  Field<Object*> meta;                // null until `import.meta` is first read
  Status status = Status::Unlinked;
  // Of a stand-in. The promise is settled once the module is there, or has failed to load.
  Field<Promise*> arrival;
  Field<Module*> arrived;

  // The state of evaluation, as the standard defines it.
  Field<Value> error{Value::hole()};
  Field<Module*> cycle_root;
  Field<Promise*> completion;  // of a cycle's root, once somebody waits for it
  std::vector<Module*> async_parents;
  uint64_t async_order = 0;  // zero unless it is waiting, for itself or for others
  uint32_t pending_dependencies = 0;
  uint32_t ancestor_index = 0;

 private:
  Result<void> take_exports(Runtime& runtime, Object* object);
  Result<void> check_synthetic_imports(Runtime& runtime);

  Field<AsyncFunctionState*> body_;
  Field<Callable*> producer_;
  Field<ImportBinding*> namespace_variable_;
};

}  // namespace hunch::internal
