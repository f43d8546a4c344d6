// The report as data. docs/inspecting.md describes it.
#pragma once

#include "inspect/explain/report.h"
#include "inspect/json.h"

namespace hunch::internal::inspect {

// It rises when a field goes, or changes its meaning.
inline constexpr int report_version = 1;

Json to_json(const Report& report);
// Null if it is not known, or is in the engine's own code.
Json to_json(Place place);

}  // namespace hunch::internal::inspect
