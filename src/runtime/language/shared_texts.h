// Compiles the scripts, function bodies and modules that a host gives to a runtime. A text that any
// context has compiled under the same name is not compiled again, nor is one that has an image.
#pragma once

#include <string>
#include <unordered_map>

#include "runtime/functions/shared_script.h"

namespace hunch::internal {

// An entry lasts for as long as its code is in use. One that has been reused also outlasts the next
// full collection, since a host that makes a context for each request may have none just then.
class SharedTexts {
 public:
  explicit SharedTexts(Runtime& runtime) : runtime_(runtime) {}
  static SharedTexts& of(Runtime& runtime);

  // Throws a syntax error, for which it may set `has_module_syntax`. The script has no referrer.
  Result<SharedScript*> compile(std::shared_ptr<const syntax::Source> source,
                                const bytecode::Goal& goal, bool* has_module_syntax = nullptr);
  // Gives the store what is worth saving.
  void save(Saved saved);

  void trace_roots(Tracer& tracer);
  void drop_dead_roots(Tracer& tracer);

  std::shared_ptr<ImageStore> store;  // may be null

 private:
  struct Entry {
    SharedCode* code;
    std::string key;  // in the store; empty if that does not cover it
    bool was_reused = false;
    bool awaits_saving = false;
  };

  std::string key_in_store(const std::string& name, bytecode::Goal::Kind kind);
  void hold_for_saving(Entry& entry);

  Runtime& runtime_;
  std::unordered_map<uint64_t, Entry> entries_;
  size_t held_bytes_ = 0;  // of the entries that await saving
};

}  // namespace hunch::internal
