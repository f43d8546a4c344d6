// `hunch explain`, and the public `Profiler`: samples and records a run, and reports on it.
#pragma once

#include <optional>
#include <string>

#include "inspect/explain/recorder.h"
#include "inspect/explain/report.h"
#include "inspect/page/page.h"

namespace hunch::internal::inspect {

// It watches from its construction until the first report is asked for. The constructor throws
// std::runtime_error if a tool is missing.
class Explainer {
 public:
  struct Options {
    // Whether the script is the whole program, as in the shell. Waiting and the host's time count
    // only then.
    bool is_whole_program = false;
    bool makes_page = false;
    // The JSON and the page also tell how instructions that took no time were compiled.
    bool is_text_only = false;
  };

  Explainer(Runtime& runtime, Sources& sources, Options options);

  void stop(bool has_failed = false);
  std::string text(size_t most_findings);
  std::string json();
  std::string page();  // if the options asked for it
  std::string cpu_profile();

 private:
  Runtime& runtime_;
  Sources& sources_;
  const Options options_;
  std::optional<PageWriter> page_;
  Sampler sampler_;
  WorkMeter meter_;
  Recorder recorder_;
  std::optional<Ledger> ledger_;
  std::optional<Report> report_;
};

}  // namespace hunch::internal::inspect
