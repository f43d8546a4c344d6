// The report as data. docs/inspecting.md describes it.
#pragma once

#include <set>

#include "inspect/explain/report.h"
#include "inspect/json.h"

namespace hunch::internal::inspect {

// It rises when a field goes, or changes its meaning.
inline constexpr int report_version = 1;

class JsonWriter {
 public:
  explicit JsonWriter(Sources& sources) : sources_(sources) {}

  Json describe(const Report& report);
  // Null if it is not known, or is in the engine's own code.
  Json describe(Place place);

  // For the page, which has the texts: if this is set, a place is `[file's id, line, column]`, even
  // in the engine's own code, and its file is added here.
  std::set<File*>* files = nullptr;

 private:
  Json describe(const Finding& finding);
  Json describe(const CompilationRecord& record);

  Sources& sources_;
};

}  // namespace hunch::internal::inspect
