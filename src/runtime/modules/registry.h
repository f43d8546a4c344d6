// The modules that a realm has loaded, and the host that it gets them from.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "runtime/errors.h"
#include "runtime/modules/module.h"

namespace hunch::internal {

// What the `type` attribute of an import asks for.
enum class ModuleType : uint8_t { JavaScript, Json };

// A module's name is its identity, and is what errors show. All text is UTF-8.
class ModuleHost {
 public:
  virtual ~ModuleHost() = default;
  // Whether scripts may also make code from text of their own.
  virtual bool allows_eval(Runtime& runtime) = 0;
  virtual Result<std::string> resolve(Runtime& runtime, const std::string& specifier,
                                      const std::string& referrer) = 0;
  // It may return a stand-in.
  virtual Result<Module*> load(Runtime& runtime, const std::string& name, ModuleType type) = 0;
  virtual Result<void> initialize_meta(Runtime& runtime, const std::string& name, Object* meta) = 0;
};

// Checks the attributes of one import as they are added.
class ImportAttributes {
 public:
  void add(std::u16string_view key, std::u16string_view value);
  // An unknown key is an error of the given type.
  Result<ModuleType> module_type(Runtime& runtime, ErrorType error_type) const;

 private:
  std::optional<std::u16string> type_;
  std::optional<std::u16string> unknown_key_;
};

class ModuleRegistry : public ManagedCell {
 public:
  explicit ModuleRegistry(std::unique_ptr<ModuleHost> host);

  // Whoever makes a realm calls this before any script imports anything.
  static void install(Runtime& runtime, Realm* realm, std::unique_ptr<ModuleHost> host);
  // Of the current realm.
  static ModuleRegistry& of(Runtime& runtime);

  ModuleHost& host() const { return *host_; }
  // Loads the module unless that is done or under way, but not those that it imports.
  Result<Module*> find_or_load(Runtime& runtime, const std::string& specifier,
                               const std::string& referrer, ModuleType type);
  // Does so for each of its imports. Some of its dependencies may then be stand-ins.
  Result<void> request_dependencies(Runtime& runtime, Module* module);
  // Takes the place of any module of the same name, for imports from now on.
  void add(Module* module);
  // The next import of the name loads it again. Returns whether there was such a module.
  bool remove(const std::string& name) {
    return modules_.erase({name, ModuleType::JavaScript}) +
               modules_.erase({name, ModuleType::Json}) !=
           0;
  }

  // A variable that belongs to no text, and starts as the hole.
  ImportBinding* create_variable(Runtime& runtime);
  uint64_t next_async_order() { return ++async_order_; }

  void trace(Tracer& tracer);

 private:
  const std::unique_ptr<ModuleHost> host_;
  std::map<std::pair<std::string, ModuleType>, Module*> modules_;
  const bytecode::ScopeLayout variable_layout_;
  Field<ScopeInfo*> variable_info_;
  uint64_t async_order_ = 0;
};

}  // namespace hunch::internal
