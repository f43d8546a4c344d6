// The part of the page's data that is always loaded: the report, and the functions, files and
// classes that it is about.
#pragma once

#include <unordered_map>
#include <vector>

#include "inspect/explain/report_json.h"

namespace hunch::internal::inspect {

class PageIndex {
 public:
  struct Function {
    FunctionCode* code;
    Duration time = {};  // in itself, and in the code that was compiled from it
    std::vector<size_t> compilations;
  };

  explicit PageIndex(const Report& report);

  const std::vector<Function>& functions() const { return functions_; }  // the hottest first
  const std::vector<const syntax::Source*>& files() const { return files_; }
  Json to_json() const;

 private:
  Json index_of(FunctionCode* code) const;  // null if it is not listed
  Json describe_files() const;
  Json describe_classes() const;
  Json describe_methods(Object* prototype) const;

  const Report& report_;
  std::vector<Function> functions_;
  std::vector<const syntax::Source*> files_;
  std::unordered_map<FunctionCode*, size_t> function_indexes_;
  std::unordered_map<const syntax::Source*, size_t> file_indexes_;
};

}  // namespace hunch::internal::inspect
