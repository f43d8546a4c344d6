// Weighs what was recorded by where the samples fell.
#pragma once

#include <map>
#include <unordered_map>

#include "inspect/explain/record.h"

namespace hunch::internal::inspect {

class Sampler;

struct Report {
  Duration total() const { return compiled + interpreted + collecting + compiling; }

  const Record& record;
  // Time in the engine's C++ counts towards the tier that called it.
  Duration compiled = {};
  Duration interpreted = {};
  Duration collecting = {};
  Duration compiling = {};
  std::vector<Finding> findings;  // the costliest first

  // Without callees, even inlined ones, except for built-in functions.
  std::map<Site, Duration> time_at_sites;
  // By offset in the machine code.
  std::unordered_map<const CompiledCode*, std::map<uint32_t, Duration>> time_in_code;
};

Report make_report(const Record& record, const Sampler& sampler);

// Such as "broken-assumption".
std::string_view name_of(Finding::Kind kind);

// For a terminal, with at most so many problems.
std::string format_report(const Report& report, size_t most_problems);

}  // namespace hunch::internal::inspect
