// The part of the page's data that is always loaded: the report, the stacks, and the functions,
// files and classes that they are about.
#pragma once

#include <unordered_map>
#include <vector>

#include "inspect/explain/report_json.h"
#include "inspect/page/page.h"

namespace hunch::internal::inspect {

class PageIndex {
 public:
  struct Function {
    FunctionCode* code;
    Duration time = {};  // in itself, and in the code that was compiled from it
    std::vector<size_t> compilations;
  };

  PageIndex(const Report& report, std::span<const CompilationDetails> details);

  const std::vector<Function>& functions() const { return functions_; }  // the hottest first
  Json to_json();
  // Each place on the page is written through this, before `to_json`, so that its file is listed.
  Json describe(Place place) { return writer_.describe(place); }
  // Complete after `to_json`.
  const std::set<File*>& files() const { return files_; }

 private:
  Json index_of(FunctionCode* code) const;  // null if it is not listed
  Json describe_stacks();
  Json describe_functions();
  void describe_compilation(size_t number, Json& json);
  Json describe_classes();
  Json describe_methods(Object* prototype, const std::string& class_name);

  const Report& report_;
  Sources& sources_;
  std::span<const CompilationDetails> details_;
  JsonWriter writer_;
  std::vector<Function> functions_;
  std::unordered_map<FunctionCode*, size_t> function_indexes_;
  std::unordered_map<FunctionCode*, std::string> class_names_;  // of methods
  std::set<File*> files_;
};

}  // namespace hunch::internal::inspect
