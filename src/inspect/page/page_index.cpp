#include "inspect/page/page_index.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "inspect/explain/classes.h"
#include "jit/compilation.h"
#include "runtime/functions/function.h"
#include "runtime/realm.h"
#include "runtime/watch/watch_state.h"
#include "syntax/source.h"

namespace hunch::internal::inspect {

PageIndex::PageIndex(const Report& report) : report_(report) {
  auto function_for = [&](FunctionCode* code) -> Function& {
    auto [index, is_new] = function_indexes_.try_emplace(code, functions_.size());
    if (is_new) functions_.push_back({code});
    return functions_[index->second];
  };
  std::unordered_map<FunctionCode*, Duration> time_in_code;
  const auto& compilations = report.record.compilations;
  for (size_t i = 0; i < compilations.size(); i++) {
    function_for(compilations[i].code).compilations.push_back(i);
    for (const InliningDecision& decision : compilations[i].inlining) {
      if (decision.objection == nullptr) function_for(decision.callee);
    }
    auto samples = report.time_in_code.find(compilations[i].compiled);
    if (samples == report.time_in_code.end()) continue;
    for (auto [offset, time] : samples->second) time_in_code[compilations[i].code] += time;
  }
  for (auto [site, time] : report.time_at_sites) function_for(site.code).time += time;
  for (Function& function : functions_) {
    function.time = std::max(function.time, time_in_code[function.code]);
  }

  std::ranges::sort(functions_, {}, [](const Function& function) {
    return std::pair(-function.time, function.code->source_start());
  });
  for (size_t i = 0; i < functions_.size(); i++) {
    function_indexes_[functions_[i].code] = i;
    const syntax::Source* source = &functions_[i].code->source();
    if (file_indexes_.try_emplace(source, files_.size()).second) files_.push_back(source);
  }
}

Json PageIndex::index_of(FunctionCode* code) const {
  auto found = function_indexes_.find(code);
  return found != function_indexes_.end() ? Json(found->second) : Json();
}

Json PageIndex::describe_files() const {
  std::vector<std::map<uint32_t, double>> lines(files_.size());
  for (auto [site, time] : report_.time_at_sites) {
    lines[file_indexes_.at(&site.code->source())][site.place().line()] += milliseconds(time);
  }
  Json files = Json::array();
  for (size_t i = 0; i < files_.size(); i++) {
    files.push_back({{"name", file_name(*files_[i])}, {"lines", lines[i]}});
  }
  return files;
}

Json PageIndex::describe_methods(Object* prototype) const {
  Json methods = Json::array();
  for (const PropertyEntry& entry : prototype->shape()->properties()) {
    if (entry.is_deleted() || entry.key() == Runtime::of(prototype).names.constructor) continue;
    Value value = own_value(prototype, entry.key());
    if (!value.is_callable() && (entry.attributes & IsAccessor) == 0) continue;
    auto* function = value.as_if<internal::Function>();
    bool has_text = function != nullptr && is_in_program(function->code);
    WatchState* state = prototype->shape()->watch_state();
    methods.push_back(
        {{"key", entry.key().describe()},
         {"place", inspect::to_json(has_text ? Place::of_function(function->code) : Place())},
         {"isFinal", state->find(Assumption::Kind::NotOverridden, entry.key()) != nullptr}});
  }
  return methods;
}

// Those that are written in JavaScript and are still alive, each before its subclasses.
Json PageIndex::describe_classes() const {
  std::unordered_map<Cell*, std::map<size_t, std::vector<size_t>>> dependents;
  const auto& compilations = report_.record.compilations;
  for (size_t i = 0; i < compilations.size(); i++) {
    for (size_t k = 0; k < compilations[i].reliances.size(); k++) {
      dependents[compilations[i].reliances[k].assumption->subject()][i].push_back(k);
    }
  }
  std::set<Object*> roots;
  for (const Function& function : functions_) {
    roots.insert(function.code->realm->intrinsic(Intrinsic::ObjectPrototype));
  }

  Json classes = Json::array();
  std::vector<std::pair<Object*, Json>> pending;  // with the index of the parent
  for (Object* root : roots) pending.emplace_back(root, Json());
  while (!pending.empty()) {
    auto [prototype, parent] = std::move(pending.back());
    pending.pop_back();
    FunctionCode* constructor = constructor_of(prototype);
    if (constructor != nullptr && is_in_program(constructor) && !roots.contains(prototype)) {
      classes.push_back({{"name", jit::display_name(constructor)},
                         {"parent", parent},
                         {"place", inspect::to_json(Place::of_function(constructor))},
                         {"methods", describe_methods(prototype)},
                         {"dependents", dependents[prototype]}});
      parent = classes.size() - 1;
    }
    std::vector<Object*> subclasses = direct_subclasses(prototype);
    for (Object* subclass : std::views::reverse(subclasses)) pending.emplace_back(subclass, parent);
  }
  return classes;
}

Json PageIndex::to_json() const {
  Json index = inspect::to_json(report_);
  for (size_t i = 0; i < report_.findings.size(); i++) {
    index["findings"][i]["owner"] = index_of(report_.findings[i].site.code);
  }
  for (size_t i = 0; i < report_.record.compilations.size(); i++) {
    const CompilationRecord& record = report_.record.compilations[i];
    Json& compilation = index["compilations"][i];
    compilation["owner"] = index_of(record.code);
    for (size_t k = 0; k < record.inlining.size(); k++) {
      compilation["calls"][k]["target"] = index_of(record.inlining[k].callee);
    }
    Json& samples = compilation["samples"] = Json::array();
    if (!report_.time_in_code.contains(record.compiled)) continue;
    for (auto [offset, time] : report_.time_in_code.at(record.compiled)) {
      samples.push_back(Json::array({offset, milliseconds(time)}));
    }
  }
  Json functions = Json::array();
  for (const auto& [code, time, compilations] : functions_) {
    functions.push_back({{"name", jit::display_name(code)},
                         {"file", file_indexes_.at(&code->source())},
                         {"line", Place::of_function(code).line()},
                         {"lastLine", Place{code, code->source_end()}.line()},
                         {"milliseconds", milliseconds(time)},
                         {"compilations", compilations}});
  }
  index["functions"] = std::move(functions);
  index["files"] = describe_files();
  index["classes"] = describe_classes();
  return index;
}

}  // namespace hunch::internal::inspect
