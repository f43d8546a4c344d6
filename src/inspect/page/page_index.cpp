#include "inspect/page/page_index.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "inspect/explain/classes.h"
#include "runtime/functions/function.h"
#include "runtime/realm.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal::inspect {

PageIndex::PageIndex(const Report& report, std::span<const CompilationDetails> details)
    : report_(report), sources_(report.sources), details_(details), writer_(report.sources) {
  writer_.files = &files_;
  auto function_for = [&](FunctionCode* code) -> Function& {
    auto [index, is_new] = function_indexes_.try_emplace(code, functions_.size());
    if (is_new) functions_.push_back({code});
    return functions_[index->second];
  };
  const Ledger& ledger = report.ledger;
  const auto& compilations = report.record.compilations;
  for (size_t i = 0; i < compilations.size(); i++) {
    function_for(compilations[i].code).compilations.push_back(i);
    for (const InliningDecision& decision : compilations[i].inlining) {
      if (decision.objection == nullptr) function_for(decision.callee);
    }
    auto samples = ledger.time_in_code.find(compilations[i].compiled);
    if (samples == ledger.time_in_code.end()) continue;
    for (auto [offset, time] : samples->second) function_for(compilations[i].code).time += time;
  }
  for (const Sampler::Node& node : std::span(ledger.nodes).subspan(1))
    function_for(node.frame.code);
  for (auto [leaf, time] : ledger.leaves) {
    if (leaf.first != Sampler::root) function_for(ledger.site_of(leaf.first).code).time += time;
  }
  for (const Finding& finding : report.findings) {
    if (finding.site.code != nullptr) function_for(finding.site.code);
  }

  std::ranges::sort(functions_, {}, [](const Function& function) {
    return std::pair(-function.time, function.code->source_start());
  });
  for (size_t i = 0; i < functions_.size(); i++) function_indexes_[functions_[i].code] = i;
}

Json PageIndex::index_of(FunctionCode* code) const {
  auto found = function_indexes_.find(code);
  return found != function_indexes_.end() ? Json(found->second) : Json();
}

Json PageIndex::describe_stacks() {
  const Ledger& ledger = report_.ledger;
  Json frames = Json::array();
  for (uint32_t node = 0; node < ledger.nodes.size(); node++) {
    Site site = ledger.site_of(node);
    frames.push_back(Json::array(
        {ledger.nodes[node].caller, index_of(site.code), writer_.describe(site.place())}));
  }
  Json leaves = Json::array();
  for (auto [leaf, time] : ledger.leaves) {
    leaves.push_back(Json::array({leaf.first, leaf.second, milliseconds(time)}));
  }
  return {{"frames", std::move(frames)}, {"leaves", std::move(leaves)}};
}

Json PageIndex::describe_functions() {
  Json functions = Json::array();
  for (const auto& [code, time, compilations] : functions_) {
    std::string name = sources_.name_of(code);
    if (class_names_.contains(code)) name = class_names_[code] + "." + name;
    Spot start = sources_.locate(Place::of_function(code));
    Spot end = sources_.locate({code, std::max(code->source_end(), 1u) - 1});
    functions.push_back({{"name", name},
                         {"place", writer_.describe(Place::of_function(code))},
                         {"lastLine", end.file == start.file ? end.line : start.line},
                         {"compilations", compilations}});
  }
  return functions;
}

// Adds its samples, and the lines that it holds with the time of each.
void PageIndex::describe_compilation(size_t number, Json& json) {
  const CompilationRecord& record = report_.record.compilations[number];
  json["owner"] = index_of(record.code);
  for (size_t k = 0; k < record.inlining.size(); k++) {
    json["calls"][k]["target"] = index_of(record.inlining[k].callee);
  }

  const auto& stretches = details_[number].stretches;
  std::vector<Duration> times(stretches.size());
  Json samples = Json::array();
  if (report_.ledger.time_in_code.contains(record.compiled)) {
    for (auto [offset, time] : report_.ledger.time_in_code.at(record.compiled)) {
      samples.push_back(Json::array({offset, milliseconds(time)}));
      auto after =
          std::ranges::upper_bound(stretches, offset, {}, &CompilationDetails::Stretch::offset);
      if (after != stretches.begin()) times[after - stretches.begin() - 1] += time;
    }
  }
  std::map<std::pair<uint32_t, uint32_t>, Duration> lines;
  for (size_t i = 0; i < stretches.size(); i++) {
    std::set<std::pair<uint32_t, uint32_t>> seen;
    for (Spot spot : stretches[i].spots) {
      files_.insert(spot.file);
      if (seen.emplace(spot.file->id, spot.line).second)
        lines[{spot.file->id, spot.line}] += times[i];
    }
  }
  Json held = Json::array();
  for (auto [line, time] : lines) {
    held.push_back(Json::array({line.first, line.second, milliseconds(time)}));
  }
  json["samples"] = std::move(samples);
  json["lines"] = std::move(held);
}

Json PageIndex::describe_methods(Object* prototype, const std::string& class_name) {
  Json methods = Json::array();
  for (const PropertyEntry& entry : prototype->shape()->properties()) {
    if (entry.is_deleted() || entry.key() == Runtime::of(prototype).names.constructor) continue;
    Value value = own_value(prototype, entry.key());
    if (!value.is_callable() && (entry.attributes & IsAccessor) == 0) continue;
    auto* function = value.as_if<internal::Function>();
    bool has_text = function != nullptr && is_in_program(function->code);
    if (has_text) class_names_.try_emplace(function->code, class_name);
    WatchState* state = prototype->shape()->watch_state();
    methods.push_back(
        {{"key", entry.key().describe()},
         {"place", writer_.describe(has_text ? Place::of_function(function->code) : Place())},
         {"isFinal", state->find(Assumption::Kind::NotOverridden, entry.key()) != nullptr}});
  }
  return methods;
}

// Those that are written in JavaScript and are still alive, each before its subclasses.
Json PageIndex::describe_classes() {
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
      std::string name = sources_.name_of(constructor);
      classes.push_back({{"name", name},
                         {"parent", parent},
                         {"place", writer_.describe(Place::of_function(constructor))},
                         {"methods", describe_methods(prototype, name)},
                         {"dependents", dependents[prototype]}});
      parent = classes.size() - 1;
    }
    std::vector<Object*> subclasses = direct_subclasses(prototype);
    for (Object* subclass : std::views::reverse(subclasses)) pending.emplace_back(subclass, parent);
  }
  return classes;
}

Json PageIndex::to_json() {
  Json index = writer_.describe(report_);
  std::vector<const Finding*> main = main_findings(report_);
  for (size_t i = 0; const Finding& finding : report_.findings) {
    if (finding.site.code == nullptr) continue;
    Json& json = index["findings"][i++];
    json["owner"] = index_of(finding.site.code);
    json["isMain"] = std::ranges::count(main, &finding) != 0;
    json["compilation"] = finding.compilation ? Json(*finding.compilation) : Json();
  }
  for (size_t i = 0; i < details_.size(); i++) describe_compilation(i, index["compilations"][i]);
  index["stacks"] = describe_stacks();
  index["classes"] = describe_classes();
  index["functions"] = describe_functions();
  Json files = Json::array();
  for (File* file : files_) {
    constexpr const char* owners[] = {"engine", "package", "user"};
    files.push_back({{"id", file->id},
                     {"name", sources_.name_of(*file)},
                     {"owner", owners[static_cast<size_t>(file->owner)]}});
  }
  index["files"] = std::move(files);
  return index;
}

}  // namespace hunch::internal::inspect
