// Puts the causes that the ledger has found into words, with what to change.
#pragma once

#include <functional>

#include "inspect/explain/ledger.h"

namespace hunch::internal::inspect {

// Such as "30,000".
std::string format_count(double count);

class CauseWriter {
 public:
  CauseWriter(const Ledger& ledger, const WorkMeter& meter, Sources& sources)
      : ledger_(ledger), meter_(meter), sources_(sources) {}

  // For any cause but `Compiled` and `Interpreted`, whose time is told for a line.
  Finding describe(Site site, Cause cause, const Ledger::Account& account) const;
  // The script's own work on a line. It gets advice only if it stands out.
  Finding describe_computation(Site site, const Ledger::Account& account, bool stands_out) const;
  // The function gives the reason for a part of the account.
  using Explanation = std::function<const Finding*(Ledger::Key)>;
  Finding describe_package(Site site, const Ledger::PackageAccount& account,
                           const Explanation& explain) const;

 private:
  Finding describe_operation(const Operation& operation, Duration time) const;
  Finding describe_errors(Site site) const;
  Finding describe_patterns(Site site) const;
  Finding describe_waiting(Site site) const;
  void add_repetition(Finding& finding, uint32_t node) const;
  FunctionCode* main_function_of(const Ledger::PackageAccount& account, Site site) const;

  const Ledger& ledger_;
  const WorkMeter& meter_;
  Sources& sources_;
};

}  // namespace hunch::internal::inspect
