// Where the time went, why, and what to change.
#pragma once

#include "inspect/explain/ledger.h"

namespace hunch::internal::inspect {

struct Report {
  // With what built-ins, the runtime, the collector and packages did for it.
  struct Line {
    Site site;  // its costliest instruction; without code for the time outside the program
    Duration time;
  };

  const Record& record;
  const Ledger& ledger;
  Sources& sources;
  std::vector<Finding> findings;  // the costliest first
  std::vector<Line> lines;        // likewise; they add up to the run
  bool has_failed = false;        // the program ended with an error
};

Report make_report(const Record& record, const Ledger& ledger, const WorkMeter& meter,
                   Sources& sources);

// Such as "broken-assumption".
std::string_view name_of(Finding::Kind kind);

// The causes that are worth a reader's attention, the costliest first.
std::vector<const Finding*> main_findings(const Report& report);
// A sentence if no cause is much greater than the others, and otherwise empty.
std::string_view verdict_of(const Report& report);

// For a terminal, with at most so many findings.
std::string format_report(const Report& report, size_t most_findings);
// docs/inspecting.md describes it.
std::string format_report_as_json(const Report& report);

}  // namespace hunch::internal::inspect
