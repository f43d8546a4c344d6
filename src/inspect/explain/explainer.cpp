#include "inspect/explain/explainer.h"

#include "inspect/explain/report_json.h"

namespace hunch::internal::inspect {

namespace {

constexpr std::chrono::microseconds sample_interval(250);

}  // namespace

Explainer::Explainer(Runtime& runtime, size_t most_problems,
                     const std::optional<std::string>& json_path,
                     const std::optional<std::string>& page_path)
    : runtime_(runtime), most_problems_(most_problems), sampler_(runtime), recorder_(runtime) {
  if (page_path) recorder_.companion = &page_.emplace(*page_path);
  if (json_path) json_file_.emplace(*json_path);
  sampler_.start(sample_interval);
}

std::string Explainer::finish() {
  sampler_.stop();
  // The parser needs the bounds of the stack, and the walk over the classes a heap that holds
  // still.
  Runtime::Entry entry(runtime_, nullptr);
  Heap::DeferCollection defer(runtime_.heap);
  Report report = make_report(recorder_.record(), sampler_);
  if (json_file_) {
    json_file_->write(to_text(to_json(report), 2) + "\n");
    json_file_->close();
  }
  if (page_) page_->write(report);
  return format_report(report, most_problems_);
}

}  // namespace hunch::internal::inspect
