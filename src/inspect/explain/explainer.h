// `hunch explain`: samples and records a run, and reports on it.
#pragma once

#include <optional>
#include <string>

#include "inspect/explain/recorder.h"
#include "inspect/output_file.h"
#include "inspect/page/page.h"
#include "inspect/sampler.h"

namespace hunch::internal::inspect {

// Both functions throw std::runtime_error if a file cannot be written, or a tool is missing.
class Explainer {
 public:
  Explainer(Runtime& runtime, size_t most_problems, const std::optional<std::string>& json_path,
            const std::optional<std::string>& page_path);

  // Writes the files, and returns the text for a terminal.
  std::string finish();

 private:
  Runtime& runtime_;
  size_t most_problems_;
  std::optional<OutputFile> json_file_;
  std::optional<PageWriter> page_;
  // Observers are called newest first. In this order, the sampler takes the recorder's work on a
  // finished compilation for part of it, and not for the script's.
  Sampler sampler_;
  Recorder recorder_;
};

}  // namespace hunch::internal::inspect
